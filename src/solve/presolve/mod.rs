//! Shrinks a model by deduction alone. It keeps every solution, so a grid that it completes is
//! proved unique, and whatever needs a guess is left for a solver.

mod cuts;
mod lanes;
mod propagate;

pub(crate) use propagate::Contradiction;
use propagate::Propagator;
use rustc_hash::FxHashSet;

use crate::deadline::Deadline;
use crate::model::{Constraint, Model, Sense, Var};
use crate::puzzle::Grid;
use crate::solve::kernel::Cpu;

/// The work after which probing stops, about a third of a second. A classic puzzle needs a
/// fiftieth of it at most; this is for large grids, where probes are many and gain little.
const PROBING_WORK: u64 = 20_000_000;

impl Model {
    /// The part of the model that propagation and probing leave open, or `None` if they show that
    /// it has no solution.
    pub fn presolved(&self) -> Option<Self> {
        self.probed(Cpu::default(), Deadline::NEVER).ok()
    }

    pub(crate) fn propagated(&self) -> Result<Self, Contradiction> {
        Ok(self.remainder(&Propagator::new(self)?))
    }

    /// Tries each open variable at 1, and fixes it at 0 if that ends in a contradiction.
    pub(crate) fn probed(&self, cpu: Cpu, deadline: Deadline) -> Result<Self, Contradiction> {
        match self.is_classic {
            true => self.probed_in_lanes(cpu),
            false => self.probed_one_by_one(deadline),
        }
    }

    pub(crate) fn probed_one_by_one(&self, deadline: Deadline) -> Result<Self, Contradiction> {
        let mut state = Propagator::new(self)?;
        let mut progress = true;
        while std::mem::take(&mut progress) {
            // A variable that follows from a harmless probe is harmless itself.
            let mut harmless = vec![false; self.variables.len()];
            for var in self.vars() {
                if state.work > PROBING_WORK || deadline.has_passed() {
                    break;
                }
                if state.value(var).is_some() || harmless[var.index()] {
                    continue;
                }
                let outcome = state.probe(var, |follower| harmless[follower.index()] = true);
                if outcome.is_err() {
                    state.fix(var, false)?;
                    progress = true;
                }
            }
        }
        Ok(self.remainder(&state))
    }

    /// The open variables, and one copy of each constraint that still says something about them.
    fn remainder(&self, state: &Propagator) -> Self {
        let open = self.vars().filter(|&var| state.value(var).is_none());
        let proved = self.assign(|var| state.value(var) == Some(true));
        let mut rest = self.with_variables(open, self.decode(&proved));
        // Exactly-one constraints first, so that they are the copies that stay.
        rest.constraints
            .sort_by_key(|constraint| constraint.sense == Sense::AtMostOne);
        let mut seen = FxHashSet::default();
        rest.constraints
            .retain(|constraint| constraint.vars.len() > 1 && seen.insert(constraint.vars.clone()));
        rest
    }

    /// The model over just these variables.
    fn with_variables(&self, kept: impl Iterator<Item = Var>, fixed: Grid) -> Self {
        let mut variables = Vec::new();
        let mut renumbered = vec![None; self.variables.len()];
        for var in kept {
            renumbered[var.index()] = Some(Var::new(variables.len()));
            variables.push(self.variables[var.index()].clone());
        }
        let renumbered = |constraint: &Constraint| {
            let kept = constraint
                .vars
                .iter()
                .filter_map(|var| renumbered[var.index()]);
            let mut vars = Vec::from_iter(kept);
            vars.sort_unstable();
            Constraint {
                vars,
                ..*constraint
            }
        };
        Self {
            variables,
            constraints: self.constraints.iter().map(renumbered).collect(),
            conditions: self.conditions.clone(),
            fixed,
            is_classic: self.is_classic,
        }
    }
}
