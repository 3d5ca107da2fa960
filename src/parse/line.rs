//! The 81-character line: the form that every other one comes down to.
//!
//! ```text
//! 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
//! ```

use std::iter::zip;

use itertools::Itertools;

use crate::puzzle::{BLANK, Classic, Grid};

/// Reads the cells row by row: `1` to `9` is a given, and `.` or `0` is a blank.
///
/// The loop has no branch, so it compiles to a few vector operations.
#[inline]
pub fn classic(text: &[u8]) -> Option<Grid> {
    let symbols: &[u8; 81] = text.try_into().ok()?;
    let mut digits: Classic = [BLANK; 81];
    let mut is_valid = true;
    for (digit, &symbol) in digits.iter_mut().zip(symbols) {
        let number = symbol.wrapping_sub(b'0');
        is_valid &= (number <= 9) | (symbol == b'.');
        *digit = if number <= 9 { number } else { BLANK };
    }
    (is_valid && !is_region_map(symbols)).then(|| Grid::classic(digits))
}

/// The line that nine rows make, if they are plain and have their nine cells in the same places.
/// Ruled lines may lie among them. A first row that counts up may be a header, and so is not plain.
#[inline]
pub fn joined<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<[u8; 81]> {
    let is_ruled = |line: &[u8]| line.contains(&b'+') && line.iter().all(|c| b"+- |".contains(c));
    let rows: [&[u8]; 9] = lines.filter(|line| !is_ruled(line)).collect_array()?;
    let places: [usize; 9] = rows[0].iter().positions(is_cell).collect_array()?;
    let is_alike = |(a, b): (&u8, &u8)| is_cell(a) & is_cell(b) | (a == b) & (*a != b'-');
    let mut line = [[0; 9]; 9];
    for (row, cells) in zip(rows, &mut line) {
        let are_alike = zip(row, rows[0]).fold(true, |all, pair| all & is_alike(pair));
        (are_alike && row.len() == rows[0].len()).then_some(())?;
        *cells = places.map(|place| row[place]);
    }
    let is_header = matches!(&line[0], b"123456789" | b"012345678");
    (is_plain(rows[0]) && !is_header).then(|| line.as_flattened().try_into().ok())?
}

#[inline]
pub fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.')
}

/// Whether the text has only cells, spaces, commas and a frame.
#[inline]
pub fn is_plain(text: &[u8]) -> bool {
    // `+`, `,`, `-` and `.` are neighbours in ASCII.
    let is_known = |byte: &u8| matches!(byte, b'+'..=b'.' | b'0'..=b'9' | b' ' | b'|');
    text.iter().fold(true, |all, byte| all & is_known(byte))
}

/// Whether the symbols number the regions of a jigsaw, as in `111222333111222333…`: each of them
/// stands for a house's worth of cells, and those touch each other.
#[inline]
pub fn is_region_map(symbols: &[u8]) -> bool {
    let size = symbols.len().isqrt();
    let fills_a_house = |symbol: &u8| {
        let uses = symbols.iter().map(|other| u8::from(other == symbol));
        usize::from(uses.fold(0, u8::wrapping_add)) == size
    };
    let repeats = |step: usize| {
        let pairs = symbols.iter().zip(&symbols[step..]);
        pairs.filter(|(a, b)| a == b).count()
    };
    // Nearly every grid fails the first test, which is the cheapest.
    (symbols[0] == symbols[1] || symbols[0] == symbols[size])
        && symbols.iter().all(fills_a_house)
        && repeats(1) + repeats(size) >= size * (size - 1)
}
