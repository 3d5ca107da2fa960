//! The commands. Each one that takes many puzzles is a [`Question`], and its reply to one puzzle.

pub mod check;
pub mod count;
pub mod model;
pub mod relax;
pub mod repair;
pub mod solve;

use sudoku_ilp::{Answer, Entry, Error, Puzzle, Solver};

use super::tally::Tally;
use crate::report::Reply;

pub trait Question: Sync + 'static {
    type Reply: Reply;

    /// Whether stated solutions are read, and the run ends with totals.
    const CHECKS: bool = false;

    /// The solver that screens whole chunks first, if that can settle any puzzle.
    fn screener(&self) -> Option<Solver> {
        None
    }

    /// The reply, if the screener's answer is all that it takes.
    fn quick(&self, _entry: &Entry, _answer: Answer) -> Option<Self::Reply> {
        None
    }

    /// The reply for any other puzzle.
    fn slow(&self, entry: &Entry, puzzle: &Puzzle) -> Result<Self::Reply, Error>;

    /// What to suggest to a person at a terminal after the run.
    fn hint(_tally: &Tally) -> Option<&'static str> {
        None
    }
}
