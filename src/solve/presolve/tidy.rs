//! Rearranges a model for the simplex method, without changing its solutions.

use itertools::Itertools;

use crate::model::{Constraint, Model, Sense};

/// Elimination is cubic. Past this many constraints or variables it costs more than it saves.
const MOST_FOR_ELIMINATION: usize = 1000;

/// A constraint that follows from others modulo this prime follows from them outright, because no constraint is
/// long enough for its sum to wrap around.
const PRIME: u32 = 32_749;

impl Model {
    pub(crate) fn tidied(&self) -> Self {
        // With a zero objective, microlp branches on the first fractional variable. So put first
        // those in short constraints, where a decision has the most consequences.
        let mut weight = vec![0.0; self.variables.len()];
        for constraint in &self.constraints {
            constraint
                .vars
                .iter()
                .for_each(|var| weight[var.index()] += 1.0 / (constraint.vars.len() as f64 - 1.0));
        }
        let order = self
            .vars()
            .sorted_by(|a, b| f64::total_cmp(&weight[b.index()], &weight[a.index()]));
        let mut tidy = self.with_variables(order, self.fixed.clone());

        // Short constraints first, so that the long ones are those found to be redundant.
        tidy.constraints
            .sort_by_key(|constraint| constraint.vars.len());
        if tidy.constraints.len().max(tidy.variables.len()) <= MOST_FOR_ELIMINATION {
            let mut span = Span {
                columns: tidy.variables.len(),
                basis: Vec::new(),
            };
            tidy.constraints.retain(|constraint| {
                constraint.sense == Sense::AtMostOne || span.extend(constraint)
            });
        }
        tidy
    }
}

/// All that follows from some equations by adding them up.
struct Span {
    columns: usize,
    /// Each equation's pivot column, and its coefficients with the right-hand side last.
    basis: Vec<(usize, Vec<u32>)>,
}

impl Span {
    /// Adds an exactly-one constraint, and returns whether it says anything new.
    fn extend(&mut self, constraint: &Constraint) -> bool {
        let mut equation = vec![0; self.columns + 1];
        constraint
            .vars
            .iter()
            .map(|var| var.index())
            .chain([self.columns])
            .for_each(|column| equation[column] = 1);
        for (pivot, known) in &self.basis {
            let scale = known[*pivot];
            let factor = PRIME - equation[*pivot];
            if factor != PRIME {
                equation
                    .iter_mut()
                    .zip(known)
                    .for_each(|(a, b)| *a = (*a * scale + factor * b) % PRIME);
            }
        }
        let pivot = equation.iter().position(|&coefficient| coefficient != 0);
        self.basis.extend(pivot.map(|pivot| (pivot, equation)));
        pivot.is_some()
    }
}
