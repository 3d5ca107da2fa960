//! Puzzles in the codes of other programs: links, f-puzzles and SudokuMaker objects, saved games,
//! and killer strings.

mod address;
mod fpuzzles;
mod killer;
mod link;
mod object;
mod opensudoku;
mod shared;
mod sudokumaker;

use std::ops::Range;

use memchr::memmem;

use super::cells::Cut;
use super::cursor::Line;
use super::entry::Entry;
use super::error::ParseError;
use super::members::Members;
use super::names;
use super::options::ParseOptions;
use super::record::{Found, no_answer};
use crate::puzzle::{BLANK, BoxShape, Grid, Puzzle};
pub use fpuzzles::SWITCHES;
use shared::Decoded;

/// The next coded puzzle in the line from `at` on, and where it stands.
#[inline]
pub fn next(line: Line, at: usize, options: &ParseOptions) -> Option<(Range<usize>, Found)> {
    let text = &line.text[at..];
    // Every code has one of these. A fold has no branch, and so is quick on lines that have none.
    let is_mark = |byte: &u8| matches!(byte, b'/' | b'?' | b':' | b'<' | b'>' | b'^' | b'`');
    text.iter()
        .fold(false, |any, byte| any | is_mark(byte))
        .then_some(())?;

    let linked = || {
        let (place, json) = link::find(text)?;
        let decoded = json
            .map_err(String::from)
            .and_then(|json| from_json(&json, options).map_err(|fault| fault.1));
        Some((place, decoded))
    };
    let (place, decoded) = linked()
        .or_else(|| opensudoku::read(text, options))
        .or_else(|| address::read(text, options))
        .or_else(|| killer::read(text, options))?;
    let place = at + place.start..at + place.end;
    let decoded = decoded.map_err(|cause| line.error_at(place.clone(), &cause));
    Some((place, found(line.number, decoded)))
}

/// Whether an object is from f-puzzles or SudokuMaker, or is typed with a line of cells and clues.
#[inline]
pub fn is_telling(members: &Members) -> bool {
    let opens = |value: &str, start: &[u8]| {
        let symbols = value.bytes().filter(|byte| !byte.is_ascii_whitespace());
        symbols.take(start.len()).eq(start.iter().copied())
    };
    let may_hold_clues =
        |list: &str| opens(list, b"[{") || opens(list, b"[\"") || opens(list, b"[[\"");
    let has_line = |keys: &[&str]| {
        let mut lines = members.iter().filter(|(_, value)| value.starts_with('"'));
        lines.any(|(key, _)| keys.contains(&key))
    };
    members.iter().any(|(key, value)| match value.as_bytes() {
        _ if key == "formatVersion" || key == "grid" && opens(value, b"[[{") => true,
        b"true" | b"1" => fpuzzles::may_be_a_switch(key) && has_line(&fpuzzles::LINE_KEYS),
        [b'[', ..] if may_hold_clues(value) && names::is_clue(key.as_bytes()) => {
            has_line(&fpuzzles::LINE_KEYS)
        }
        // A clue under a key that we do not know has to be refused, and not passed over.
        [b'[', ..] => {
            (opens(value, b"[{\"cell") || opens(value, b"[{\"lines")) && has_line(&["grid"])
        }
        _ => false,
    })
}

/// The puzzle of a text that is such an object.
pub fn in_text(value: Line, options: &ParseOptions) -> Option<Found> {
    let json = str::from_utf8(value.text.trim_ascii()).ok();
    let json = json.filter(|json| json.starts_with('{'))?;
    let members = serde_json::from_str(json).ok()?;
    is_telling(&members).then(|| object(json, value, options))
}

/// The puzzle of such an object, which starts at this place.
pub fn object(json: &str, place: Line, options: &ParseOptions) -> Found {
    let at_key = |(key, cause): (String, String)| {
        let key = format!("\"{key}\"");
        let mut cursor = place.with(json.as_bytes()).cursor();
        cursor.advance(memmem::find(cursor.rest, key.as_bytes()).unwrap_or(0));
        let line = cursor.peek();
        line.error_at(0..key.len().min(line.text.len()), &cause)
    };
    found(place.number, from_json(json, options).map_err(at_key))
}

/// The puzzle of an f-puzzles object, for whoever has written one and wants to check it.
pub fn read_fpuzzles(json: &serde_json::Value) -> Result<Puzzle, String> {
    let decoded = fpuzzles::read(json, &ParseOptions::default());
    Ok(decoded.map_err(|(_, cause)| cause)?.puzzle)
}

/// An error is the key at fault, which may be empty, and the cause.
fn from_json(json: &str, options: &ParseOptions) -> Result<Decoded, (String, String)> {
    let unplaced = |cause: String| (String::new(), cause);
    let json = object::parse(json).map_err(unplaced)?;
    match json.get("formatVersion") {
        Some(_) => sudokumaker::read(&json, options).map_err(unplaced),
        None => fpuzzles::read(&json, options),
    }
}

fn found(line: u64, decoded: Result<Decoded, ParseError>) -> Found {
    let mut found = match decoded {
        Err(error) => Found::new(Entry::new(line, Err(error)), 81, false),
        Ok(Decoded {
            puzzle,
            entered,
            solution,
        }) => {
            let stated = solution.map(|text| answer(Line::new(line, text.as_bytes()), &puzzle));
            let mut found = Found::whole(line, puzzle);
            found.entry.solution = stated.map(Box::new);
            if entered.iter().any(|&digit| digit != BLANK) {
                let grid = Grid::new(&entered).map_err(|error| found.entry.error(&error.cause));
                found.entry.progress = Some(Box::new(grid));
            }
            found
        }
    };
    found.is_full = false;
    found.is_coded = true;
    found
}

/// A solution that is written as a list of numbers, or as one word.
fn answer(line: Line, puzzle: &Puzzle) -> Result<Grid, ParseError> {
    let options = ParseOptions {
        boxes: BoxShape::new(1, puzzle.givens.size()),
        ..ParseOptions::default()
    };
    let cells = |cut: Cut| {
        let mut cells = Vec::new();
        cut.row(line.text, &mut cells);
        (cells.len() == puzzle.givens.digits().len()).then_some(cells)
    };
    let cells = cells(Cut::Words).or_else(|| cells(Cut::Symbols));
    let cells = cells.ok_or_else(|| no_answer(line))?;
    Ok(options.read_cells(&cells, |_| line)?.givens)
}
