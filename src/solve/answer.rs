//! What solving a puzzle yields.

use std::time::Duration;

use crate::model::ModelSize;
use crate::puzzle::Grid;

/// What is known about a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many solutions were found.
    pub count: u64,
    /// Whether solving stopped at the [`Goal`](crate::Goal)'s limit, so that there may be more.
    pub at_limit: bool,
    /// A verified solution, if there is one and the goal was not to count.
    pub solution: Option<Grid>,
    /// The stage that reached the verdict.
    pub solved_by: Stage,
    /// The work done, unless the vector kernel did it: that builds no model for a single puzzle.
    pub effort: Option<Box<Effort>>,
}

/// How many solutions a puzzle has, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// None.
    Unsolvable,
    /// Exactly one.
    Unique,
    /// At least two.
    Multiple,
    /// At least one; no second was looked for.
    Solved,
}

/// A stage that can reach a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Deduction alone.
    Presolve,
    /// Branch and bound on the LP relaxation.
    Microlp,
    /// The vector kernel's branch and bound, or the SAT solver.
    Search,
}

/// The story of one solve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The model as built.
    pub whole: ModelSize,
    /// What presolve left of it.
    pub presolved: ModelSize,
    /// microlp's branch-and-bound nodes, not counting the root.
    pub nodes: u64,
    /// microlp's simplex iterations.
    pub iterations: u64,
    /// The SAT solver's conflicts.
    pub conflicts: u64,
    /// From building the model to the verdict.
    pub time: Duration,
}

impl Answer {
    /// Whether the puzzle has no solution, one, or several.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        match self.count {
            0 => Verdict::Unsolvable,
            1 if self.at_limit => Verdict::Solved,
            1 => Verdict::Unique,
            _ => Verdict::Multiple,
        }
    }
}
