//! A game that OpenSudoku has saved, as in `version: 1&#10;5|-|0|3|-|0|0|-|1|…`.

use std::ops::Range;

use itertools::Itertools;
use memchr::memmem;

use super::object::Read;
use super::shared::Decoded;
use crate::parse::options::ParseOptions;
use crate::puzzle::{BLANK, Digit};

/// Where the text has a saved game, and its puzzle.
pub fn read(text: &[u8], options: &ParseOptions) -> Option<(Range<usize>, Read<Decoded>)> {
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
    // The symbol of a given, and the player's digit.
    let cell = |fields: &[&[u8]]| match fields {
        [[value @ b'1'..=b'9'], .., b"1"] => (b'.', value - b'0'),
        [.., b"1"] => (b'.', BLANK),
        [[value], .., b"0"] => (*value, BLANK),
        _ => (b'?', BLANK),
    };
    let (givens, entered): (Vec<u8>, Vec<Digit>) =
        fields.chunks_exact(fields_of_a_cell).map(cell).unzip();
    let decoded = match options.classic(&givens) {
        Some(puzzle) => Ok(Decoded {
            entered,
            ..puzzle.into()
        }),
        None => Err("this saved OpenSudoku game is damaged".into()),
    };
    Some((start..start + game.len(), decoded))
}
