//! The deductions that people make.

mod board;
mod scale;
mod terms;
