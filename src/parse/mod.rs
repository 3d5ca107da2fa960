//! From text to puzzles. `docs/input.md` describes the forms for users.
//!
//! `line` reads the 81-character line. The rest of this folder finds such cells in files as people
//! save them. `entries` pulls bytes from a source, and hands them to the reader for `text`, a
//! `table` or `json`. Those find grids, as `cells` or `coded` by another program, and `record` says
//! which grid is a puzzle and which its answer. `fields` adds what names say, for rows and objects
//! alike, and `series` holds each record to those before it.

mod line;

mod cells;
mod coded;
mod cursor;
mod entries;
mod entry;
mod error;
mod fields;
mod foreign;
mod json;
mod members;
mod names;
mod options;
mod record;
mod series;
mod stated;
mod table;
mod text;

use std::io::Read;
use std::str::FromStr;

pub(crate) use coded::{SWITCHES, read_fpuzzles};
pub use entries::Entries;
pub use entry::{Entry, Original};
pub use error::{ParseError, Setting};
pub use options::ParseOptions;
pub use text::Silence;

use crate::puzzle::{Grid, Puzzle};

/// Finds the puzzles in a text.
///
/// The text is UTF-8, or in any encoding that agrees with ASCII.
#[derive(Default)]
pub struct Parser {
    options: ParseOptions,
}

impl Parser {
    /// A parser with these options.
    pub fn new(options: ParseOptions) -> Self {
        Self { options }
    }

    /// All the entries of a whole text. Binary data has none.
    pub fn parse(self, text: &[u8]) -> Vec<Entry> {
        self.read(text).map_while(Result::ok).collect()
    }

    /// The entries of a source of any length, which is read as they are asked for.
    pub fn read<R: Read>(self, source: R) -> Entries<R> {
        Entries::new(source, self.options)
    }
}

/// Reads a text that holds exactly one puzzle, in any supported form.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut entries = Parser::default().parse(text.as_bytes()).into_iter();
        let nothing = || {
            cursor::Cursor::new(text.as_bytes())
                .peek()
                .error("found no puzzle")
        };
        let puzzle = entries.next().ok_or_else(nothing)?.puzzle?;
        match entries.next() {
            Some(second) => Err(second.error("expected one puzzle, but a second starts here")),
            None => Ok(puzzle),
        }
    }
}

/// Reads the digits of a text that holds exactly one grid, with or without blanks.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(text.parse::<Puzzle>()?.givens)
    }
}
