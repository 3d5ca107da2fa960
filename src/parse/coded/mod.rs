//! Puzzles in the codes of other programs: links, f-puzzles objects, saved games, killer strings.
//! Those that are not read are refused by name.

mod fpuzzles;
mod link;

use std::ops::Range;

use itertools::Itertools;
use memchr::memmem;

use super::cursor::Line;
use super::json::Members;
use super::record::Found;
use super::{Entry, ParseOptions};
use crate::puzzle::{BoxShape, Cell, Rule};

const KILLER: &str = "this looks like a killer string, which is not read; use f-puzzles JSON";

/// The next coded puzzle in the line from `at` on, and where it stands.
#[inline]
pub fn next(line: &Line, at: usize, options: &ParseOptions) -> Option<(Range<usize>, Found)> {
    let text = &line.text[at..];
    let is_mark = |byte: &u8| matches!(byte, b'/' | b'?' | b':' | b'<' | b'^');
    text.iter()
        .fold(false, |any, byte| any | is_mark(byte))
        .then_some(())?;
    let within = |place: Range<usize>| at + place.start..at + place.end;
    let (place, entry) = if let Some((place, payload)) = link::find(text) {
        let place = within(place);
        let error = |cause: &str| line.error_at(place.clone(), cause);
        let entry = match payload {
            Ok(json) => fpuzzles::read(&json, line.number, options, |_, cause| error(cause)),
            Err(cause) => Entry::invalid(error(cause)),
        };
        (place, entry)
    } else if let Some((place, givens)) = saved_game(text) {
        let place = within(place);
        let puzzle = options.classic(&givens);
        let damaged = || line.error_at(place.clone(), "this saved OpenSudoku game is damaged");
        (
            place.clone(),
            Entry::new(line.number, puzzle.ok_or_else(damaged)),
        )
    } else {
        let place = within(killer_string(text)?);
        (place.clone(), Entry::invalid(line.error_at(place, KILLER)))
    };
    let mut found = Found::coded(entry);
    // A link that carries no puzzle may only say where the grid beside it came from.
    if found
        .entry
        .puzzle
        .as_ref()
        .is_err_and(|error| error.cause() == link::SHORT)
    {
        found.cells = 0;
    }
    Some((place, found))
}

/// The puzzle of a JSON object, if it is from f-puzzles or SudokuMaker.
#[inline]
pub fn object(json: &str, members: &Members, at: &Line, options: &ParseOptions) -> Option<Entry> {
    let value = |name: &str| {
        members
            .0
            .iter()
            .find(|(key, _)| key.get() == name)
            .map(|m| m.1.get())
    };
    if value("\"formatVersion\"").is_some() {
        let cause = "SudokuMaker puzzles are not read; export it as f-puzzles JSON";
        return Some(Entry::invalid(at.error(cause)));
    }
    let opening = value("\"grid\"")?.split_whitespace().flat_map(str::chars);
    opening.take(3).eq("[[{".chars()).then_some(())?;
    Some(fpuzzles::read(json, at.number, options, |key, cause| {
        at.error_on(&format!("\"{key}\""), cause)
    }))
}

/// The givens of a game that OpenSudoku has saved: a value, a note and whether it is editable for
/// each cell, as in `version: 1&#10;5|-|0|3|-|0|0|-|1|…`.
fn saved_game(text: &[u8]) -> Option<(Range<usize>, Vec<u8>)> {
    let start = memmem::find(text, b"\"version: ")? + 1;
    let end = start + memchr::memchr(b'"', &text[start..]).unwrap_or(text.len() - start);
    let cells = text[start..end]
        .splitn(2, |byte| b";\n".contains(byte))
        .last()?;
    let triples = cells.split(|&byte| byte == b'|').collect_vec();
    let given = |cell: &[&[u8]]| match cell {
        [_, _, b"1"] => b'.',
        [[value], _, b"0"] => *value,
        _ => b'?',
    };
    Some((start..end, triples.chunks_exact(3).map(given).collect()))
}

/// A string that starts `3x3:`, or one of 81 characters that are mostly arrows.
fn killer_string(text: &[u8]) -> Option<Range<usize>> {
    let mut start = 0;
    text.split(|byte| b" \t\"".contains(byte)).find_map(|word| {
        let place = start..start + word.len();
        start = place.end + 1;
        let arrows = word.iter().filter(|byte| b"<>^".contains(byte)).count();
        let is_short = (70..90).contains(&word.len()) && arrows >= 25 && word.contains(&b'^');
        (is_short || word.starts_with(b"3x3:") && word.len() > 81).then_some(place)
    })
}

/// The pieces of a jigsaw from each cell's number, unless they are the usual boxes in any order.
fn jigsaw(mut members: Vec<(u8, Cell)>, size: u8) -> Option<Vec<Rule>> {
    members.sort_unstable();
    let pieces = members.chunk_by(|a, b| a.0 == b.0);
    let pieces = pieces
        .map(|piece| piece.iter().map(|member| member.1).collect_vec())
        .collect_vec();
    // A size without boxes has its rows for regions.
    let boxes = BoxShape::squarest(size.into());
    let usual = |cell: &Cell| boxes.map_or(cell.row, |boxes| boxes.number(*cell));
    let is_box =
        |piece: &Vec<Cell>| piece.len() == usize::from(size) && piece.iter().map(usual).all_equal();
    let is_regular = pieces.len() == usize::from(size) && pieces.iter().all(is_box);
    (!is_regular).then(|| pieces.into_iter().map(Rule::Region).collect())
}
