//! Propagation over any model's rows, with a trail so that a probe can be undone.
//!
//! Three deductions are made, until none applies:
//!
//! 1. A variable at 1 puts the rest of its rows at 0.
//! 2. The last possible variable of an exactly-one row is 1.
//! 3. If what is left of an exactly-one row lies inside another row, the rest of that row is 0.
//!
//! On a classic puzzle these are singles and locked candidates: just what the kernel deduces.

use crate::model::{Model, Sense, Var};

/// Proof that the variables fixed so far admit no solution.
pub(crate) struct Contradiction;

pub(super) struct Propagator<'a> {
    model: &'a Model,
    /// For each variable, the rows that hold it.
    rows_of: Vec<Vec<usize>>,
    values: Vec<Option<bool>>,
    /// For each row, how many of its variables are not 0.
    possible: Vec<usize>,
    /// The fixed variables, in order.
    trail: Vec<Var>,
    /// Exactly-one rows that lost a variable since they were last looked at, and a flag for each row.
    shrunk: Vec<usize>,
    is_shrunk: Vec<bool>,
    /// Rows looked at so far: a measure of work that is the same on every machine.
    pub work: u64,
}

impl<'a> Propagator<'a> {
    /// Deduces all that follows from the rows alone.
    pub fn new(model: &'a Model) -> Result<Self, Contradiction> {
        let mut rows_of = vec![Vec::new(); model.variables.len()];
        for (index, row) in model.rows.iter().enumerate() {
            row.vars
                .iter()
                .for_each(|var| rows_of[var.index()].push(index));
        }
        let mut this = Self {
            model,
            rows_of,
            values: vec![None; model.variables.len()],
            possible: model.rows.iter().map(|row| row.vars.len()).collect(),
            trail: Vec::new(),
            shrunk: Vec::new(),
            is_shrunk: vec![false; model.rows.len()],
            work: 0,
        };
        (0..model.rows.len()).for_each(|row| this.notice(row));
        this.propagate(0).map(|()| this)
    }

    pub fn value(&self, var: Var) -> Option<bool> {
        self.values[var.index()]
    }

    /// Fixes an open variable, and all that follows from it.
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
                Some(false) => self.rows_of[var.index()]
                    .iter()
                    .for_each(|&row| self.possible[row] += 1),
                _ => {}
            }
        }
        self.shrunk
            .drain(..)
            .for_each(|row| self.is_shrunk[row] = false);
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
            self.rows_of[var.index()]
                .iter()
                .for_each(|&row| self.possible[row] -= 1);
        }
        Ok(())
    }

    /// Draws the consequences of the trail from `next` on. The costly third deduction comes last.
    fn propagate(&mut self, mut next: usize) -> Result<(), Contradiction> {
        loop {
            if let Some(&var) = self.trail.get(next) {
                next += 1;
                for i in 0..self.rows_of[var.index()].len() {
                    let row = self.rows_of[var.index()][i];
                    self.work += 1;
                    match self.value(var) {
                        Some(true) => self.clear(row, &[var])?,
                        _ if self.possible[row] <= 1 && self.is_exact(row) => {
                            self.take_last(row)?
                        }
                        _ => self.notice(row),
                    }
                }
            } else if let Some(row) = self.shrunk.pop() {
                self.is_shrunk[row] = false;
                self.work += 1;
                if self.possible[row] <= 1 {
                    self.take_last(row)?
                } else {
                    self.lock(row)?
                }
            } else {
                return Ok(());
            }
        }
    }

    fn is_exact(&self, row: usize) -> bool {
        self.model.rows[row].sense == Sense::ExactlyOne
    }

    fn notice(&mut self, row: usize) {
        if self.is_exact(row) && !std::mem::replace(&mut self.is_shrunk[row], true) {
            self.shrunk.push(row);
        }
    }

    fn possible_in(&self, row: usize) -> impl Iterator<Item = Var> + Clone {
        self.model.rows[row]
            .vars
            .iter()
            .copied()
            .filter(|&var| self.value(var) != Some(false))
    }

    fn clear(&mut self, row: usize, kept: &[Var]) -> Result<(), Contradiction> {
        self.model.rows[row]
            .vars
            .iter()
            .filter(|var| !kept.contains(var))
            .try_for_each(|&var| self.assign(var, false))
    }

    fn take_last(&mut self, row: usize) -> Result<(), Contradiction> {
        let last = self.possible_in(row).next().ok_or(Contradiction)?;
        self.assign(last, true)
    }

    fn lock(&mut self, row: usize) -> Result<(), Contradiction> {
        let first = self.possible_in(row).next().ok_or(Contradiction)?;
        for i in 0..self.rows_of[first.index()].len() {
            let other = self.rows_of[first.index()][i];
            let inside = |var: Var| self.rows_of[var.index()].contains(&other);
            if self.possible[other] > self.possible[row] && self.possible_in(row).all(inside) {
                self.clear(other, &Vec::from_iter(self.possible_in(row)))?;
            }
        }
        Ok(())
    }
}
