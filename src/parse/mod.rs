//! From text to puzzles. The grammar is described for users in `docs/input.md`.
//!
//! `split` cuts the stream into lines, and `grammar` decides what each is. A puzzle is then part of
//! one `line`, a `block` of rows, or `json`. `cells` turns the text of cells into a puzzle.

mod block;
mod cells;
mod error;
mod grammar;
mod json;
mod line;
mod split;
mod text;

use std::str::FromStr;

pub use error::ParseError;
use grammar::Grammar;
use line::bulk;
use split::Lines;

use crate::puzzle::{Alphabet, BoxShape, Grid, GridRule, Puzzle};

/// What plain grids cannot say for themselves. f-puzzles input says it all, and ignores these.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The shape of a box, which also settles the size. By default the squarest, wider than tall.
    pub boxes: Option<BoxShape>,
    /// The symbols of grids larger than 9×9. By default they are recognised.
    pub alphabet: Option<Alphabet>,
    /// Variant rules for every puzzle.
    pub rules: Vec<GridRule>,
    /// Whether to read the solutions that are stated beside puzzles.
    pub solutions: bool,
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
    pub solution: Option<Box<Result<Grid, ParseError>>>,
}

impl Entry {
    #[inline]
    fn new(line: u64, puzzle: Result<Puzzle, ParseError>) -> Self {
        Self {
            line,
            puzzle,
            solution: None,
        }
    }
}

/// Finds the puzzles in one text, which may arrive in pieces of any size.
///
/// The text is UTF-8, or any encoding that agrees with ASCII, without a byte-order mark.
#[derive(Default)]
pub struct Parser {
    lines: Lines,
    grammar: Grammar,
}

impl Parser {
    /// A parser at the start of a text.
    pub fn new(options: ParseOptions) -> Self {
        let mut parser = Self::default();
        parser.grammar.options = options;
        parser
    }

    /// All the entries of a whole text.
    pub fn parse(mut self, text: &[u8]) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.feed(text, &mut entries);
        self.finish(&mut entries);
        entries
    }

    /// Reads the next piece of the text, and adds the entries that it completes to `out`.
    pub fn feed(&mut self, mut bytes: &[u8], out: &mut Vec<Entry>) {
        let Self { lines, grammar } = self;
        while !bytes.is_empty() && !grammar.is_binary {
            let before = out.len();
            if let Some(boxes) = grammar.short_cut() {
                while let Some((line, digits)) = lines.take_if(&mut bytes, 81, bulk::cells) {
                    grammar.add_classic(line, digits, boxes, out);
                }
            }
            lines.advance(&mut bytes, |line| grammar.read(line, out));
            grammar.found_any |= out.len() > before;
        }
    }

    /// Whether rows are being held until it is known what follows them.
    pub fn is_holding(&self) -> bool {
        !self.grammar.is_at_rest()
    }

    /// Releases the rows being held if they end in a whole grid. Call this when the writer has
    /// fallen silent, since it may be waiting for the answer.
    pub fn pause(&mut self, out: &mut Vec<Entry>) {
        if self.lines.is_between_lines() {
            self.grammar.pause(out);
        }
    }

    /// Ends the text, and adds its last entries to `out`.
    pub fn finish(&mut self, out: &mut Vec<Entry>) {
        self.feed(b"\n", out);
        if !self.is_binary() {
            self.grammar.end(out);
        }
    }

    /// Whether a zero byte came before any puzzle. The rest of such a text is not read.
    pub fn is_binary(&self) -> bool {
        self.grammar.is_binary
    }
}

/// Reads a text that holds exactly one puzzle, in any supported form.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut entries = Parser::default().parse(text.as_bytes()).into_iter();
        let at = |number: u64| {
            text::Line {
                number,
                text: text
                    .lines()
                    .nth(number as usize - 1)
                    .unwrap_or_default()
                    .as_bytes(),
            }
            .span()
        };
        match (entries.next(), entries.next()) {
            (Some(Entry { puzzle: Ok(_), .. }), Some(second)) => {
                Err(at(second.line).error("expected one puzzle, but a second starts here"))
            }
            (Some(entry), _) => entry.puzzle,
            (None, _) => Err(at(1).error("found no puzzle")),
        }
    }
}
