//! Short cuts for the lines of bulk lists and data sets, which need none of the grammar.

use super::table::Table;
use crate::puzzle::{BLANK, Classic};

/// More than this before a puzzle could be a broken puzzle itself.
const LONGEST_IDS: usize = 24;

/// Reads 81 digits and blanks. Free of branches, so that it compiles to a few vector operations.
#[inline]
pub fn classic(text: &[u8], is_blank: impl Fn(u8) -> bool) -> Option<Classic> {
    let text: &[u8; 81] = text.try_into().ok()?;
    let (mut digits, mut valid) = ([BLANK; 81], true);
    for (digit, &byte) in digits.iter_mut().zip(text) {
        let number = byte.wrapping_sub(b'0');
        valid &= (number <= 9) | is_blank(byte);
        *digit = if number <= 9 { number } else { BLANK };
    }
    valid.then_some(digits)
}

/// Exactly 81 digits and dots.
#[inline]
pub fn cells(text: &[u8]) -> Option<Classic> {
    classic(text, |byte| byte == b'.')
}

/// A row such as `17,53..7…,534678…,easy`: ids, a 9×9 puzzle with blanks, and other fields.
pub struct Row<'a> {
    pub givens: Classic,
    /// The text of the fields before the puzzle.
    pub before: &'a [u8],
    after: &'a [u8],
}

impl<'a> Row<'a> {
    #[inline]
    pub fn read(text: &'a [u8], table: Option<&Table>) -> Option<Self> {
        let (mut start, mut column) = (0, 0);
        loop {
            let (field, after) = text[start..].split_at_checked(81)?;
            if after.first().is_none_or(|&byte| delimits(byte, table))
                && let Some(givens) = cells(field)
            {
                let fits = table.is_none_or(|table| table.puzzle_column() == Some(column))
                    && givens.contains(&BLANK);
                return fits.then_some(Self {
                    givens,
                    before: &text[..start],
                    after,
                });
            }
            let id = field[..LONGEST_IDS.checked_sub(start)?]
                .iter()
                .position(|byte| !byte.is_ascii_alphanumeric())?;
            delimits(field[id], table).then_some(())?;
            (start, column) = (start + id + 1, column + 1);
        }
    }

    /// The stated solution, if it is plainly the next field.
    #[inline]
    pub fn solution(&self, table: Option<&Table>) -> Option<Classic> {
        let (field, after) = self.after.get(1..)?.split_at_checked(81)?;
        let is_next = table.is_none_or(Table::has_solution_next)
            && after.first().is_none_or(|&byte| delimits(byte, table));
        cells(field).filter(|_| is_next)
    }
}

#[inline]
fn delimits(byte: u8, table: Option<&Table>) -> bool {
    table.map_or(matches!(byte, b',' | b';' | b'\t' | b' ' | b':'), |table| {
        table.delimiter() == Some(byte)
    })
}
