//! Which records are written as they came.

use sudoku_ilp::parse::Original;

use super::{Format, Place, Printer, Record, Reply, append, text};

/// A line of this length holds nothing but a puzzle.
const BARE: usize = 81;

/// Which records are written as they came, with our fields after their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Append {
    None,
    /// With the format that is asked for, if any.
    All(Option<Format>),
    /// Those that hold more than a puzzle, unless another format is asked for.
    Fields(Option<Format>),
}

impl Printer {
    #[inline]
    pub(super) fn original<'a>(&self, place: Place<'a>) -> Option<&'a Original> {
        let original = place.original?;
        let is_asked_for =
            |asked: Option<Format>| asked.is_none_or(|asked| asked == self.format_of(original));
        let is_kept = match (self.append, original) {
            (Append::None, _) => false,
            (Append::All(asked), Original::Line(_)) => is_asked_for(asked),
            (Append::All(_), _) => true,
            (Append::Fields(asked), Original::Line(text)) => {
                (text.len() > BARE || place.is_invalid)
                    && is_asked_for(asked)
                    && !self.prefixed
                    && self.format != Format::Grid
            }
            (Append::Fields(asked), _) => is_asked_for(asked),
        };
        is_kept.then_some(original)
    }

    /// The format that a record came in. A line with commas can pass for a table's row.
    pub(super) fn format_of(&self, original: &Original) -> Format {
        match original {
            Original::Line(text) if self.format == Format::Csv && text.contains(&b',') => {
                Format::Csv
            }
            Original::Line(_) => Format::Line,
            Original::Json { .. } => Format::Json,
            Original::Row { .. } => Format::Csv,
        }
    }

    pub(super) fn write_original<R: Reply>(
        &self,
        original: &Original,
        record: &Record<R>,
        out: &mut Vec<u8>,
    ) {
        let start = out.len();
        append::write(original, record, out);
        if self.on_terminal {
            let raw = out.split_off(start);
            out.extend(text::harmless(&raw));
        }
    }

    /// Whether text that should come through with the puzzle cannot.
    #[inline]
    pub(super) fn abridges(&self, place: Place) -> bool {
        match (self.original(place), place.original) {
            _ if self.append == Append::None => false,
            (Some(kept), _) => matches!(kept, Original::Json { is_part: true, .. }),
            (None, Some(Original::Line(text))) => text.len() > BARE,
            (None, _) => true,
        }
    }
}
