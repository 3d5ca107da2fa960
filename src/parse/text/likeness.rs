//! The test of what is too much like cells to pass as prose. `docs/input.md` states it for users.

use std::ops::Range;

use itertools::Itertools;

use super::words::{UNKNOWN, words};
use crate::parse::cells::{Token, is_blank, number};

/// A stretch of this many cells is reported if it is not read.
pub const FEWEST: usize = 8;

/// A stretch of this many is reported even if it could be figures, or has prose attached.
const LONG: usize = 40;

/// The digits of a time stamp in milliseconds. A number that is no longer is just a number.
const LONGEST_NUMBER: usize = 13;

/// Whether the symbols are a grid's, apart from slips of the finger.
pub fn are_cells(tokens: &[Token]) -> bool {
    let is_plain = |token: &&Token| token.symbol.is_ascii_digit() || is_blank(token.symbol);
    if tokens.iter().all(|token| is_plain(&token)) {
        return true;
    }
    // A number or a list of candidates is a cell by its spelling.
    let is_spelled = |token: &&Token| token.span().len() > 1 && token.symbol.is_ascii();
    let others = tokens.iter().filter(|t| !is_plain(t) && !is_spelled(t));
    let others = others.map(|token| token.symbol);
    let count = others.clone().count();
    // One wrong symbol for every blank is one slip.
    count <= tokens.len() / 16
        || (tokens.len() >= FEWEST && count < tokens.len() && others.clone().all_equal())
        || are_lettered(tokens, others)
        || tokens.split(|t| !is_plain(&t)).any(|run| run.len() >= LONG)
}

/// Whether the letters are the values of a grid over 9×9. A checksum has too few blanks for that.
fn are_lettered(tokens: &[Token], letters: impl Iterator<Item = u8> + Clone) -> bool {
    let all_in = |first: u8, last: u8| letters.clone().all(|c| (first..=last).contains(&c));
    let blanks = tokens.iter().filter(|token| !token.is_filled()).count();
    let is_whole = tokens.len() >= 100 && is_square(tokens.len());
    tokens.len() >= 10
        && (all_in(b'A', b'Y') || all_in(b'a', b'p') || is_whole && all_in(b'a', b'y'))
        && (is_whole || 4 * blanks >= tokens.len() || letters.clone().all_unique())
}

/// Whether a stretch that is not a whole puzzle has to be reported.
pub fn is_suspect(text: &[u8], cells: &[Token]) -> bool {
    let count = cells.len();
    let has_digit = cells.iter().any(|cell| cell.symbol.is_ascii_digit());
    let is_rule = cells.iter().all(|cell| b"_*- ".contains(&cell.symbol));
    let has_letter = cells
        .iter()
        .any(|cell| cell.is_filled() && cell.symbol > b'9' && cell.span().len() == 1);
    let span = span(cells);
    let are_figures = || words(&text[..span.end], span.start).all(|word| is_figure(&text[word]));
    let are_rows = || words(&text[..span.end], span.start).all(|word| word.len() == 9);
    if count < FEWEST || !are_cells(cells) || counts_up(cells) || are_names(cells) {
        return false;
    }
    match count {
        LONG.. => has_digit || count > 80 && !is_rule,
        _ if count > LONGEST_NUMBER && are_rows() => has_digit,
        _ if has_letter && count <= LONGEST_NUMBER => false,
        _ => has_digit && !are_figures(),
    }
}

/// Whether the line has a word of letters.
pub fn is_prose(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_lowercase() && *byte != b'x';
    text.windows(2)
        .any(|pair| pair[0].is_ascii_alphabetic() && is_letter(&pair[1]))
        || !text
            .iter()
            .any(|&byte| byte.is_ascii_digit() || byte == b'.')
            && text.iter().any(u8::is_ascii_alphabetic)
}

/// Whether the line is a word and a number, as in `Grid 12`.
#[inline]
pub fn is_heading(text: &[u8]) -> bool {
    let [b'A'..=b'Z', rest @ ..] = text else {
        return false;
    };
    let letters = rest.iter().take_while(|c| c.is_ascii_lowercase()).count();
    let ([b' ', b'#', number @ ..] | [b' ', number @ ..]) = &rest[letters..] else {
        return false;
    };
    letters > 1 && number.len() < FEWEST && number.iter().all(u8::is_ascii_digit)
}

/// Whether the word is a number of ordinary length, a decimal, a date, or a range as in `1..9`.
fn is_figure(word: &[u8]) -> bool {
    let is_number = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let is_year = |part: &[u8]| matches!(part, [b'2', b'0', _, _] | [b'1', b'9', _, _]);
    let parts = word
        .split(|byte| b".-T".contains(byte))
        .take(5)
        .collect_vec();
    match parts[..] {
        [b"0" | b"1", [], last] => is_number(last) && last.len() <= 2,
        _ if !parts.iter().all(|part| is_number(part)) => false,
        [number] => (2..=LONGEST_NUMBER).contains(&number.len()),
        [_, _] => true,
        [first, month, last, ..] => month.len() <= 2 && (is_year(first) || is_year(last)),
        [] => false,
    }
}

/// Whether the cells are 0 1 2…, 1 2 3… or A B C…, as in a ruler above a grid.
pub fn counts_up(tokens: &[Token]) -> bool {
    let starts_low = tokens.first().is_some_and(|t| b"01aA".contains(&t.symbol));
    starts_low && tokens.iter().tuple_windows().all(|(a, b)| follows(*a, *b))
}

/// Whether the symbols spell `V1 V2 V3…`.
fn are_names(tokens: &[Token]) -> bool {
    let letters = tokens.iter().step_by(2).map(|token| token.symbol);
    let numbers = tokens.iter().skip(1).step_by(2).copied().collect_vec();
    tokens[0].symbol.is_ascii_alphabetic() && letters.dedup().count() == 1 && counts_up(&numbers)
}

/// Whether a column's cells are bullets, or count up and perhaps start again.
pub fn are_labels(cells: impl Iterator<Item = Token> + Clone) -> bool {
    let starts_again = |a: Token, b: Token| a.symbol >= b'3' && b"01aA".contains(&b.symbol);
    let mut steps = cells.clone().tuple_windows().enumerate();
    let counts = steps.all(|(step, (a, b))| follows(a, b) || step >= 3 && starts_again(a, b));
    cells.clone().count() >= 3 && (counts || { cells }.all(|cell| cell.symbol == b'-'))
}

/// Whether one label comes next after another. The letter I may be left out.
fn follows(a: Token, b: Token) -> bool {
    match (number(a.symbol), number(b.symbol)) {
        (Some(a), Some(b)) => a + 1 == b || (a, b) == (17, 19),
        // Numbers past 25 have no symbol.
        (Some(25), None) | (None, None) => b.symbol == UNKNOWN,
        _ => false,
    }
}

/// The digits of a line that is mostly digits and lone symbols, and 0 for any other line.
pub fn loose_digits(text: &[u8]) -> usize {
    let words = words(text, 0).map(|word| &text[word]);
    let is_plain = |byte: &u8| byte.is_ascii_digit() || is_blank(*byte);
    let is_loose = |word: &&[u8]| word.len() == 1 || word.iter().all(is_plain);
    let loose = words.clone().filter(is_loose).flatten();
    let is_mostly_loose = 2 * loose.clone().count() >= words.flatten().count();
    loose
        .filter(|c| is_mostly_loose && c.is_ascii_digit())
        .count()
}

/// Whether the word is a puzzle as a spreadsheet shows a long number, such as `4.3E+78`.
pub fn is_rounded(word: &[u8]) -> bool {
    let [start @ .., b'5'..=b'8', b'0'..=b'9'] = word else {
        return false;
    };
    // Without the sign, only a decimal point tells it from a checksum.
    let digits = match start {
        [digits @ .., b'E' | b'e', b'+'] | [digits @ .., b'E'] => digits,
        _ => return false,
    };
    matches!(digits, [b'1'..=b'9', b'.', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
        || matches!(start, [b'1'..=b'9', _, b'+'])
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// From the first of the cells to the last.
pub fn span(tokens: &[Token]) -> Range<usize> {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.span().start..last.span().end)
}
