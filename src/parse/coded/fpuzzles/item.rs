//! The parts of one f-puzzles constraint: its cells, its lines and its value.

use itertools::Itertools;
use serde_json::Value;

use crate::puzzle::Cell;

/// One element of a key's list, such as one cage.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub json: &'a Value,
    pub size: u8,
}

impl Item<'_> {
    pub fn cell(self) -> Result<Cell, String> {
        cell(&self.json["cell"])
    }

    /// The `cells`, each once.
    pub fn cells(self) -> Result<Vec<Cell>, String> {
        let cells = self.list(&self.json["cells"])?;
        Ok(cells.into_iter().unique().collect())
    }

    pub fn pair(self) -> Result<[Cell; 2], String> {
        self.cells()?
            .try_into()
            .map_err(|_| "a mark needs two cells".into())
    }

    /// Each of the `lines`, without standing still.
    pub fn lines(self) -> Result<Vec<Vec<Cell>>, String> {
        let lines = self.json["lines"].as_array().ok_or("`lines` is missing")?;
        lines
            .iter()
            .map(|line| Ok(self.list(line)?.into_iter().dedup().collect()))
            .collect()
    }

    /// The cells that a clue outside the grid points along.
    pub fn diagonal(self) -> Result<Vec<Cell>, String> {
        let (down, across) = match self.json["direction"].as_str() {
            _ if !self.json["cells"].is_null() => return self.cells(),
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err("`direction` must be UL, UR, DL or DR".into()),
        };
        let (row, column) = position(&self.json["cell"])?;
        let cells = (1..).map_while(|step| self.at(row + step * down, column + step * across));
        match cells.collect_vec() {
            cells if cells.is_empty() => Err("it points away from the grid".into()),
            cells => Ok(cells),
        }
    }

    /// The row or column that a clue outside the grid stands at, from the clue on.
    pub fn row_or_column(self) -> Result<Vec<Cell>, String> {
        let (row, column) = position(&self.json["cell"])?;
        let line = Cell::beside_clue(row - 1, column - 1, self.size);
        line.ok_or_else(|| {
            format!(
                "{} is not beside a row or column",
                brief(&self.json["cell"])
            )
        })
    }

    pub fn values(self) -> Result<Vec<u8>, String> {
        let values = self.json["values"]
            .as_array()
            .ok_or("`values` is missing")?;
        values.iter().map(whole_number).collect()
    }

    /// Each of the `cells` with its place in `cloneCells`.
    pub fn clones(self) -> Result<Vec<[Cell; 2]>, String> {
        let cells = self.list(&self.json["cells"])?;
        let clones = self.list(&self.json["cloneCells"])?;
        if cells.len() != clones.len() {
            return Err("`cells` and `cloneCells` differ in length".into());
        }
        Ok(cells.into_iter().zip(clones).map(Into::into).collect())
    }

    /// The `value`, which f-puzzles writes as text, and leaves out, empty or `?` where there is none.
    pub fn value<T: TryFrom<u64>>(self) -> Result<Option<T>, String> {
        match &self.json["value"] {
            Value::Null => Ok(None),
            Value::String(text) if matches!(text.trim(), "" | "?") => Ok(None),
            value => whole_number(value).map(Some),
        }
    }

    fn list(self, json: &Value) -> Result<Vec<Cell>, String> {
        let most = usize::from(self.size).pow(2) + 1;
        let names = json
            .as_array()
            .filter(|names| (1..=most).contains(&names.len()));
        let names = names.ok_or("a list of cells is missing, empty or longer than the grid")?;
        names.iter().map(cell).collect()
    }

    fn at(self, row: i32, column: i32) -> Option<Cell> {
        Cell::inside(row - 1, column - 1, self.size)
    }
}

fn cell(name: &Value) -> Result<Cell, String> {
    match position(name)? {
        (0, _) | (_, 0) => Err(format!("{} is outside the grid", brief(name))),
        (row, column) => Ok(Cell::new(row as u8 - 1, column as u8 - 1)),
    }
}

/// The row and column of a name such as `R1C6`. Clues outside the grid have row or column 0.
fn position(name: &Value) -> Result<(i32, i32), String> {
    let parse = |name: &str| {
        let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        Some((
            row.parse::<u8>().ok()?.into(),
            column.parse::<u8>().ok()?.into(),
        ))
    };
    name.as_str()
        .and_then(parse)
        .ok_or_else(|| format!("{} is not a cell such as R1C6", brief(name)))
}

pub fn whole_number<T: TryFrom<u64>>(json: &Value) -> Result<T, String> {
    // Some programs write every number as `9.0`.
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    let number = number
        .filter(|number| *number >= 0.0 && number.fract() == 0.0)
        .map(|number| number as u64);
    number
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| format!("{} is not a number that fits here", brief(json)))
}

/// Enough of a value to find it by.
pub fn brief(json: &Value) -> String {
    json.to_string().chars().take(40).collect()
}
