//! A model in good_lp's own types, to extend and to solve with any of its back ends.

use std::ops::Index;

use good_lp::{
    Expression, IntoAffineExpression, ProblemVariables, Solution, Variable, VariableDefinition,
    variable,
};

use crate::model::{Constraint, Model, Sense, Var};
use crate::puzzle::{Cell, Digit, Grid};

/// A model's variables and constraints, without an objective or a solver.
///
/// This finds the grid with the largest sum on its diagonal. With another of good_lp's features,
/// such as `highs`, that back end can stand in place of `microlp`.
///
/// ```
/// use sudoku_ilp::good_lp::{Expression, SolverModel, microlp};
/// use sudoku_ilp::ilp::Program;
/// use sudoku_ilp::puzzle::Cell;
/// use sudoku_ilp::{Model, Puzzle};
///
/// let puzzle: Puzzle = "1...............".parse()?;
/// let model = Model::new(&puzzle)?;
/// let Program { variables, constraints, x } = Program::new(&model);
///
/// let diagonal = [0, 1, 2, 3].map(|i| Cell::new(i, i));
/// let sum: Expression = diagonal.iter().map(|&cell| x.digit(cell)).sum();
/// let solution = variables
///     .maximise(sum)
///     .using(microlp)
///     .with_all(constraints)
///     .with(x.holds("r2c2".parse()?, 4).eq(0))
///     .solve()?;
///
/// let grid = x.decode(&solution);
/// puzzle.verify(&grid)?;
/// assert_eq!(diagonal.iter().map(|&cell| grid[cell]).sum::<u8>(), 1 + 3 + 4 + 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Program<'a> {
    /// The variables, to which more may be added.
    pub variables: ProblemVariables,
    /// One for each of the model's constraints.
    pub constraints: Vec<good_lp::Constraint>,
    /// Which variable is which.
    pub x: Columns<'a>,
}

/// good_lp's variable for each [`Var`] of a model.
pub struct Columns<'a> {
    pub(super) model: &'a Model,
    pub(super) all: Vec<Variable>,
}

impl<'a> Program<'a> {
    /// The integer program, with binary variables.
    pub fn new(model: &'a Model) -> Self {
        Self::with(model, variable().binary())
    }

    /// Its relaxation, with variables that may take any value from 0 to 1.
    pub fn relaxed(model: &'a Model) -> Self {
        Self::with(model, variable().clamp(0, 1))
    }

    fn with(model: &'a Model, kind: VariableDefinition) -> Self {
        let mut variables = ProblemVariables::new();
        let all = variables.add_vector(kind, model.variables.len());
        let constraints = model
            .constraints()
            .map(|each| constraint(&all, &each))
            .collect();
        Self {
            variables,
            constraints,
            x: Columns { model, all },
        }
    }
}

impl Columns<'_> {
    /// 1 if the cell holds the digit, and otherwise 0. It is a constant where presolve has settled that.
    /// The cell has to lie in the grid.
    pub fn holds(&self, cell: Cell, digit: Digit) -> Expression {
        match self.model.var(cell, digit) {
            Some(var) => self[var].into(),
            None => i32::from(self.model.fixed[cell] == digit).into(),
        }
    }

    /// The digit in the cell, as a number.
    pub fn digit(&self, cell: Cell) -> Expression {
        let digits = self.model.fixed.range();
        digits
            .map(|digit| self.holds(cell, digit) * f64::from(digit))
            .sum()
    }

    /// The grid that a solution stands for. It has not been [verified](crate::Puzzle::verify).
    pub fn decode(&self, solution: &impl Solution) -> Grid {
        let assignment = self.model.assign(|var| is_one(solution.value(self[var])));
        self.model.decode(&assignment)
    }
}

impl Index<Var> for Columns<'_> {
    type Output = Variable;

    fn index(&self, var: Var) -> &Variable {
        &self.all[var.index()]
    }
}

pub(super) fn constraint<T>(x: &[T], constraint: &Constraint) -> good_lp::Constraint
where
    for<'a> &'a T: IntoAffineExpression,
{
    let sum = sum(x, &constraint.vars);
    match constraint.sense {
        Sense::ExactlyOne => sum.eq(1),
        Sense::AtMostOne | Sense::NotAll => sum.leq(constraint.bound()),
    }
}

/// At least `zeros` of the variables are 0.
pub(super) fn no_good<T>(x: &[T], vars: &[Var], zeros: usize) -> good_lp::Constraint
where
    for<'a> &'a T: IntoAffineExpression,
{
    sum(x, vars).leq(vars.len() as f64 - zeros as f64)
}

pub(super) fn sum<T>(x: &[T], vars: &[Var]) -> Expression
where
    for<'a> &'a T: IntoAffineExpression,
{
    let mut sum = Expression::with_capacity(2 * vars.len());
    for var in vars {
        sum += &x[var.index()];
    }
    sum
}

/// microlp's values are only close to 0 and 1.
pub(super) fn is_one(value: f64) -> bool {
    value > 0.5
}
