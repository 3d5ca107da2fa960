//! Hands a model to a clause-learning SAT solver: search for all that the kernel does not take.

use batsat::{BasicCallbacks, BasicSolver, Lit, SolverInterface, SolverOpts, lbool};
use itertools::Itertools;

use crate::Error;
use crate::deadline::Deadline;
use crate::model::{Assignment, Model, Sense, Solutions, Var};

/// Up to this many variables, "at most one" is a clause for each pair.
const PAIRWISE: usize = 9;

/// Each no-good cut slows every later solve, so at this many the problem is split in two.
const MOST_CUTS: usize = 500;

/// The solutions of a model, one after another.
pub(crate) struct Sat<'a> {
    model: &'a Model,
    deadline: Deadline,
    /// Parts of the model's solutions that do not overlap. The last is being worked on.
    parts: Vec<Part>,
    clauses: Option<Clauses>,
    pub conflicts: u64,
}

#[derive(Default)]
struct Part {
    fixed: Vec<(Var, bool)>,
    /// The solutions found in it so far, each as its variables at 1.
    found: Vec<Vec<Var>>,
}

impl<'a> Sat<'a> {
    pub fn new(model: &'a Model, deadline: Deadline) -> Self {
        Self {
            model,
            deadline,
            parts: vec![Part::default()],
            clauses: None,
            conflicts: 0,
        }
    }
}

impl Solutions for Sat<'_> {
    fn next_solution(&mut self) -> Result<Option<Assignment>, Error> {
        while let Some(mut part) = self.parts.pop() {
            let mut clauses = self
                .clauses
                .take()
                .unwrap_or_else(|| Clauses::new(self.model, &part, self.deadline));
            if clauses.solve(&mut self.conflicts)? {
                let assignment = self.model.assign(|var| clauses.is_one(var));
                let ones = self.model.ones(&assignment);
                clauses.forbid(&ones);
                part.found.push(ones);
                if part.found.len() < MOST_CUTS {
                    self.parts.push(part);
                    self.clauses = Some(clauses);
                } else {
                    self.parts.extend(part.halves(self.model));
                }
                return Ok(Some(assignment));
            }
        }
        Ok(None)
    }
}

impl Part {
    /// Splits on the variable that divides the solutions found most evenly.
    fn halves(self, model: &Model) -> [Self; 2] {
        let mut uses = vec![0_usize; model.variables.len()];
        self.found
            .iter()
            .flatten()
            .for_each(|var| uses[var.index()] += 1);
        let var = model
            .vars()
            .min_by_key(|var| uses[var.index()].abs_diff(self.found.len() / 2));
        let var = var.expect("solutions differ in some variable");
        let (with, without) = self.found.into_iter().partition(|ones| ones.contains(&var));
        [(false, without), (true, with)].map(|(value, found)| Self {
            fixed: [&self.fixed[..], &[(var, value)]].concat(),
            found,
        })
    }
}

/// One part of a model in the SAT solver's hands.
struct Clauses {
    solver: BasicSolver,
    literals: Vec<Lit>,
    clause: Vec<Lit>,
}

impl Clauses {
    fn new(model: &Model, part: &Part, deadline: Deadline) -> Self {
        let mut callbacks = BasicCallbacks::new();
        callbacks.set_stop(move || deadline.has_passed());
        let mut solver = BasicSolver::new(SolverOpts::default(), callbacks);
        // Always guess 1: placing a digit has consequences, and ruling one out has almost none.
        let literals = model
            .vars()
            .map(|_| Lit::new(solver.new_var(lbool::TRUE, true), true))
            .collect();
        let mut clauses = Self {
            solver,
            literals,
            clause: Vec::new(),
        };
        for &(var, value) in &part.fixed {
            clauses.add([clauses.literals[var.index()].apply_sign(value)]);
        }
        for constraint in &model.constraints {
            let literals = clauses.literals(&constraint.vars);
            clauses.at_most_one(&literals);
            if constraint.sense == Sense::ExactlyOne {
                clauses.add(literals);
            }
        }
        part.found.iter().for_each(|ones| clauses.forbid(ones));
        clauses
    }

    /// Whether there is a solution.
    fn solve(&mut self, conflicts: &mut u64) -> Result<bool, Error> {
        let before = self.solver.num_conflicts();
        let outcome = self.solver.solve_limited(&[]);
        *conflicts += self.solver.num_conflicts() - before;
        if outcome == lbool::UNDEF {
            Err(Error::Timeout)
        } else {
            Ok(outcome == lbool::TRUE)
        }
    }

    fn is_one(&self, var: Var) -> bool {
        self.solver.value_lit(self.literals[var.index()]) == lbool::TRUE
    }

    /// The no-good cut.
    fn forbid(&mut self, ones: &[Var]) {
        self.add(self.literals(ones).into_iter().map(|literal| !literal));
    }

    fn literals(&self, vars: &[Var]) -> Vec<Lit> {
        vars.iter().map(|var| self.literals[var.index()]).collect()
    }

    /// A long constraint is cut into groups, each with a new variable that any of its members implies.
    fn at_most_one(&mut self, literals: &[Lit]) {
        if literals.len() <= PAIRWISE {
            return literals
                .iter()
                .array_combinations()
                .for_each(|[&a, &b]| self.add([!a, !b]));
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
