//! Keeps a long count linear. Each no-good cut slows every later solve, so when there are many,
//! the solutions are split in two parts: those that place a certain digit, and those that do not.

use itertools::Itertools;

use crate::Error;
use crate::model::{Assignment, Divisible, Model, Solutions, Var};

pub struct InParts<'a, S> {
    model: &'a Model,
    pub solver: S,
    current: Part,
    waiting: Vec<Part>,
}

#[derive(Default)]
struct Part {
    /// The variables that are 0 throughout it.
    zeros: Vec<Var>,
    /// The solutions found in it so far, each as its variables at 1.
    found: Vec<Vec<Var>>,
}

impl<'a, S: Divisible> InParts<'a, S> {
    pub fn new(model: &'a Model, solver: S) -> Self {
        Self {
            model,
            solver,
            current: Part::default(),
            waiting: Vec::new(),
        }
    }

    fn take_up(&mut self, part: Part) {
        let zeros = part.zeros.iter().map(|&var| vec![var]);
        self.solver
            .restart(&zeros.chain(part.found.clone()).collect_vec());
        self.current = part;
    }
}

impl<S: Divisible> Solutions for InParts<'_, S> {
    fn next_solution(&mut self) -> Result<Option<Assignment>, Error> {
        if self.current.found.len() >= S::MOST_CUTS {
            let [with, without] = std::mem::take(&mut self.current).halves(self.model);
            self.waiting.push(without);
            self.take_up(with);
        }
        loop {
            if let Some(assignment) = self.solver.next_solution()? {
                self.current.found.push(self.model.ones(&assignment));
                return Ok(Some(assignment));
            }
            match self.waiting.pop() {
                Some(part) => self.take_up(part),
                None => return Ok(None),
            }
        }
    }
}

impl Part {
    /// Splits on the variable that divides the solutions found most evenly.
    fn halves(self, model: &Model) -> [Self; 2] {
        let mut uses = vec![0_usize; model.variables.len()];
        for var in self.found.iter().flatten() {
            uses[var.index()] += 1;
        }
        let imbalance = |var: Var| (2 * uses[var.index()]).abs_diff(self.found.len());
        let best = model.placements().min_by_key(|&(var, ..)| imbalance(var));
        let (var, cell, _) = best.expect("solutions differ in some cell");
        let in_cell = model.placements().filter(|placement| placement.1 == cell);
        let rivals = in_cell
            .map(|(rival, ..)| rival)
            .filter(|&rival| rival != var);

        let (with, without) = self.found.into_iter().partition(|ones| ones.contains(&var));
        let part = |more: &[Var], found| Self {
            zeros: [&self.zeros, more].concat(),
            found,
        };
        [part(&rivals.collect_vec(), with), part(&[var], without)]
    }
}
