//! The error of making a grid or a puzzle in code.

/// Why some digits make no grid, or a grid and rules no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct BuildError {
    pub(crate) cause: String,
    pub(super) rule: Option<usize>,
}

impl BuildError {
    pub(super) fn new(cause: String) -> Self {
        Self { cause, rule: None }
    }

    /// The rule at fault, if one is, counted from 0 in the order in which they were added.
    pub fn rule(&self) -> Option<usize> {
        self.rule
    }
}
