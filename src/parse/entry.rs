//! What the reader gives for each record of a text.

use std::sync::Arc;

use super::cursor::Line;
use super::error::ParseError;
use super::options::ParseOptions;
use crate::puzzle::{BLANK, Claim, Grid, Puzzle};

/// A puzzle in a text, or something that is nearly one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Puzzle, ParseError>,
    /// The solution that is stated for it, which is not verified. Where there is a place for one and
    /// nothing can be read there, it is an error.
    pub solution: Option<Box<Result<Grid, ParseError>>>,
    /// The digits that a player has filled in, with or without the givens.
    pub progress: Option<Box<Result<Grid, ParseError>>>,
    /// The candidates that a player has crossed out, as a line of HoDoKu lists them.
    pub crossed_out: Box<[Claim]>,
    /// Its line, row or object, if [`originals`](crate::parse::ParseOptions::originals) are kept and it has
    /// one to itself.
    pub original: Option<Box<Original>>,
    /// Whether that original is an item of a larger JSON document, and not a document by itself.
    pub is_listed: bool,
    /// Why a stated solution at or just above it has no puzzle, or a puzzle has none. Whoever
    /// checks the solutions has to be told.
    pub unchecked: Option<&'static str>,
    /// Whether the player's digits stand among the givens, as they do in HoDoKu's lines.
    pub(super) has_placed_digits: bool,
}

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
    #[inline]
    pub(super) fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        Self {
            line,
            puzzle,
            solution: None,
            progress: None,
            crossed_out: Box::default(),
            original: None,
            is_listed: false,
            unchecked: None,
            has_placed_digits: false,
        }
    }

    pub(super) fn invalid(error: ParseError) -> Self {
        Self::new(error.line(), Err(error))
    }

    /// Gives it its original text, if that is wanted.
    #[inline]
    pub(super) fn keep(&mut self, options: &ParseOptions, original: impl FnOnce() -> Original) {
        if options.originals {
            self.original = Some(Box::new(original()));
        }
    }

    /// Takes the digits that a player has placed out of the givens, which leaves the printed puzzle.
    #[inline]
    pub fn unplay(&mut self) {
        if std::mem::take(&mut self.has_placed_digits)
            && let (Ok(puzzle), Some(Ok(placed))) = (&mut self.puzzle, self.progress.as_deref())
        {
            placed.filled().for_each(|cell| puzzle.givens[cell] = BLANK);
        }
    }

    /// The digits that a player has entered, if any. A stated solution counts too, unless it is right
    /// and so comes from the setter.
    pub fn entered(&self) -> Result<Option<&Grid>, &ParseError> {
        let places = [&self.progress, &self.solution].into_iter().flatten();
        let mut grids = places.map(|place| place.as_ref().as_ref());
        let grid = grids.find(|grid| !grid.is_err_and(ParseError::is_missing_answer));
        let is_right = |grid: &Grid| self.puzzle.iter().any(|puzzle| puzzle.verify(grid).is_ok());
        Ok(grid.transpose()?.filter(|grid| !is_right(grid)))
    }

    /// An error about the entry as a whole.
    pub(super) fn error(&self, cause: &str) -> ParseError {
        let text = self.puzzle.as_ref().map(ToString::to_string);
        Line::new(self.line, text.unwrap_or_default().as_bytes()).error(cause)
    }
}
