//! A solution that stands below its puzzle under a label, as in YAML or under `Solution:`.
//!
//! The puzzle has had its record by then. So when answers are wanted, the solution's record is
//! the puzzle again, with this answer.

use super::words::words;
use crate::parse::cursor::Cursor;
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
    /// Takes the text that has just been read, and the entries that it has given.
    pub fn note(&mut self, mut text: Cursor, entries: &mut [Entry], options: &ParseOptions) {
        let mut entries = entries.iter_mut().peekable();
        while let Ok(Some(line)) = text.line() {
            self.has_label |= is_labelled(&line.text, options);
            while let Some(entry) = entries.next_if(|entry| entry.line <= line.number) {
                self.take(entry, options);
            }
        }
    }

    fn take(&mut self, entry: &mut Entry, options: &ParseOptions) {
        let bare = entry
            .puzzle
            .as_ref()
            .ok()
            .filter(|_| entry.solution.is_none());
        let is_full = bare.is_some_and(|puzzle| !puzzle.givens.digits().contains(&BLANK));
        if !std::mem::take(&mut self.has_label) || !(is_full || options.progress && bare.is_some())
        {
            self.count += 1;
            self.last = bare.cloned();
        } else if std::mem::take(&mut self.count) == 1
            && let Some(puzzle) = self.last.take()
        {
            let stated = std::mem::replace(&mut entry.puzzle, Ok(puzzle));
            entry.solution = Some(Box::new(stated.map(|grid| grid.givens)));
        }
    }
}

fn is_labelled(line: &[u8], options: &ParseOptions) -> bool {
    let start = &line[..line.len().min(LONGEST_LABEL)];
    let is_label =
        |name: &[u8]| name[0].is_ascii_alphabetic() && role(name, options) == Role::Solution;
    words(start, 0).any(|word| is_label(&start[word]))
}
