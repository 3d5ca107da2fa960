//! The `grid` of an f-puzzles object: the givens, the regions and the pencil marks.

use std::iter::zip;

use itertools::Itertools;
use serde_json::Value;

use crate::parse::cells::TOO_LARGE;
use crate::parse::coded::object::{Object, Read, flag, not, number, text};
use crate::parse::coded::shared::{jigsaw, usual_region};
use crate::puzzle::{BLANK, BoxShape, Cell, Digit, Grid, Rule, SIZES};

/// The keys for a cell's colour and for a player's marks.
const INERT: [&str; 7] = [
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

pub struct Contents {
    pub givens: Grid,
    /// The values that are not givens. They are a player's, and may be wrong.
    pub entered: Grid,
    pub boxes: Option<BoxShape>,
    pub rules: Vec<Rule>,
}

/// What the object of one cell says.
struct Square {
    value: Digit,
    is_given: Option<bool>,
    region: Option<u8>,
    rules: Vec<Rule>,
}

pub fn read(puzzle: &Value) -> Read<Contents> {
    let objects = objects(puzzle)?;
    let size = objects.len().isqrt() as u8;
    let mut givens = Grid::empty(size);
    let mut entered = Grid::empty(size);
    let mut rules = Vec::new();
    let mut members = Vec::new();
    let mut mentions_givens = false;
    for (cell, json) in zip(Cell::all(size), objects) {
        let square = Object::read(json, |keys| square(keys, cell, size));
        let square = square.map_err(|fault| format!("{cell}: {fault}"))?;
        match square.is_given {
            Some(true) => givens[cell] = square.value,
            _ => entered[cell] = square.value,
        }
        mentions_givens |= square.is_given.is_some();
        members.extend(square.region.map(|region| (region, cell)));
        rules.extend(square.rules);
    }

    // A full grid of values is a setter's solution. A few values may have been meant as givens.
    let is_partly_filled = !entered
        .digits()
        .iter()
        .map(|&digit| digit == BLANK)
        .all_equal();
    if is_partly_filled && !mentions_givens {
        return Err("cells have a `value`, but none says whether it is `given`".into());
    }

    let regions = jigsaw(members, size);
    let boxes = BoxShape::squarest(size.into()).filter(|_| regions.is_none());
    rules.extend(regions.into_iter().flatten());
    Ok(Contents {
        givens,
        entered,
        boxes,
        rules,
    })
}

fn square(keys: &mut Object, cell: Cell, size: u8) -> Read<Square> {
    keys.skip(&INERT);
    let region = match keys.take("region") {
        None => Some(usual_region(cell, size)),
        Some(json) if json.is_null() || number(json) == Ok(-1) => None,
        Some(json) => Some(number(json).map_err(|fault| format!("`region`: {fault}"))?),
    };
    let parity = keys.optional("parity", |json| match &*text(json)?.to_lowercase() {
        "odd" => Ok(Rule::Odd(cell)),
        "even" => Ok(Rule::Even(cell)),
        _ => Err(not(json, "odd or even")),
    })?;
    let marks: Vec<Digit> = keys.each("givenPencilMarks", number)?;
    let marks = marks.into_iter().unique().collect_vec();
    let candidates = (!marks.is_empty()).then_some(Rule::Candidates(cell, marks));
    let is_given = keys.optional("given", flag)?;
    let value = keys.optional("value", number)?.unwrap_or(BLANK);
    keys.skip_false();
    Ok(Square {
        value,
        is_given,
        region,
        rules: parity.into_iter().chain(candidates).collect(),
    })
}

/// The object of each cell, row by row.
fn objects(puzzle: &Value) -> Read<Vec<&Value>> {
    let rows = puzzle["grid"].as_array().ok_or("it is missing")?;
    let size = rows.len();
    if !SIZES.contains(&size) {
        return Err(format!(
            "it has {size} rows; the smallest grid is 4×4, and {TOO_LARGE}"
        ));
    }
    let rows = rows.iter().filter_map(Value::as_array);
    let objects = rows.filter(|row| row.len() == size).flatten().collect_vec();
    let is_stated_size = puzzle["size"].is_null() || number(&puzzle["size"]) == Ok(size);
    if objects.len() != size * size || !is_stated_size {
        return Err("it must be `size` rows of `size` objects".into());
    }
    Ok(objects)
}
