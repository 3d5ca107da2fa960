//! Lets the vector kernel probe the model of a classic puzzle, with a lane for each probe.

use itertools::Itertools;

use super::{Contradiction, Propagator};
use crate::model::{Model, Var};
use crate::puzzle::{Cell, Digit};
use crate::solve::kernel::{self, Cpu, Placement};

impl Model {
    /// Probes a classic puzzle. A lane stops once a pass settles no cell, so this can miss a
    /// contradiction that probing one by one would find.
    pub(crate) fn probed_in_lanes(&self, cpu: Cpu) -> Result<Self, Contradiction> {
        let mut model = self.propagated()?;
        loop {
            let singles = model.vars().map(|var| [var; 2]).collect_vec();
            let mut failed = Vec::new();
            model.refute(&singles, cpu, |[var, _]| failed.push(var));
            if failed.is_empty() {
                return Ok(model);
            }
            let mut state = Propagator::new(&model)?;
            for var in failed {
                state.fix(var, false)?;
            }
            model = model.remainder(&state);
        }
    }

    /// Calls `visit` with each of the pairs that ends in a contradiction when both are set to 1.
    pub(crate) fn refute(&self, pairs: &[[Var; 2]], cpu: Cpu, mut visit: impl FnMut([Var; 2])) {
        let open = self
            .placements()
            .map(|(_, cell, digit)| placement(cell, digit))
            .collect_vec();
        let fixed = self
            .fixed
            .filled()
            .map(|cell| placement(cell, self.fixed[cell]));
        let mut possible = [false; 729];
        for placement in open.iter().copied().chain(fixed) {
            possible[placement] = true;
        }
        let placed = pairs.iter().map(|pair| pair.map(|var| open[var.index()]));
        kernel::refute(cpu, &possible, placed, |index| visit(pairs[index]));
    }
}

fn placement(cell: Cell, digit: Digit) -> Placement {
    9 * cell.index(9) + usize::from(digit - 1)
}
