//! Puzzles in the codes of other programs: links, f-puzzles and SudokuMaker objects, saved games,
//! and killer strings.

mod address;
mod fpuzzles;
mod killer;
mod link;
mod object;
mod opensudoku;
mod sudokumaker;

use std::ops::Range;

use itertools::Itertools;

use super::cursor::Line;
use super::json::Members;
use super::record::Found;
use super::{Entry, ParseOptions};
use crate::puzzle::{BoxShape, Cell, Digit, Grid, Puzzle, Rule};

/// The next coded puzzle in the line from `at` on, and where it stands.
#[inline]
pub fn next(line: &Line, at: usize, options: &ParseOptions) -> Option<(Range<usize>, Found)> {
    let text = &line.text[at..];
    let is_mark = |byte: &u8| matches!(byte, b'/' | b'?' | b':' | b'<' | b'>' | b'^' | b'`');
    text.iter()
        .fold(false, |any, byte| any | is_mark(byte))
        .then_some(())?;
    let within = |place: Range<usize>| at + place.start..at + place.end;
    let (place, entry) = if let Some((place, payload)) = link::find(text) {
        let place = within(place);
        let error = |cause: &str| line.error_at(place.clone(), cause);
        let entry = match payload {
            Ok(json) if json.contains("\"formatVersion\"") => {
                sudokumaker::read(&json, line.number, options, error)
            }
            Ok(json) => fpuzzles::read(&json, line.number, options, |_, cause| error(cause)),
            Err(cause) => Entry::invalid(error(cause)),
        };
        (place, entry)
    } else if let Some((place, cells)) = opensudoku::find(text) {
        let place = within(place);
        let (givens, values): (Vec<u8>, Vec<Digit>) = cells.into_iter().unzip();
        let puzzle = options.classic(&givens);
        let damaged = || line.error_at(place.clone(), "this saved OpenSudoku game is damaged");
        let mut entry = Entry::new(line.number, puzzle.ok_or_else(damaged));
        entry.set_progress(values, options);
        (place, entry)
    } else if let Some((place, link)) = address::find(text) {
        let place = within(place);
        let mut options = options.clone();
        options
            .rules
            .extend(link.rule().filter(|rule| !options.rules.contains(rule)));
        let puzzle = link.rule().and_then(|_| options.classic(link.cells));
        let cause = format!(
            "this link is to a {} puzzle, and cannot be read; convert it to f-puzzles",
            link.variant
        );
        let puzzle = puzzle.ok_or_else(|| line.error_at(place.clone(), cause));
        (place, Entry::new(line.number, puzzle))
    } else {
        let (place, rules) = killer::find(text)?;
        let place = within(place);
        let build = |rules| {
            let builder = Puzzle::builder(Grid::empty(9))
                .rules(rules)
                .rules(options.grid_rules());
            builder.build().map_err(|error| error.cause)
        };
        let puzzle = rules.map_err(str::to_owned).and_then(build);
        let puzzle = puzzle.map_err(|cause| line.error_at(place.clone(), cause));
        (place, Entry::new(line.number, puzzle))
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
        return Some(sudokumaker::read(json, at.number, options, |cause| {
            at.error(cause)
        }));
    }
    let opening = value("\"grid\"")?.split_whitespace().flat_map(str::chars);
    opening.take(3).eq("[[{".chars()).then_some(())?;
    Some(fpuzzles::read(json, at.number, options, |key, cause| {
        at.error_on(&format!("\"{key}\""), cause)
    }))
}

/// The pieces of a jigsaw from each cell's number, unless they are the usual boxes in any order.
fn jigsaw(mut members: Vec<(u8, Cell)>, size: u8) -> Option<Vec<Rule>> {
    members.sort_unstable();
    let pieces = members.chunk_by(|a, b| a.0 == b.0);
    let pieces = pieces
        .map(|piece| piece.iter().map(|member| member.1).collect_vec())
        .collect_vec();
    let usual = |cell: &Cell| usual_region(*cell, size);
    let is_box =
        |piece: &Vec<Cell>| piece.len() == usize::from(size) && piece.iter().map(usual).all_equal();
    let is_regular = pieces.len() == usize::from(size) && pieces.iter().all(is_box);
    (!is_regular).then(|| pieces.into_iter().map(Rule::Region).collect())
}

/// The number of the cell's box. A size without boxes has its rows for regions.
fn usual_region(cell: Cell, size: u8) -> u8 {
    BoxShape::squarest(size.into()).map_or(cell.row, |boxes| boxes.number(cell))
}

/// An arrow for each line. Editors start a line inside its circle, and that cell is not added.
fn arrows(circle: &[Cell], lines: Vec<Vec<Cell>>) -> object::Read<Vec<Rule>> {
    let mut arrows = Vec::new();
    for line in lines {
        match &line[..] {
            [start, ..] if !circle.contains(start) => {
                return Err(format!(
                    "the line from {start} does not start in its circle"
                ));
            }
            [] | [_] => {}
            [_, shaft @ ..] => arrows.push(Rule::Arrow {
                circle: circle.into(),
                shaft: shaft.into(),
            }),
        }
    }
    Ok(arrows)
}
