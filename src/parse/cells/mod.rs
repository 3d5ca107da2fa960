//! From characters to cells, and from cells to a puzzle.
//!
//! A line is split into `words`. A `cut` takes a `token` for each cell from them, `likeness` tells
//! cells from prose, and `grid` makes a puzzle of a square number of cells.

mod cut;
mod grid;
pub mod likeness;
mod token;
pub mod words;

pub use cut::{Cut, delimiter};
pub use grid::TOO_LARGE;
pub use token::{Token, UNKNOWN, is_blank, span};
