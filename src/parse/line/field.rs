//! Finds the field of a line that is a puzzle, or nearly one.

use itertools::Itertools;

use super::bulk::classic;
use super::likeness::{Likeness, NEARLY, is_square, rounded_number};
use crate::parse::cells::{is_candidates, is_cell};
use crate::parse::text::{Span, is_blank, is_separator};
use crate::parse::{ParseError, ParseOptions};
use crate::puzzle::{BLANK, Grid, Puzzle};

pub struct Field<'a> {
    pub span: Span<'a>,
    pub puzzle: Result<Puzzle, ParseError>,
}

impl ParseOptions {
    /// The first field of the span that is a puzzle, or failing that, nearly one.
    pub(in crate::parse) fn find_field<'a>(&self, span: Span<'a>) -> Option<Field<'a>> {
        self.find_classic(span).or_else(|| self.find_any(span))
    }

    /// Every field of the span that is like a puzzle, in order.
    pub(super) fn fields<'a>(&self, span: Span<'a>) -> impl Iterator<Item = (Likeness, Field<'a>)> {
        // Neighbouring words of one length form a stretch: cells, rows, or at most bands of a 9×9 grid.
        // A word of 16 is a puzzle by itself.
        let kinds = span
            .words()
            .map(|word| (if is_cell(word.text()) { 1 } else { word.len() }, word));
        let stretches = kinds.coalesce(|a, b| {
            if a.0 == b.0 && a.0 <= 27 && a.0 != 16 {
                Ok((a.0, a.1.through(b.1)))
            } else {
                Err((a, b))
            }
        });
        stretches
            .filter(|(_, span)| span.len() >= 16)
            .filter_map(|(kind, span)| {
                let cells = if kind == 1 {
                    span.words().collect()
                } else {
                    span.symbols().collect_vec()
                };
                (cells.len() >= 16)
                    .then(|| self.judge(span, &cells))
                    .flatten()
            })
    }

    /// The usual case: 81 symbols in a word, after no word that could be a puzzle.
    fn find_classic<'a>(&self, mut rest: Span<'a>) -> Option<Field<'a>> {
        let (boxes, start) = (self.classic_boxes()?, rest.start);
        loop {
            rest = rest.skip_separators();
            let (word, after) = rest.text().split_at_checked(81)?;
            if after
                .first()
                .is_none_or(|&byte| is_separator(byte) || byte == b'#')
                && let Some(digits) =
                    classic(word, is_blank).filter(|digits| *digits != [BLANK; 81])
            {
                return Some(Field {
                    span: rest.part(0, 81),
                    puzzle: Ok(self.puzzle(Grid::classic(digits), boxes)),
                });
            }
            let word = rest.words().next()?;
            // Far enough in for a puzzle to have passed, or at a spreadsheet's `4.3E+78`.
            if word.end - start >= NEARLY
                || matches!(word.text(), [.., b'E' | b'e'] | [_, b'.', .., b'E', _, _])
            {
                return None;
            }
            rest = rest.after(word.len());
        }
    }

    fn find_any<'a>(&self, span: Span<'a>) -> Option<Field<'a>> {
        if span.len() < 16 {
            return rounded_number(span);
        }
        // In `int grid[81] = {…}`, the name and the sizes are not cells.
        let opens_a_list =
            |text: &[u8]| matches!(text, [b'=', b'[' | b'{', _] | [b'=', b' ', b'[' | b'{']);
        let span = span.after(span.text().windows(3).position(opens_a_list).unwrap_or(0));
        if let Some(cells) = uneven_cells(span) {
            return Some(Field {
                span,
                puzzle: self.read_cells(&cells, span),
            });
        }
        // A long id can look like a very broken puzzle or a small one, so the best likeness wins.
        let fields = self
            .fields(span)
            .take_while_inclusive(|(likeness, _)| *likeness != Likeness::Close);
        let fields = fields.chain(rounded_number(span).map(|field| (Likeness::Close, field)));
        let (_, field) = fields.min_by_key(|(likeness, field)| (*likeness, field.span.start))?;
        // In `7,"5 3 0 …"`, quotes keep the cells apart from the id.
        let quoted = || {
            let mut parts = span
                .fields(span.delimiter()?)
                .filter(|part| (82..span.len()).contains(&part.len()));
            self.find_any(parts.next()?)
                .filter(|inner| inner.puzzle.is_ok() && inner.span.start < field.span.end)
        };
        Some(
            field
                .puzzle
                .is_err()
                .then(quoted)
                .flatten()
                .unwrap_or(field),
        )
    }
}

/// The cells of a span that is one grid of cells of differing lengths: lists of candidates, or a
/// spreadsheet's row with empty fields for blanks.
fn uneven_cells(span: Span) -> Option<Vec<Span>> {
    if span.len() < 80 {
        return None;
    }
    let words = span.words().take(82).collect_vec();
    if words.len() == 81 && words.iter().all(|word| is_candidates(word.text())) {
        return Some(words);
    }
    let cells = span
        .field_cells()
        .filter(|cells| cells.len() >= 81 && is_square(cells.len()))?;
    let blanks = cells.iter().filter(|cell| cell.len() == 0).count();
    ((1..cells.len()).contains(&blanks) && cells.iter().all(|cell| is_cell(cell.text())))
        .then_some(cells)
}
