//! The solution that a data set states beside a puzzle.

use super::likeness::{is_fragment, rounded_number, wrong_length};
use crate::parse::text::Span;
use crate::parse::{Entry, ParseOptions};

/// Where a stated solution may be.
pub enum Place<'a> {
    /// A column or key that is named for it, so that anything there is meant as one.
    Named(Span<'a>),
    /// The rest of the puzzle's line, which may hold ratings and ids too.
    After(Span<'a>),
}

impl Entry {
    pub(in crate::parse) fn read_solution(&mut self, place: Place) {
        let Ok(puzzle) = &self.puzzle else { return };
        let options = ParseOptions {
            boxes: puzzle.boxes,
            alphabet: Some(puzzle.alphabet),
            ..ParseOptions::default()
        };
        let (field, broken) = match place {
            Place::Named(span) => (options.find_field(span), span.words().next().map(|_| span)),
            Place::After(span) => {
                let long = options
                    .find_field(span)
                    .filter(|field| 2 * field.span.len() > puzzle.givens.digits().len());
                (
                    long.or_else(|| rounded_number(span)),
                    span.words().find(|&word| is_fragment(word)),
                )
            }
        };
        let stated = field.map(|field| field.puzzle.map(|stated| stated.givens));
        self.solution = stated
            .or_else(|| broken.map(|span| Err(wrong_length(span, span.symbols().count()))))
            .map(Box::new);
    }
}
