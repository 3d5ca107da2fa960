//! The JSON that sudokumaker.app writes, in formats 1.0 to 1.5.

mod constraint;
mod graph;
mod interplay;
mod places;

use std::iter::zip;

use itertools::Itertools;
use serde_json::Value;

use super::object::{Object, Read, brief, flag, is_void, list, number};
use super::shared::{Decoded, jigsaw};
use crate::parse::names;
use crate::parse::options::ParseOptions;
use crate::puzzle::{BLANK, BoxShape, Cell, Grid, Puzzle, PuzzleBuilder, SIZES};
use constraint::{Constraint, DRAWINGS, GIVENS, REGIONS, ROWS_AND_COLUMNS};

pub fn read(file: &Value, options: &ParseOptions) -> Read<Decoded> {
    let version = file["formatVersion"].as_str().unwrap_or_default();
    if !version.starts_with("1.") {
        return Err("this version of SudokuMaker's format is not read".into());
    }
    let json = file.get("puzzle").unwrap_or(&file["sudoku"]);
    let size = size(json)?;
    let keys = json.as_object().into_iter().flatten();
    let stated = keys.filter(|(key, json)| *key != "constraints" && !is_void(json));
    if let Some((key, _)) = stated
        .into_iter()
        .find(|(key, _)| names::variant(key.as_bytes()).is_some())
    {
        return Err(format!(
            "`{}` is not read outside `constraints`",
            brief(key)
        ));
    }
    let enabled = enabled(json)?;
    let has = |wanted: u32| enabled.iter().any(|&(kind, _)| kind == wanted);
    if json["type"] == "custom" && !has(ROWS_AND_COLUMNS) {
        return Err("a grid whose rows and columns may repeat digits is not supported".into());
    }

    let (givens, entered) = cells(&json["cells"], size)?;
    let givens = if has(GIVENS) {
        givens
    } else {
        Grid::empty(size)
    };
    let builder = with_regions(givens, &enabled)?;
    let layout = builder.clone().build().map_err(|error| error.cause)?;
    let read = |&(kind, json): &(u32, &Value)| {
        Constraint::read(kind, json, &layout).map_err(|cause| named(kind, &cause))
    };
    let constraints: Vec<Constraint> = enabled.iter().map(read).try_collect()?;
    let builder = builder.rules(interplay::rules(&constraints, size)?);
    let builder = builder.rules(options.grid_rules());
    let mut puzzle = builder.build().map_err(|error| error.cause)?;
    puzzle.has_prose = !is_void(&json["comment"]) || DRAWINGS.into_iter().any(has);
    let entered = entered.digits().into();
    Ok(Decoded {
        entered,
        ..puzzle.into()
    })
}

fn named(kind: u32, cause: &str) -> String {
    format!("constraint type {kind}: {cause}")
}

/// The constraints that are switched on, each with its type.
fn enabled(puzzle: &Value) -> Read<Vec<(u32, &Value)>> {
    let read = |json| {
        Object::read(json, |keys| {
            let kind = keys.required("type", number)?;
            let is_disabled = keys.optional("disabled", flag)?.unwrap_or(false);
            keys.skip_all();
            Ok((!is_disabled).then_some((kind, json)))
        })
    };
    let all = list(&puzzle["constraints"], read);
    let all = all.map_err(|fault| format!("`constraints`: {fault}"))?;
    Ok(all.into_iter().flatten().collect())
}

/// The givens, and the other values, which are the setter's working.
fn cells(json: &Value, size: u8) -> Read<(Grid, Grid)> {
    let count = usize::from(size).pow(2);
    let objects = json.as_array().filter(|cells| cells.len() == count);
    let objects = objects.ok_or("`cells` does not fit the size")?;
    let mut givens = Grid::empty(size);
    let mut entered = Grid::empty(size);
    for (cell, json) in zip(Cell::all(size), objects).filter(|(_, json)| !json.is_null()) {
        let read = Object::read(json, |keys| {
            keys.skip(&["candidates", "cornerPencilMarks", "colors"]);
            let value = keys.optional("value", number)?.unwrap_or(BLANK);
            match keys.optional("given", flag)? {
                Some(true) => givens[cell] = value,
                _ => entered[cell] = value,
            }
            Ok(())
        });
        read.map_err(|fault| format!("{cell}: {fault}"))?;
    }
    Ok((givens, entered))
}

/// There are boxes only if a constraint says so.
fn with_regions(givens: Grid, enabled: &[(u32, &Value)]) -> Read<PuzzleBuilder> {
    let size = givens.size();
    let sets = enabled.iter().filter(|(kind, _)| *kind == REGIONS);
    let regions = match sets.at_most_one() {
        Ok(None) => Some(Vec::new()),
        Ok(Some((_, json))) => {
            let members = members(&json["regions"], size).map_err(|cause| named(REGIONS, &cause));
            jigsaw(members?, size)
        }
        Err(_) => return Err(named(REGIONS, "a second set of regions is not supported")),
    };
    let boxes = BoxShape::squarest(size.into()).filter(|_| regions.is_none());
    let builder = Puzzle::builder(givens).boxes(boxes);
    Ok(builder.rules(regions.into_iter().flatten()))
}

/// Each cell that is in a region, after that region's number. The number -1 is no region.
fn members(json: &Value, size: u8) -> Read<Vec<(u8, Cell)>> {
    let region = |json: &Value| (json != -1).then(|| number(json)).transpose();
    let regions = list(json, region)?;
    if !regions.is_empty() && regions.len() != usize::from(size).pow(2) {
        return Err("`regions` does not fit the size".into());
    }
    let members = zip(regions, Cell::all(size));
    Ok(members
        .filter_map(|(region, cell)| Some((region?, cell)))
        .collect())
}

fn size(json: &Value) -> Read<u8> {
    let read = |key: &str, usual: u8| json.get(key).map_or(Ok(usual), number);
    let (size, height, highest) = match &json["type"] {
        kind if kind.is_null() || kind == "sudoku" => {
            let size = read("size", 9)?;
            (size, size, read("maxDigit", size)?)
        }
        kind if kind == "custom" => (read("width", 9)?, read("height", 9)?, read("maxDigit", 9)?),
        _ => return Err("this type of puzzle is not supported".into()),
    };
    if height != size || read("minDigit", 1)? != 1 || highest != size {
        return Err("only square grids with digits from 1 are supported".into());
    }
    if !SIZES.contains(&size.into()) {
        return Err("a grid has to be from 4×4 to 25×25".into());
    }
    Ok(size)
}
