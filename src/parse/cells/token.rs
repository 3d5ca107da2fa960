//! The text of one cell.

use std::ops::Range;

/// The symbol of a word that is no single cell.
pub const UNKNOWN: u8 = b'~';

#[derive(Clone, Copy)]
pub struct Token {
    /// One character that says the same: `A` for `10`, `.` for `None`, a space for no text at all.
    pub symbol: u8,
    /// If the text is longer, and lists digits in ascending order: a bit for each.
    pub candidates: u16,
    pub start: u32,
    pub end: u32,
}

impl Token {
    #[inline]
    pub fn new(symbol: u8, span: Range<usize>) -> Self {
        Self {
            symbol,
            candidates: 0,
            start: span.start as u32,
            end: span.end as u32,
        }
    }

    /// The character at this place.
    #[inline]
    pub fn single(text: &[u8], at: usize) -> Self {
        Self::new(text[at], at..at + 1)
    }

    /// An empty field, or a space that stands for a blank.
    pub fn unwritten(at: usize) -> Self {
        Self::new(b' ', at..at)
    }

    pub fn is_unwritten(self) -> bool {
        self.symbol == b' '
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is a blank, or a digit up to this one.
    pub fn is_at_most(self, digit: u8) -> bool {
        is_blank(self.symbol) || (b'0'..=b'0' + digit).contains(&self.symbol)
    }

    pub fn is_filled(self) -> bool {
        self.symbol != b'0' && !is_blank(self.symbol)
    }
}

/// Whether the symbol is a blank. `0` is not among these, because it can also be a digit.
#[inline]
pub fn is_blank(symbol: u8) -> bool {
    matches!(
        symbol,
        b'.' | b'_' | b'x' | b'X' | b'*' | b'?' | b'-' | b' '
    )
}

/// What a symbol counts, with `A` as 10.
#[inline]
pub fn number(symbol: u8) -> Option<u8> {
    char::from(symbol).to_digit(36).map(|number| number as u8)
}

/// From the first of the cells to the last.
pub fn span(tokens: &[Token]) -> Range<usize> {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or(0..0, |(first, last)| first.span().start..last.span().end)
}
