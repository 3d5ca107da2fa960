//! Search without the LP: the vector `kernel` for classic puzzles, `direct` over any puzzle's
//! patterns, and `sat` over any model.

pub mod direct;
pub mod kernel;
pub mod sat;
