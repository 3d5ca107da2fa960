//! The ways in which a puzzle can end without a verdict.

use crate::verify::Violation;

/// Why a puzzle got no verdict. None of these says anything about its solutions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The time allowed for the puzzle ran out.
    #[error("no verdict in the time allowed")]
    Timeout,
    /// The rules need a model of more than a million terms.
    #[error("the rules need a model of more than a million terms")]
    TooLarge,
    /// microlp passed its [`Budgets`](crate::Budgets). A [`Solver`](crate::Solver) goes on by search.
    #[error("microlp passed its budget")]
    OverBudget,
    /// microlp met a numerical problem.
    #[error("microlp failed: {0}")]
    Microlp(String),
    /// A solver returned a grid that is not a solution. This is a bug.
    #[error("the solver's grid was rejected: {0}")]
    Unverified(#[from] Violation),
}
