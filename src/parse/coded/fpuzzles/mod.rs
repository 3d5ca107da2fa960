//! The JSON that f-puzzles writes, and that variant setters exchange.

mod grid;
mod item;
mod keys;

use serde_json::Value;

use super::object::brief;
use crate::parse::cursor::Line;
use crate::parse::record::read_answer;
use crate::parse::{Entry, ParseError, ParseOptions};
use crate::puzzle::{BuildError, Grid, Puzzle};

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
    let (puzzle, entered) = match puzzle(&json, options) {
        Ok(read) => read,
        Err(("", cause)) => return Entry::new(line, Err(error("", &cause))),
        Err((key, cause)) => {
            return Entry::new(line, Err(error(key, &format!("`{}`: {cause}", brief(key)))));
        }
    };
    let mut entry = Entry::new(line, Ok(puzzle));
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
    entry.set_progress(entered.digits().to_vec(), options);
    entry
}

/// The puzzle and a player's digits. An error is the key at fault, if one is, and the cause.
fn puzzle<'a>(
    json: &'a Value,
    options: &ParseOptions,
) -> Result<(Puzzle, Grid), (&'a str, String)> {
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
    Ok((puzzle, grid.entered))
}
