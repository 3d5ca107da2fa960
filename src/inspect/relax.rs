//! The LP relaxation: the same constraints, with every variable free to lie between 0 and 1.

use crate::model::Model;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::solve::Ilp;
use crate::{Effort, Error, Solver};

/// How far from 0 or 1 microlp may leave a value that is really 0 or 1.
const TOLERANCE: f64 = 1e-6;

/// One vertex of a puzzle's LP relaxation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Relaxation {
    /// The cells that came out whole. The others are blank.
    pub whole: Grid,
    /// The value of each variable that came out strictly between 0 and 1, in reading order.
    pub fractions: Vec<(Cell, Digit, f64)>,
}

impl Solver {
    /// Solves the LP relaxation with microlp, after presolve if that is on. `None` if not even
    /// fractions can meet the constraints, which proves the puzzle unsolvable.
    pub fn relax(&self, puzzle: &Puzzle) -> Result<Option<Relaxation>, Error> {
        let mut model = Model::new(puzzle)?;
        let deadline = self.deadline();
        if self.presolve {
            let Ok(presolved) = model.probed(deadline) else {
                return Ok(None);
            };
            model = presolved;
        }
        let Some(values) = Ilp::relaxed(&model).values(deadline, &mut Effort::default())? else {
            return Ok(None);
        };
        let whole = model.decode(|var| values[var.index()] > 1.0 - TOLERANCE);
        let shares = model
            .placements()
            .map(|(var, cell, digit)| (cell, digit, values[var.index()]));
        let fractions: Vec<_> = shares
            .filter(|(.., value)| (TOLERANCE..=1.0 - TOLERANCE).contains(value))
            .collect();
        if fractions.is_empty() {
            puzzle.verify(&whole)?;
        }
        Ok(Some(Relaxation { whole, fractions }))
    }
}
