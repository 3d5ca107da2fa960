//! Hands a model to a clause-learning SAT solver: search for all that the kernel does not take.

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use super::{Deadline, Effort};
use crate::Error;
use crate::model::{Model, Sense, Var};
use crate::puzzle::Grid;

/// Up to this many variables, "at most one" is a clause for each pair.
const PAIRWISE: usize = 9;

pub(crate) struct Sat<'a> {
    model: &'a Model,
    solver: BasicSolver,
    literals: Vec<Lit>,
    clause: Vec<Lit>,
}

impl<'a> Sat<'a> {
    pub fn new(model: &'a Model, deadline: Deadline) -> Self {
        let mut callbacks = BasicCallbacks::new();
        callbacks.set_stop(move || deadline.has_passed());
        let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
        // Always guess 1: placing a digit has consequences, and ruling one out has almost none.
        let literals = model.vars().map(|_| Lit::new(solver.new_var(lbool::TRUE, true), true)).collect();
        let mut sat = Self { model, solver, literals, clause: Vec::new() };
        for row in &model.rows {
            let literals = sat.literals(&row.vars);
            sat.at_most_one(&literals);
            if row.sense == Sense::ExactlyOne {
                sat.add(literals);
            }
        }
        sat
    }

    /// A solution that no earlier call has returned, or `None` if there is no more.
    pub fn next(&mut self, effort: &mut Effort) -> Result<Option<Grid>, Error> {
        let outcome = self.solver.solve_limited(&[]);
        effort.conflicts = self.solver.num_conflicts();
        if outcome == lbool::FALSE {
            return Ok(None);
        } else if outcome != lbool::TRUE {
            return Err(Error::Timeout);
        }
        let grid = self.model.decode(|var| self.solver.value_lit(self.literals[var.index()]) == lbool::TRUE);
        self.add(self.literals(&self.model.encode(&grid)).into_iter().map(|literal| !literal));
        Ok(Some(grid))
    }

    fn literals(&self, vars: &[Var]) -> Vec<Lit> {
        vars.iter().map(|var| self.literals[var.index()]).collect()
    }

    /// A long row is cut into groups, each with a new variable that any of its members implies.
    fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() <= PAIRWISE {
            return literals.iter().array_combinations().for_each(|[&a, &b]| self.add([!a, !b]));
        }
        let mut leaders = Vec::new();
        for group in literals.chunks(4) {
            let leader = Lit::new(self.solver.new_var_default(), true);
            self.at_most_one(&[group, &[!leader]].concat());
            leaders.push(leader);
        }
        self.at_most_one(&leaders);
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
