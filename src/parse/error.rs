//! What is wrong with something that is nearly a puzzle, and where.

use std::fmt;
use std::ops::Range;

use super::text::Span;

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
}

impl ParseError {
    pub(super) fn new(span: Span, cause: impl Into<String>) -> Self {
        let text = span.line.text;
        let end = span.end.min(span.start + CONTEXT);
        let (from, to) = (
            span.start.saturating_sub(CONTEXT),
            text.len().min(end + CONTEXT),
        );
        let mut excerpt = printable(&text[from..span.start]);
        let start = excerpt.len();
        excerpt += &printable(&text[span.start..end]);
        let fault = start..excerpt.len();
        excerpt += &printable(&text[end..to]);
        let before = &text[..span.start];
        let column = 1 + if before.is_ascii() {
            before.len()
        } else {
            String::from_utf8_lossy(before).chars().count()
        };
        let cause = printable(cause.into().as_bytes());
        Self(Box::new(Details {
            line: span.line.number,
            column,
            cause,
            excerpt,
            fault,
        }))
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

    /// The text around the fault, without control characters, and the bytes of it that are at fault.
    pub fn excerpt(&self) -> (&str, Range<usize>) {
        (&self.0.excerpt, self.0.fault.clone())
    }
}

fn printable(text: &[u8]) -> String {
    let visible = |c: char| match c {
        '\t' => ' ',
        // Bidirectional controls could reorder what is shown.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    String::from_utf8_lossy(text).chars().map(visible).collect()
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line(),
            self.column(),
            self.cause()
        )
    }
}

impl std::error::Error for ParseError {}
