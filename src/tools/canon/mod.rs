//! The canonical form: the smallest string among all the disguises of a puzzle.
//!
//! It is built row by row. An `arrangement` is a start that has given the smallest rows so far, and
//! each is tried with every row that may come next. A `full` grid has a quicker way to start.

mod arrangement;
mod forms;
mod full;
mod least;

pub use forms::{Form, Forms};
pub use least::canon;
