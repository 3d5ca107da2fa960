//! The commonest blocks, which need no search: nine rows that differ only in their cells.

use std::iter::zip;

use itertools::Itertools;

use crate::parse::cells::words::is_cell;

/// Whether the text has only cells, spaces, commas, brackets and a frame.
#[inline]
pub fn is_plain(text: &[u8]) -> bool {
    // `+`, `,`, `-` and `.` are neighbours in ASCII.
    let is_known =
        |byte: &u8| matches!(byte, b'+'..=b'.' | b'0'..=b'9' | b' ' | b'|' | b'[' | b']');
    text.iter().fold(true, |all, byte| all & is_known(byte))
}

/// The line that such rows make. Ruled lines and closing brackets may lie among them.
#[inline]
pub fn joined<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<[u8; 81]> {
    let is_ruled = |line: &[u8]| line.iter().all(|c| b"+- |".contains(c)) && line.contains(&b'+');
    let rows =
        lines.filter(|line| line.first().is_some_and(is_cell) || *line != b"]" && !is_ruled(line));
    let rows: [&[u8]; 9] = rows.collect_array()?;
    let places: [usize; 9] = rows[0].iter().positions(is_cell).collect_array()?;
    let is_alike = |(a, b): (&u8, &u8)| is_cell(a) & is_cell(b) | (a == b);
    let mut line = [[0; 9]; 9];
    for (row, cells) in zip(rows, &mut line) {
        let are_alike = zip(row, rows[0]).fold(true, |all, pair| all & is_alike(pair));
        (are_alike && row.len() == rows[0].len()).then_some(())?;
        *cells = places.map(|place| row[place]);
    }
    // A first row that counts up may be a header, and a dash past the first cell may be a blank.
    let is_header = matches!(&line[0], b"123456789" | b"012345678");
    let has_dashes = rows[0][places[0].saturating_sub(1)..].contains(&b'-');
    (is_plain(rows[0]) && !is_header && !has_dashes).then(|| line.as_flattened().try_into().ok())?
}
