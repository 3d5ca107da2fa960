//! A table: a header, and then rows that each get a record.

mod header;
mod row;

use itertools::Itertools;

use super::cells::delimiter;
use super::cursor::{Cursor, Line};
use super::entry::Original;
use super::fields::Fields;
use super::names::{Role, variant};
use super::options::ParseOptions;
use super::record::Found;
use super::series::{Out, Series};
use super::text::grids_on;
use crate::puzzle::SIZES;
use header::Header;
use row::Row;

const NO_PUZZLE: &str = "found no puzzle in this row";
const TOO_LONG: &str = "this row is longer than 1 MiB, or has a quote that is not closed";
const CUT_SHORT: &str = "this row has fewer fields than its header, so some cells may be missing";
const RUNS_ON: &str = "this row runs into another; is a quote left open, or a line break missing?";

/// A line is taken for a header once this many rows below it have as many fields, even if none of
/// them holds a grid.
const MOST_BAD_ROWS: usize = 1000;

pub struct Table {
    options: ParseOptions,
    header: Header,
    row: Row,
    fields: Fields,
    series: Series,
}

impl Table {
    /// A table, if the line could be its header. A title in a sheet has only one name.
    pub fn new(line: Line, options: &ParseOptions) -> Option<Self> {
        let start = line.text.iter().position(|byte| b",;\t|".contains(byte))?;
        let names = &line.text[start..];
        // Numbers are names only if there are too few or too many of them for a row of a grid.
        let count = || names.iter().filter(|&&byte| byte == names[0]).count();
        let is_numbered =
            || !(2..=2 * SIZES.end()).contains(&count()) && names.iter().any(u8::is_ascii_digit);
        (names.iter().any(u8::is_ascii_alphabetic) || is_numbered()).then_some(())?;
        let mut row = Row::new(delimiter(line.text).filter(|&found| found != b'&')?);
        row.read(&mut line.cursor())?;
        let header = Header::new(line, &row, options);
        let names_cells = header.has_cell_columns() && row.fields().all_unique();
        (names_cells || grids_on(line, options).is_empty()).then(|| Self {
            options: options.clone(),
            header,
            row,
            fields: Fields::default(),
            series: Series::default(),
        })
    }

    /// Whether the rows below the header bear it out. `None` if more has to arrive first.
    pub fn is_borne_out(&mut self, mut below: Cursor) -> Option<bool> {
        let has_names = self.row.is_names();
        let roles = [Role::Puzzle, Role::Solution];
        let is_named = roles
            .iter()
            .any(|&role| self.header.fields_in(role).count() > 0);
        for _ in 0..MOST_BAD_ROWS {
            let line = below.whole_line()?;
            // A field may start with a bracket, unless its commas would need quotes.
            let is_json =
                self.row.delimiter == b',' && matches!(line.text.trim_ascii(), [b'{' | b'[', ..]);
            if below.rest.is_empty() || is_json {
                return Some(false);
            } else if self.is_layout(line.text) {
                below.skip_line();
                continue;
            } else if !self.row.read(&mut below)? {
                return Some(false);
            }
            let (row, grids) = (&self.row, &mut self.fields);
            self.header.read(row, line, &self.options, grids);
            let is_grid = |grid: &Found| grid.is_whole() || grid.cells > *SIZES.end();
            let has_grid = grids.grids.iter().any(is_grid);
            let is_sheet = row.width > 3 && row.fields().all(|cell| cell.trim_ascii().len() <= 2);
            let may_be_a_row = match row.width.abs_diff(self.header.width) {
                0 if has_grid || is_named && !is_sheet => break,
                0 => has_names && !is_sheet && !row.is_names(),
                1 if has_grid && is_named && row.width > 1 => break,
                // It may be cut short, before its first delimiter.
                _ => has_grid && !grids.grids[0].is_whole() && delimiter(line.text).is_none(),
            };
            if !may_be_a_row {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Reads a row, or gives `None` if more has to arrive first. After a row that cannot be cut into
    /// fields, reading goes on at the next line.
    #[inline]
    pub fn read_row(&mut self, cursor: &mut Cursor, out: &mut Out) -> Option<()> {
        let (start, mut next_row) = (cursor.rest, *cursor);
        let mut next_line = *cursor;
        let line = next_line.line()?;
        if self.is_layout(line.text) {
            *cursor = next_line;
            return Some(());
        }
        let is_whole = self.row.read(&mut next_row)?;
        let is_irregular = next_row.number > next_line.number || self.row.width > self.header.width;
        let is_cut = is_whole && !(is_irregular && self.hides_a_row(line));
        if is_cut {
            self.read_fields(line);
        } else {
            let error = line.error(if is_whole { RUNS_ON } else { TOO_LONG });
            self.fields.grids = vec![Found::broken(error)];
        }
        *cursor = if is_cut { next_row } else { next_line };
        let text = &start[..start.len() - cursor.rest.len()];
        for mut puzzle in self.fields.grids.drain(..) {
            let original = || original(text, &self.header, &self.row, is_cut);
            puzzle.entry.keep(&self.options, original);
            self.series.add(puzzle, &self.options, out);
        }
        Some(())
    }

    #[inline]
    fn read_fields(&mut self, line: Line) {
        self.header
            .read(&self.row, line, &self.options, &mut self.fields);
        self.fields.finish(&self.options);
        let grids = &self.fields.grids;
        if !grids.iter().any(Found::is_whole) && self.is_another_header(line) {
            self.fields.clear();
            self.header = Header::new(line, &self.row, &self.options);
        } else if self.header.has_cell_columns() && self.row.width < self.header.width {
            self.fields.grids = vec![Found::broken(line.error(CUT_SHORT))];
        } else if grids.is_empty() {
            self.fields.grids.push(Found::broken(line.error(NO_PUZZLE)));
        }
    }

    /// Files that were joined bring their headers with them. A value may be a known name too, so one
    /// name alone has to stand where the puzzle does.
    fn is_another_header(&self, line: Line) -> bool {
        let role = |index: usize| self.options.grid_role(self.row.field(index).trim_ascii());
        let has_name = |wanted: Role| (0..self.row.width).map(role).contains(&wanted);
        *line.text == *self.header.text
            || self
                .header
                .fields_in(Role::Puzzle)
                .map(role)
                .contains(&Role::Puzzle)
            || has_name(Role::Puzzle) && has_name(Role::Solution)
    }

    /// Whether the line is a comment, a footer such as `(3 rows)`, a ruled line, or empty.
    #[inline]
    fn is_layout(&self, text: &[u8]) -> bool {
        let is_marked = matches!(text, [b'#' | b'%' | b'/' | b'(', ..]);
        let is_content = |c: &u8| c.is_ascii_alphanumeric() || b".\"".contains(c);
        is_marked && !text.contains(&self.row.delimiter) || !text.iter().any(is_content)
    }

    /// Whether a row that is too wide has the puzzles of two, or a later line of a field is a row.
    fn hides_a_row(&self, line: Line) -> bool {
        let (row, width) = (&self.row, self.header.width);
        let grids = |text: &[u8]| grids_on(line.with(text), &self.options);
        let surplus = row.fields().skip(width);
        let mut surplus = surplus.filter(|field| !field.is_empty()).peekable();
        let puzzles = row.fields().flat_map(grids).filter(|grid| !grid.is_full);
        let says_much = |field: &[u8]| variant(field).is_some() || !grids(field).is_empty();
        let is_joined = surplus.peek().is_some()
            && (self.header.has_cell_columns() || surplus.any(says_much) || puzzles.count() > 1);
        let is_row =
            |text: &[u8]| text.contains(&row.delimiter) && grids(text).iter().any(Found::is_whole);
        let has_row = |field: &[u8]| field.split(|c| b"\r\n".contains(c)).skip(1).any(is_row);
        is_joined || row.fields().any(has_row)
    }
}

/// The text of a row, made as wide as the header. Unless it `is_cut` into fields, it becomes one
/// quoted field, which cannot break the rows after it.
fn original(mut text: &[u8], header: &Header, row: &Row, is_cut: bool) -> Original {
    while let [rest @ .., b'\n' | b'\r'] = text {
        text = rest;
    }
    let width = if is_cut { row.width } else { 1 };
    let end = (width > header.width).then(|| row.end_of(header.width, text));
    let (text, surplus) = text.split_at(end.unwrap_or(text.len()));
    let mut text = text.to_vec();
    if !is_cut {
        let inside = Vec::from_iter(text.split(|&byte| byte == b'"')).join(&b"\"\""[..]);
        text = [b"\"", &inside[..], b"\""].concat();
    }
    text.resize(
        text.len() + header.width.saturating_sub(width),
        row.delimiter,
    );
    Original::Row {
        text,
        surplus: surplus.into(),
        header: header.text.clone(),
        delimiter: row.delimiter,
    }
}
