//! Tells a puzzle, and what is nearly one, from ids, checksums and rules.

use itertools::Itertools;

use super::field::Field;
use crate::parse::text::{Span, is_blank, is_plain};
use crate::parse::{ParseError, ParseOptions};
use crate::puzzle::BoxShape;

/// From this many cells on, a field is a puzzle or a broken one. Anything shorter may be a row.
pub const NEARLY: usize = 50;

/// How much a field is like a puzzle, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// A puzzle of 9×9 or more, or within a slip of one.
    Close,
    /// A smaller puzzle.
    Small,
    Far,
}

impl ParseOptions {
    /// The cells as a puzzle or an error, unless they are nothing like a puzzle.
    pub(super) fn judge<'a>(
        &self,
        span: Span<'a>,
        cells: &[Span<'a>],
    ) -> Option<(Likeness, Field<'a>)> {
        let (count, symbols) = (
            cells.len(),
            cells.iter().map(|cell| cell.text()[0]).collect_vec(),
        );
        // Alone on its line, this may be a row of a 16×16 grid; the lines around it will tell.
        let may_be_row = count == 16 && span.is_alone();
        // Column numbers, as pandas writes them above 81 columns of cells.
        let is_header =
            || count > NEARLY && (0..count).all(|i| cells[i].text() == i.to_string().as_bytes());
        if may_be_row || !resembles_cells(&symbols) || is_header() {
            return None;
        }
        // A 64-symbol line with a 9 is a short 9×9 puzzle sooner than a bad 8×8 one.
        let is_cut_short =
            count < 81 && self.boxes.is_none() && span.len() == count && symbols.contains(&b'9');
        let has_a_size = is_square(count) && !is_cut_short;
        let puzzle = if has_a_size {
            self.read_cells(cells, span)
        } else {
            Err(wrong_length(span, count))
        };
        let likeness = match (&puzzle, count) {
            (Ok(_), ..81) => Likeness::Small,
            (Ok(_), _) => Likeness::Close,
            (Err(_), ..NEARLY) if span.len() > count || count < 40 => return None,
            (Err(_), 60..) if percent(&symbols, is_plain) >= 95 => Likeness::Close,
            (Err(_), 79..) if count <= 83 || is_square(count) => Likeness::Close,
            (Err(_), _) => Likeness::Far,
        };
        Some((likeness, Field { span, puzzle }))
    }
}

fn resembles_cells(symbols: &[u8]) -> bool {
    let plain = percent(symbols, is_plain);
    if !symbols.iter().any(u8::is_ascii_alphanumeric) {
        // An empty grid, and not a rule.
        is_square(symbols.len()) && symbols.iter().all(|&symbol| symbol == b'.')
    } else if symbols.len() < 98 {
        // Mostly cells, or with one wrong symbol for all its blanks, such as a letter O.
        plain >= 85
            || (plain >= 15
                && symbols
                    .iter()
                    .filter(|&&symbol| !is_plain(symbol))
                    .all_equal())
    } else {
        // Large grids have letters, but of one case, and with more blanks than a checksum has zeros.
        let letters = percent(symbols, |s| s.is_ascii_uppercase())
            .max(percent(symbols, |s| s.is_ascii_lowercase()));
        let blanks = percent(symbols, |symbol| symbol == b'0' || is_blank(symbol));
        plain >= 85 || (plain + letters >= 95 && (blanks >= 15 || is_square(symbols.len())))
    }
}

fn percent(symbols: &[u8], test: impl Fn(u8) -> bool) -> usize {
    symbols.iter().filter(|&&symbol| test(symbol)).count() * 100 / symbols.len()
}

/// A long number as a spreadsheet shows it, such as `4.3E+78`.
pub fn rounded_number(span: Span) -> Option<Field> {
    let text = span.text();
    let has_point = |at: usize| text[at.saturating_sub(17)..at].contains(&b'.');
    let exponent = |at: usize| match text[at..] {
        [b'0'..=b'9', b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9', ..] => Some((at, at + 5)),
        // Without the sign, only a decimal point tells it from a checksum.
        [b'0'..=b'9', b'E', b'5'..=b'8', b'0'..=b'9', ..] if has_point(at) => Some((at, at + 4)),
        _ => None,
    };
    let (at, end) = (0..text.len()).find_map(exponent)?;
    let start = at
        - text[..at]
            .iter()
            .rev()
            .take_while(|&&byte| byte.is_ascii_digit() || byte == b'.')
            .count();
    let span = span.part(start, end);
    // In a grid with letters, the same symbols can occur in the middle of a word.
    let is_whole_word = span.widened().len() == span.len();
    let cause = "a spreadsheet has rounded this puzzle to a number; import its column as text and save it again";
    is_whole_word.then(|| Field {
        span,
        puzzle: Err(span.error(cause)),
    })
}

/// Whether the word is too long for an id or a time stamp, and made of cells.
pub fn is_fragment(word: Span) -> bool {
    word.len() >= 25 && word.text().iter().all(|&byte| is_plain(byte))
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

/// Says how many cells there are, and how many the likeliest size has.
pub fn wrong_length(span: Span, count: usize) -> ParseError {
    if (720..=740).contains(&count) {
        return span.error(format!(
            "found {count} symbols, but a line of pencil marks has 729"
        ));
    }
    let distance = |size: &usize| count.abs_diff(size * size);
    let is_likely = |size: &usize| {
        [9, 16, 25].contains(size) || distance(size) <= 2 && BoxShape::squarest(*size).is_some()
    };
    let size = (4..=25)
        .filter(|size| size * size != count)
        .filter(is_likely)
        .min_by_key(distance)
        .unwrap_or(9);
    let lost_zeros = (60..81).contains(&count)
        && span.text()[0] != b'0'
        && span.text().iter().all(u8::is_ascii_digit);
    let hint = if lost_zeros {
        "; were leading zeros dropped?"
    } else {
        ""
    };
    span.error(format!(
        "found {count} cells, but a {size}×{size} puzzle has {}{hint}",
        size * size
    ))
}
