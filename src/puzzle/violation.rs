//! The ways in which a grid can fail to be a solution.

use super::grid::Cell;

/// Why a grid is not a solution of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// The grid has another size than the puzzle.
    #[error("it has the wrong size")]
    Size,
    /// A cell holds no digit.
    #[error("{0} is not filled")]
    Unfilled(Cell),
    /// A cell differs from its given.
    #[error("it changes the given in {0}")]
    Given(Cell),
    /// A digit repeats.
    #[error(transparent)]
    Clash(Clash),
    /// A variant rule, described here, is broken.
    #[error("it breaks {0}")]
    Rule(String),
}

/// Two cells of one house that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} hold the same digit in one {house}", cells[0], cells[1])]
pub struct Clash {
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    pub(super) house: &'static str,
}
