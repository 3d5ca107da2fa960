//! Finds the grids that are written on one line, alone or among other fields.

use std::ops::Range;

use itertools::Itertools;

use super::cut::Cut;
use super::likeness::{counts_up, is_rounded, is_square, is_suspect, span};
use super::loose::COORDINATES;
use super::words::{is_separator, words};
use crate::parse::cells::Token;
use crate::parse::cursor::Line;
use crate::parse::record::Found;
use crate::parse::{ParseOptions, coded};

const ROUNDED: &str = "a spreadsheet has rounded this grid to a number; \
                       import its column as text and save it again";

/// Each stretch of the line that is a grid, or too much like one to pass over.
pub fn find(line: &Line, options: &ParseOptions) -> Vec<Found> {
    if let Some(grid) = in_fields(line, options) {
        return vec![grid];
    }
    let mut found = Vec::new();
    let mut at = 0;
    while let Some((place, grid)) =
        coded::next(line, at, options).or_else(|| with_spaces(line, at, options))
    {
        in_words(line, at..place.start, options, &mut found);
        found.push(grid);
        at = place.end;
    }
    in_words(line, at..line.text.len(), options, &mut found);
    Found::drop_figures(&mut found);
    found
}

fn in_words(line: &Line, part: Range<usize>, options: &ParseOptions, found: &mut Vec<Found>) {
    let text = &line.text[..part.end];
    let mut at = part.start;
    while let Some(skipped) = text[at..].iter().position(|&byte| !is_separator(byte)) {
        let start = at + skipped;
        let ends_word = |&byte: &u8| is_separator(byte) || byte == b'#';
        if text.get(start + 81).is_none_or(ends_word)
            && let Some(puzzle) = text.get(start..start + 81).and_then(|w| options.classic(w))
        {
            found.push(Found::whole(line.number, puzzle));
            at = start + 81;
        } else if let Some(word) = words(text, start).next()
            && is_rounded(&text[word.clone()])
        {
            at = word.end;
            found.push(Found::broken(line.error_at(word, ROUNDED), 81, true));
        } else {
            let tokens;
            (tokens, at) = best_stretch(text, start);
            found.extend(read(line, &tokens, options));
        }
    }
}

/// The cells from `start` on, under the cut that reaches furthest, and where they end.
fn best_stretch(text: &[u8], start: usize) -> (Vec<Token>, usize) {
    let [words, symbols] = [Cut::Words, Cut::Symbols].map(|cut| {
        let mut tokens = Vec::new();
        let end = cut.stretch(text, start, &mut tokens);
        (tokens, end)
    });
    let is_grid = words.0.len() >= 81 && is_square(words.0.len());
    let (mut tokens, end) = if is_grid || words.1 > symbols.1 {
        words
    } else {
        symbols
    };
    // In `7: 5 3 0 …`, the first number is an id, since it is set apart. So is a long one.
    let joint = |index: usize| &text[tokens[index].span().end..tokens[index + 1].span().start];
    let is_id = || joint(0) != joint(1) || tokens[0].span().len() > tokens[1].span().len().max(2);
    if tokens.len() == 82 && !joint(1).is_empty() && is_id() {
        tokens.remove(0);
    }
    (tokens, end)
}

/// A line of fields that is one grid, with empty fields for its blanks.
fn in_fields(line: &Line, options: &ParseOptions) -> Option<Found> {
    let delimiters = line
        .text
        .iter()
        .filter(|byte| matches!(byte, b',' | b';' | b'\t'));
    let mut tokens = Vec::new();
    (delimiters.count() >= 60 && Cut::Fields.row(&line.text, &mut tokens)).then_some(())?;
    let (blanks, filled): (Vec<Token>, Vec<_>) = tokens.iter().partition(|t| !t.is_filled());
    let are_unwritten = blanks.len() > 1 && blanks.iter().all(|token| token.symbol == b' ');
    (are_unwritten && filled.len() > 9).then(|| read(line, &tokens, options))?
}

/// The next grid with spaces for its blanks. Only quotes or delimiters show where it ends.
fn with_spaces(line: &Line, from: usize, options: &ParseOptions) -> Option<(Range<usize>, Found)> {
    let text = &line.text[..];
    memchr::memchr(b' ', &text[from..])?;
    let mut end = from;
    let mut parts = text[from..].split(|byte| matches!(byte, b'"' | b'\'' | b',' | b';' | b'\t'));
    let place = parts.find_map(|part| {
        let place = end..end + part.len();
        end = place.end + 1;
        let is_quoted = matches!(text[..place.start], [.., b'"' | b'\'']);
        let is_broken = is_quoted && (20..90).contains(&part.len()) && words(part, 0).count() < 40;
        let has_gaps = || part.windows(2).any(|pair| pair == b"  ");
        let others = part
            .iter()
            .filter(|byte| !matches!(byte, b'1'..=b'9' | b' '));
        let is_grid = (part.len() == 81 && part.contains(&b' ') || is_broken && has_gaps())
            && part.iter().any(u8::is_ascii_digit)
            && others.count() <= 1
            && !is_row_of_candidates(part);
        is_grid.then_some(place)
    })?;
    let tokens = place.clone().map(|at| Token::single(text, at));
    let grid = match tokens.collect_vec() {
        tokens if tokens.len() == 81 => read(line, &tokens, options)?,
        tokens => wrong_length(line, &tokens),
    };
    Some((place, grid))
}

fn is_row_of_candidates(text: &[u8]) -> bool {
    let mut cells = Vec::new();
    Cut::Words.row(text, &mut cells) && cells.len() == 9 && words(text, 0).count() == 9
}

/// The cells as a grid or an error, unless they can pass as prose.
fn read(line: &Line, tokens: &[Token], options: &ParseOptions) -> Option<Found> {
    let is_suspect = is_suspect(&line.text, tokens);
    if tokens.len() < 16 || !is_square(tokens.len()) || is_coordinates(tokens) {
        return is_suspect.then(|| wrong_length(line, tokens));
    }
    let is_rule = tokens.iter().all(|token| b"_*- ".contains(&token.symbol));
    match options.read_cells(tokens, |_| line) {
        _ if is_rule || counts_up(tokens) => None,
        Ok(puzzle) => {
            let mut found = Found::whole(line.number, puzzle);
            found.entry.split_placed(&line.text, tokens, options);
            Some(found)
        }
        Err(error) => is_suspect.then(|| Found::broken(error, tokens.len(), is_full(tokens))),
    }
}

/// Whether every third cell climbs through the rows, as in a list of row, column and digit.
fn is_coordinates(tokens: &[Token]) -> bool {
    let rows = tokens.iter().step_by(3).map(|token| token.symbol);
    rows.clone().is_sorted() && rows.dedup().count() >= 7 && tokens[6].symbol.is_ascii_digit()
}

fn is_full(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.is_filled())
}

/// Says how many cells there are, and how many the likeliest size has.
fn wrong_length(line: &Line, tokens: &[Token]) -> Found {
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
    let cause = match count {
        _ if is_coordinates(tokens) => COORDINATES.into(),
        720..=740 => format!("found {count} symbols, but a line of pencil marks has 729"),
        60..81 if is_number && !is_full(tokens) && tokens[0].symbol != b'0' => {
            expected + "; were leading zeros dropped?"
        }
        _ => expected,
    };
    Found::broken(line.error_at(span(tokens), cause), count, is_full(tokens))
}
