//! Propagation over any model's constraints, with a trail so that a probe can be undone.
//!
//! Three deductions are made, until none applies:
//!
//! 1. A variable at 1 puts the rest of its constraints at 0.
//! 2. The last possible variable of an exactly-one constraint is 1.
//! 3. If what is left of an exactly-one constraint lies inside another constraint, the rest of that constraint is 0.
//!
//! On a classic puzzle these are singles and locked candidates: just what the kernel deduces.

use crate::model::{Model, Sense, Var};

/// Proof that the variables fixed so far admit no solution.
pub(crate) struct Contradiction;

pub(super) struct Propagator<'a> {
    model: &'a Model,
    /// For each variable, the constraints that hold it.
    constraints_of: Vec<Vec<usize>>,
    values: Vec<Option<bool>>,
    /// For each constraint, how many of its variables are not 0.
    possible: Vec<usize>,
    /// The fixed variables, in order.
    trail: Vec<Var>,
    /// Exactly-one constraints that lost a variable since they were last looked at, and a flag for each constraint.
    shrunk: Vec<usize>,
    is_shrunk: Vec<bool>,
    /// Constraints looked at so far: a measure of work that is the same on every machine.
    pub work: u64,
}

impl<'a> Propagator<'a> {
    /// Deduces all that follows from the constraints alone.
    pub fn new(model: &'a Model) -> Result<Self, Contradiction> {
        let mut this = Self {
            model,
            constraints_of: model.constraints_of(),
            values: vec![None; model.variables.len()],
            possible: model
                .constraints
                .iter()
                .map(|constraint| constraint.vars.len())
                .collect(),
            trail: Vec::new(),
            shrunk: Vec::new(),
            is_shrunk: vec![false; model.constraints.len()],
            work: 0,
        };
        (0..model.constraints.len()).for_each(|constraint| this.notice(constraint));
        this.propagate(0).map(|()| this)
    }

    pub fn value(&self, var: Var) -> Option<bool> {
        self.values[var.index()]
    }

    /// Fixes a variable, and all that follows from it.
    pub fn fix(&mut self, var: Var, value: bool) -> Result<(), Contradiction> {
        let start = self.trail.len();
        self.assign(var, value)?;
        self.propagate(start)
    }

    /// Tries an open variable at 1, reports each variable that follows it to 1, and undoes it all.
    pub fn probe(&mut self, var: Var, mut follows: impl FnMut(Var)) -> Result<(), Contradiction> {
        let start = self.trail.len();
        let outcome = self.fix(var, true);
        for var in self.trail.drain(start..) {
            match self.values[var.index()].take() {
                Some(true) if outcome.is_ok() => follows(var),
                Some(false) => self.constraints_of[var.index()]
                    .iter()
                    .for_each(|&constraint| self.possible[constraint] += 1),
                _ => {}
            }
        }
        self.shrunk
            .drain(..)
            .for_each(|constraint| self.is_shrunk[constraint] = false);
        outcome
    }

    fn assign(&mut self, var: Var, value: bool) -> Result<(), Contradiction> {
        match self.value(var) {
            Some(known) if known == value => return Ok(()),
            Some(_) => return Err(Contradiction),
            None => {}
        }
        self.values[var.index()] = Some(value);
        self.trail.push(var);
        if !value {
            self.constraints_of[var.index()]
                .iter()
                .for_each(|&constraint| self.possible[constraint] -= 1);
        }
        Ok(())
    }

    /// Draws the consequences of the trail from `next` on. The costly third deduction comes last.
    fn propagate(&mut self, mut next: usize) -> Result<(), Contradiction> {
        loop {
            if let Some(&var) = self.trail.get(next) {
                next += 1;
                for i in 0..self.constraints_of[var.index()].len() {
                    let constraint = self.constraints_of[var.index()][i];
                    self.work += 1;
                    match self.value(var) {
                        Some(true) => self.clear(constraint, &[var])?,
                        _ if self.possible[constraint] <= 1 && self.is_exact(constraint) => {
                            self.take_last(constraint)?
                        }
                        _ => self.notice(constraint),
                    }
                }
            } else if let Some(constraint) = self.shrunk.pop() {
                self.is_shrunk[constraint] = false;
                self.work += 1;
                if self.possible[constraint] <= 1 {
                    self.take_last(constraint)?
                } else {
                    self.lock(constraint)?
                }
            } else {
                return Ok(());
            }
        }
    }

    fn is_exact(&self, constraint: usize) -> bool {
        self.model.constraints[constraint].sense == Sense::ExactlyOne
    }

    fn notice(&mut self, constraint: usize) {
        if self.is_exact(constraint) && !self.is_shrunk[constraint] {
            self.is_shrunk[constraint] = true;
            self.shrunk.push(constraint);
        }
    }

    fn possible_in(&self, constraint: usize) -> impl Iterator<Item = Var> + Clone {
        self.model.constraints[constraint]
            .vars
            .iter()
            .copied()
            .filter(|&var| self.value(var) != Some(false))
    }

    fn clear(&mut self, constraint: usize, kept: &[Var]) -> Result<(), Contradiction> {
        self.model.constraints[constraint]
            .vars
            .iter()
            .filter(|var| !kept.contains(var))
            .try_for_each(|&var| self.assign(var, false))
    }

    fn take_last(&mut self, constraint: usize) -> Result<(), Contradiction> {
        let last = self.possible_in(constraint).next().ok_or(Contradiction)?;
        self.assign(last, true)
    }

    fn lock(&mut self, constraint: usize) -> Result<(), Contradiction> {
        let first = self.possible_in(constraint).next().ok_or(Contradiction)?;
        for i in 0..self.constraints_of[first.index()].len() {
            let other = self.constraints_of[first.index()][i];
            let inside = |var: Var| self.constraints_of[var.index()].contains(&other);
            if self.possible[other] > self.possible[constraint]
                && self.possible_in(constraint).all(inside)
            {
                self.clear(other, &Vec::from_iter(self.possible_in(constraint)))?;
            }
        }
        Ok(())
    }
}
