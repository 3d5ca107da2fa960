//! A solution that stands below its puzzle under a label, as in YAML or under `Solution:`.
//!
//! The puzzle has had its record by then. So when answers are wanted, the solution's record is
//! the puzzle again, with this answer.

use super::words::words;
use crate::parse::record::{Role, role};
use crate::parse::{Entry, ParseOptions};
use crate::puzzle::{BLANK, Puzzle};

/// A label comes before the cells.
const LONGEST_LABEL: usize = 30;

#[derive(Clone, Default)]
pub struct Labelled {
    /// The last puzzle, and how many have come since the last label. After several, it is not
    /// clear which one a solution belongs to.
    last: Option<Puzzle>,
    count: usize,
    has_label: bool,
}

impl Labelled {
    /// Whether the next grid has to be read by itself.
    pub fn awaits_grid(&self) -> bool {
        self.has_label
    }

    /// Takes the first line of a step, and the entries that the step has given.
    pub fn note(&mut self, line: &[u8], entries: &mut [Entry], options: &ParseOptions) {
        let start = &line[..line.len().min(LONGEST_LABEL)];
        let mut names = words(start, 0)
            .map(|word| &start[word])
            .filter(|name| name[0].is_ascii_alphabetic());
        self.has_label |= names.any(|name| role(name, options) == Role::Solution);
        let count = entries.len();
        let Some(entry) = entries.last_mut() else {
            return;
        };
        let is_bare = count == 1 && entry.solution.is_none();
        let is_full = entry
            .puzzle
            .as_ref()
            .is_ok_and(|puzzle| !puzzle.givens.digits().contains(&BLANK));
        if std::mem::take(&mut self.has_label) && is_bare && is_full {
            let is_clear = std::mem::take(&mut self.count) == 1;
            if let Some(puzzle) = self.last.take().filter(|_| is_clear) {
                let stated = std::mem::replace(&mut entry.puzzle, Ok(puzzle));
                entry.solution = Some(Box::new(stated.map(|grid| grid.givens)));
            }
        } else {
            self.count += count;
            self.last = entry.puzzle.clone().ok().filter(|_| is_bare);
        }
    }
}
