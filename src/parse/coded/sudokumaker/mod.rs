//! The JSON that sudokumaker.app writes, in formats 1.0 to 1.5.

mod constraint;

use std::iter::zip;

use serde_json::Value;

use super::fpuzzles::{entered, is_void, whole_number};
use super::jigsaw;
use crate::parse::{Entry, ParseError, ParseOptions};
use crate::puzzle::{BoxShape, Cell, Grid, Puzzle, SIZES};
use constraint::Constraint;

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const ROWS_AND_COLUMNS: u32 = 2003;
const DRAWINGS: [u32; 3] = [2000, 2001, 2002];

/// Reads an object that starts on this line. `error` places a fault.
pub fn read(
    text: &str,
    line: u64,
    options: &ParseOptions,
    error: impl Fn(&str) -> ParseError,
) -> Entry {
    let Ok(file) = serde_json::from_str::<Value>(text) else {
        return Entry::new(line, Err(error("this is not valid JSON")));
    };
    let json = file.get("puzzle").unwrap_or(&file["sudoku"]);
    let mut entry = Entry::new(
        line,
        puzzle(&file, json, options).map_err(|cause| error(&cause)),
    );
    entry.set_progress(
        json["cells"].as_array().into_iter().flatten().map(entered),
        options,
    );
    entry
}

fn puzzle(file: &Value, json: &Value, options: &ParseOptions) -> Result<Puzzle, String> {
    if !file["formatVersion"]
        .as_str()
        .is_some_and(|version| version.starts_with("1."))
    {
        return Err("this version of SudokuMaker's format is not read".into());
    }
    let size = size(json)?;
    let mut constraints = Vec::new();
    for json in json["constraints"]
        .as_array()
        .ok_or("`constraints` is missing")?
    {
        if json["disabled"] != true {
            let kind = whole_number(&json["type"])?;
            constraints.push(Constraint { json, kind, size });
        }
    }
    let of_kind = |kind| {
        constraints
            .iter()
            .find(|constraint| constraint.kind == kind)
    };
    if json["type"] == "custom" && of_kind(ROWS_AND_COLUMNS).is_none() {
        return Err("a grid whose rows and columns may repeat digits is not supported".into());
    }

    let cells = json["cells"]
        .as_array()
        .filter(|cells| cells.len() == usize::from(size).pow(2));
    let mut givens = Grid::empty(size);
    for (cell, json) in zip(
        Cell::all(size),
        cells.ok_or("`cells` does not fit the size")?,
    ) {
        // A value that is not given is the setter's working.
        if json["given"] == true && of_kind(GIVENS).is_some() && !json["value"].is_null() {
            givens[cell] = whole_number(&json["value"])?;
        }
    }

    // There are boxes only if a constraint says so.
    let regions = match of_kind(REGIONS) {
        Some(constraint) => jigsaw(constraint.regions()?, size),
        None => Some(Vec::new()),
    };
    let boxes = BoxShape::squarest(size.into()).filter(|_| regions.is_none());
    let mut builder = Puzzle::builder(givens)
        .boxes(boxes)
        .rules(regions.into_iter().flatten());
    for constraint in &constraints {
        let named = |cause| format!("constraint type {}: {cause}", constraint.kind);
        builder = builder.rules(constraint.rules(&constraints).map_err(named)?);
    }
    let mut puzzle = builder
        .rules(options.grid_rules())
        .build()
        .map_err(|error| error.cause)?;
    puzzle.has_prose =
        !is_void(&json["comment"]) || DRAWINGS.into_iter().any(|kind| of_kind(kind).is_some());
    Ok(puzzle)
}

fn size(json: &Value) -> Result<u8, String> {
    let number = |key: &str, usual: u8| json.get(key).map_or(Ok(usual), whole_number);
    let (size, height, highest) = match json["type"].as_str() {
        None | Some("sudoku") => {
            let size = number("size", 9)?;
            (size, size, number("maxDigit", size)?)
        }
        Some("custom") => (
            number("width", 9)?,
            number("height", 9)?,
            number("maxDigit", 9)?,
        ),
        Some(_) => return Err("this type of puzzle is not supported".into()),
    };
    if height != size || number("minDigit", 1)? != 1 || highest != size {
        return Err("only square grids with digits from 1 are supported".into());
    }
    SIZES
        .contains(&size.into())
        .then_some(size)
        .ok_or_else(|| "a grid has to be from 4×4 to 25×25".into())
}
