//! Lines that are part of no grid, but cannot pass as titles: many that are mostly digits, or one
//! that starts a variant's rules.

use super::cut::Cut;
use super::keys;
use super::likeness::{counts_up, loose_digits};
use crate::parse::cursor::Line;
use crate::parse::{ParseError, ParseOptions};

pub const COORDINATES: &str =
    "this looks like a list of row, column and digit, which is not read; write the grid out";
const COLUMN: &str = "this looks like one cell to a line, which is not read; join the lines";
const SPACES: &str = "these digits make no grid; if spaces stand for blanks, \
                      some may have been trimmed, so write each blank as `.` or `0`";

/// The digits that make a passage more than a heading, over this many lines or on one.
const DIGITS: usize = 16;
const LINES: usize = 4;

/// Neighbouring lines that are mostly digits.
#[derive(Clone, Default)]
pub struct Passage {
    start: Option<Line<'static>>,
    lines: usize,
    digits: usize,
    /// The digits of the last line, and how many lines in succession had as many.
    last: (usize, usize),
    is_reported: bool,
}

impl Passage {
    /// Takes a line that is part of no grid. Gives an error once the passage is too long for prose.
    pub fn add(&mut self, line: &Line, options: &ParseOptions) -> Option<ParseError> {
        if let Some(error) = keys::unread_rule(line, options) {
            return Some(error);
        }
        let digits = loose_digits(&line.text);
        if digits == 0 {
            if self.is_reported || line.text.iter().any(u8::is_ascii_alphabetic) {
                *self = Self::default();
            }
            return None;
        }
        let mut cells = Vec::new();
        if Cut::Words.row(&line.text, &mut cells) && cells.len() > 3 && counts_up(&cells) {
            return None;
        }
        self.lines += 1;
        self.digits += digits;
        let alike = if self.last.0 == digits {
            self.last.1
        } else {
            0
        };
        self.last = (digits, alike + 1);
        let start = self
            .start
            .get_or_insert_with(|| line.with(line.text.to_vec()));
        let is_long = self.lines >= LINES || line.text.len() >= 3 * DIGITS && digits >= DIGITS;
        if self.is_reported || self.digits < DIGITS || !is_long {
            return None;
        }
        self.is_reported = true;
        Some(start.error(match self.last {
            (1, LINES..) => COLUMN,
            (3, LINES..) => COORDINATES,
            _ => SPACES,
        }))
    }
}
