//! The arguments that commands share, the help, and the slips that people make in typing them.

mod groups;
pub mod help;
pub mod slips;
pub mod values;

pub use groups::{BatchArgs, GridArgs, LimitArgs, OutputArgs, SolvingArgs, VariantArgs};
