//! Decides which stage answers a puzzle.
//!
//! `pipeline` is the whole way through, and serves every puzzle. `screen` is the short cut for
//! classic puzzles, which answers most of them before they would need a model of their own.

mod answer;
mod deadline;
mod ilp;
mod pipeline;
mod sat;
mod screen;

use std::time::Duration;

pub use answer::{Answer, Effort, Stage, Verdict};
pub(crate) use deadline::Deadline;
pub(crate) use ilp::Ilp;
use rayon::prelude::*;
use screen::SCREEN_LIMIT;

use crate::Error;
use crate::kernel::{self, Cpu};
use crate::puzzle::Puzzle;

/// The settings for solving. The default proves uniqueness, and leaves guessing to microlp.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    /// How many solutions to look for.
    pub goal: Goal,
    /// What solves the part that needs a guess.
    pub method: Method,
    /// Whether deduction may shrink the model first.
    pub presolve: bool,
    /// The time allowed for each puzzle.
    pub timeout: Option<Duration>,
    /// A cap on the vector instructions used.
    pub cpu: Cpu,
}

/// How many solutions to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// A solution, and whether it is the only one.
    #[default]
    Unique,
    /// A solution.
    First,
    /// The number of solutions, up to a limit.
    Count(u64),
}

/// What solves the part of a puzzle that needs a guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// microlp, then search if microlp fails or passes a fixed amount of work. Where a question
    /// needs many solves, as counting does, search from the start.
    #[default]
    Auto,
    /// microlp alone.
    Microlp,
    /// Branch and bound without the LP: by far the fastest on hard puzzles.
    Search,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            goal: Goal::default(),
            method: Method::default(),
            presolve: true,
            timeout: None,
            cpu: Cpu::default(),
        }
    }
}

impl Goal {
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count(limit) => limit.max(1),
        }
    }
}

impl Solver {
    /// Answers one puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Answer, Error> {
        self.solve_by(puzzle, self.deadline())
    }

    /// Answers many puzzles, in order, on the threads of the current [rayon](https://docs.rs/rayon) pool.
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> Vec<Result<Answer, Error>> {
        // Enough puzzles to keep the lanes full, and few enough to stay in the cache.
        const CHUNK: usize = 4096;
        let mut answers = Vec::new();
        // An answer that is an error for now marks a puzzle that screening left open.
        answers.par_extend(rayon::iter::repeat_n(Err(Error::Timeout), puzzles.len()));
        answers
            .par_chunks_mut(CHUNK)
            .zip(puzzles.par_chunks(CHUNK))
            .for_each(|(answers, puzzles)| {
                let mut open = Vec::new();
                for ((answer, puzzle), screened) in
                    answers.iter_mut().zip(puzzles).zip(self.screen(puzzles))
                {
                    match screened {
                        Some(screened) => *answer = screened,
                        None => open.push((answer, puzzle)),
                    }
                }
                open.into_par_iter()
                    .for_each(|(answer, puzzle)| *answer = self.finish(puzzle));
            });
        answers
    }

    /// Answers a puzzle that [`screen`](Self::screen) left open. This can take seconds.
    pub fn finish(&self, puzzle: &Puzzle) -> Result<Answer, Error> {
        self.finish_by(puzzle, self.deadline())
    }

    pub(crate) fn solve_by(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Answer, Error> {
        self.screen([puzzle])
            .next()
            .flatten()
            .unwrap_or_else(|| self.finish_by(puzzle, deadline))
    }

    pub(crate) fn finish_by(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Answer, Error> {
        deadline.check()?;
        match puzzle.as_classic() {
            Some(givens) if self.method() == Method::Search && self.goal.limit() > SCREEN_LIMIT => {
                // A long count cannot be told from thrashing, so first make sure that it is one.
                let few = Self {
                    goal: Goal::Count(SCREEN_LIMIT),
                    ..*self
                }
                .solve_by(puzzle, deadline)?;
                if !few.at_limit {
                    return Ok(few);
                }
                let outcome =
                    kernel::enumerate(self.cpu, givens, self.goal.limit(), deadline, None)?;
                self.answer(puzzle, &outcome)
            }
            _ => self.solve_model(puzzle, deadline, |_| true),
        }
    }

    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout)
    }

    /// These settings for a question that needs many solves, where `Auto` means `Search`.
    pub fn for_many(&self, goal: Goal) -> Self {
        Self {
            goal,
            method: if self.method == Method::Auto {
                Method::Search
            } else {
                self.method
            },
            ..*self
        }
    }

    pub(crate) fn method(&self) -> Method {
        if matches!(self.goal, Goal::Count(_)) {
            self.for_many(self.goal).method
        } else {
            self.method
        }
    }
}
