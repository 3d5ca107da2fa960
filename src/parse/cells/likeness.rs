//! The test of what is too much like cells to pass as prose. `docs/input.md` states it for users.

use itertools::Itertools;

use super::token::{Token, UNKNOWN, number, span};
use super::words::{cell, words};

/// A stretch of this many cells is reported if it is not read.
pub const FEWEST: usize = 8;

/// A stretch of this many is reported even if it could be figures, or has prose attached.
const LONG: usize = 40;

/// The digits of a time stamp in milliseconds. A number that is no longer is just a number.
const LONGEST_NUMBER: usize = 13;

/// Whether the symbols are a grid's, apart from slips of the finger.
pub fn are_cells(tokens: &[Token]) -> bool {
    let is_plain = |token: &Token| token.is_at_most(9);
    // A number or a list of candidates is a cell by its spelling.
    let is_spelled = |token: &Token| token.span().len() > 1 && token.symbol.is_ascii();
    let others = tokens
        .iter()
        .filter(|token| !is_plain(token) && !is_spelled(token));
    let others = others.map(|token| token.symbol);
    let count = others.clone().count();
    // One wrong symbol for every blank is one slip.
    count <= tokens.len() / 16
        || (tokens.len() >= FEWEST && count < tokens.len() && others.clone().all_equal())
        || are_lettered(tokens, others)
        || tokens
            .split(|token| !is_plain(token))
            .any(|run| run.len() >= LONG)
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
    if cells.len() < FEWEST || !are_cells(cells) || counts_up(cells) {
        return false;
    }
    let has_digit = cells.iter().any(|cell| cell.symbol.is_ascii_digit());
    let is_letter = |cell: &Token| !cell.is_at_most(9) && cell.span().len() == 1;
    let span = span(cells);
    let mut words = words(&text[..span.end], span.start).map(|word| &text[word]);
    match cells.len() {
        count @ LONG.. => has_digit || count >= 81 && !is_ruled(cells),
        ..=LONGEST_NUMBER => has_digit && !cells.iter().any(is_letter) && !words.all(is_figure),
        // Numbers of nine digits are the rows of a grid.
        _ => has_digit && (words.clone().all(|word| word.len() == 9) || !words.all(is_figure)),
    }
}

/// Whether the cells only draw a line.
pub fn is_ruled(cells: &[Token]) -> bool {
    cells.iter().all(|cell| b"_*- ".contains(&cell.symbol))
}

/// Whether the text has a word of letters, outside the tags of markup.
pub fn has_prose(text: &[u8]) -> bool {
    let is_word = |[first, second]: &[u8; 2]| {
        first.is_ascii_alphabetic() && second.is_ascii_lowercase() && *second != b'x'
    };
    let is_prose = |word: &[u8]| word.array_windows().any(is_word);
    is_prose(text)
        && words(text, 0).any(|word| is_prose(&text[word.clone()]) && cell(text, word).is_none())
}

/// Whether the word is a number of ordinary length, a decimal, a date, a range or a UUID.
fn is_figure(word: &[u8]) -> bool {
    let is_number = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let is_year = |part: &[u8]| matches!(part, [b'2', b'0', _, _] | [b'1', b'9', _, _]);
    let parts = word
        .split(|byte| b".-T".contains(byte))
        .take(5)
        .collect_vec();
    match parts[..] {
        _ if is_range(word) || parts.iter().map(|part| part.len()).eq([8, 4, 4, 4, 12]) => true,
        _ if !parts.iter().all(|part| is_number(part)) => false,
        [number] => (2..=LONGEST_NUMBER).contains(&number.len()),
        [_, _] => true,
        [first, month, last, ..] => month.len() <= 2 && (is_year(first) || is_year(last)),
        [] => false,
    }
}

/// Whether the word is a range of a program, as in `1..9`.
pub fn is_range(word: &[u8]) -> bool {
    matches!(word, [b'0' | b'1', b'.', b'.', last @ ..] if (1..=2).contains(&last.len()) && last.iter().all(u8::is_ascii_digit))
}

/// Whether the cells are 0 1 2…, 1 2 3… or A B C…, as the labels of rows and columns are. They may
/// start again, for the next grid.
pub fn counts_up(cells: &[Token]) -> bool {
    let is_first = |cell: &Token| b"01aA".contains(&cell.symbol);
    let follows = |[a, b]: &[Token; 2]| match (number(a.symbol), number(b.symbol)) {
        (Some(3..), _) if b.symbol == cells[0].symbol => true,
        // The letter I may be left out.
        (Some(a), Some(b)) => a + 1 == b || (a, b) == (17, 19),
        // Numbers past 25 have no symbol.
        (Some(25), None) | (None, None) => b.symbol == UNKNOWN,
        _ => false,
    };
    cells.first().is_some_and(is_first) && cells.array_windows().all(follows)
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
