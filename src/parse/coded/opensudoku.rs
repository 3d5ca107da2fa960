//! A game that OpenSudoku has saved, as in `version: 1&#10;5|-|0|3|-|0|0|-|1|…`.

use std::ops::Range;

use itertools::Itertools;
use memchr::memmem;

use crate::puzzle::{BLANK, Digit};

/// The symbol of a given, and the player's digit.
type SavedCell = (u8, Digit);

/// Where the text has a saved game, and its cells.
pub fn find(text: &[u8]) -> Option<(Range<usize>, Vec<SavedCell>)> {
    let start = memmem::find(text, b"\"version: ")? + 1;
    let game = text[start..].split(|&byte| byte == b'"').next()?;
    // A cell has its value, its notes and whether it is editable. Later versions have more notes.
    let fields_of_a_cell = match game.strip_prefix(b"version: ")? {
        [b'4', ..] => 4,
        [b'5', ..] => 5,
        _ => 3,
    };
    let fields = game.splitn(2, |byte| b";\n".contains(byte)).last()?;
    let fields = fields.split(|&byte| byte == b'|').collect_vec();
    let cell = |fields: &[&[u8]]| match fields {
        [[value @ b'1'..=b'9'], .., b"1"] => (b'.', value - b'0'),
        [.., b"1"] => (b'.', BLANK),
        [[value], .., b"0"] => (*value, BLANK),
        _ => (b'?', BLANK),
    };
    let cells = fields.chunks_exact(fields_of_a_cell).map(cell);
    Some((start..start + game.len(), cells.collect()))
}
