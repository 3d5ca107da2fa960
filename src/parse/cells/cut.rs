//! The ways to cut a line into cells.

use std::ops::Range;

use itertools::Itertools;

use super::likeness::{FEWEST, are_cells, has_prose};
use super::token::{Token, UNKNOWN};
use super::words::{cell, is_cell, is_separator, push_symbols, words};
use crate::parse::cursor::Line;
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
    /// `5 3     7        `
    WideColumns,
}

impl Cut {
    /// Those that see unwritten blanks come first, since the others would find only the givens.
    pub const ALL: [Self; 5] = [
        Self::Fields,
        Self::Columns,
        Self::WideColumns,
        Self::Words,
        Self::Symbols,
    ];

    /// A row has fewer cells than this under every cut.
    pub const WIDEST: usize = 60;

    /// The cells that a row may have, with labels and grids side by side. Thirty-six cells on a
    /// line are a 6×6 puzzle, unless they are the columns of a sheet.
    pub fn widths(self) -> Range<usize> {
        *SIZES.start()..if self == Self::Fields {
            Self::WIDEST
        } else {
            36
        }
    }

    /// Whether the line could be a row or a ruled line. Beside words, a short number is no row.
    pub fn finds_a_row(text: &[u8]) -> bool {
        let is_row = |cut: Self| {
            let (mut cells, mut widths) = (Vec::new(), cut.widths());
            if cut == Self::Symbols && has_prose(text) {
                widths.start = FEWEST;
            }
            cut.may_be_a_row(text) && cut.row(text, &mut cells) && widths.contains(&cells.len())
        };
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        !text.iter().any(is_letter) || Self::ALL.into_iter().any(is_row)
    }

    /// A quick test that spares most runs the cuts which cannot read them.
    pub fn may_suit(self, lines: &[Line]) -> bool {
        let mut first_lines = lines.iter().take(FEWEST);
        lines.len() > 2 && first_lines.any(|line| self.may_be_a_row(line.text))
    }

    pub fn may_be_a_row(self, text: &[u8]) -> bool {
        let count = |byte: u8| count(text, byte);
        let has_only_givens = || !text.iter().any(|byte| matches!(byte, b'0' | b'.' | b'-'));
        match self {
            Self::Fields => {
                let has_delimiter = text
                    .iter()
                    .any(|byte| matches!(byte, b',' | b';' | b'\t' | b'&'));
                // The walls of boxes have several cells between them.
                let cells = || text.iter().filter(|byte| is_cell(byte)).count() as u32;
                has_delimiter || matches!(count(b'|'), pipes @ (3 | 5..) if 2 * pipes > cells())
            }
            Self::Columns => (text.len() == 9 || count(b'|') > 0) && has_only_givens(),
            Self::WideColumns => {
                matches!(text.len(), 17 | 18) && count(b'|') == 0 && has_only_givens()
            }
            Self::Words => text
                .iter()
                .filter(|&&byte| is_separator(byte))
                .nth(2)
                .is_some(),
            // Beside a word, as in a title, a row has at least eight symbols.
            Self::Symbols => text.len() >= FEWEST + 4 || !has_prose(text),
        }
    }

    /// Adds the cells of the line, taken as a row of a grid. Returns whether it can be one.
    #[inline]
    pub fn row(self, text: &[u8], out: &mut Vec<Token>) -> bool {
        // Joints tell a ruled line from a row whose blanks are dashes.
        let is_content = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'"' | b'.');
        match self {
            _ if !text.iter().any(is_content) && text.contains(&b'+') => false,
            Self::Words | Self::Symbols if self.plain_row(text, out) => true,
            Self::Words | Self::Symbols => self.longest_stretches(text, out),
            Self::Fields => fields(text, out).is_some(),
            Self::Columns | Self::WideColumns => {
                self.may_be_a_row(text) && columns(text, out).is_some()
            }
        }
    }

    /// Adds the cells of a row that has only digits, dots and spacing, and so needs no search.
    #[inline]
    fn plain_row(self, text: &[u8], out: &mut Vec<Token>) -> bool {
        let is_known =
            |all: bool, byte: &u8| all & (is_cell(byte) | matches!(byte, b' ' | b'|' | b','));
        let are_apart = |all: bool, [a, b]: &[u8; 2]| all & !(is_cell(a) & is_cell(b));
        let is_plain = match self {
            Self::Words => {
                text.iter().fold(true, is_known) & text.array_windows().fold(true, are_apart)
            }
            _ => text.iter().all(is_cell),
        };
        if is_plain {
            out.extend(
                text.iter()
                    .positions(is_cell)
                    .map(|at| Token::single(text, at)),
            );
        }
        is_plain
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
                cell(text, word.clone())
                    .map(|cell| out.push(cell))
                    .is_some()
            } else {
                // A letter and a digit, as in `c1`, are a label.
                let is_label =
                    matches!(text[word.clone()], [b'a'..=b'w' | b'A'..=b'W', b'0'..=b'9']);
                let is_alike =
                    !is_label && word.len() > 1 && word.len() == *length.get_or_insert(word.len());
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
        runner_up < FEWEST
    }
}

/// Whether what stands between two words, with the first byte of the second, sets them apart.
#[inline]
fn ends_a_list(joint: &[u8]) -> bool {
    let ends = |pair: &[u8]| matches!(pair, [b'=', _] | b"]]" | b"}}" | b"//" | b"/*");
    let starts = |pair: &[u8]| matches!(pair, b"[[" | b"\"[" | b"'[");
    joint.windows(2).any(ends) || joint.windows(2).any(starts) && !joint.contains(&b']')
}

/// The byte that divides the text into fields, if any does.
pub fn delimiter(text: &[u8]) -> Option<u8> {
    // On a tie, the last: a pipe or a tab beside commas is only layout.
    let uses = b"&|\t,;".map(|delimiter| (count(text, delimiter), delimiter));
    let (uses, commonest) = uses.into_iter().max_by_key(|uses| uses.0)?;
    (uses > 0).then_some(commonest)
}

/// How often the byte occurs. Adding in 32 bits makes the loop a few vector operations.
#[inline]
fn count(text: &[u8], byte: u8) -> u32 {
    text.iter().map(|&other| u32::from(other == byte)).sum()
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
        out.push(match field {
            [] | [b' '] | [b' ', b' ', b' '] => Token::unwritten(start),
            [b'0'..=b'9'] => Token::single(text, start),
            [b' ', b'0'..=b'9'] | [b' ', b'0'..=b'9', b' '] => Token::single(text, start + 1),
            _ => match words(&text[..span.end], start).at_most_one() {
                Ok(None) => Token::unwritten(start),
                Ok(Some(word)) => cell(text, word).unwrap_or(Token::new(UNKNOWN, span)),
                Err(_) => Token::new(UNKNOWN, span),
            },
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
