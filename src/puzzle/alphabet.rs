//! The symbols that stand for digits.

use super::{BLANK, Digit};

/// The symbols that a puzzle is written in, named for the first of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Alphabet {
    /// `1-9A-P`, with `0` for a blank.
    #[default]
    FromOne,
    /// `0-9A-F`.
    FromZero,
    /// `A-Y`.
    Letters,
}

impl Alphabet {
    /// The ASCII symbol of a digit, and `.` for a blank.
    #[inline]
    pub fn symbol(self, digit: Digit) -> u8 {
        // Arithmetic and not a table, so that a whole grid is spelled in a few vector operations.
        let rank = digit.wrapping_add(match self {
            Self::FromOne => 0,
            Self::FromZero => u8::MAX,
            Self::Letters => 9,
        });
        let symbol = rank.wrapping_add(if rank < 10 { b'0' } else { b'A' - 10 });
        if digit == BLANK { b'.' } else { symbol }
    }
}
