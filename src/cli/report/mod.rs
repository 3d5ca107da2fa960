//! From replies to output: one record for each puzzle, in one of six formats.

mod append;
mod brief;
mod columns;
mod csv;
mod grid;
mod json;
mod listed;
mod message;
mod original;
mod pages;
pub mod pencil;
mod printer;
mod record;
pub mod text;

pub use brief::Brief;
pub use grid::Picture;
pub use listed::Listed;
pub use message::{Message, cure};
pub use original::Append;
pub use pages::Binder;
pub use printer::{Format, Heading, Place, Printed, Printer};
pub use record::{Exit, Record, Reply, STAGES, Status};
