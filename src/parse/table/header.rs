//! The names of a table's columns.

use std::sync::Arc;

use itertools::Itertools;

use super::row::Row;
use crate::parse::cursor::Line;
use crate::parse::fields::Fields;
use crate::parse::names::Role;
use crate::parse::options::ParseOptions;
use crate::parse::stated::stated;
use crate::puzzle::Cell;

/// So many neighbouring names that differ only in their digits, as `r1c1` to `r9c9` do, are the
/// cells of one grid.
const CELLS: [usize; 4] = [16, 36, 81, 256];

pub struct Header {
    /// As it was written.
    pub text: Arc<[u8]>,
    pub width: usize,
    /// Whether `rules` or `box` comes twice, so that it is not clear which puzzle each is for.
    repeats_rules: bool,
    /// Each name, its role, and its field; or its fields, where each cell has one.
    columns: Vec<(Vec<u8>, Role, Vec<usize>)>,
}

impl Header {
    pub fn new(line: Line, row: &Row, options: &ParseOptions) -> Self {
        let stem = |&index: &usize| {
            let letters = row.field(index).iter().filter(|c| !c.is_ascii_digit());
            (letters.collect_vec(), row.field(index).is_empty())
        };
        let mut columns = Vec::new();
        for (_, group) in &(0..row.width).chunk_by(stem) {
            let mut group = group.collect_vec();
            // Names such as `r2c1` may come in any order, unless a slip has left a cell without one.
            let cell = |&index: &usize| str::from_utf8(row.field(index)).ok()?.parse::<Cell>().ok();
            let cells = Cell::all(group.len().isqrt() as u8).map(Some);
            if group.iter().map(cell).sorted().eq(cells) {
                group.sort_by_key(cell);
            }
            let length = if CELLS.contains(&group.len()) {
                group.len()
            } else {
                1
            };
            for fields in group.chunks(length) {
                let name = row.field(fields[0]);
                columns.push((name.into(), options.role(name), fields.into()));
            }
        }
        let repeats_rules = !row
            .fields()
            .filter(|name| stated(name).is_some())
            .all_unique();
        let (text, width) = (line.text.into(), row.width);
        Self {
            text,
            width,
            repeats_rules,
            columns,
        }
    }

    pub fn has_cell_columns(&self) -> bool {
        self.columns.len() < self.width
    }

    /// The first field of each column in this role.
    pub fn fields_in(&self, role: Role) -> impl Iterator<Item = usize> {
        let columns = self.columns.iter().filter(move |column| column.1 == role);
        columns.map(|column| column.2[0])
    }

    /// Reads the fields of a row that starts on this line.
    #[inline]
    pub fn read(&self, row: &Row, mut line: Line, options: &ParseOptions, fields: &mut Fields) {
        let columns = self.columns.iter();
        let pairs = columns.map(|(name, _, place)| (&name[..], row.field(place[0])));
        let options = options.with_stated(pairs.filter(|_| !self.repeats_rules));
        let cell = |index: usize| Some(row.field(index)).filter(|cell| !cell.is_empty());
        fields.clear();
        for (name, role, place) in &self.columns {
            let text = match place.len() {
                1 => row.field(place[0]),
                _ => &Vec::from_iter(place.iter().map(|&at| cell(at).unwrap_or(b"."))).join(&b' '),
            };
            line.offset = row.start(place[0]) + place[0];
            fields.add(name, *role, line.with(text), &options);
        }
    }
}
