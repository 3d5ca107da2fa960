//! Tells the rows of a grid from the gaps between them and from titles.

use itertools::Itertools;

use super::row::{LONGEST, Row};
use super::trim::cells_of;
use crate::parse::cells::{is_cell, is_empty};
use crate::parse::text::{Line, Span, is_blank, is_plain};

/// What a line is to a block of rows.
pub enum Kind {
    Row(Row),
    /// A blank line, a rule or a frame.
    Gap,
    Text,
}

pub fn classify(line: Line) -> Kind {
    // Most rows are digits and layout, and need no trimming.
    let is_simple = line
        .text
        .iter()
        .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b' ' | b',' | b'|'));
    let cells = if is_simple {
        line.span()
    } else {
        cells_of(line)
    };
    let row = |fits: bool| {
        (fits && cells.end <= LONGEST)
            .then(|| Row::new(cells))
            .filter(Row::is_wide_enough)
    };

    if cells
        .text()
        .iter()
        .any(|&byte| byte.is_ascii_alphanumeric() && !is_blank(byte) || !byte.is_ascii())
    {
        return row(!is_date(cells.text().trim_ascii()) && (is_simple || has_cells(cells)))
            .map_or(Kind::Text, Kind::Row);
    }
    // Without a digit, it is an empty row only if it is all one kind of blank.
    let is_uniform =
        cells.symbols().map(|symbol| symbol.text()[0]).all_equal() && !cells.text().contains(&b'+');
    row(is_uniform)
        .filter(|row| row.blank.is_some() || cells.words().next().is_none())
        .map_or(Kind::Gap, Kind::Row)
}

/// Whether the letters in the text, if it has any, are cells or slips of the finger, and not words.
fn has_cells(span: Span) -> bool {
    let words = span
        .words()
        .filter(|word| !is_empty(word.text()) || word.len() == 1);
    let symbols = words
        .clone()
        .flat_map(Span::symbols)
        .map(|symbol| symbol.text()[0]);
    let (width, letters) = (
        symbols.clone().count(),
        symbols.filter(|&symbol| !is_plain(symbol)).collect_vec(),
    );
    let (is_packed, is_spaced) = (
        words.map(Span::len).all_equal(),
        span.words().all(|word| is_cell(word.text())),
    );
    match letters.len() {
        0 => true,
        // One wrong symbol for every blank is one slip.
        count if count <= 2 || letters.iter().all_equal() => {
            is_packed && width >= 8 || is_spaced && width >= 4
        }
        count => {
            let one_case = letters.iter().all(u8::is_ascii_uppercase)
                || letters.iter().all(u8::is_ascii_lowercase);
            one_case && (is_spaced || is_packed && width >= 10 && 4 * count <= 3 * width)
        }
    }
}

/// Whether the text starts like `2024-01-15` or `15.1.2024`. No row has both zeros and other blanks.
fn is_date(text: &[u8]) -> bool {
    let parts = text
        .split(|byte| matches!(byte, b'-' | b'.' | b'/' | b' '))
        .next_array();
    let is_year = |part: &[u8]| matches!(part, [b'2', b'0', _, _]);
    let is_short = |part: &[u8]| (1..=2).contains(&part.len());
    matches!(parts, Some([a, b, c]) if is_short(b) && (is_year(a) && is_short(c) || is_short(a) && is_year(c)))
}
