//! Hands a model to microlp, through good_lp.

use good_lp::solvers::microlp::MicroLpProblem;
use good_lp::{Expression, ProblemVariables, SolverModel, Variable, VariableDefinition, variable};
use microlp::{SolveOptions, TerminationReason};

use super::{Deadline, Effort};
use crate::Error;
use crate::model::{Model, Sense, Var};
use crate::puzzle::Grid;

/// Why microlp stopped without an answer. Neither case means that there is no solution.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfNodes,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::OutOfNodes => Self::Microlp("it ran out of nodes".into()),
            Halt::Failed(error) => error,
        }
    }
}

/// A model in microlp's hands.
pub(crate) struct Ilp<'a> {
    model: &'a Model,
    problem: MicroLpProblem,
    x: Vec<Variable>,
    /// Branch-and-bound nodes that may still be spent, over all solves.
    pub nodes_left: Option<u64>,
}

impl<'a> Ilp<'a> {
    /// Binary variables and a zero objective: any feasible point is a solution.
    pub fn new(model: &'a Model) -> Self {
        Self::maximising(model, &[])
    }

    /// Binary variables, with as many of `wanted` at 1 as can be.
    pub fn maximising(model: &'a Model, wanted: &[Var]) -> Self {
        Self::build(model, variable().binary(), wanted)
    }

    /// Variables that may take any value from 0 to 1.
    pub fn relaxed(model: &'a Model) -> Self {
        Self::build(model, variable().clamp(0, 1), &[])
    }

    fn build(model: &'a Model, kind: VariableDefinition, objective: &[Var]) -> Self {
        let mut variables = ProblemVariables::new();
        let x = variables.add_vector(kind, model.variables.len());
        let mut problem = variables.maximise(sum(&x, objective)).using(good_lp::microlp);
        for row in &model.rows {
            problem.add_constraint(match row.sense {
                Sense::ExactlyOne => sum(&x, &row.vars).eq(1),
                Sense::AtMostOne => sum(&x, &row.vars).leq(1),
            });
        }
        Self { model, problem, x, nodes_left: None }
    }

    /// Requires at least `zeros` of the variables to be 0.
    pub fn require_zeros(&mut self, vars: &[Var], zeros: usize) {
        self.problem.add_constraint(sum(&self.x, vars).leq(vars.len() as f64 - zeros as f64));
    }

    /// A solution that no earlier call has returned, or `None` if there is no more.
    pub fn next(&mut self, deadline: Deadline, effort: &mut Effort) -> Result<Option<Grid>, Halt> {
        let Some(values) = self.values(deadline, effort)? else { return Ok(None) };
        // Values are only close to 0 and 1.
        let grid = self.model.decode(|var| values[var.index()] > 0.5);
        // The no-good cut: any other solution differs in at least one cell.
        self.require_zeros(&self.model.encode(&grid), 1);
        Ok(Some(grid))
    }

    /// Each variable's value at an optimum, or `None` if the rows cannot all hold.
    pub fn values(&mut self, deadline: Deadline, effort: &mut Effort) -> Result<Option<Vec<f64>>, Halt> {
        let mut options = SolveOptions::default();
        (options.time_limit, options.node_limit) = (deadline.remaining(), self.nodes_left);
        // good_lp's own `solve` has no node limit, so the problem that it built is solved directly.
        let outcome = match self.problem.as_inner().solve_with(options) {
            Ok(outcome) => outcome,
            Err(microlp::Error::Infeasible) => return Ok(None),
            Err(failure) => return Err(Halt::Failed(Error::Microlp(failure.to_string()))),
        };
        let stats = outcome.stats();
        effort.nodes += stats.nodes_solved;
        effort.iterations += stats.lp_iterations;
        self.nodes_left = self.nodes_left.map(|nodes| nodes.saturating_sub(stats.nodes_solved));
        match (outcome.termination_reason(), outcome.solution()) {
            (TerminationReason::ProvenOptimal, Some(solution)) => Ok(Some(solution.iter().map(|(_, v)| v).collect())),
            (TerminationReason::NodeLimit, _) => Err(Halt::OutOfNodes),
            _ => Err(Halt::Failed(Error::Timeout)),
        }
    }
}

fn sum(x: &[Variable], vars: &[Var]) -> Expression {
    vars.iter().map(|var| x[var.index()]).sum()
}

/// The nodes that `auto` allows microlp on a model, or `None` if it is too large to try.
pub(crate) fn node_budget(model: &Model) -> Option<u64> {
    let size = model.size();
    let cost = (size.rows * size.terms).max(1) as u64;
    (cost <= 4_000_000).then(|| 2_000_000_000 / cost)
}
