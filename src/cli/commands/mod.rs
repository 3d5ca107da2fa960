//! The commands. Each one that takes many puzzles is a [`Question`], and its reply to one puzzle.

pub mod candidates;
pub mod canon;
pub mod check;
pub mod count;
pub mod dedupe;
pub mod generate;
pub mod hint;
pub mod minimise;
pub mod model;
pub mod rate;
pub mod relax;
pub mod repair;
pub mod show;
pub mod solve;

use std::path::PathBuf;

use sudoku_ilp::parse::{Entry, ParseOptions};
use sudoku_ilp::{Answer, Error, Grid, Puzzle, Solver};

use super::tally::Tally;
use crate::input::Source;
use crate::report::Reply;
use crate::runner::Jobs;
use crate::seen::Seen;

/// Prints a solution ahead of the reply, and returns whether more are wanted.
pub type Show<'a> = &'a mut dyn FnMut(&Grid) -> bool;

pub trait Question: Send + Sync + 'static {
    type Reply: Reply;

    /// Whether puzzles pass or fail, and the run ends with totals.
    const CHECKS: bool = false;

    /// Whether a player's own digits are told apart from the givens.
    const READS_PROGRESS: bool = false;

    /// Whether solutions are shown as they are found. That takes one thread, so that no puzzle
    /// spends its time waiting for its turn to print.
    const LISTS: bool = false;

    /// Whether a puzzle that is answered at once takes so long that chunks should be short.
    const IS_HEAVY: bool = false;

    /// Whether a person at a terminal is shown only the first few puzzles that fail.
    fn is_brief(&self) -> bool {
        false
    }

    /// The arguments that it reads besides the puzzles. They too are never written over.
    fn other_inputs(&self) -> &[PathBuf] {
        &[]
    }

    /// If duplicates are dropped, the forms of those other inputs.
    fn seen(
        &self,
        _others: Vec<Source>,
        _: &ParseOptions,
        _: Jobs,
    ) -> anyhow::Result<Option<Seen>> {
        Ok(None)
    }

    /// For each entry that is a puzzle, its reply if that needs no task of its own.
    fn at_once(
        &self,
        entries: &[Entry],
    ) -> impl Iterator<Item = Option<Result<Self::Reply, Error>>> {
        let mut screened = self
            .screener()
            .map(|solver| solver.screen(puzzles(entries)));
        let whole = entries.iter().filter(|entry| entry.puzzle.is_ok());
        whole.map(move |entry| {
            let answer = screened.as_mut()?.next()??;
            answer.map(|answer| self.quick(entry, answer)).transpose()
        })
    }

    /// The solver that finds the levels and answers on a page.
    fn page_solver(&self) -> Solver {
        self.screener().unwrap_or_default()
    }

    /// The solver that screens whole chunks first, if that can settle any puzzle.
    fn screener(&self) -> Option<Solver> {
        None
    }

    /// The reply, if the screener's answer is all that it takes.
    fn quick(&self, _entry: &Entry, _answer: Answer) -> Option<Self::Reply> {
        None
    }

    /// The reply for any other puzzle.
    fn slow(&self, entry: &Entry, puzzle: &Puzzle, show: Show) -> Result<Self::Reply, Error>;

    /// What anyone who reads the records has to know, said once after the run.
    fn caveat(_tally: &Tally) -> Option<&'static str> {
        None
    }

    /// What to suggest to a person at a terminal after the run.
    fn hint(_tally: &Tally) -> Option<&'static str> {
        None
    }
}

fn puzzles(entries: &[Entry]) -> impl Iterator<Item = &Puzzle> + Clone {
    entries.iter().flat_map(|entry| &entry.puzzle)
}

/// For a question whose every reply is prompt.
fn each_at_once<Q: Question>(
    question: &Q,
    entries: &[Entry],
) -> impl Iterator<Item = Option<Result<Q::Reply, Error>>> {
    entries.iter().filter_map(|entry| {
        let puzzle = entry.puzzle.as_ref().ok()?;
        Some(Some(question.slow(entry, puzzle, &mut |_| true)))
    })
}
