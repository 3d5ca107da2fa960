//! Hands a model to microlp, through good_lp. The solve itself runs in `meter`, which can stop it.

mod meter;

use good_lp::solvers::microlp::MicroLpProblem;
use good_lp::{Expression, ProblemVariables, SolverModel, Variable, VariableDefinition, variable};
pub use meter::Limits;
pub(crate) use meter::{Budget, Meter};

use crate::Error;
use crate::model::{Assignment, Model, Sense, Solutions, Var};

/// A model in microlp's hands.
pub struct Ilp<'a> {
    model: &'a Model,
    x: Vec<Variable>,
    problem: MicroLpProblem,
    pub(crate) meter: Meter,
}

impl<'a> Ilp<'a> {
    /// Binary variables and a zero objective: any feasible point is a solution.
    pub fn new(model: &'a Model, limits: Limits) -> Self {
        Self::build(model, variable().binary(), &[], limits)
    }

    /// Binary variables, with as many of `wanted` at 1 as can be.
    pub(crate) fn maximising(model: &'a Model, wanted: &[Var], limits: Limits) -> Self {
        Self::build(model, variable().binary(), wanted, limits)
    }

    /// Variables that may take any value from 0 to 1.
    pub(crate) fn relaxed(model: &'a Model, limits: Limits) -> Self {
        Self::build(model, variable().clamp(0, 1), &[], limits)
    }

    fn build(
        model: &'a Model,
        kind: VariableDefinition,
        objective: &[Var],
        limits: Limits,
    ) -> Self {
        let mut variables = ProblemVariables::new();
        let x = variables.add_vector(kind, model.variables.len());
        let mut problem = variables
            .maximise(sum(&x, objective))
            .using(good_lp::microlp);
        for constraint in &model.constraints {
            let sum = sum(&x, &constraint.vars);
            problem.add_constraint(match constraint.sense {
                Sense::ExactlyOne => sum.eq(1),
                Sense::AtMostOne => sum.leq(1),
            });
        }
        let meter = Meter::new(limits, model.size());
        Self {
            model,
            x,
            problem,
            meter,
        }
    }

    /// Requires at least `zeros` of the variables to be 0.
    pub(crate) fn require_zeros(&mut self, vars: &[Var], zeros: usize) {
        let most = vars.len() as f64 - zeros as f64;
        self.problem.add_constraint(sum(&self.x, vars).leq(most));
    }

    /// Each variable's value at an optimum, or `None` if the constraints cannot all hold.
    pub(crate) fn values(&mut self) -> Result<Option<Vec<f64>>, Error> {
        self.meter.solve(&self.problem)
    }
}

impl Solutions for Ilp<'_> {
    fn next_solution(&mut self) -> Result<Option<Assignment>, Error> {
        let Some(values) = self.values()? else {
            return Ok(None);
        };
        // Values are only close to 0 and 1.
        let assignment = self.model.assign(|var| values[var.index()] > 0.5);
        // The no-good cut: any other solution differs in at least one cell.
        self.require_zeros(&self.model.ones(&assignment), 1);
        Ok(Some(assignment))
    }
}

fn sum(x: &[Variable], vars: &[Var]) -> Expression {
    vars.iter().map(|var| x[var.index()]).sum()
}
