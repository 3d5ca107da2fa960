//! A point deep inside the LP relaxation, which says how likely each variable is to be 1.
//!
//! All variables start equal, and each constraint in turn is scaled to sum to 1. An at-most-one
//! constraint only ever pushes down, and takes its push back once that is not needed.

use crate::model::{Model, Sense, Var};

/// Sweeps over all constraints. The point only has to be roughly right.
pub const SWEEPS: usize = 20;

/// Nothing shrinks further than this, so that a sum is never zero.
const TINY: f32 = 1e-12;

#[derive(Clone)]
pub struct Centre {
    values: Vec<f32>,
    /// For each at-most-one constraint, the product of its scalings: 1 if it is slack.
    pub pushes: Vec<f32>,
}

impl Centre {
    pub fn of(model: &Model) -> Self {
        let mut centre = Self {
            values: vec![1.0; model.variables.len()],
            pushes: Vec::new(),
        };
        centre.settle(model, SWEEPS);
        centre
    }

    /// Moves towards the centre. The model may have gained constraints since the last time.
    pub fn settle(&mut self, model: &Model, sweeps: usize) {
        self.pushes.resize(model.constraints.len(), 1.0);
        for _ in 0..sweeps {
            // Backwards, so that the puzzle's own constraints come after any cuts.
            for (index, constraint) in model.constraints.iter().enumerate().rev() {
                let mut factor = 1.0 / self.sum(&constraint.vars);
                if constraint.sense == Sense::AtMostOne {
                    let push = &mut self.pushes[index];
                    // A slack constraint that has pushed nothing has nothing to take back.
                    if factor >= 1.0 && *push == 1.0 {
                        continue;
                    }
                    let pushed = (*push * factor).clamp(TINY, 1.0);
                    factor = pushed / std::mem::replace(push, pushed);
                }
                self.scale(&constraint.vars, factor);
            }
        }
    }

    /// The chance that two digits drawn for one cell differ. It is 0 at a solution.
    pub fn doubt(&self) -> f32 {
        let squares: f32 = self.values.iter().map(|value| value * value).sum();
        1.0 - squares / self.values.iter().sum::<f32>()
    }

    pub fn value(&self, var: Var) -> f32 {
        self.values[var.index()]
    }

    pub fn sum(&self, vars: &[Var]) -> f32 {
        vars.iter().map(|&var| self.value(var)).sum()
    }

    pub fn scale(&mut self, vars: &[Var], factor: f32) {
        for var in vars {
            let value = &mut self.values[var.index()];
            // This is quicker than `max`, which has to look out for NaN.
            *value = (*value * factor).clamp(TINY, f32::INFINITY);
        }
    }
}
