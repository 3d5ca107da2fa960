//! The names of a table's columns.

use std::ops::Range;

use itertools::Itertools;

use super::row::Row;
use crate::parse::cursor::Line;
use crate::parse::field::Field;
use crate::parse::names::Role;
use crate::parse::options::ParseOptions;

/// So many neighbouring names that differ only in their digits, as `r1c1` to `r9c9` do, are the
/// cells of one grid.
const CELLS: [usize; 4] = [16, 36, 81, 256];

pub struct Header {
    columns: Vec<Column>,
    pub width: usize,
}

struct Column {
    name: Vec<u8>,
    role: Role,
    /// Its field; or its fields, where each cell has one.
    fields: Range<usize>,
}

impl Header {
    pub fn new(row: &Row, options: &ParseOptions) -> Self {
        let stem = |&index: &usize| {
            let name = row.field(index);
            let letters = name.iter().filter(|c| !c.is_ascii_digit());
            (letters.collect_vec(), name.is_empty())
        };
        let mut columns = Vec::new();
        for (_, group) in &(0..row.width).chunk_by(stem) {
            let group = group.collect_vec();
            let is_grid = CELLS.contains(&group.len());
            let length = if is_grid { group.len() } else { 1 };
            columns.extend(group.into_iter().step_by(length).map(|first| Column {
                name: row.field(first).to_vec(),
                role: options.role(row.field(first)),
                fields: first..first + length,
            }));
        }
        Self {
            columns,
            width: row.width,
        }
    }

    /// Whether some of its columns are the cells of a grid.
    pub fn has_cell_columns(&self) -> bool {
        self.columns.len() < self.width
    }

    /// The fields of a row that starts on this line, under their names.
    #[inline]
    pub fn name<'a>(&'a self, row: &'a Row, line: Line) -> Vec<Field<'a>> {
        let field = |column: &'a Column| {
            let first = column.fields.start;
            let cell = |index: usize| {
                if row.field(index).is_empty() {
                    b"."
                } else {
                    row.field(index)
                }
            };
            let text = match column.fields.len() {
                1 => row.field(first).into(),
                _ => column
                    .fields
                    .clone()
                    .map(cell)
                    .collect_vec()
                    .join(&b',')
                    .into(),
            };
            let place = Line {
                number: line.number,
                offset: row.start(first) + first,
                text: b"",
            };
            Field {
                name: &column.name,
                role: column.role,
                place,
                text,
            }
        };
        self.columns.iter().map(field).collect()
    }
}
