//! Hands a model to microlp, through good_lp.

use std::collections::HashMap;

use good_lp::solvers::microlp::MicroLpProblem;
use good_lp::{Expression, ProblemVariables, SolverModel, Variable, VariableDefinition, variable};
use microlp::{SolveOptions, TerminationReason};

use super::{Deadline, Effort};
use crate::Error;
use crate::model::{Model, Sense, Var};
use crate::puzzle::{Grid, Puzzle};

/// Why microlp stopped without an answer. Neither case means that there is no solution.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OverBudget,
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
            Halt::OverBudget => Self::Microlp("it passed its budget".into()),
            Halt::Failed(error) => error,
        }
    }
}

/// A model in microlp's hands.
pub(crate) struct Ilp<'a> {
    model: &'a Model,
    problem: MicroLpProblem,
    /// What stands for each of the model's variables.
    x: Vec<Expression>,
    /// microlp's own variables, in order.
    columns: Vec<Variable>,
    /// The simplex iterations and nodes that may be spent, over all solves.
    budget: u64,
}

impl<'a> Ilp<'a> {
    /// Binary variables and a zero objective: any feasible point is a solution.
    pub fn new(model: &'a Model, budget: u64) -> Self {
        Self::maximising(model, &[], budget)
    }

    /// Binary variables, with as many of `wanted` at 1 as can be.
    pub fn maximising(model: &'a Model, wanted: &[Var], budget: u64) -> Self {
        Self::build(model, variable().binary(), wanted, budget)
    }

    /// Variables that may take any value from 0 to 1.
    pub fn relaxed(model: &'a Model) -> Self {
        Self::build(model, variable().clamp(0, 1), &[], u64::MAX)
    }

    fn build(model: &'a Model, kind: VariableDefinition, objective: &[Var], budget: u64) -> Self {
        let mut variables = ProblemVariables::new();
        let mut x: Vec<Expression> = Vec::new();
        for opposite in model.opposites() {
            // Presolve leaves constraints `a + b = 1`, and then one variable serves for both.
            x.push(match opposite {
                None => variables.add(kind.clone()).into(),
                Some(other) => 1 - x[other.index()].clone(),
            });
        }
        let columns = variables
            .iter_variables_with_def()
            .map(|(variable, _)| variable)
            .collect();
        let mut problem = variables
            .maximise(sum(&x, objective))
            .using(good_lp::microlp);
        for constraint in &model.constraints {
            problem.add_constraint(match constraint.sense {
                Sense::ExactlyOne => sum(&x, &constraint.vars).eq(1),
                Sense::AtMostOne => sum(&x, &constraint.vars).leq(1),
            });
        }
        Self {
            model,
            problem,
            x,
            columns,
            budget,
        }
    }

    /// Requires at least `zeros` of the variables to be 0.
    pub fn require_zeros(&mut self, vars: &[Var], zeros: usize) {
        self.problem
            .add_constraint(sum(&self.x, vars).leq(vars.len() as f64 - zeros as f64));
    }

    /// A solution that no earlier call has returned, or `None` if there is no more.
    pub fn next(&mut self, deadline: Deadline, effort: &mut Effort) -> Result<Option<Grid>, Halt> {
        let Some(values) = self.values(deadline, effort)? else {
            return Ok(None);
        };
        // Values are only close to 0 and 1.
        let grid = self.model.decode(|var| values[var.index()] > 0.5);
        // The no-good cut: any other solution differs in at least one cell.
        self.require_zeros(&self.model.encode(&grid), 1);
        Ok(Some(grid))
    }

    /// Each variable's value at an optimum, or `None` if the constraints cannot all hold.
    pub fn values(
        &mut self,
        deadline: Deadline,
        effort: &mut Effort,
    ) -> Result<Option<Vec<f64>>, Halt> {
        // good_lp's own `solve` cannot count work, so the problem that it built is solved directly,
        // and a node at a time: an infeasible problem takes its statistics with it.
        let mut options = SolveOptions::default();
        options.time_limit = deadline.remaining();
        options.node_limit = Some(1);
        let mut step = self.problem.as_inner().solve_with(options);
        let nodes = effort.nodes;
        let iterations = effort.iterations;
        loop {
            let outcome = match step {
                Ok(outcome) => outcome,
                Err(microlp::Error::Infeasible) => return Ok(None),
                Err(failure) => return Err(Error::Microlp(failure.to_string()).into()),
            };
            effort.nodes = nodes + outcome.stats().nodes_solved;
            effort.iterations = iterations + outcome.stats().lp_iterations;
            match (outcome.termination_reason(), outcome.solution()) {
                (TerminationReason::ProvenOptimal, Some(solution)) => {
                    let values: HashMap<_, _> = self
                        .columns
                        .iter()
                        .copied()
                        .zip(solution.iter().map(|(_, value)| value))
                        .collect();
                    return Ok(Some(self.x.iter().map(|x| x.eval_with(&values)).collect()));
                }
                (TerminationReason::NodeLimit, _)
                    if effort.iterations + effort.nodes > self.budget =>
                {
                    return Err(Halt::OverBudget);
                }
                (TerminationReason::NodeLimit, _) => {}
                _ => return Err(Error::Timeout.into()),
            }
            let mut options = outcome.last_resume_options();
            options.time_limit = deadline.remaining();
            step = outcome.resume_with(options);
        }
    }
}

fn sum(x: &[Expression], vars: &[Var]) -> Expression {
    vars.iter().map(|var| &x[var.index()]).sum()
}

/// The simplex iterations that `auto` allows microlp, or `None` if the model is too large to try.
/// Counting work and not seconds keeps the answer the same on every machine.
pub(crate) fn budget(puzzle: &Puzzle, model: &Model) -> Option<u64> {
    /// Several seconds. The hardest known puzzles take a few thousand.
    const CLASSIC: u64 = 200_000;
    /// About a second and a half: an iteration takes time in proportion to constraints times terms.
    const WORK: u64 = 20_000_000_000;

    let size = model.size();
    let iterations = WORK / (size.constraints * size.terms).max(1) as u64;
    match puzzle.as_classic() {
        Some(_) => Some(CLASSIC),
        // The first LP takes some three iterations a constraint, and cannot be stopped by counting.
        None => (iterations >= 3 * size.constraints as u64).then_some(iterations.min(CLASSIC)),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn first(text: &str, budget: u64, timeout: Option<Duration>) -> Result<bool, Halt> {
        let model = Model::new(&text.parse().unwrap()).unwrap();
        Ok(Ilp::new(&model, budget)
            .next(Deadline::after(timeout), &mut Effort::default())?
            .is_some())
    }

    #[test]
    fn only_infeasibility_means_no_solution() {
        let hard = include_str!("../../puzzles/very-hard.txt");
        assert_eq!(first(hard, u64::MAX, Some(Duration::MAX)), Ok(true));
        assert_eq!(
            first(hard, u64::MAX, Some(Duration::ZERO)),
            Err(Halt::Failed(Error::Timeout))
        );
        assert_eq!(first(hard, 0, None), Err(Halt::OverBudget));
        assert_eq!(
            first(&format!("11{}", ".".repeat(79)), u64::MAX, None),
            Ok(false)
        );
    }
}
