//! Branch and bound without the LP: the vector `kernel` for classic puzzles, and `sat` for any model.

pub mod kernel;
pub mod sat;
