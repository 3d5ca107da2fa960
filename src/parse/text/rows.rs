//! The lines of a run as rows of one width, under one cut.

use std::ops::Range;

use itertools::Itertools;

use crate::parse::cells::likeness::{counts_up, has_prose};
use crate::parse::cells::{Cut, Token};
use crate::parse::cursor::Line;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowKind {
    Cells,
    /// Nothing is written in it, so it may be a gap.
    Empty,
    /// It counts up, or is the only row with words, so it may stand above a grid.
    Heading,
    /// It has too few or too many cells.
    Misfit,
}

pub struct Row {
    /// Its place among the lines of the run.
    pub index: usize,
    pub kind: RowKind,
    cells: Range<usize>,
}

/// The lines that are not ruled lines.
pub struct Rows {
    pub cut: Cut,
    /// The cells that most rows have, with any label, margin or second grid.
    pub width: usize,
    pub list: Vec<Row>,
    cells: Vec<Token>,
}

impl Rows {
    pub fn new(lines: &[Line], cut: Cut) -> Option<Self> {
        let mut cells = Vec::with_capacity(9 * lines.len());
        let mut places = Vec::with_capacity(lines.len());
        let mut uses = [0; Cut::WIDEST];
        for line in lines {
            let start = cells.len();
            if !cut.row(line.text, &mut cells) {
                cells.truncate(start);
            }
            if cut.widths().contains(&(cells.len() - start)) && has_content(line.text) {
                uses[cells.len() - start] += 1;
            }
            places.push(start..cells.len());
        }
        let width = uses
            .iter()
            .position_max()
            .filter(|&width| uses[width] > 0)?;
        let list = Vec::with_capacity(lines.len());
        let mut rows = Self {
            cut,
            width,
            list,
            cells,
        };
        for (index, cells) in places.into_iter().enumerate() {
            let kind = rows.kind(lines, index, &rows.cells[cells.clone()]);
            rows.list
                .extend(kind.map(|kind| Row { index, kind, cells }));
        }
        Some(rows)
    }

    pub fn cells(&self, row: &Row) -> &[Token] {
        &self.cells[row.cells.clone()]
    }

    pub fn fitting(&self) -> impl Iterator<Item = &Row> + Clone {
        self.list.iter().filter(|row| row.kind != RowKind::Misfit)
    }

    /// For each row, whether it may be left out of every grid.
    pub fn spare(&self) -> Vec<bool> {
        self.list
            .iter()
            .map(|row| row.kind != RowKind::Cells)
            .collect()
    }

    /// What kind of row the line is. A ruled line is none.
    fn kind(&self, lines: &[Line], index: usize, cells: &[Token]) -> Option<RowKind> {
        let text = lines[index].text;
        let fits = cells.len() == self.width;
        if index == 0 && self.stands_above(lines, cells) {
            return None;
        }
        if !has_content(text) {
            let is_cut_short = text.iter().all(|byte| b" .,;".contains(byte));
            return match cells.last().filter(|_| fits).map(|cell| cell.symbol) {
                None => is_cut_short.then_some(RowKind::Misfit),
                Some(b'.') => Some(RowKind::Cells),
                Some(b' ') => Some(RowKind::Empty),
                // Dashes are an empty row where they are the blanks of the other rows.
                Some(symbol) => self.has_blanks(symbol).then_some(RowKind::Empty),
            };
        }
        let margin = cells.iter().take_while(|cell| cell.is_unwritten()).count();
        let written = &cells[margin..];
        let is_worded = |line: &Line| has_prose(line.text);
        let is_title = || is_worded(&lines[0]) && !lines.get(1).is_some_and(is_worded);
        if !fits {
            // Words with a few numbers are a note between the rows.
            (2 * cells.len() >= self.width || !has_prose(text)).then_some(RowKind::Misfit)
        } else if written.len() + 1 >= self.width && counts_up(written) {
            // 0 to 8 are always the numbers that a program gives its columns.
            let is_index = written[0].symbol == b'0' && written.len() == 9;
            (!is_index || self.cut == Cut::Symbols).then_some(RowKind::Heading)
        } else if index == 0 && is_title() {
            Some(RowKind::Heading)
        } else {
            Some(RowKind::Cells)
        }
    }

    /// Whether the first line is a number or a date above the rows, or the empty header that
    /// Markdown needs.
    fn stands_above(&self, lines: &[Line], cells: &[Token]) -> bool {
        let is_ruled = |line: &Line| line.text.array_windows().any(|three| three == b"---");
        let has_fields = self.cut == Cut::Fields;
        match lines[0].text {
            text if has_content(text) => text.len() < 4 || has_fields && cells.is_empty(),
            _ => has_fields && lines.get(1).is_some_and(is_ruled),
        }
    }

    /// Whether the symbol follows a digit in one of the first rows.
    fn has_blanks(&self, symbol: u8) -> bool {
        let is_blank =
            |[a, b]: &[Token; 2]| a.is_filled() && b.symbol == symbol && a.end <= b.start;
        self.cells
            .array_windows()
            .take(self.width * self.width)
            .any(is_blank)
    }
}

fn has_content(text: &[u8]) -> bool {
    text.iter().any(u8::is_ascii_alphanumeric)
}
