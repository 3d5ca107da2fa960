//! The text that an entry came from, for those who write it out again.

use std::sync::Arc;

use super::{Entry, ParseOptions};

/// A record as it stood in its source, without its line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Original {
    /// A line of text.
    Line(Vec<u8>),
    /// A JSON object.
    Object(Vec<u8>),
    /// A row of a table.
    Row {
        /// The row, with empty fields added if it had fewer than the header.
        text: Vec<u8>,
        /// The header above it.
        header: Arc<[u8]>,
        /// What separates their fields.
        delimiter: u8,
    },
}

/// Gives the entries their original, if originals are wanted.
#[inline]
pub fn keep(entries: &mut [Entry], options: &ParseOptions, original: impl Fn() -> Original) {
    if options.originals {
        for entry in entries {
            entry.original = Some(Box::new(original()));
        }
    }
}
