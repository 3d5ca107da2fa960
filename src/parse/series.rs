//! Records in succession. If some come with answers, then one without an answer lacks it.

use std::collections::VecDeque;

use super::cursor::Line;
use super::entry::Entry;
use super::options::ParseOptions;
use super::record::{Found, no_answer};

const UNANSWERED: &str = "this puzzle has a stated solution, but those above it have none to check";
const ORPHAN: &str = "this is a solution, and its puzzle is missing or broken";

/// The entries that have been read.
pub type Out = VecDeque<Entry>;

/// What the records so far have shown.
#[derive(Default)]
pub struct Series {
    has_answers: bool,
    pub has_bare_puzzles: bool,
}

impl Series {
    /// Whether a puzzle with no answer would lack one.
    #[inline]
    pub fn wants_answer(&self, options: &ParseOptions) -> bool {
        self.has_answers || options.solution_column.is_some()
    }

    /// Adds a puzzle, and holds it to what the records before it have shown.
    #[inline]
    pub fn add(&mut self, puzzle: Found, options: &ParseOptions, out: &mut Out) {
        let mut entry = puzzle.entry;
        if entry.puzzle.is_err() || puzzle.is_coded && !self.wants_answer(options) {
            // It says nothing about its neighbours.
        } else if entry.solution.is_some() {
            entry.unchecked = std::mem::take(&mut self.has_bare_puzzles).then_some(UNANSWERED);
            self.has_answers = true;
        } else if self.has_answers && puzzle.is_full {
            entry.puzzle = Err(entry.error(ORPHAN));
        } else if self.wants_answer(options) {
            let missing = match &options.solution_column {
                Some(name) => entry.error(&format!("this record has no `{name}`")),
                None => no_answer(Line::new(entry.line, b"")),
            };
            entry.solution = Some(Box::new(Err(missing)));
        } else {
            self.has_bare_puzzles = true;
        }
        out.push_back(*entry);
    }
}
