//! From arguments to chunks of puzzles: `sources` finds what to read, `bytes` opens each source,
//! and `reader` parses them in turn.

mod bytes;
mod natural;
mod reader;
mod sources;

pub use bytes::decoded;
pub use reader::{Chunk, Reader};
pub use sources::{Inputs, Kind, Source};
