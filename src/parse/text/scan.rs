//! Finds the grids that are written on one line, alone or among other fields.

use std::ops::Range;

use itertools::Itertools;

use crate::parse::cells::likeness::{
    FEWEST, counts_up, is_rounded, is_ruled, is_square, is_suspect,
};
use crate::parse::cells::words::{is_separator, words};
use crate::parse::cells::{Cut, Token, span};
use crate::parse::coded;
use crate::parse::cursor::Line;
use crate::parse::error::{ParseError, Setting};
use crate::parse::options::ParseOptions;
use crate::parse::record::{Found, drop_figures};
use crate::puzzle::{BLANK, Cell, Claim, Grid};

pub const COORDINATES: &str =
    "this looks like a list of row, column and digit, which is not read; write the grid out";
const ROUNDED: &str = "a spreadsheet has rounded this grid to a number; \
                       import its column as text and save it again";
const NO_CANDIDATE: &str = "a deleted candidate is three digits: its value, its row and its column";
const JOINED: &str =
    "this could be a large puzzle with no value over 9, or two 9×9 ones run together";
const AMID_TEXT: &str =
    "a grid smaller than 9×9 is read only if it has a line or a field to itself";

/// Each stretch of the line that is a grid, or too much like one to pass over.
pub fn grids(line: Line, options: &ParseOptions) -> Vec<Found> {
    if is_plainly_prose(line.text) {
        return Vec::new();
    }
    let options = &*options.for_line(line.text);
    if let Some(grid) = in_library(line, options).or_else(|| in_fields(line, options)) {
        return vec![grid];
    }
    let mut grids = Vec::new();
    let mut at = 0;
    while let Some((place, grid)) =
        coded::next(line, at, options).or_else(|| with_spaces(line, at, options))
    {
        in_words(line, at..place.start, options, &mut grids);
        grids.push(grid);
        at = place.end;
    }
    in_words(line, at..line.text.len(), options, &mut grids);
    drop_figures(&mut grids);
    grids
}

/// Whether the line has too little besides small letters for any grid or code, as most titles have.
#[inline]
fn is_plainly_prose(text: &[u8]) -> bool {
    let others = text
        .iter()
        .filter(|byte| !matches!(byte, b'a'..=b'w' | b' '));
    text.len() < 40
        && others.count() < FEWEST
        && !words(text, 0).any(|word| is_rounded(&text[word]))
}

/// A comment starts with `#`, `%` or `//`. But `#easy` or `#12` before a puzzle is its tag, and a
/// line with `#` for blanks has to be reported.
#[inline]
pub fn is_comment(line: Line, options: &ParseOptions) -> bool {
    let text = line.text.trim_ascii();
    let tag = || words(text, 0).next().map_or(0, |word| word.len());
    let is_puzzle = |grid: &Found| grid.cells >= 16 && !grid.is_full;
    match text {
        [b'%', ..] | [b'/', b'/', ..] => true,
        [b'#', b',' | b';' | b'\t', ..] => false,
        [b'#', ..] if tag() >= 81 => text.len() != 81,
        [b'#', first, ..] if first.is_ascii_alphanumeric() => {
            !grids(line.with(&text[tag()..]), options)
                .iter()
                .any(is_puzzle)
        }
        _ => text.starts_with(b"#"),
    }
}

/// The puzzle of a line from HoDoKu's library, as in `:0100:5:53..7…:111 911::`. The field after it
/// lists the deleted candidates, each as its digit, row and column.
fn in_library(line: Line, options: &ParseOptions) -> Option<Found> {
    let (_, technique, _, cells, rest) = line
        .text
        .starts_with(b":")
        .then(|| line.text.splitn(5, |&byte| byte == b':'))?
        .collect_tuple()?;
    let is_short = |word: Range<usize>| word.len() < FEWEST;
    (technique.len() >= 4 && words(rest, 0).all(is_short)).then_some(())?;
    let mut grids = Vec::new();
    in_words(
        line,
        line.text.subslice_range(cells)?.into(),
        options,
        &mut grids,
    );
    let mut grid = grids.into_iter().exactly_one().ok()?;
    let deleted = rest.split(|&byte| byte == b':').next()?;
    let start = line.text.len() - rest.len();
    let claim = |word: Range<usize>| match deleted[word.clone()] {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => Ok(Claim {
            cell: Cell::new(row - b'1', column - b'1'),
            digit: digit - b'0',
            holds: false,
        }),
        _ => Err(start + word.start..start + word.end),
    };
    match words(deleted, 0).map(claim).collect() {
        Ok(claims) => grid.entry.crossed_out = claims,
        Err(word) => grid.entry.puzzle = Err(line.error_at(word, NO_CANDIDATE)),
    }
    Some(grid)
}

/// A line of fields that is one grid, with empty fields for its blanks.
fn in_fields(line: Line, options: &ParseOptions) -> Option<Found> {
    // A 9×9 grid has 80 delimiters, and one that has lost a few is still reported.
    const FEWEST_DELIMITERS: usize = 60;
    memchr::memchr3_iter(b',', b';', b'\t', line.text).nth(FEWEST_DELIMITERS - 1)?;
    let has_empty_field = line
        .text
        .array_windows()
        .any(|pair| matches!(pair, b",," | b";;" | b"\t\t" | b"\"\"" | b", " | b"; "));
    let mut tokens = Vec::new();
    (has_empty_field && Cut::Fields.row(line.text, &mut tokens)).then_some(())?;
    drop_id(line.text, &mut tokens);
    let (blanks, filled): (Vec<Token>, Vec<Token>) =
        tokens.iter().partition(|cell| !cell.is_filled());
    let are_unwritten = blanks.len() > 1 && blanks.iter().all(|cell| cell.is_unwritten());
    (are_unwritten && filled.len() > 9).then(|| read(line, &tokens, options))?
}

/// The next grid with spaces for its blanks. Only quotes or delimiters show where it ends.
fn with_spaces(line: Line, from: usize, options: &ParseOptions) -> Option<(Range<usize>, Found)> {
    let text = line.text;
    memchr::memchr(b' ', &text[from..])?;
    let end =
        memchr::memchr3(b',', b';', b'\t', text).or_else(|| memchr::memchr2(b'"', b'\'', text));
    (end.is_some() || text.len() == 81).then_some(())?;
    let parts = text[from..].split(|byte| matches!(byte, b'"' | b'\'' | b',' | b';' | b'\t'));
    let mut places = parts
        .filter(|part| part.len() > 2 * FEWEST)
        .filter_map(|part| text.subslice_range(part).map(Range::from));
    let place = places.find(|place| {
        let part = &text[place.clone()];
        let strangers = part
            .iter()
            .filter(|byte| !matches!(byte, b'1'..=b'9' | b' '));
        let is_quoted = matches!(text[..place.start], [.., b'"' | b'\'']);
        let has_gaps = part.array_windows().any(|pair| pair == b"  ");
        // Nine words on a line of their own are a row of candidates.
        let is_whole = part.len() == 81
            && part.contains(&b' ')
            && (part.len() < text.len() || words(part, 0).count() != 9);
        let is_cut = is_quoted && has_gaps && part.len() < 90 && words(part, 0).count() <= 81 / 2;
        // A line that is cut short may have the start of the next one joined to it.
        let most_strangers = if is_cut { part.len() / 5 } else { 1 };
        (is_whole || is_cut)
            && strangers.count() <= most_strangers
            && part.iter().any(u8::is_ascii_digit)
    })?;
    let tokens = place
        .clone()
        .map(|at| Token::single(text, at))
        .collect_vec();
    let grid = match tokens.len() {
        81 => read(line, &tokens, options)?,
        _ => wrong_length(line, &tokens),
    };
    Some((place, grid))
}

fn in_words(line: Line, part: Range<usize>, options: &ParseOptions, grids: &mut Vec<Found>) {
    let text = &line.text[..part.end];
    let mut at = part.start;
    let mut tokens = Vec::new();
    while let Some(skipped) = text[at..].iter().position(|&byte| !is_separator(byte)) {
        let start = at + skipped;
        let ends_word = |&byte: &u8| is_separator(byte) || byte == b'#';
        if text.get(start + 81).is_none_or(ends_word)
            && let Some(puzzle) = text
                .get(start..start + 81)
                .and_then(|word| options.classic(word))
        {
            grids.push(Found::whole(line.number, puzzle));
            at = start + 81;
        } else if let Some(word) = words(text, start).next()
            && is_rounded(&text[word.clone()])
        {
            at = word.end;
            grids.push(Found::nearly(line.error_at(word, ROUNDED), 81, true));
        } else {
            at = longest_stretch(text, start, &mut tokens);
            grids.extend(read(line, &tokens, options));
        }
    }
}

/// Takes the cells from `start` on, under the cut that reaches furthest. Returns where they end.
fn longest_stretch(text: &[u8], start: usize, tokens: &mut Vec<Token>) -> usize {
    tokens.clear();
    let end_of_words = Cut::Words.stretch(text, start, tokens);
    drop_id(text, tokens);
    let words = tokens.len();
    if words >= 81 && is_square(words) {
        return end_of_words;
    }
    let end_of_symbols = Cut::Symbols.stretch(text, start, tokens);
    if end_of_words > end_of_symbols {
        tokens.truncate(words);
    } else {
        tokens.drain(..words);
    }
    end_of_words.max(end_of_symbols)
}

/// Of 82 cells, the first is an id if it is set apart, as in `7: 5 3 0 …`, or is no digit.
fn drop_id(text: &[u8], tokens: &mut Vec<Token>) {
    if let Ok([first, second, third, ..]) = <[Token; 82]>::try_from(&tokens[..]) {
        let joint = |a: Token, b: Token| text[a.span().end..b.span().start].trim_ascii();
        let is_set_apart = joint(first, second) != joint(second, third) && !second.is_unwritten();
        if is_set_apart || !first.is_at_most(9) && second.is_at_most(9) {
            tokens.remove(0);
        }
    }
}

/// The cells as a grid or an error, unless they can pass as prose.
fn read(line: Line, tokens: &[Token], options: &ParseOptions) -> Option<Found> {
    let is_suspect = || is_suspect(line.text, tokens);
    if tokens.len() < 16 || !is_square(tokens.len()) || are_coordinates(tokens) {
        return is_suspect().then(|| wrong_length(line, tokens));
    }
    if is_ruled(tokens) || counts_up(tokens) {
        return None;
    }
    match options.read_cells(tokens, |_| line) {
        Ok(_) if tokens.len() < 81 && !stands_alone(line.text, span(tokens)) => {
            is_suspect().then(|| broken(tokens, line.error_at(span(tokens), AMID_TEXT)))
        }
        Ok(puzzle) if options.boxes.is_none() && puzzle.could_be_two_lines() => {
            let error = line.error_at(span(tokens), JOINED).cured_by(Setting::Boxes);
            Some(broken(tokens, error))
        }
        Ok(puzzle) => {
            let mut found = Found::whole(line.number, puzzle);
            found.has_dots = has_dots(tokens);
            note_placed(&mut found, line.text, tokens);
            Some(found)
        }
        Err(error) => is_suspect().then(|| broken(tokens, error)),
    }
}

/// Whether these bytes are a field of the line. One word may have an id and a rating beside it.
fn stands_alone(text: &[u8], cells: Range<usize>) -> bool {
    let ends_field = |byte: &u8| b",;\t|\"':=<>#".contains(byte);
    let before = text[..cells.start]
        .rsplit(ends_field)
        .next()
        .unwrap_or_default();
    let after = text[cells.end..]
        .split(ends_field)
        .next()
        .unwrap_or_default();
    let others = words(before, 0).chain(words(after, 0)).count();
    let has_only_figures = others <= 3 || !text.iter().any(u8::is_ascii_alphabetic);
    others == 0 || has_only_figures && words(&text[cells], 0).count() == 1
}

/// HoDoKu puts a `+` before each digit that the player has placed.
fn note_placed(found: &mut Found, text: &[u8], tokens: &[Token]) {
    let is_placed = |token: &Token| text[..token.span().start].ends_with(b"+");
    if let Ok(puzzle) = &found.entry.puzzle
        && tokens.len() == found.cells
        && tokens.iter().any(is_placed)
    {
        let mut placed: Grid = puzzle.givens.clone();
        let cells = placed.digits_mut().iter_mut().zip(tokens);
        cells
            .filter(|(_, token)| !is_placed(token))
            .for_each(|(digit, _)| *digit = BLANK);
        found.entry.progress = Some(Box::new(Ok(placed)));
        found.entry.has_placed_digits = true;
    }
}

/// Whether every third cell climbs through the rows, as in a list of row, column and digit.
fn are_coordinates(tokens: &[Token]) -> bool {
    let rows = tokens.iter().step_by(3).map(|token| token.symbol);
    rows.clone().is_sorted() && rows.dedup().count() >= 7 && tokens[6].symbol.is_ascii_digit()
}

fn has_dots(tokens: &[Token]) -> bool {
    tokens.iter().filter(|token| token.symbol == b'.').count() > 1
}

fn broken(tokens: &[Token], error: ParseError) -> Found {
    let is_full = tokens.iter().all(|token| token.is_filled());
    let mut found = Found::nearly(error, tokens.len(), is_full);
    found.has_dots = has_dots(tokens);
    found
}

/// Says how many cells there are, and how many the likeliest size has.
fn wrong_length(line: Line, tokens: &[Token]) -> Found {
    let count = tokens.len();
    let distance = |size: &usize| count.abs_diff(size * size);
    let is_likely = |size: &usize| [9, 16, 25].contains(size) || distance(size) <= 2;
    let sizes = [4, 6, 8, 9, 10, 12, 16, 25].into_iter().filter(is_likely);
    let size = sizes.min_by_key(distance).unwrap_or(9);
    let expected = format!(
        "found {count} cells, but a {size}×{size} puzzle has {}",
        size * size
    );
    let is_number = tokens.iter().all(|token| token.symbol.is_ascii_digit());
    let has_zeros = tokens.iter().any(|token| token.symbol == b'0');
    let cause = match count {
        _ if are_coordinates(tokens) => COORDINATES.into(),
        720..=740 => format!("found {count} symbols, but a line of pencil marks has 729"),
        60..81 if is_number && has_zeros && tokens[0].symbol != b'0' => {
            expected + "; were leading zeros dropped?"
        }
        _ => expected,
    };
    broken(tokens, line.error_at(span(tokens), &cause))
}
