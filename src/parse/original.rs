//! The text that an entry came from, for those who write it out again.

use std::sync::Arc;

use super::record::UNCHECKED;
use super::{Entry, ParseOptions};

/// A record as it stood in its source, without its line break.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Original {
    /// A line of text.
    Line(Vec<u8>),
    /// A JSON value. Text that is not valid JSON is given as a string.
    Json {
        /// The value.
        text: Vec<u8>,
        /// Whether it is one of several in an object, whose other keys it lacks.
        is_part: bool,
    },
    /// A row of a table.
    Row {
        /// As many fields as the header has, with empty ones added if there were fewer.
        text: Vec<u8>,
        /// Any further fields, each after its delimiter.
        surplus: Vec<u8>,
        /// The header above it.
        header: Arc<[u8]>,
        /// What separates their fields.
        delimiter: u8,
    },
}

impl Entry {
    pub(super) fn is_notice(&self) -> bool {
        self.puzzle
            .as_ref()
            .is_err_and(|error| error.cause() == UNCHECKED)
    }
}

impl Original {
    /// A record of the same kind with nothing in it.
    fn emptied(self) -> Self {
        match self {
            Self::Line(_) => Self::Line(Vec::new()),
            Self::Json { .. } => Self::json(b"{}"),
            Self::Row {
                header, delimiter, ..
            } => Self::Row {
                text: header
                    .iter()
                    .copied()
                    .filter(|&byte| byte == delimiter)
                    .collect(),
                surplus: Vec::new(),
                header,
                delimiter,
            },
        }
    }

    pub(super) fn json(text: &[u8]) -> Self {
        Self::Json {
            text: text.into(),
            is_part: false,
        }
    }
}

/// Gives the entries their original, if originals are wanted.
#[inline]
pub fn keep(entries: &mut [Entry], options: &ParseOptions, original: impl Fn() -> Original) {
    if options.originals {
        for entry in entries {
            let original = if entry.is_notice() {
                original().emptied()
            } else {
                original()
            };
            entry.original = Some(Box::new(original));
        }
    }
}
