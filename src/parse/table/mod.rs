//! A table: a header, and then rows that each get a record.

mod header;
mod row;

use std::sync::Arc;

use super::cursor::{Cursor, Line, Sequel, Wait};
use super::original::{Original, keep};
use super::record::{Field, Pairing, Role, read_fields, read_value, role};
use super::text::{delimiter, grids};
use super::{Entry, ParseOptions};
use header::Header;
use row::Row;

const TOO_LONG: &str = "this row is longer than 1 MiB, or has a quote that is not closed";
const RUNS_ON: &str = "this row runs into another; is a quote left open, or a line break missing?";

/// So many rows that fit a header make a table, even with no grid among them.
const MOST_BAD_ROWS: usize = 1000;

pub struct Table {
    header: Header,
    /// The header as it was written.
    heading: Arc<[u8]>,
    row: Row,
    pairing: Pairing,
}

impl Table {
    /// Whether a line that holds no grid could be a header. A title in a sheet has only one name.
    pub fn is_header(text: &[u8]) -> bool {
        let Some(delimiter) = delimiter(text).filter(|&delimiter| delimiter != b'&') else {
            return false;
        };
        let names = text.split(|&byte| byte == delimiter).skip(1);
        names.flatten().any(u8::is_ascii_alphanumeric)
    }

    /// The table under a header, if the row at the cursor bears it out.
    pub fn new(
        header: &[u8],
        mut cursor: Cursor,
        options: &ParseOptions,
    ) -> Result<Option<Self>, Wait> {
        let delimiter = delimiter(header).expect("a header has a delimiter");
        let line = cursor.peek();
        let has_fields = line.text.contains(&delimiter) || line.text.contains(&b'"');
        if !has_fields || matches!(line.text.trim_ascii_start(), [b'{' | b'[', ..]) {
            return Ok(None);
        }
        let mut row = Row::new(delimiter);
        row.read(&mut Cursor {
            rest: header,
            sequel: Sequel::End,
            ..cursor
        })?;
        let heading = header.into();
        let has_names = row.is_names();
        let header = Header::new(&row, options);
        row.read(&mut cursor)?;

        let has_grid = |row: &Row| {
            header.name(row, &line).iter().any(|field| {
                let grid = read_value(&field.value, options);
                grid.is_some_and(|grid| grid.cells > 25 || grid.is_whole())
            })
        };
        let fields = header.name(&row, &line);
        let is_cell = |field: &Field| field.value.text.trim_ascii().len() <= 2;
        let is_named = fields.iter().any(|field| field.role.is_grid());
        let is_row = row.width > 1 && row.width.abs_diff(header.width) <= usize::from(is_named);
        let is_sheet = header.width > 3 && fields.iter().all(is_cell);
        let is_named_row = is_named && !is_sheet && row.width == header.width;
        let mut is_table = is_named_row || is_row && has_grid(&row);

        // The first rows may be bad ones.
        let mut passed = 0;
        while !is_table && has_names && !is_sheet && row.width == header.width && !row.is_names() {
            if !row.read(&mut cursor)? {
                break;
            }
            passed += 1;
            is_table = row.width == header.width && has_grid(&row) || passed == MOST_BAD_ROWS;
        }
        Ok(is_table.then_some(Self {
            header,
            heading,
            row,
            pairing: Pairing::default(),
        }))
    }

    /// Reads a row. After one that cannot be cut into fields, reading goes on at the next line.
    #[inline]
    pub fn step(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<(), Wait> {
        let mut next_line = *cursor;
        let Some(line) = next_line.line()? else {
            return Ok(());
        };
        if self.is_layout(&line.text) {
            *cursor = next_line;
            return Ok(());
        }
        let mut next_row = *cursor;
        let is_whole = self.row.read(&mut next_row)?;
        let is_irregular =
            next_row.number() > next_line.number() || self.row.width > self.header.width;
        let before = out.len();
        if !is_whole || is_irregular && self.hides_a_row(&line, options) {
            let cause = if is_whole { RUNS_ON } else { TOO_LONG };
            out.push(Entry::invalid(line.error(cause)));
            // As one quoted field, it cannot break the rows after it.
            let quotes_doubled = || {
                line.text
                    .split(|&byte| byte == b'"')
                    .collect::<Vec<_>>()
                    .join(&b"\"\""[..])
            };
            keep(&mut out[before..], options, || {
                self.original(&[b"\"", &quotes_doubled()[..], b"\""].concat(), 1)
            });
            *cursor = next_line;
        } else {
            self.read_row(&line, options, out);
            let text = &cursor.rest[..cursor.rest.len() - next_row.rest.len()];
            keep(&mut out[before..], options, || {
                self.original(text, self.row.width)
            });
            *cursor = next_row;
        }
        Ok(())
    }

    /// The text of a row with so many fields, made as wide as the header.
    fn original(&self, mut row: &[u8], width: usize) -> Original {
        while let [rest @ .., b'\n' | b'\r'] = row {
            row = rest;
        }
        let delimiter = self.row.delimiter;
        let (row, surplus) = row.split_at(match width > self.header.width {
            true => self.row.end_of(self.header.width, row),
            false => row.len(),
        });
        let mut text = row.to_vec();
        text.resize(
            row.len() + self.header.width.saturating_sub(width),
            delimiter,
        );
        Original::Row {
            text,
            surplus: surplus.into(),
            header: Arc::clone(&self.heading),
            delimiter,
        }
    }

    /// Whether the line is a comment, a footer such as `(3 rows)`, a rule, or empty.
    #[inline]
    fn is_layout(&self, text: &[u8]) -> bool {
        let is_comment =
            matches!(text, [b'#' | b'%' | b'/' | b'(', ..]) && !text.contains(&self.row.delimiter);
        let is_content = |c: &u8| c.is_ascii_alphanumeric() || b".\"".contains(c);
        is_comment || !text.iter().any(is_content)
    }

    #[inline]
    fn read_row(&mut self, line: &Line, options: &ParseOptions, out: &mut Vec<Entry>) {
        let fields = self.header.name(&self.row, line);
        let before = out.len();
        let has_puzzle = read_fields(&fields, &mut self.pairing, options, out);
        if has_puzzle && out[before].puzzle.is_ok() {
            return;
        }
        if self.is_another_header(&fields, options) {
            out.truncate(before);
            self.header = Header::new(&self.row, options);
            self.heading = line.text[..].into();
        } else if !has_puzzle {
            out.push(Entry::invalid(line.error("found no puzzle in this row")));
        }
    }

    /// Files that were joined bring their headers with them. A value may be a known name too, so
    /// one name alone has to stand where the puzzle does.
    fn is_another_header(&self, fields: &[Field], options: &ParseOptions) -> bool {
        let names = |wanted: Role, field: &Field| role(&field.value.text, options) == wanted;
        let is_name = |field: &Field| {
            field.value.text.len() < 40 && field.value.text.iter().any(u8::is_ascii_alphabetic)
        };
        let names_both = [Role::Puzzle, Role::Solution]
            .map(|role| fields.iter().any(|field| names(role, field)));
        fields.iter().all(|field| *field.name == *field.value.text)
            || fields
                .iter()
                .any(|field| field.role == Role::Puzzle && names(Role::Puzzle, field))
            || names_both == [true; 2] && fields.iter().all(is_name)
    }

    /// Whether another row's grid lies in a field beyond the header's, or on a later line of one.
    fn hides_a_row(&self, line: &Line, options: &ParseOptions) -> bool {
        let is_row =
            |text: &&[u8]| text.split(|&c| c == self.row.delimiter).count() >= self.header.width;
        let has_grid = |text: &[u8]| {
            let found = grids::find(&line.with(text), options);
            found.iter().any(|grid| grid.is_whole())
        };
        let later_lines =
            (self.row.fields()).flat_map(|text| text.split(|c| b"\r\n".contains(c)).skip(1));
        let beyond = self.row.fields().skip(self.header.width);
        later_lines.filter(is_row).chain(beyond).any(has_grid)
    }
}
