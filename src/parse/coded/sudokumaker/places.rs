//! How SudokuMaker numbers the cells, edges and corners of a grid, and the places around it.

use serde_json::Value;

use crate::parse::coded::object::{Read, list, not, number};
use crate::puzzle::Cell;

/// The places of a grid of this size. Each kind is numbered row by row, from 0.
#[derive(Clone, Copy)]
pub struct Places(pub u8);

impl Places {
    pub fn cell(self, json: &Value) -> Read<Cell> {
        let (row, column) = split(json, self.0)?;
        self.at(row, column)
            .ok_or_else(|| not(json, "a cell of the grid"))
    }

    pub fn cells(self, json: &Value) -> Read<Vec<Cell>> {
        list(json, |json| self.cell(json))
    }

    /// The two cells at an edge. A row numbers the edges left of its cells, and then those below.
    pub fn edge(self, json: &Value) -> Read<[Cell; 2]> {
        let (row, place) = split(json, 2 * self.0)?;
        let pair = match place - i32::from(self.0) {
            ..0 => self.at(row, place - 1).zip(self.at(row, place)),
            column => self.at(row, column).zip(self.at(row + 1, column)),
        };
        pair.map(Into::into)
            .ok_or_else(|| not(json, "between two cells"))
    }

    /// The cells that touch a corner.
    pub fn corner(self, json: &Value) -> Read<Vec<Cell>> {
        let (row, column) = split(json, self.0 + 1)?;
        let around = [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter();
        Ok(around
            .filter_map(|(down, across)| self.at(row + down, column + across))
            .collect())
    }

    /// The row or column that a clue outside the grid stands at, from the clue on.
    pub fn row_or_column(self, json: &Value) -> Read<Vec<Cell>> {
        let (row, column) = self.outer(json)?;
        Cell::beside_clue(row, column, self.0).ok_or_else(|| not(json, "beside a row or column"))
    }

    /// The diagonal through a clue outside the grid. A slope of 1 rises, and one of -1 falls.
    pub fn diagonal(self, json: &Value, slope: i32) -> Read<Vec<Cell>> {
        let (clue_row, clue_column) = self.outer(json)?;
        let cell = |row: i32| self.at(row, clue_column - slope * (row - clue_row));
        Ok((0..self.0.into()).filter_map(cell).collect())
    }

    /// The row and column of a place in the grid with a border of one cell, which starts at -1.
    fn outer(self, json: &Value) -> Read<(i32, i32)> {
        let (row, column) = split(json, self.0 + 2)?;
        Ok((row - 1, column - 1))
    }

    fn at(self, row: i32, column: i32) -> Option<Cell> {
        Cell::inside(row, column, self.0)
    }
}

/// The row and the place in it of something that is numbered in rows of this width.
fn split(json: &Value, width: u8) -> Read<(i32, i32)> {
    let index = i32::from(number::<u16>(json)?);
    Ok((index / i32::from(width), index % i32::from(width)))
}
