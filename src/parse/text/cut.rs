//! The four ways to cut a line into cells.

use std::ops::Range;

use itertools::Itertools;

use super::likeness::{FEWEST, are_cells};
use super::words::{UNKNOWN, cell, push_symbols, words};
use crate::parse::cells::Token;
use crate::puzzle::SIZES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// `5 3 0 12`, or candidates: `5 38 4 129`
    Words,
    /// `53. .7. ...`
    Symbols,
    /// `5,3,,,7`
    Fields,
    /// `| 5 3   |   7   |`
    Columns,
}

impl Cut {
    pub const ALL: [Self; 4] = [Self::Words, Self::Symbols, Self::Fields, Self::Columns];

    /// The cells that a row may have, with labels and grids side by side. Thirty-six cells on a
    /// line are a 6×6 puzzle, unless they are the columns of a sheet.
    pub fn widths(self) -> Range<usize> {
        *SIZES.start()..if self == Self::Fields { 60 } else { 36 }
    }

    /// Adds the cells of the line, taken as a row of a grid. Returns whether it can be one.
    #[inline]
    pub fn row(self, text: &[u8], out: &mut Vec<Token>) -> bool {
        let is_plain = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
        let is_spaced = |pair: &[u8]| is_plain(&pair[0]) && pair[1..].iter().all(|&c| c == b' ');
        let token = |at: usize| Token::single(text, at);
        match self {
            // The two commonest rows need no search for their cells.
            Self::Symbols if text.len() >= FEWEST && text.iter().all(is_plain) => {
                out.extend((0..text.len()).map(token));
                true
            }
            Self::Words if text.len() >= FEWEST && text.chunks(2).all(is_spaced) => {
                out.extend((0..text.len().div_ceil(2)).map(|cell| token(2 * cell)));
                true
            }
            Self::Words | Self::Symbols => self.longest_stretches(text, out),
            Self::Fields => fields(text, out).is_some(),
            Self::Columns => columns(text, out).is_some(),
        }
    }

    /// Adds a *stretch*: the neighbouring words from `start` on that are all cells, or that are
    /// all groups of as many symbols. Returns where it ends.
    pub fn stretch(self, text: &[u8], start: usize, out: &mut Vec<Token>) -> usize {
        let mut end = start;
        let mut length = None;
        for word in words(text, start) {
            let is_first = end == start;
            if !is_first && ends_a_list(&text[end..=word.start]) {
                break;
            }
            let is_taken = if self == Self::Words {
                let cell = cell(text, word.clone());
                out.extend(cell);
                cell.is_some()
            } else {
                let is_alike = word.len() > 1 && word.len() == *length.get_or_insert(word.len());
                is_alike.then(|| push_symbols(text, word.clone(), out));
                // A group is at most a band of a 9×9 grid, and a word of 16 is a puzzle by itself.
                length = length
                    .filter(|&length| length <= 27 && length != 16)
                    .or(Some(0));
                is_alike
            };
            if is_taken || is_first {
                end = word.end;
            }
            if !is_taken {
                break;
            }
        }
        if end == start { text.len() } else { end }
    }

    /// Keeps the longest stretch, and any as long: grids may stand side by side. What is left is
    /// a label, a note or program source, unless it is too much like cells for that.
    fn longest_stretches(self, text: &[u8], out: &mut Vec<Token>) -> bool {
        let first = out.len();
        let mut longest = 0;
        let mut runner_up = 0;
        let mut at = 0;
        while at < text.len() {
            let start = out.len();
            at = self.stretch(text, at, out);
            let stretch = &out[start..];
            let count = if are_cells(stretch) { stretch.len() } else { 0 };
            if count > longest {
                out.drain(first..start);
                runner_up = std::mem::replace(&mut longest, count);
            } else if count < longest || count < *SIZES.start() {
                out.truncate(start);
                runner_up = runner_up.max(count);
            }
        }
        // Joints tell a rule from a row whose blanks are dashes.
        let is_rule =
            text.contains(&b'+') && !text.iter().any(|c| c.is_ascii_alphanumeric() || *c == b'"');
        runner_up < FEWEST && !is_rule
    }
}

/// Whether what stands between two words, with the first byte of the second, sets them apart.
#[inline]
fn ends_a_list(joint: &[u8]) -> bool {
    let ends = |pair: &[u8]| matches!(pair, [b'=', _] | b"]]" | b"}}" | b"//" | b"/*");
    joint.windows(2).any(ends)
}

/// The byte that divides the text into fields, if any does.
pub fn delimiter(text: &[u8]) -> Option<u8> {
    let uses = |delimiter: &u8| text.iter().filter(|&byte| byte == delimiter).count();
    // On a tie, the last: a pipe or a tab beside commas is only layout.
    let commonest = b"&|\t,;".iter().copied().max_by_key(uses)?;
    text.contains(&commonest).then_some(commonest)
}

/// Each field is a cell, and an empty one is a blank.
fn fields(text: &[u8], out: &mut Vec<Token>) -> Option<()> {
    let delimiter = delimiter(text)?;
    let mut start = text.iter().position(|&byte| byte == b'=').unwrap_or(0);
    let mut end = text.len();
    match text[start..].trim_ascii() {
        // Outer pipes are a frame.
        [b'|', .., b'|'] if delimiter == b'|' => {
            start += memchr::memchr(b'|', &text[start..])? + 1;
            end = memchr::memrchr(b'|', text)?;
        }
        // In source code, the comma after a row is not part of it.
        [.., b']' | b'}' | b')', b','] => end = memchr::memrchr(b',', text)?,
        _ => {}
    }
    let first = out.len();
    for field in text[start..end].split(|&byte| byte == delimiter) {
        let span = start..start + field.len();
        out.push(match words(&text[..span.end], start).at_most_one() {
            Ok(None) => Token::unwritten(start),
            Ok(Some(word)) => cell(text, word).unwrap_or(Token::new(UNKNOWN, span)),
            Err(_) => Token::new(UNKNOWN, span),
        });
        start += field.len() + 1;
    }
    // A title in a sheet is padded with empty fields, like a row.
    let symbols = out[first..].iter().map(|token| token.symbol);
    let unknown = symbols.clone().filter(|&symbol| symbol == UNKNOWN).count();
    let known = symbols.filter(|&symbol| symbol != b' ').count() - unknown;
    (unknown == 0 || known > unknown).then_some(())
}

/// A space is a blank, in a row of nine cells whose places can be told from its width or its walls.
fn columns(text: &[u8], out: &mut Vec<Token>) -> Option<()> {
    let walls = text.iter().positions(|&byte| byte == b'|');
    let walls = walls.map(|at| at as isize).collect_vec();
    // Where each box starts, which may be before the line does, and how wide the boxes are.
    let (starts, width) = match walls[..] {
        [] if matches!(text.len(), 9 | 17 | 18) => (vec![0], text.len() as isize),
        [a, b] => (vec![2 * a - b + 1, a + 1, b + 1], b - a - 1),
        [a, b, c, d] if b - a == c - b && c - b == d - c => (vec![a + 1, b + 1, c + 1], b - a - 1),
        _ => return None,
    };
    let width = width as usize;
    let cells = 9 / starts.len();
    let mut row = [Token::unwritten(0); 9];
    for at in text.iter().positions(|byte| !b" |".contains(byte)) {
        let number = starts.iter().rposition(|&start| start <= at as isize)?;
        let offset = (at as isize - starts[number]) as usize;
        let place = (offset < width).then(|| (2 * offset + 1) * cells / (2 * width))?;
        let symbol = Token::single(text, at);
        let old = std::mem::replace(&mut row[number * cells + place], symbol);
        (symbol.is_filled() && !old.is_filled()).then_some(())?;
    }
    (width >= cells && are_cells(&row)).then(|| out.extend(row))
}
