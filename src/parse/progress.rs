//! The digits that a format marks as the player's own, apart from the givens.

use super::cells::Token;
use super::cursor::{Cursor, Wait};
use super::record::fault;
use super::{Entry, ParseOptions};
use crate::puzzle::{BLANK, Digit, Grid};

/// The lines from `[Puzzle]` to the end of `[State]` are fewer than this.
const LOOK_AHEAD: usize = 60;

impl Entry {
    /// Keeps a player's digits, row by row, if they are wanted and there are any.
    pub(super) fn set_progress(
        &mut self,
        digits: impl IntoIterator<Item = Digit>,
        options: &ParseOptions,
    ) {
        let digits = Vec::from_iter(digits.into_iter().filter(|_| options.progress));
        if digits.iter().any(|&digit| digit != BLANK) {
            let grid = Grid::new(&digits).map_err(|error| fault(self, &error.cause));
            self.solution = Some(Box::new(grid));
        }
    }

    /// Takes the digits that HoDoKu marks with a `+` out of the givens.
    pub(super) fn split_placed(&mut self, text: &[u8], tokens: &[Token], options: &ParseOptions) {
        let Some(puzzle) = self.puzzle.as_mut().ok().filter(|_| options.progress) else {
            return;
        };
        let mut placed = Vec::new();
        for (digit, token) in puzzle.givens.digits_mut().iter_mut().zip(tokens) {
            let is_marked = text[..token.span().start].ends_with(b"+");
            placed.push(if is_marked {
                std::mem::take(digit)
            } else {
                BLANK
            });
        }
        self.set_progress(placed, options);
    }
}

/// The `[State]` section of an `.sdk` file, if it comes before the next `[Puzzle]`.
pub fn saved_state(mut cursor: Cursor) -> Result<Vec<u8>, Wait> {
    let mut state = Vec::new();
    let mut is_inside = false;
    for _ in 0..LOOK_AHEAD {
        let Some(line) = cursor.line()? else { break };
        let text = line.text.trim_ascii();
        if !text.starts_with(b"[") {
            state.extend(text.iter().chain(b"\n").filter(|_| is_inside));
        } else if is_inside || text.eq_ignore_ascii_case(b"[puzzle]") {
            break;
        } else {
            is_inside = text.eq_ignore_ascii_case(b"[state]");
        }
    }
    Ok(state)
}
