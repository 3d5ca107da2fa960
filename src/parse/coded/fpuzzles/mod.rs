//! The JSON that f-puzzles writes, and that variant setters exchange.

mod item;
mod keys;

use itertools::Itertools;
use serde_json::Value;

use crate::parse::cells::TOO_LARGE;
use crate::parse::cursor::Line;
use crate::parse::record::read_answer;
use crate::parse::{Entry, ParseError, ParseOptions};
use crate::puzzle::{BLANK, BoxShape, Cell, Digit, Grid, GridRule, Puzzle, Rule, SIZES};
use item::{brief, whole_number};

/// Keys of a cell that hold a player's marks or its colour, and constrain nothing.
const INERT: [&str; 8] = [
    "given",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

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
        error(key, &format!("`{name}`: {cause}"))
    });
    let mut entry = Entry::new(line, puzzle);
    let stated = json["solution"].to_string();
    // Editors write zeros or dots where no solution has been entered.
    let is_stated =
        !json["solution"].is_null() && stated.contains(|c: char| c.is_alphanumeric() && c != '0');
    if let Ok(puzzle) = &entry.puzzle
        && options.solutions
        && is_stated
    {
        let stated = Line {
            number: line,
            offset: 0,
            text: stated.as_bytes().into(),
        };
        entry.solution = Some(Box::new(read_answer(&stated, puzzle)));
    }
    entry
}

/// An error is the key at fault, and the cause.
fn puzzle<'a>(json: &'a Value, options: &ParseOptions) -> Result<Puzzle, (&'a str, String)> {
    let mut puzzle = grid(json).map_err(|cause| ("grid", cause))?;
    let size = puzzle.givens.size();
    for (key, value) in json.as_object().into_iter().flatten() {
        puzzle
            .rules
            .extend(keys::rules(key, value, size).map_err(|cause| (key.as_str(), cause))?);
    }
    puzzle.rules.extend(
        keys::negative_rules(json, &puzzle.rules, size).map_err(|cause| ("negative", cause))?,
    );
    puzzle
        .rules
        .extend(options.rules.iter().copied().map(Rule::Grid));
    for rule in [GridRule::Disjoint, GridRule::Windoku] {
        if puzzle.boxes.is_none() && puzzle.rules.contains(&Rule::Grid(rule)) {
            return Err((
                "grid",
                format!("the {} rule needs regular boxes", rule.name()),
            ));
        }
    }
    puzzle.has_prose = keys::PROSE.iter().any(|key| !keys::is_void(&json[key]));
    Ok(puzzle)
}

/// The givens, the regions and the pencil marks.
fn grid(json: &Value) -> Result<Puzzle, String> {
    let rows = json["grid"].as_array().ok_or("it is missing")?;
    let count = rows.len();
    if !SIZES.contains(&count) {
        return Err(format!(
            "it has {count} rows; the smallest grid is 4×4, and {TOO_LARGE}"
        ));
    }
    let is_row = |row: &Value| {
        row.as_array()
            .is_some_and(|row| row.len() == count && row.iter().all(Value::is_object))
    };
    if !rows.iter().all(is_row)
        || !json["size"].is_null() && whole_number(&json["size"]) != Ok(count)
    {
        return Err("it must be `size` rows of `size` objects".into());
    }

    let size = count as u8;
    let boxes = BoxShape::squarest(count);
    let digit = |json: &Value| {
        let digit = whole_number::<Digit>(json)
            .ok()
            .filter(|digit| (1..=size).contains(digit));
        digit.ok_or_else(|| format!("{} is not a digit of a {size}×{size} grid", brief(json)))
    };
    // A size without boxes has its rows for regions, until cells say otherwise.
    let usual_region = |cell: Cell| boxes.map_or(cell.row, |boxes| boxes.number(cell));
    let mut puzzle = Puzzle::new(Grid::empty(size), boxes);
    let mut regions = Vec::new();
    for cell in Cell::all(size) {
        let json = &rows[usize::from(cell.row)][usize::from(cell.column)];
        let mut region = Some(usual_region(cell));
        for (key, value) in json.as_object().into_iter().flatten() {
            match key.as_str() {
                "region" if value.is_null() => region = None,
                "region" => region = Some(whole_number(value)?),
                _ if keys::is_void(value) || INERT.contains(&key.as_str()) => {}
                // A value that is not given is a player's, and may be wrong.
                "value" if json["given"] != true || value == BLANK => {}
                "value" => puzzle.givens[cell] = digit(value)?,
                "givenPencilMarks" => {
                    let marks: Vec<_> = value
                        .as_array()
                        .ok_or("pencil marks must be a list")?
                        .iter()
                        .map(digit)
                        .try_collect()?;
                    puzzle
                        .rules
                        .push(Rule::Candidates(cell, marks.into_iter().unique().collect()));
                }
                _ => {
                    return Err(format!(
                        "{cell} has the key {}, which is not supported",
                        brief(&key.as_str().into())
                    ));
                }
            }
        }
        regions.push((region, cell));
    }

    // All filled in is a setter's solution. Some, with no givens beside them, may be meant as givens.
    let cells = rows.iter().filter_map(Value::as_array).flatten();
    let values = cells
        .clone()
        .filter(|cell| digit(&cell["value"]).is_ok())
        .count();
    if (1..count * count).contains(&values) && cells.clone().all(|cell| cell["given"].is_null()) {
        return Err("cells have a `value`, but none says whether it is `given`".into());
    }

    if regions
        .iter()
        .any(|&(region, cell)| region != Some(usual_region(cell)))
    {
        puzzle.boxes = None;
        regions.sort_unstable();
        for members in regions
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|members| members[0].0.is_some())
        {
            if members.len() != count {
                return Err(format!(
                    "the region at {} has {} cells, not {count}",
                    members[0].1,
                    members.len()
                ));
            }
            puzzle.rules.push(Rule::Region(
                members.iter().map(|&(_, cell)| cell).collect(),
            ));
        }
    }
    Ok(puzzle)
}
