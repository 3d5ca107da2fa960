//! The `grid` of an f-puzzles object: the givens, the regions and the pencil marks.

use std::iter::zip;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::item::{brief, whole_number};
use super::keys::is_void;
use crate::parse::cells::TOO_LARGE;
use crate::parse::coded::jigsaw;
use crate::puzzle::{BLANK, BoxShape, Cell, Digit, Grid, Rule, SIZES};

/// The keys of a cell: five that are read, and then its colour and a player's marks.
const KEYS: [&str; 12] = [
    "given",
    "value",
    "region",
    "parity",
    "givenPencilMarks",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

type Keys = Map<String, Value>;

pub struct Contents {
    pub givens: Grid,
    pub boxes: Option<BoxShape>,
    pub rules: Vec<Rule>,
}

pub fn read(puzzle: &Value) -> Result<Contents, String> {
    let cells = cells(puzzle)?;
    let size = cells.len().isqrt() as u8;
    let mut givens = Grid::empty(size);
    let mut rules = Vec::new();
    for (cell, keys) in zip(Cell::all(size), &cells) {
        let set = |key: &str| {
            keys.get(key)
                .filter(|&value| !is_void(value) && value != BLANK)
        };
        if let Some(key) = keys
            .keys()
            .find(|key| !KEYS.contains(&key.as_str()) && !is_void(&keys[*key]))
        {
            let key = brief(&key.as_str().into());
            return Err(format!("{cell} has the key {key}, which is not supported"));
        }
        // A value that is not given is a player's, and may be wrong.
        if let Some(value) = set("value")
            && set("given").is_some_and(|given| given == true)
        {
            givens[cell] = whole_number(value)?;
        }
        match set("parity") {
            None => {}
            Some(parity) if parity == "odd" => rules.push(Rule::Odd(cell)),
            Some(parity) if parity == "even" => rules.push(Rule::Even(cell)),
            Some(other) => return Err(format!("{cell} has the parity {}", brief(other))),
        }
        if let Some(marks) = set("givenPencilMarks") {
            let marks = marks.as_array().ok_or("pencil marks must be a list")?;
            let digits: Vec<Digit> = marks.iter().map(whole_number).try_collect()?;
            rules.push(Rule::Candidates(
                cell,
                digits.into_iter().unique().collect(),
            ));
        }
    }

    // All filled in is a setter's solution. Some, with no givens beside them, may be meant as givens.
    let has_value = |keys: &&&Keys| {
        keys.get("value")
            .is_some_and(|value| whole_number(value).is_ok_and(|digit: Digit| digit != BLANK))
    };
    let is_partly_filled = (1..cells.len()).contains(&cells.iter().filter(has_value).count());
    if is_partly_filled
        && cells
            .iter()
            .all(|keys| keys.get("given").is_none_or(Value::is_null))
    {
        return Err("cells have a `value`, but none says whether it is `given`".into());
    }

    let regions = regions(&cells, size)?;
    let boxes = BoxShape::squarest(size.into()).filter(|_| regions.is_none());
    rules.extend(regions.into_iter().flatten());
    Ok(Contents {
        givens,
        boxes,
        rules,
    })
}

/// Each cell's keys, row by row.
fn cells(puzzle: &Value) -> Result<Vec<&Keys>, String> {
    let rows = puzzle["grid"].as_array().ok_or("it is missing")?;
    let size = rows.len();
    if !SIZES.contains(&size) {
        return Err(format!(
            "it has {size} rows; the smallest grid is 4×4, and {TOO_LARGE}"
        ));
    }
    let rows = rows
        .iter()
        .filter_map(Value::as_array)
        .filter(|row| row.len() == size);
    let cells = rows.flatten().filter_map(Value::as_object).collect_vec();
    let is_stated_size = puzzle["size"].is_null() || whole_number(&puzzle["size"]) == Ok(size);
    if cells.len() != size * size || !is_stated_size {
        return Err("it must be `size` rows of `size` objects".into());
    }
    Ok(cells)
}

/// The pieces of a jigsaw, unless every cell is in its usual box.
fn regions(cells: &[&Keys], size: u8) -> Result<Option<Vec<Rule>>, String> {
    // A size without boxes has its rows for regions, until cells say otherwise.
    let boxes = BoxShape::squarest(size.into());
    let usual = |cell: Cell| boxes.map_or(cell.row, |boxes| boxes.number(cell));
    let mut members = Vec::new();
    for (cell, keys) in zip(Cell::all(size), cells) {
        match keys.get("region") {
            None => members.push((usual(cell), cell)),
            Some(Value::Null) => {}
            Some(number) => members.push((whole_number(number)?, cell)),
        }
    }
    Ok(jigsaw(members, size))
}
