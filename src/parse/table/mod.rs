//! A table: a header, and then rows that each get a record.

mod header;
mod row;

use std::sync::Arc;

use itertools::Itertools;

use super::cells::delimiter;
use super::cursor::{Cursor, Line};
use super::entry::{Entry, Original};
use super::field::{self, Field};
use super::names::{Role, variant};
use super::options::ParseOptions;
use super::record::{Found, Out, Pairing, keep};
use super::text::grids_on;
use header::Header;
use row::Row;

const TOO_LONG: &str = "this row is longer than 1 MiB, or has a quote that is not closed";
const CUT_SHORT: &str = "this row has fewer fields than its header, so some cells may be missing";
const RUNS_ON: &str = "this row runs into another; is a quote left open, or a line break missing?";

/// A line is taken for a header once this many rows below it have as many fields, even if none of
/// them holds a grid.
const MOST_BAD_ROWS: usize = 1000;

/// The most cells in a row of a grid. A longer stretch of cells has to be a whole puzzle.
const WIDEST_ROW: usize = 25;

pub struct Table {
    options: ParseOptions,
    header: Header,
    /// The header as it was written.
    heading: Arc<[u8]>,
    row: Row,
    pairing: Pairing,
    grids: Vec<Found>,
}

impl Table {
    /// The table under a line, if that is a header and the rows `below` bear it out. The outer `None`
    /// says that more has to arrive first.
    pub fn under(line: Line, mut below: Cursor, options: &ParseOptions) -> Option<Option<Self>> {
        let Some(mut table) = Self::with_header(line, options) else {
            return Some(None);
        };
        let has_names = table.row.is_names();
        let mut bad_rows = 0;
        while bad_rows < MOST_BAD_ROWS {
            let mut after = below;
            let Some(next) = after.line() else {
                return (!below.expects_more()).then_some(None);
            };
            if matches!(next.text.trim_ascii_start(), [b'{' | b'[', ..]) {
                return Some(None);
            } else if table.is_layout(next.text) {
                below = after;
                continue;
            }
            if !next.text.contains(&table.row.delimiter) && !next.text.contains(&b'"') {
                // The first row may be cut short, before its first delimiter.
                let is_cut = |grid: &Found| !grid.is_whole() && grid.cells > WIDEST_ROW;
                if bad_rows > 0 || !grids_on(next, options).iter().any(is_cut) {
                    return Some(None);
                }
                (below, bad_rows) = (after, 1);
                continue;
            }
            if !table.row.read(&mut below)? {
                return Some(None);
            }
            let fields = table.header.name(&table.row, next);
            let is_named = fields
                .iter()
                .any(|field| matches!(field.role, Role::Puzzle | Role::Solution));
            let is_sheet = fields.len() > 3
                && fields
                    .iter()
                    .all(|field| field.text.trim_ascii().len() <= 2);
            let is_grid = |grid: Found| grid.cells > WIDEST_ROW || grid.is_whole();
            let has_grid = fields
                .iter()
                .filter_map(|field| field.grid(options))
                .any(is_grid);
            let excess = table.row.width.abs_diff(table.header.width);
            if excess == 0 && (has_grid || is_named && !is_sheet)
                || excess == 1 && has_grid && is_named && table.row.width > 1
            {
                break;
            } else if excess > 0 || is_sheet || !has_names || table.row.is_names() {
                return Some(None);
            }
            bad_rows += 1;
        }
        Some(Some(table))
    }

    /// A table, if the line could be its header. A title in a sheet has only one name.
    fn with_header(line: Line, options: &ParseOptions) -> Option<Self> {
        let is_delimiter = |byte: &u8| matches!(byte, b',' | b';' | b'\t' | b'|');
        let names = &line.text[line.text.iter().position(is_delimiter)?..];
        let count = names.iter().filter(|byte| is_delimiter(byte)).count();
        let has_letters = names.iter().any(u8::is_ascii_alphabetic);
        let may_be_a_row = !has_letters && (2..=2 * WIDEST_ROW).contains(&count);
        (!may_be_a_row && names.iter().any(u8::is_ascii_alphanumeric)).then_some(())?;
        let delimiter = delimiter(line.text).filter(|&delimiter| delimiter != b'&')?;
        let mut row = Row::new(delimiter);
        row.read(&mut line.cursor())?;
        let header = Header::new(&row, options);
        (header.has_cell_columns() && row.fields().all_unique()
            || grids_on(line, options).is_empty())
        .then(|| Self {
            options: options.clone(),
            header,
            heading: line.text.into(),
            row,
            pairing: Pairing::default(),
            grids: Vec::new(),
        })
    }

    /// Reads a row, or gives `None` if more has to arrive first. After a row that cannot be cut into
    /// fields, reading goes on at the next line.
    #[inline]
    pub fn read_row(&mut self, cursor: &mut Cursor, out: &mut Out) -> Option<()> {
        let mut next_line = *cursor;
        let line = next_line.line()?;
        if self.is_layout(line.text) {
            *cursor = next_line;
            return Some(());
        }
        let mut next_row = *cursor;
        let is_whole = self.row.read(&mut next_row)?;
        let is_irregular = next_row.number > next_line.number || self.row.width > self.header.width;
        let before = out.len();
        if !is_whole || is_irregular && self.hides_a_row(line) {
            out.push_back(Entry::invalid(line.error(if is_whole {
                RUNS_ON
            } else {
                TOO_LONG
            })));
            keep(out, before, &self.options, || {
                self.original(&quoted(line.text), 1)
            });
            *cursor = next_line;
        } else {
            self.read_fields(line, out);
            let text = &cursor.rest[..cursor.rest.len() - next_row.rest.len()];
            keep(out, before, &self.options, || {
                self.original(text, self.row.width)
            });
            *cursor = next_row;
        }
        Some(())
    }

    #[inline]
    fn read_fields(&mut self, line: Line, out: &mut Out) {
        let fields = self.header.name(&self.row, line);
        field::read(&fields, &self.options, &mut self.grids);
        if self.header.has_cell_columns() && self.row.width < self.header.width {
            self.grids = vec![Found::broken(line.error(CUT_SHORT), 81, false)];
        }
        if !self.grids.iter().any(Found::is_whole)
            && is_another_header(&fields, line.text == &*self.heading, &self.options)
        {
            self.grids.clear();
            self.header = Header::new(&self.row, &self.options);
            self.heading = line.text.into();
        } else if self.grids.is_empty() {
            out.push_back(Entry::invalid(line.error("found no puzzle in this row")));
        }
        self.pairing.pair(&mut self.grids, &self.options, out);
    }

    /// Whether the line is a comment, a footer such as `(3 rows)`, a ruled line, or empty.
    #[inline]
    fn is_layout(&self, text: &[u8]) -> bool {
        let is_comment =
            matches!(text, [b'#' | b'%' | b'/' | b'(', ..]) && !text.contains(&self.row.delimiter);
        let is_content = |c: &u8| c.is_ascii_alphanumeric() || b".\"".contains(c);
        is_comment || !text.iter().any(is_content)
    }

    /// Whether a row that is too wide has the puzzles of two, or a later line of a field is a row.
    fn hides_a_row(&self, line: Line) -> bool {
        let grids = |text: &[u8]| grids_on(line.with(text), &self.options);
        let surplus = self.row.fields().skip(self.header.width);
        let puzzles = self
            .row
            .fields()
            .flat_map(grids)
            .filter(|grid| !grid.is_full);
        let is_joined = surplus.clone().any(|field| !field.is_empty())
            && (self.header.has_cell_columns()
                || surplus.clone().any(|field| variant(field).is_some())
                || surplus.flat_map(grids).next().is_some()
                || puzzles.count() > 1);
        let is_row =
            |text: &&[u8]| text.split(|&c| c == self.row.delimiter).count() >= self.header.width;
        let later_lines = self
            .row
            .fields()
            .flat_map(|text| text.split(|c| b"\r\n".contains(c)).skip(1));
        is_joined
            || later_lines
                .filter(is_row)
                .flat_map(grids)
                .any(|grid| grid.is_whole())
    }

    /// The text of a row with so many fields, made as wide as the header.
    fn original(&self, mut row: &[u8], width: usize) -> Original {
        while let [rest @ .., b'\n' | b'\r'] = row {
            row = rest;
        }
        let delimiter = self.row.delimiter;
        let is_too_wide = width > self.header.width;
        let end = if is_too_wide {
            self.row.end_of(self.header.width, row)
        } else {
            row.len()
        };
        let mut text = row[..end].to_vec();
        text.resize(end + self.header.width.saturating_sub(width), delimiter);
        Original::Row {
            text,
            surplus: row[end..].into(),
            header: Arc::clone(&self.heading),
            delimiter,
        }
    }
}

/// Files that were joined bring their headers with them. A value may be a known name too, so one
/// name alone has to stand where the puzzle does.
fn is_another_header(fields: &[Field], is_repeat: bool, options: &ParseOptions) -> bool {
    let role = |field: &Field| options.grid_role(field.text.trim_ascii());
    let has_name = |wanted: Role| fields.iter().any(|field| role(field) == wanted);
    is_repeat
        || fields
            .iter()
            .any(|field| field.role == Role::Puzzle && role(field) == Role::Puzzle)
        || has_name(Role::Puzzle) && has_name(Role::Solution)
}

/// The text as one quoted field, which cannot break the rows after it.
fn quoted(text: &[u8]) -> Vec<u8> {
    let inside = Vec::from_iter(text.split(|&byte| byte == b'"')).join(&b"\"\""[..]);
    [b"\"", &inside[..], b"\""].concat()
}
