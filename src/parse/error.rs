//! What is wrong with something that is nearly a puzzle, and where.

use std::fmt;
use std::ops::Range;

/// The most bytes of a line that an error keeps on either side of the fault.
const CONTEXT: usize = 90;

/// Text that is nearly a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: u64,
    column: usize,
    cause: String,
    excerpt: String,
    fault: Range<usize>,
    setting: Option<Setting>,
    kind: Fault,
}

/// The errors that are treated differently from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There is a place for a solution, and no grid in it.
    NoAnswer,
    /// The cells number the regions of a jigsaw.
    RegionMap,
    Other,
}

/// One of the [`ParseOptions`](crate::parse::ParseOptions), as the cure for an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The shape of a box.
    Boxes,
    /// The symbols of a large grid.
    Alphabet,
    /// The column or key of the puzzles.
    PuzzleColumn,
    /// The column or key of the solutions.
    SolutionColumn,
}

impl ParseError {
    /// An error at these bytes of a text, which starts `offset` bytes into the line of this number.
    pub(super) fn new(
        line: u64,
        offset: usize,
        text: &[u8],
        fault: Range<usize>,
        cause: &str,
    ) -> Self {
        let (before, rest) = text.split_at(fault.start);
        let (inside, after) = rest.split_at(fault.len().min(CONTEXT));
        let lead = printable(&before[before.len().saturating_sub(CONTEXT)..]);
        let inside = printable(inside);
        Self(Box::new(Details {
            line,
            column: offset + String::from_utf8_lossy(before).chars().count() + 1,
            cause: printable(cause.as_bytes()),
            fault: lead.len()..lead.len() + inside.len(),
            excerpt: lead + &inside + &printable(&after[..after.len().min(CONTEXT)]),
            setting: None,
            kind: Fault::Other,
        }))
    }

    pub(super) fn and(mut self, more: &str) -> Self {
        self.0.cause += more;
        self
    }

    pub(super) fn cured_by(mut self, setting: impl Into<Option<Setting>>) -> Self {
        self.0.setting = setting.into();
        self
    }

    pub(super) fn of_kind(mut self, kind: Fault) -> Self {
        self.0.kind = kind;
        self
    }

    pub(super) fn kind(&self) -> Fault {
        self.0.kind
    }

    /// Whether it only says that a record lacks its stated solution.
    pub fn is_missing_answer(&self) -> bool {
        self.kind() == Fault::NoAnswer
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column of the fault, counted in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong, in a sentence.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The option that would settle the matter, if one would.
    pub fn setting(&self) -> Option<Setting> {
        self.0.setting
    }

    /// The text around the fault, without control characters, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.0.excerpt, self.0.fault.clone())
    }
}

fn printable(text: &[u8]) -> String {
    let visible = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        // Bidirectional controls could reorder what is shown.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    String::from_utf8_lossy(text).chars().map(visible).collect()
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line();
        let column = self.column();
        write!(f, "line {line}, column {column}: {}", self.cause())
    }
}

impl std::error::Error for ParseError {}
