//! The parts of one f-puzzles clue: its cells, its lines and its value.

use std::iter::zip;

use itertools::Itertools;
use serde_json::Value;

use crate::parse::coded::object::{Object, Read, list, not, number};
use crate::puzzle::Cell;

/// One element of a key's list, such as one cage.
pub struct Item<'a, 'json> {
    pub keys: &'a mut Object<'json>,
    pub size: u8,
}

impl Item<'_, '_> {
    pub fn cell(&mut self) -> Read<Cell> {
        self.keys.required("cell", cell)
    }

    /// The `cells`, each once.
    pub fn cells(&mut self) -> Read<Vec<Cell>> {
        let listed = self.keys.required("cells", |json| cells(json, self.size))?;
        Ok(listed.into_iter().unique().collect())
    }

    pub fn pair(&mut self) -> Read<[Cell; 2]> {
        let pair = self.cells()?.try_into();
        pair.map_err(|_| "a mark needs two cells".into())
    }

    /// Each of the `lines`. A cell that is named twice in succession counts once.
    pub fn lines(&mut self) -> Read<Vec<Vec<Cell>>> {
        let line = |json| Ok(cells(json, self.size)?.into_iter().dedup().collect());
        self.keys.required("lines", |json| list(json, line))
    }

    /// The cells that a little killer points along. If they are listed, the list is what counts.
    pub fn diagonal(&mut self) -> Read<Vec<Cell>> {
        if let Some(listed) = self.keys.optional("cells", |json| cells(json, self.size))? {
            self.keys.skip(&["cell", "direction"]);
            return Ok(listed.into_iter().unique().collect());
        }
        let (down, across) = self.keys.required("direction", direction)?;
        let (row, column) = self.keys.required("cell", position)?;
        let after =
            |steps: i32| Cell::inside(row + steps * down, column + steps * across, self.size);
        let diagonal = (1..).map_while(after).collect_vec();
        if diagonal.is_empty() {
            return Err("it points away from the grid".into());
        }
        Ok(diagonal)
    }

    /// The row or column that a clue outside the grid stands at, from the clue on.
    pub fn row_or_column(&mut self) -> Read<Vec<Cell>> {
        self.keys.required("cell", |json| {
            let (row, column) = position(json)?;
            let line = Cell::beside_clue(row, column, self.size);
            line.ok_or_else(|| not(json, "beside a row or column"))
        })
    }

    /// Each of the `cells` with its place in `cloneCells`.
    pub fn clones(&mut self) -> Read<Vec<[Cell; 2]>> {
        let read = |json| cells(json, self.size);
        let originals = self.keys.required("cells", read)?;
        let clones = self.keys.required("cloneCells", read)?;
        if originals.len() != clones.len() {
            return Err("`cells` and `cloneCells` differ in length".into());
        }
        Ok(zip(originals, clones).map(Into::into).collect())
    }

    /// The number that the clue shows. Setters write `?`, `-` or a space where it shows none.
    pub fn value<T: TryFrom<i64>>(&mut self) -> Read<Option<T>> {
        let shown = |json: &Value| match json.as_str().map(str::trim) {
            Some("" | "?" | "-") => Ok(None),
            _ => number(json).map(Some),
        };
        Ok(self.keys.optional("value", shown)?.flatten())
    }
}

fn cells(json: &Value, size: u8) -> Read<Vec<Cell>> {
    let cells = list(json, cell)?;
    // A loop through the whole grid names its first cell again.
    let most = usize::from(size).pow(2) + 1;
    if cells.is_empty() || cells.len() > most {
        return Err("a list of cells is empty, or longer than the grid".into());
    }
    Ok(cells)
}

fn cell(name: &Value) -> Read<Cell> {
    match position(name)? {
        (-1, _) | (_, -1) => Err(not(name, "inside the grid")),
        (row, column) => Ok(Cell::new(row as u8, column as u8)),
    }
}

/// The row and column of a name such as `R1C6`, counted from 0. A clue outside the grid may have -1.
fn position(name: &Value) -> Read<(i32, i32)> {
    let index = |digits: &str| Some(i32::from(digits.parse::<u8>().ok()?) - 1);
    let parse = |name: &str| {
        let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        index(row).zip(index(column))
    };
    let position = name.as_str().and_then(parse);
    position.ok_or_else(|| not(name, "a cell such as R1C6"))
}

/// The step down and across.
fn direction(json: &Value) -> Read<(i32, i32)> {
    match json.as_str() {
        Some("UL") => Ok((-1, -1)),
        Some("UR") => Ok((-1, 1)),
        Some("DL") => Ok((1, -1)),
        Some("DR") => Ok((1, 1)),
        _ => Err(not(json, "UL, UR, DL or DR")),
    }
}
