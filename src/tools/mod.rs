//! Everything beyond solving: [`analyse`] finds faults, [`logic`] gives hints and ratings,
//! [`generate`] makes puzzles, and [`canon`] recognises one in disguise.

pub mod analyse;
pub mod canon;
pub mod generate;
pub mod logic;

mod classic;
mod trials;
