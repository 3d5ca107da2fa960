//! The JSON that f-puzzles writes, and that variant setters exchange.

mod grid;
mod item;
mod keys;

use serde_json::Value;

use crate::parse::cursor::Line;
use crate::parse::record::read_answer;
use crate::parse::{Entry, ParseError, ParseOptions};
use crate::puzzle::{BLANK, BuildError, Digit, Puzzle};
pub use item::whole_number;
pub use keys::is_void;

/// Reads an object that starts on this line. `error` places a fault at a key, with its cause.
pub fn read(
    text: &str,
    line: u64,
    options: &ParseOptions,
    error: impl Fn(&str, &str) -> ParseError,
) -> Entry {
    let Ok(json) = serde_json::from_str::<Value>(text) else {
        return Entry::invalid(error("", "this is not valid JSON"));
    };
    let puzzle = puzzle(&json, options).map_err(|(key, cause)| {
        let name: String = key.chars().take(40).collect();
        match key {
            "" => error(key, &cause),
            _ => error(key, &format!("`{name}`: {cause}")),
        }
    });
    let mut entry = Entry::new(line, puzzle);
    if let Ok(puzzle) = &entry.puzzle
        && options.solutions
        && let Some(stated) = keys::solution(&json)
    {
        let stated = Line {
            number: line,
            offset: 0,
            text: stated.as_bytes().into(),
        };
        entry.solution = Some(Box::new(read_answer(&stated, puzzle)));
    }
    let rows = json["grid"].as_array().into_iter().flatten();
    let cells = rows.filter_map(Value::as_array).flatten();
    entry.set_progress(cells.map(entered), options);
    entry
}

/// The value of a cell, unless it is a given. SudokuMaker has the same keys.
pub fn entered(cell: &Value) -> Digit {
    match cell["given"] == true {
        true => BLANK,
        false => whole_number(&cell["value"]).unwrap_or(BLANK),
    }
}

/// An error is the key at fault, if one is, and the cause.
fn puzzle<'a>(json: &'a Value, options: &ParseOptions) -> Result<Puzzle, (&'a str, String)> {
    let mut grid = grid::read(json).map_err(|cause| ("grid", cause))?;
    let size = grid.givens.size();
    // Where each rule came from.
    let mut keys = vec!["grid"; grid.rules.len()];
    grid.rules.extend(options.grid_rules());
    keys.resize(grid.rules.len(), "");
    for key in json
        .as_object()
        .into_iter()
        .flat_map(|object| object.keys())
    {
        let rules = keys::rules(key, json, size).map_err(|cause| (key.as_str(), cause))?;
        grid.rules.extend(rules);
        keys.resize(grid.rules.len(), key);
    }
    let builder = Puzzle::builder(grid.givens)
        .boxes(grid.boxes)
        .rules(grid.rules);
    let at_key = |error: BuildError| (error.rule().map_or("grid", |rule| keys[rule]), error.cause);
    let mut puzzle = builder.build().map_err(at_key)?;
    puzzle.has_prose = keys::has_prose(json);
    Ok(puzzle)
}
