//! Puzzles one to a line. A line that breaks the layout of the line above is a fault in its puzzle.

use super::keys;
use crate::parse::cursor::Line;
use crate::parse::record::{Found, Pairing};
use crate::parse::{Entry, ParseOptions, Setting};

const MISSING: &str = "this row has no puzzle, though the rows above have one";
const STUMP: &str = "these digits are too few for a puzzle; is the line cut short?";
const SIXTY_FOUR: &str = "this could be an 8×8 puzzle with 2x4 boxes, or a 9×9 one cut short";

/// What the lines since the last title or gap have shown.
#[derive(Clone, Default)]
pub struct List {
    /// The cells of the last puzzle.
    pub cells: usize,
    delimiters: usize,
    pub pairing: Pairing,
}

impl List {
    /// Adds the entries for the grids that were found in a line. Returns whether it has any.
    pub fn read(
        &mut self,
        line: &Line,
        mut found: Vec<Found>,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> bool {
        let text = &line.text[..];
        let delimiters = memchr::memchr3_iter(b',', b';', b'\t', text).count();
        let is_like_the_last = delimiters > 0 && delimiters == self.delimiters;
        match &mut found[..] {
            [] if is_like_the_last && text.iter().any(u8::is_ascii_alphanumeric) => {
                found.push(Found::broken(line.error(MISSING), self.cells, false));
            }
            [] if self.cells == 81 && is_stump(text) => {
                found.push(Found::broken(line.error(STUMP), self.cells, false));
            }
            [] => {
                *self = Self::default();
                return false;
            }
            [grid] if grid.cells == 64 && self.cells == 81 && grid.entry.puzzle.is_ok() => {
                *grid = Found::broken(line.error(SIXTY_FOUR).cured_by(Setting::Boxes), 81, false);
            }
            [first, ..] if first.entry.puzzle.is_ok() => {
                self.cells = first.cells;
                self.delimiters = delimiters;
            }
            _ => {}
        }
        if let Some(error) = keys::unread_rule(line, options) {
            for grid in found.iter_mut().filter(|grid| !grid.is_coded) {
                grid.entry.puzzle = Err(error.clone());
            }
        }
        let mut lead = text.iter().take_while(|&&byte| byte != b',');
        let is_list = found.len() > 1 && lead.any(|byte| matches!(byte, b'[' | b'(' | b'<'));
        self.pairing.pair(found, is_list, options, out);
        true
    }
}

/// Whether the line is only digits, and more of them than a date has.
fn is_stump(text: &[u8]) -> bool {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    digits > 8
        && text
            .iter()
            .all(|byte| byte.is_ascii_digit() || b" ,;\t".contains(byte))
}
