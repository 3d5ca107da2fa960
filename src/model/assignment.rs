//! What a solver returns for a model, and how that becomes a grid.

use super::{Model, Var};
use crate::Error;
use crate::puzzle::Grid;

/// A value of 0 or 1 for each of a model's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment(Vec<bool>);

/// A solver at work on one model.
pub trait Solutions {
    /// An assignment that meets every constraint, and whose grid no earlier call has returned.
    /// `None` proves that there is no more.
    fn next_solution(&mut self) -> Result<Option<Assignment>, Error>;
}

/// A solver that can be kept to a part of its model's solutions.
pub(crate) trait Divisible: Solutions {
    /// After this many no-good cuts, the solver is slower than one that starts again on a part of
    /// the solutions.
    const MOST_CUTS: usize;

    /// Forgets all solutions so far, and instead forbids each of these sets to be all 1.
    fn restart(&mut self, forbidden: &[Vec<Var>]);
}

impl Model {
    /// The grid that an assignment of this model's variables stands for.
    pub fn decode(&self, assignment: &Assignment) -> Grid {
        let mut grid = self.fixed.clone();
        for (var, cell, digit) in self.placements() {
            if assignment.0[var.index()] {
                grid[cell] = digit;
            }
        }
        grid
    }

    /// The variables that place a grid's digits.
    pub(crate) fn encode(&self, grid: &Grid) -> Vec<Var> {
        let placed = self
            .placements()
            .filter(|&(_, cell, digit)| grid[cell] == digit);
        placed.map(|(var, ..)| var).collect()
    }

    /// The variables at 1 that place a digit. A no-good cut forbids them all to be 1 again.
    pub(crate) fn ones(&self, assignment: &Assignment) -> Vec<Var> {
        self.encode(&self.decode(assignment))
    }

    pub(crate) fn assign(&self, is_one: impl Fn(Var) -> bool) -> Assignment {
        Assignment(self.vars().map(is_one).collect())
    }
}
