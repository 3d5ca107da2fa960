//! The integer linear program: 0-1 variables, constraints of two kinds, and a zero objective.
//!
//! Every constraint says *exactly one of* or *at most one of* a set of variables. Presolve, the solvers
//! and the exporters know nothing else, so they serve every size and variant.

mod assignment;
mod build;
pub(crate) mod centre;
mod export;
mod name;
pub(crate) mod pattern;
mod patterns;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use assignment::Divisible;
pub use assignment::{Assignment, Solutions};
pub(crate) use name::Name;

use crate::puzzle::{Cell, Digit, Grid};

/// A variable's place in [`Model::variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(u32);

impl Var {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What it means for a variable to be 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    /// The cell holds the digit.
    Holds(Cell, Digit),
    /// A rule's own variable. A finished grid leaves it no choice.
    Helper(Box<Name>),
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Holds(cell, digit) => Name::new("x").cell(*cell).digit(*digit).fmt(f),
            Self::Helper(name) => name.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sense {
    ExactlyOne,
    AtMostOne,
}

/// A constraint on the sum of some distinct variables.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub name: Name,
    pub sense: Sense,
    pub vars: Vec<Var>,
}

/// A puzzle as an integer linear program.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) variables: Vec<Variable>,
    pub(crate) constraints: Vec<Constraint>,
    /// The cells that presolve has filled, whose variables have left the model.
    pub(crate) fixed: Grid,
    /// Whether it is of a 9×9 puzzle with only the usual rules, which the kernel can probe.
    pub(crate) is_classic: bool,
}

/// How large a model is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModelSize {
    /// Binary variables.
    pub variables: usize,
    /// Constraints.
    pub constraints: usize,
    /// Entries in the constraint matrix.
    pub terms: usize,
}

impl Model {
    /// The numbers of variables, constraints and terms.
    pub fn size(&self) -> ModelSize {
        let terms = self
            .constraints
            .iter()
            .map(|constraint| constraint.vars.len())
            .sum();
        ModelSize {
            variables: self.variables.len(),
            constraints: self.constraints.len(),
            terms,
        }
    }

    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.variables.len()).map(Var::new)
    }

    /// For each variable, the constraints that hold it.
    pub(crate) fn constraints_of(&self) -> Vec<Vec<usize>> {
        let mut holders = vec![Vec::new(); self.variables.len()];
        for (index, constraint) in self.constraints.iter().enumerate() {
            for var in &constraint.vars {
                holders[var.index()].push(index);
            }
        }
        holders
    }

    /// Each variable that says "this cell holds this digit".
    pub(crate) fn placements(&self) -> impl Iterator<Item = (Var, Cell, Digit)> {
        self.variables
            .iter()
            .enumerate()
            .filter_map(|(index, variable)| match *variable {
                Variable::Holds(cell, digit) => Some((Var::new(index), cell, digit)),
                Variable::Helper(_) => None,
            })
    }
}
