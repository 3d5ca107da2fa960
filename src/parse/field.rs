//! Finds a puzzle that is written on one line, alone or among other fields.

use itertools::Itertools;

use super::cells::{is_candidates, is_cell};
use super::text::{Span, is_blank, is_separator};
use super::{Entry, ParseError, ParseOptions};
use crate::puzzle::{BoxShape, Classic, Grid, Puzzle};

/// From this many cells on, a field is a puzzle or a broken one. Anything shorter may be a row.
const NEARLY: usize = 50;

/// A field that is a puzzle, or nearly one.
pub struct Field<'a> {
    pub span: Span<'a>,
    pub puzzle: Result<Puzzle, ParseError>,
}

/// Reads 81 digits and blanks. Free of branches, so that it compiles to a few vector operations.
#[inline]
pub fn classic(text: &[u8], is_blank: impl Fn(u8) -> bool) -> Option<Classic> {
    let text: &[u8; 81] = text.try_into().ok()?;
    let (mut digits, mut valid) = ([0; 81], true);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        let number = byte.wrapping_sub(b'0');
        valid &= (number <= 9) | is_blank(byte);
        *digit = if number <= 9 { number } else { 0 };
    }
    valid.then_some(digits)
}

impl ParseOptions {
    /// The first field of the span that is a puzzle, or failing that, nearly one.
    #[inline]
    pub(super) fn find_field<'a>(&self, span: Span<'a>) -> Option<Field<'a>> {
        self.find_classic(span).or_else(|| self.find_any(span))
    }

    /// The solution stated for an entry: in its `column` if a header names one, or else the first
    /// grid in the `rest` of its line.
    pub(super) fn stated_solution(
        &self,
        entry: &Entry,
        column: Option<Span>,
        rest: Span,
    ) -> Option<Result<Grid, ParseError>> {
        let puzzle = entry.puzzle.as_ref().ok()?;
        let options = Self { boxes: puzzle.boxes, alphabet: Some(puzzle.alphabet), ..Self::default() };
        match (options.find_field(column.unwrap_or(rest)), column) {
            (Some(field), _)
                if column.is_some()
                    || field.span.len() * 2 > puzzle.givens.digits().len()
                    || field.span.text().contains(&b'E') =>
            {
                Some(field.puzzle.map(|stated| stated.givens))
            }
            (None, Some(column)) if column.words().next().is_some() => {
                Some(Err(wrong_length(column, column.symbols().count())))
            }
            (_, None) => rest.words().find(|&word| is_fragment(word)).map(|word| Err(wrong_length(word, word.len()))),
            _ => None,
        }
    }

    /// The usual case: 81 symbols in a word, after no word that could be a puzzle.
    #[inline]
    fn find_classic<'a>(&self, mut rest: Span<'a>) -> Option<Field<'a>> {
        let (boxes, start) = (self.classic_boxes()?, rest.start);
        loop {
            rest = rest.skip_separators();
            let (word, after) = rest.text().split_at_checked(81)?;
            if after.first().is_none_or(|&byte| is_separator(byte) || byte == b'#')
                && let Some(digits) = classic(word, |byte| byte == b'.')
                    .or_else(|| classic(word, is_blank).filter(|digits| *digits != [0; 81]))
            {
                return Some(Field { span: rest.part(0, 81), puzzle: Ok(self.puzzle(Grid::classic(digits), boxes)) });
            }
            let word = rest.words().next()?;
            // Far enough in for a puzzle to have passed, or at a spreadsheet's `4.3E+78`.
            if word.end - start >= NEARLY || matches!(word.text(), [.., b'E' | b'e'] | [_, b'.', .., b'E', _, _]) {
                return None;
            }
            rest = rest.after(word.len());
        }
    }

    fn find_any<'a>(&self, span: Span<'a>) -> Option<Field<'a>> {
        if span.len() < 16 {
            return rounded_number(span).map(|(_, field)| field);
        }
        // In `int grid[81] = {…}`, the name and the sizes are not cells.
        let assigned =
            span.text().windows(3).position(|text| matches!(text, [b'=', b'[' | b'{', _] | [b'=', b' ', b'[' | b'{']));
        let span = span.after(assigned.unwrap_or(0));
        if span.len() > 2 * 81 && span.words().count() == 81 && span.words().all(|word| is_candidates(word.text())) {
            return Some(Field { span, puzzle: self.read_cells(&span.words().collect_vec(), span) });
        }
        // A one-line grid from a spreadsheet, with empty fields for blanks.
        if span.len() >= 80
            && let Some(cells) = span.field_cells().filter(|cells| cells.len() >= 81 && is_square(cells.len()))
            && cells.iter().all(|cell| is_cell(cell.text()))
            && cells.iter().any(|cell| cell.len() > 0)
            && cells.iter().any(|cell| cell.len() == 0)
        {
            return Some(Field { span, puzzle: self.read_cells(&cells, span) });
        }
        let fields =
            candidates(span).filter_map(|(span, cells)| self.read_field(span, &cells)).chain(rounded_number(span));
        // A long id can look like a very broken puzzle or a small one, so the best likeness wins.
        let best = fields.min_by_key(|(likeness, field)| (*likeness, field.span.start));
        let (likeness, field) = best?;
        // Quotes can hold a list of cells apart from the other fields of its line.
        let quoted = || {
            span.fields(span.delimiter()?)
                .filter(|part| part.len() < span.len() && part.len() > 81)
                .find_map(|part| self.find_any(part))
        };
        let better = (likeness > Likeness::Close || field.puzzle.is_err()).then(quoted).flatten();
        Some(better.filter(|better| better.puzzle.is_ok() && better.span.start < field.span.end).unwrap_or(field))
    }

    fn read_field<'a>(&self, span: Span<'a>, cells: &[Span<'a>]) -> Option<(Likeness, Field<'a>)> {
        let count = cells.len();
        let share = |test: &dyn Fn(u8) -> bool| cells.iter().filter(|cell| test(cell.text()[0])).count() * 100 / count;
        let (plain, blanks) = (share(&is_plain), share(&|byte| byte == b'0' || is_blank(byte)));
        let letters = share(&|byte| byte.is_ascii_uppercase()).max(share(&|byte| byte.is_ascii_lowercase()));
        let is_decoration = cells.iter().all(|cell| !cell.text()[0].is_ascii_alphanumeric());
        let resembles = match count {
            _ if is_decoration => is_square(count) && cells.iter().all(|cell| cell.text() == b"."),
            // Large grids have letters, but of one case, and with more blanks than a checksum has zeros.
            98.. => plain >= 85 || (plain + letters >= 95 && (blanks >= 15 || is_square(count))),
            // Or with one wrong symbol for all its blanks, such as a letter O.
            _ => {
                plain >= 85
                    || (plain >= 15
                        && cells.iter().map(|cell| cell.text()[0]).filter(|&byte| !is_plain(byte)).all_equal())
            }
        };
        // Column numbers, as pandas writes them above 81 columns of cells.
        let is_header = count > 50 && cells.iter().zip(0..).all(|(cell, i)| cell.text() == i.to_string().as_bytes());
        if !resembles || is_header {
            return None;
        }
        let puzzle = if is_square(count) { self.read_cells(cells, span) } else { Err(wrong_length(span, count)) };
        let likeness = match (&puzzle, count) {
            // Alone on its line, this may be a row of a 16×16 grid; the lines around it will tell.
            (_, 16) if span.line.span().words().nth(span.words().count()).is_none() => return None,
            (Ok(_), ..81) => Likeness::Small,
            (Ok(_), _) => Likeness::Close,
            (Err(_), ..NEARLY) if span.words().count() > 1 || count < 40 => return None,
            (Err(_), 60..) if plain >= 95 || count.abs_diff(81) <= 2 || is_square(count) && count != 64 => {
                Likeness::Close
            }
            (Err(_), _) => Likeness::Far,
        };
        // A 64-symbol line with a 9 is a short 9×9 puzzle sooner than a bad 8×8 one.
        let short = count < 81 && self.boxes.is_none() && cells.iter().all(|cell| cell.len() == 1);
        let puzzle = puzzle
            .map_err(|error| if short && span.text().contains(&b'9') { wrong_length(span, count) } else { error });
        Some((likeness, Field { span, puzzle }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// A puzzle of 9×9 or more, or within a slip of one.
    Close,
    /// A smaller puzzle.
    Small,
    Far,
}

/// Each long word, and each stretch of short words of one length, with its cells.
fn candidates<'a>(span: Span<'a>) -> impl Iterator<Item = (Span<'a>, Vec<Span<'a>>)> {
    let kind = |word: &Span| if is_cell(word.text()) { 1 } else { word.len() };
    let stretches = span.words().map(move |word| (kind(&word), word)).coalesce(|a, b| {
        // A group is at most a band of a 9×9 grid.
        if a.0 == b.0 && a.0 <= 27 && a.0 != 16 { Ok((a.0, a.1.through(b.1))) } else { Err((a, b)) }
    });
    let cells = |(kind, span): (usize, Span<'a>)| {
        (span, if kind == 1 { span.words().collect() } else { span.symbols().collect_vec() })
    };
    stretches.filter(|(_, span)| span.len() >= 16).map(cells).filter(|(_, cells)| cells.len() >= 16)
}

/// A long number as a spreadsheet shows it, such as `4.3E+78`.
fn rounded_number(span: Span) -> Option<(Likeness, Field)> {
    let text = span.text();
    let exponent = |at: usize| match text[at..] {
        [b'0'..=b'9', b'E' | b'e', b'+', b'5'..=b'8', b'0'..=b'9', ..] => Some((at, at + 5)),
        // Without the sign, only a decimal point tells it from a checksum.
        [b'0'..=b'9', b'E', b'5'..=b'8', b'0'..=b'9', ..] if text[at.saturating_sub(17)..at].contains(&b'.') => {
            Some((at, at + 4))
        }
        _ => None,
    };
    let (at, end) = (0..text.len()).find_map(exponent)?;
    let start = at - text[..at].iter().rev().take_while(|&&byte| byte.is_ascii_digit() || byte == b'.').count();
    let span = span.part(start, end);
    let cause = "a spreadsheet has rounded this puzzle to a number; import its column as text and save it again";
    Some((Likeness::Close, Field { span, puzzle: Err(span.error(cause)) }))
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank(byte)
}

/// Whether the word is too long for an id or a time stamp, and made of cells.
pub fn is_fragment(word: Span) -> bool {
    word.len() >= 25 && word.text().iter().all(|&byte| is_plain(byte))
}

fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

pub fn wrong_length(span: Span, count: usize) -> ParseError {
    let sizes = [9, 16, 25]
        .into_iter()
        .chain((4..=25).filter(|&size: &usize| count.abs_diff(size * size) <= 2 && BoxShape::squarest(size).is_some()));
    let size = sizes.min_by_key(|size| count.abs_diff(size * size)).unwrap_or(9);
    let lost_zeros = (60..81).contains(&count) && span.text()[0] != b'0' && span.text().iter().all(u8::is_ascii_digit);
    span.error(match count {
        720..=740 => format!("found {count} symbols, but a line of pencil marks has 729"),
        _ => format!(
            "found {count} cells, but a {size}×{size} puzzle has {}{}",
            size * size,
            if lost_zeros { "; were leading zeros dropped?" } else { "" }
        ),
    })
}
