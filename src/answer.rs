//! What is asked about a puzzle's solutions, and what solving yields.

use std::time::{Duration, Instant};

use crate::model::ModelSize;
use crate::puzzle::Grid;

/// Is shown each solution, and returns whether to go on.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Grid) -> bool;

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

impl Goal {
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Unique => 2,
            Self::Count(limit) => limit.max(1),
        }
    }
}

/// What is known about a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many solutions were found.
    pub count: u64,
    /// Whether solving stopped at the [`Goal`]'s limit, so that there may be more.
    pub at_limit: bool,
    /// A verified solution, if there is one and the goal was not to count.
    pub solution: Option<Grid>,
    /// A second solution, if one was found and the vector kernel did not find it.
    pub rival: Option<Box<Grid>>,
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
    /// Propagation and probing, which never guess.
    Presolve,
    /// Branch and bound on the LP relaxation.
    Microlp,
    /// The vector kernel's branch and bound, direct search, or the SAT solver.
    Search,
}

/// The story of one solve.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The model as built, if one was needed.
    pub whole: ModelSize,
    /// What presolve left of it.
    pub presolved: ModelSize,
    /// The clique cuts that were added to that for microlp.
    pub cuts: usize,
    /// microlp's branch-and-bound nodes, not counting the root.
    pub nodes: u64,
    /// microlp's simplex iterations.
    pub iterations: u64,
    /// Direct search's guesses.
    pub guesses: u64,
    /// The SAT solver's conflicts.
    pub conflicts: u64,
    /// The time that microlp took, whether or not it reached the verdict.
    pub microlp_time: Duration,
    /// From building the model to the verdict.
    pub time: Duration,
}

impl Effort {
    /// Nothing done yet to a model of this size.
    pub(crate) fn new(whole: ModelSize) -> Self {
        Self {
            whole,
            presolved: whole,
            ..Self::default()
        }
    }
}

impl Answer {
    /// No solutions so far.
    pub(crate) fn new(solved_by: Stage) -> Self {
        Self {
            count: 0,
            at_limit: false,
            solution: None,
            rival: None,
            solved_by,
            effort: None,
        }
    }

    /// Shows a verified solution to the visitor, and counts it towards the goal.
    pub(crate) fn add(&mut self, solution: Grid, goal: Goal, visit: Visit) {
        self.count += 1;
        self.at_limit = !visit(&solution) || self.count >= goal.limit();
        match (goal, self.count) {
            (Goal::Count(_), _) => {}
            (_, 1) => self.solution = Some(solution),
            _ => self.rival = Some(Box::new(solution)),
        }
    }

    pub(crate) fn with(mut self, mut effort: Effort, start: Instant) -> Self {
        effort.time = start.elapsed();
        self.effort = Some(Box::new(effort));
        self
    }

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
