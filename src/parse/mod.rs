//! From text to puzzles. `docs/input.md` describes the forms for users.
//!
//! `line` reads the 81-character line. The rest of this folder finds such cells in files as people
//! save them: `stream` hands a source to the reader for `text`, a `table` or `json`, and any of
//! those may hold a puzzle that is `coded` by another program.

mod line;

mod cells;
mod coded;
mod cursor;
mod error;
mod foreign;
mod jigsaw;
mod json;
mod original;
mod progress;
mod record;
mod stream;
mod table;
mod text;
mod variants;

use std::str::FromStr;

pub use error::{ParseError, Setting};
pub use original::Original;
use stream::Kind;
pub use stream::Parser;

use crate::puzzle::{Alphabet, BoxShape, Grid, GridRule, Puzzle};

/// What a text cannot say for itself.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The shape of a plain grid's boxes, which also settles its size. By default the squarest,
    /// wider than tall.
    pub boxes: Option<BoxShape>,
    /// The symbols of plain grids larger than 9×9. By default they are recognised.
    pub alphabet: Option<Alphabet>,
    /// Variant rules for every puzzle, besides its own.
    pub rules: Vec<GridRule>,
    /// Whether to read the solutions that are stated beside puzzles.
    pub solutions: bool,
    /// Whether to keep the digits that a format marks as a player's out of the givens. They are then
    /// the entry's `solution`, which a puzzle may lack.
    pub progress: bool,
    /// Whether to keep the text that each entry came from.
    pub originals: bool,
    /// The column of a table, or the key of a JSON record, that holds the puzzle.
    pub puzzle_column: Option<String>,
    /// The column or key that holds the solution.
    pub solution_column: Option<String>,
}

/// A puzzle in a text, or something that is nearly one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Puzzle, ParseError>,
    /// The solution stated beside it, if [`ParseOptions::solutions`] is set. It is not verified.
    /// Where there is a place for one and nothing can be read there, it is an error.
    pub solution: Option<Box<Result<Grid, ParseError>>>,
    /// Its line, row or object, if [`ParseOptions::originals`] is set and it has one to itself.
    pub original: Option<Box<Original>>,
}

impl Entry {
    #[inline]
    fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        Self {
            line,
            puzzle,
            solution: None,
            original: None,
        }
    }

    fn invalid(error: ParseError) -> Self {
        Self::new(error.line(), Err(error))
    }
}

/// Reads a text that holds exactly one puzzle, in any supported form.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut entries = Parser::default().parse(text.as_bytes()).into_iter();
        let start = cursor::Cursor {
            rest: text.as_bytes(),
            ..Default::default()
        };
        let puzzle = entries
            .next()
            .ok_or_else(|| start.peek().error("found no puzzle"))?
            .puzzle?;
        match entries.next() {
            Some(second) => Err(record::fault(
                &second,
                "expected one puzzle, but a second starts here",
            )),
            None => Ok(puzzle),
        }
    }
}
