//! Turns a block into entries: a puzzle for each grid, and an error for each broken one.

use itertools::Itertools;

use super::gather::{Block, Row};
use super::layout::Layout;
use super::place::{Run, is_sound};
use crate::parse::cells::Token;
use crate::parse::cursor::Cursor;
use crate::parse::record::Found;
use crate::parse::text::cut::Cut;
use crate::parse::text::likeness::{are_labels, counts_up, is_prose};
use crate::parse::text::words::UNKNOWN;
use crate::parse::{Entry, ParseError, ParseOptions, Setting};
use crate::puzzle::{BoxShape, Puzzle};

const UNCLEAR: &str =
    "it is not clear which empty rows and columns belong to the grid; write its blanks as 0";
const SLIPPED: &str =
    "a row is missing or repeated near here, so it is not clear where this grid lies";
const RULER: &str = "this row looks like a header, and then the grid below it lacks a row";
const SIXTEEN: &str =
    "these lines could be one 16×16 grid with 4x4 boxes, or sixteen 4×4 puzzles with 2x2 boxes";
const TEN: &str =
    "this could be a 10×10 grid with 2x5 boxes and no 10, or a 9×9 one with a fault in its labels";

const DOUBLE: &str =
    "this could be one large grid with no value over 9, or small ones side by side";

/// What a block gives under one layout.
pub struct Reading<'a> {
    pub layout: Layout,
    pub entries: Vec<Entry>,
    pub end: Cursor<'a>,
    /// In quarters, the share of its rows that fit.
    pub fit: usize,
    /// How far it is from a whole number of grids.
    pub rows_off: usize,
}

impl Reading<'_> {
    pub fn is_whole(&self) -> bool {
        !self.entries.is_empty() && self.entries.iter().all(|entry| entry.puzzle.is_ok())
    }
}

impl<'a> Block<'a> {
    /// `None` if these lines are not the rows of grids.
    pub fn read(self, options: &ParseOptions) -> Option<Reading<'a>> {
        let size = self.layout.size;
        let count = self.rows.len();
        let fitting = self.rows.iter().filter(|row| row.fits).count();
        // A stray line or a numbered title above a grid is no part of it.
        let first = self.rows.first()?;
        let is_prose = |row: &Row| is_prose(&row.line.text);
        let is_title = || is_prose(first) && !self.rows.iter().all(is_prose);
        let has_stray = count % size == 1 && (!first.fits || is_title());
        if has_stray || fitting < 3 || 2 * fitting <= count || self.are_small_puzzles(options) {
            return None;
        }
        // Rows of a few digits and no blanks may have lost the spaces that stood for those.
        let is_written_blank = |cell: &Token| !cell.is_filled() && !cell.is_unwritten();
        if size < 9 && fitting < count && !self.cells.iter().any(is_written_blank) {
            return None;
        }
        let lefts = self.lefts();
        let left = lefts.first().copied();
        let boxes = options.boxes.or_else(|| BoxShape::squarest(size));
        let run = Run {
            spare: &self.rows.iter().map(|row| row.is_spare).collect_vec(),
            size,
            usual: self.has_header().then_some(1).or(self.layout.top),
            is_sound: |top| is_sound(self.grid(top, left.unwrap_or(0)), boxes),
        };
        let mut tops = left.and_then(|_| run.starts());
        let is_clear = tops.is_some();
        let stop = match &mut tops {
            Some(tops) if self.goes_on() => run.settle(tops),
            _ => count,
        };
        let tops = tops.unwrap_or_default();

        let mut entries = Vec::new();
        let mut pairing = self.layout.pairing;
        let whole = tops.iter().map(|&top| (top, true));
        let broken = run.left_over(&tops).map(|top| (top, false));
        for (top, is_whole) in whole.merge(broken).take_while(|&(top, _)| top < stop) {
            if is_whole {
                let grids = lefts.iter().map(|&left| self.found(top, left, options));
                pairing.pair(grids.collect(), false, options, &mut entries);
            } else {
                let error = self.rows[top].line.error(self.refusal(is_clear));
                entries.push(Entry::invalid(error));
            }
        }
        let top = if self.goes_on() {
            Some(0)
        } else {
            tops.first().copied()
        };
        Some(Reading {
            layout: Layout {
                top,
                left,
                pairing,
                ..self.layout
            },
            entries,
            end: self.rows[stop - 1].end,
            fit: 4 * fitting / count,
            rows_off: count.abs_diff(size * ((count + size / 2) / size).max(1)),
        })
    }

    fn row(&self, row: usize) -> &[Token] {
        &self.cells[row * self.layout.width..][..self.layout.width]
    }

    fn grid(&self, top: usize, left: usize) -> impl Iterator<Item = &[Token]> {
        let size = self.layout.size;
        (top..top + size).map(move |row| &self.row(row)[left..left + size])
    }

    /// The first column of each grid across the rows, between any labels, notes and margins.
    fn lefts(&self) -> Vec<usize> {
        let Layout { width, size, .. } = self.layout;
        if width == size {
            return vec![0];
        }
        let rows = self.rows.iter().positions(|row| row.fits && !row.is_spare);
        let is_spare = |column: usize| {
            let mut cells = rows.clone().map(|row| self.row(row)[column]);
            let is_edge = (column == 0 || column == width - 1) && width % size != 0;
            is_edge && are_labels(cells.clone())
                || cells.all(|cell| cell.is_unwritten() || cell.symbol == UNKNOWN)
        };
        let run = Run {
            spare: &(0..width).map(is_spare).collect_vec(),
            size,
            usual: self.layout.left,
            is_sound: |_| true,
        };
        let covers_all = |lefts: &Vec<usize>| run.left_over(lefts).next().is_none();
        run.starts().filter(covers_all).unwrap_or_default()
    }

    fn found(&self, top: usize, left: usize, options: &ParseOptions) -> Found {
        let size = self.layout.size;
        let mut found = match self.puzzle(top, left, options) {
            Ok(puzzle) => Found::whole(0, puzzle),
            // A broken grid beside another is taken for its answer, so that they make one record.
            Err(error) => {
                let is_answer = left >= size && !self.has_blanks(top, left);
                Found::broken(error, size * size, is_answer)
            }
        };
        found.entry.line = self.rows[top].line.number;
        found
    }

    fn has_blanks(&self, top: usize, left: usize) -> bool {
        let mut rows = self.grid(top, left).zip(&self.rows[top..]);
        rows.any(|(cells, row)| row.fits && !cells.iter().all(|cell| cell.is_filled()))
    }

    fn puzzle(
        &self,
        top: usize,
        left: usize,
        options: &ParseOptions,
    ) -> Result<Puzzle, ParseError> {
        let Layout {
            cut, width, size, ..
        } = self.layout;
        let rows = &self.rows[top..top + size];
        let mut cells = Vec::with_capacity(size * size);
        if let Some(row) = rows.iter().find(|row| !row.fits) {
            cut.row(&row.line.text, &mut cells);
            return Err(row.line.error(match cells.len() {
                count if count == width || count < size / 2 => {
                    "this row is not laid out like the others".into()
                }
                count => format!("this row has {count} cells, but the others have {width}"),
            }));
        }
        self.grid(top, left).for_each(|row| cells.extend(row));
        let boxes = options.boxes.or_else(|| BoxShape::squarest(size));
        if rows[0].is_spare && counts_up(&cells[..size]) && !is_sound(self.grid(top, left), boxes) {
            return Err(rows[0].line.error(RULER));
        }
        let is_decimal = || {
            cells
                .iter()
                .all(|cell| cell.symbol <= b'9' || !cell.is_filled())
        };
        let doubt = match size {
            _ if options.boxes.is_some() => None,
            10 if cut != Cut::Symbols && is_decimal() => Some(TEN),
            16 if cells.iter().all(is_small) => Some(SIXTEEN),
            12 | 18 if is_decimal() && cells.iter().any(|cell| cell.is_filled()) => Some(DOUBLE),
            _ => None,
        };
        match doubt {
            Some(cause) => Err(rows[0].line.error(cause).cured_by(Setting::Boxes)),
            None => options.read_cells(&cells, |index| &rows[index / size].line),
        }
    }

    /// Why some rows make no grid.
    fn refusal(&self, is_clear: bool) -> String {
        let Layout { cut, width, .. } = self.layout;
        let count = self.rows.len();
        if !is_clear && matches!(cut, Cut::Fields | Cut::Columns) {
            UNCLEAR.into()
        } else if self.goes_on() || count > width && self.rows.iter().any(|row| row.is_spare) {
            SLIPPED.into()
        } else {
            format!(
                "found {count} rows together, but a grid that is {width} cells wide has {width}"
            )
        }
    }

    /// Whether these are 4×4 puzzles, one to a line, and not the rows of a 16×16 grid.
    fn are_small_puzzles(&self, options: &ParseOptions) -> bool {
        let count = self.rows.len();
        let rows = (0..count).map(|row| self.row(row));
        let repeats = |row: &[Token]| {
            let filled = row.iter().filter(|cell| cell.is_filled());
            !filled.map(|cell| cell.symbol).all_unique()
        };
        self.layout.width == 16
            && options.boxes.is_none_or(|boxes| boxes.size() == 4)
            && 4 * rows.clone().filter(|row| row.iter().all(is_small)).count() > 3 * count
            && (count != 16 || rows.clone().any(repeats) || options.boxes.is_some())
    }
}

fn is_small(cell: &Token) -> bool {
    !cell.is_filled() || (b'1'..=b'4').contains(&cell.symbol)
}
