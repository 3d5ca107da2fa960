//! A line that may be one row of a grid, and the three ways to cut it into cells.

use crate::parse::cells::{is_candidates, is_cell};
use crate::parse::text::{Line, Span, is_blank};

/// Wider than any supported grid, so that one that is too large can be refused by name.
const WIDEST: usize = 49;

/// Longer than a framed row of 25 cells, or of nine cells' candidates.
pub const LONGEST: usize = 1000;

/// Stands for dashes that touch each other or a digit. Those are a rule unless the rows use them.
const DASHES: u8 = b'~';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// `5 3 0 12`, or candidates: `5 38 4 129`.
    Words,
    /// `53. .7. ...`
    Symbols,
    /// `5,3,,,7`
    Fields,
}

#[derive(Clone)]
pub struct Row {
    number: u64,
    text: Vec<u8>,
    /// Where the cells are, between any program source and any comment.
    start: usize,
    end: usize,
    /// The number of cells under each [`Reading`] that fits.
    widths: [Option<usize>; 3],
    /// The symbol that it uses for blanks.
    pub blank: Option<u8>,
    pub is_empty: bool,
    /// How many blank lines and rules stand before it.
    pub gap: usize,
}

impl Row {
    pub fn new(body: Span) -> Self {
        let fit = |count: usize, fits: bool| fits.then_some(count);
        let words = body.words();
        let as_words = fit(
            words.clone().count(),
            words
                .clone()
                .all(|word| is_cell(word.text()) || is_candidates(word.text())),
        );
        let as_fields = body
            .field_cells()
            .and_then(|cells| fit(cells.len(), cells.iter().all(|cell| is_cell(cell.text()))));
        let blank = words.clone().find_map(|word| {
            let blank = word
                .text()
                .iter()
                .copied()
                .find(|&byte| is_blank(byte))
                .or((word.text() == b"0").then_some(b'0'))?;
            Some(if blank == b'-' && word.len() > 1 {
                DASHES
            } else {
                blank
            })
        });
        Self {
            number: body.line.number,
            text: body.line.text[..body.line.text.len().min(2 * LONGEST)].to_vec(),
            start: body.start,
            end: body.end,
            widths: [as_words, Some(body.symbols().count()), as_fields],
            blank,
            is_empty: words.flat_map(Span::text).all(|&byte| is_blank(byte)),
            gap: 0,
        }
    }

    pub fn is_wide_enough(&self) -> bool {
        self.widths
            .iter()
            .flatten()
            .any(|width| (4..=WIDEST).contains(width))
    }

    pub fn span(&self) -> Span<'_> {
        Span {
            line: Line {
                number: self.number,
                text: &self.text,
            },
            start: self.start,
            end: self.end,
        }
    }

    pub fn width(&self, reading: Reading) -> Option<usize> {
        self.widths[reading as usize]
    }

    pub fn cells(&self, reading: Reading) -> Vec<Span<'_>> {
        match reading {
            Reading::Symbols => self.span().symbols().collect(),
            Reading::Fields => self
                .span()
                .field_cells()
                .unwrap_or_else(|| self.cells(Reading::Words)),
            Reading::Words => self.span().words().collect(),
        }
    }

    /// The row without its first word and the separator after that.
    pub fn unlabelled(&self) -> Self {
        let span = self.span();
        let label = span.words().next().map_or(span.start, |word| word.end);
        let quote = usize::from(self.text.get(label) == Some(&b'"'));
        let rest = Span {
            start: (label + quote + 1).min(span.end),
            ..span
        };
        // A pipe after the label may be the left edge of a frame.
        let framed =
            self.text.get(label) == Some(&b'|') && rest.text().trim_ascii().ends_with(b"|");
        Self::new(if framed {
            Span {
                start: label,
                ..span
            }
        } else {
            rest
        })
    }
}
