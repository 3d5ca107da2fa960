//! Counts microlp's work, and stops it at a limit.
//!
//! Counting work and not seconds keeps the answer the same on every machine.

use std::time::{Duration, Instant};

use good_lp::solvers::microlp::MicroLpProblem;
use microlp::{SolveOptions, TerminationReason};

use crate::Error;
use crate::answer::Effort;
use crate::deadline::Deadline;
use crate::model::ModelSize;

/// When microlp has to give up. By default it never does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub(crate) deadline: Deadline,
    pub(crate) budget: Budget,
}

impl Limits {
    /// Gives up with [`Error::Timeout`] once so much time has passed from now.
    pub fn timeout(self, timeout: Duration) -> Self {
        let deadline = Deadline::after(Some(timeout));
        Self { deadline, ..self }
    }

    /// Gives up with [`Error::OverBudget`] after about so many simplex iterations and nodes.
    pub fn steps(self, steps: u64) -> Self {
        let budget = Budget::Steps(steps);
        Self { budget, ..self }
    }
}

/// What may be spent on one model, over all its solves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Budget {
    #[default]
    Unlimited,
    /// Simplex iterations and nodes.
    Steps(u64),
    /// Steps, and steps times constraints times terms, which is in proportion to time.
    Scaled { steps: u64, work: u64 },
}

#[derive(Clone, Copy, Default)]
pub struct Meter {
    deadline: Deadline,
    /// `None` if the budget would not cover the first LP, which cannot be stopped by counting.
    allowed: Option<u64>,
    pub nodes: u64,
    pub iterations: u64,
    pub time: Duration,
}

impl Budget {
    /// The steps that it allows on a model of this size, unless they are too few to start.
    pub fn steps(self, size: ModelSize) -> Option<u64> {
        /// What the first LP takes for each constraint.
        const ITERATIONS: u64 = 3;
        match self {
            Self::Unlimited => Some(u64::MAX),
            Self::Steps(steps) => Some(steps),
            Self::Scaled { steps, work } => {
                let constraints = size.constraints as u64;
                let affordable = work / (constraints * size.terms as u64).max(1);
                (affordable >= ITERATIONS * constraints).then_some(affordable.min(steps))
            }
        }
    }
}

impl Meter {
    /// Adds the work that it has counted.
    pub fn add_to(self, effort: &mut Effort) {
        effort.nodes += self.nodes;
        effort.iterations += self.iterations;
        effort.microlp_time += self.time;
    }

    pub fn new(limits: Limits, size: ModelSize) -> Self {
        Self {
            deadline: limits.deadline,
            allowed: limits.budget.steps(size),
            ..Self::default()
        }
    }

    /// Each variable's value at an optimum, or `None` if the problem is infeasible.
    pub fn solve(&mut self, problem: &MicroLpProblem) -> Result<Option<Vec<f64>>, Error> {
        let start = Instant::now();
        let values = self.solve_by_nodes(problem.as_inner());
        self.time += start.elapsed();
        values
    }

    /// good_lp's own `solve` cannot count work, so the problem that it built is solved directly.
    /// It goes a node at a time, because an infeasible problem takes its statistics with it.
    fn solve_by_nodes(&mut self, problem: &microlp::Problem) -> Result<Option<Vec<f64>>, Error> {
        let allowed = self.allowed.ok_or(Error::OverBudget)?;
        let before = *self;
        let mut options = SolveOptions::default();
        options.time_limit = self.deadline.remaining();
        options.node_limit = Some(1);
        let mut step = problem.solve_with(options);
        loop {
            let outcome = match step {
                Ok(outcome) => outcome,
                Err(microlp::Error::Infeasible) => return Ok(None),
                Err(failure) => return Err(Error::Microlp(failure.to_string())),
            };
            self.nodes = before.nodes + outcome.stats().nodes_solved;
            self.iterations = before.iterations + outcome.stats().lp_iterations;
            match (outcome.termination_reason(), outcome.solution()) {
                (TerminationReason::ProvenOptimal, Some(solution)) => {
                    return Ok(Some(solution.iter().map(|(_, value)| value).collect()));
                }
                (TerminationReason::NodeLimit, _) => {}
                _ => return Err(Error::Timeout),
            }
            if self.nodes + self.iterations > allowed {
                return Err(Error::OverBudget);
            }
            let mut options = outcome.last_resume_options();
            options.time_limit = self.deadline.remaining();
            step = outcome.resume_with(options);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ilp, Model, Solutions};

    fn first(text: &str, budget: Budget, timeout: Option<Duration>) -> Result<bool, Error> {
        let model = Model::new(&text.parse().unwrap()).unwrap();
        let deadline = Deadline::after(timeout);
        let solution = Ilp::new(&model, Limits { deadline, budget }).next_solution()?;
        Ok(solution.is_some())
    }

    #[test]
    fn only_infeasibility_means_no_solution() {
        let hard = include_str!("../../puzzles/very-hard.txt");
        let clash = format!("{:.<81}", 11);
        assert_eq!(
            first(hard, Budget::Unlimited, Some(Duration::MAX)),
            Ok(true)
        );
        assert_eq!(
            first(hard, Budget::Unlimited, Some(Duration::ZERO)),
            Err(Error::Timeout)
        );
        assert_eq!(first(hard, Budget::Steps(0), None), Err(Error::OverBudget));
        assert_eq!(first(&clash, Budget::Unlimited, None), Ok(false));
    }

    #[test]
    fn a_scaled_budget_shrinks_with_the_model_until_it_is_none() {
        let steps = |constraints, terms| {
            let size = ModelSize {
                variables: 1,
                constraints,
                terms,
            };
            Budget::Scaled {
                steps: 500,
                work: 60_000,
            }
            .steps(size)
        };
        assert_eq!(
            [steps(2, 10), steps(10, 20), steps(10, 200), steps(10, 201)],
            [Some(500), Some(300), Some(30), None]
        );
    }
}
