//! Cuts a run of lines into grids.
//!
//! Rows and columns are cut by counting. If the count does not come out, or comes out in two ways,
//! the run is invalid. Whether the givens clash decides nothing.

use std::ops::Range;

use itertools::Itertools;

use super::rows::{Row, RowKind, Rows};
use super::spacing;
use crate::parse::cells::likeness::{counts_up, has_prose};
use crate::parse::cells::{Cut, Token, UNKNOWN};
use crate::parse::cursor::Line;
use crate::parse::error::{ParseError, Setting};
use crate::parse::options::ParseOptions;
use crate::parse::record::Found;
use crate::puzzle::{BoxShape, Puzzle};

const UNCLEAR: &str =
    "it is not clear which empty rows and columns belong to the grid; write its blanks as 0";
const SLIPPED: &str = "a row is missing or repeated among these, so it is not clear where each grid \
    lies; put an empty line between the grids, and none inside them";
const CHAIN_MARKS: &str = "; take out any chain marks, as in `a16+9` or `15(6)`";
const TRIMMED: &str = "these rows make no grid; if spaces stand for blanks, \
    some may have been trimmed, so write each blank as `.` or `0`";
const SIXTEEN: &str =
    "these lines could be one 16×16 grid with 4x4 boxes, or sixteen 4×4 puzzles with 2x2 boxes";
const TEN: &str =
    "this could be a 10×10 grid with 2x5 boxes and no 10, or a 9×9 one with a fault in its labels";
const BANDS: &str = "these could be three grids side by side, or have three rows to a line; \
    write one row or one puzzle to a line";
const DOUBLE: &str =
    "this could be one large grid with no value over 9, or small ones side by side";

/// Fewer lines of one width are not taken for rows.
const FEWEST_ROWS: usize = 3;

/// If so many rows of known symbols fit one cut, no other is tried, even if their count does not
/// come out.
const MANY_ROWS: usize = 1000;

/// The rows of a run, and where its grids lie.
pub struct Block<'a> {
    lines: &'a [Line<'a>],
    options: &'a ParseOptions,
    rows: Rows,
    pub size: usize,
    /// The first column and the first row of each grid. There are none if the count does not come out.
    lefts: Vec<usize>,
    tops: Vec<usize>,
}

impl<'a> Block<'a> {
    /// The block under the first cut that fits most lines. `None` if the lines are no rows.
    pub fn new(lines: &'a [Line<'a>], options: &'a ParseOptions) -> Option<Self> {
        let mut best: Option<Self> = None;
        let rank = |block: &Self| (block.rows.fitting().count(), block.is_sound());
        let cuts = Cut::ALL.into_iter().filter(|cut| cut.may_suit(lines));
        for rows in cuts.filter_map(|cut| Rows::new(lines, cut)) {
            let block = Self::measured(lines, rows, options);
            let (fitting, is_sound) = rank(&block);
            let is_settled = is_sound || fitting >= MANY_ROWS && block.has_known_cells();
            if fitting == block.rows.list.len() && is_settled {
                return Some(block).filter(Self::has_rows);
            }
            best = [Some(block), best].into_iter().flatten().max_by_key(rank);
        }
        best.filter(Self::has_rows)
    }

    /// Takes the first size that both the columns and the rows come out in.
    fn measured(lines: &'a [Line<'a>], rows: Rows, options: &'a ParseOptions) -> Self {
        let width = rows.width;
        // A grid may have a column of labels, or a small one beside it.
        let is_small = |row| {
            rows.cells(row)
                .iter()
                .all(|cell| cell.is_at_most(width as u8 / 2))
        };
        let are_two = [8, 12].contains(&width) && rows.fitting().all(is_small);
        // Eighteen columns are two grids side by side, unless most rows have a value over 9.
        let has_large = |row: &&Row| !rows.cells(row).iter().all(|cell| cell.is_at_most(9));
        let is_large = width >= 18 && 2 * rows.fitting().filter(has_large).count() > width;
        let mut usual = [9, width, width - 1, usize::from(are_two) * width / 2];
        usual.rotate_left(is_large.into());
        let usual = usual.map(BoxShape::squarest);
        let shapes = [options.boxes].into_iter().chain(usual).flatten();
        // A size that has no boxes is refused by name, unless another cut does better.
        let sizes = shapes.map(|boxes| usize::from(boxes.size())).chain([width]);
        let mut across = sizes
            .filter_map(|size| Some((size, lefts(&rows, size)?)))
            .peekable();
        let size = across.peek().map_or(width, |first| first.0);
        let mut spare = rows.spare();
        // A lone digit under a sheet may have slipped off the end of its last row.
        if rows.cut == Cut::Fields && matches!(lines[lines.len() - 1].text, [b'1'..=b'9']) {
            spare.pop();
            spare.push(false);
        }
        let counted =
            across.find_map(|(size, lefts)| Some((size, lefts, spacing::starts(&spare, size)?)));
        let (size, lefts, tops) = counted.unwrap_or((size, Vec::new(), Vec::new()));
        Self {
            lines,
            options,
            rows,
            size,
            lefts,
            tops,
        }
    }

    pub fn is_counted(&self) -> bool {
        !self.tops.is_empty()
    }

    /// Whether its count comes out in a size that has boxes, and all its cells are known symbols.
    fn is_sound(&self) -> bool {
        let boxes = self.options.boxes.or(BoxShape::squarest(self.size));
        self.is_counted() && boxes.is_some() && self.has_known_cells()
    }

    fn has_known_cells(&self) -> bool {
        let is_known = |cell: &Token| cell.symbol != UNKNOWN || cell.candidates != 0;
        let are_known = |row| self.rows.cells(row).iter().all(is_known);
        self.rows.fitting().all(are_known)
    }

    /// Whether its first row may be a header or a title, and then its last is still to come.
    pub fn may_lack_a_row(&self) -> bool {
        let list = &self.rows.list;
        list.len() == self.size && matches!(list[0].kind, RowKind::Heading | RowKind::Misfit)
    }

    /// Whether these are rows, and not lines of prose or of 4×4 puzzles.
    fn has_rows(&self) -> bool {
        let count = self.rows.fitting().count();
        let mut cells = self.rows.fitting().flat_map(|row| self.rows.cells(row));
        let is_unsettled = self.options.boxes.is_none();
        let are_puzzles = self.rows.width == 16 && count != 16 && is_unsettled;
        // Cells in brackets of their own are a field, whatever stands before them.
        let is_worded = |row: &&Row| {
            let text = self.line(row).text;
            let before = text[..self.rows.cells(row)[0].span().start].trim_ascii_end();
            let is_list = matches!(before, [.., b'[' | b'{']) && text.contains(&b',');
            !is_list && has_prose(text.trim_ascii().trim_prefix(b"Row").trim_prefix(b"row"))
        };
        let worded = self.rows.fitting().filter(is_worded);
        match self.size {
            _ if count < FEWEST_ROWS => false,
            // A small grid is never picked out of prose, or out of rows that have lost their spaces.
            ..9 if 2 * worded.count() > count => false,
            ..9 if count < self.rows.list.len() => cells.any(|cell| b"0._x".contains(&cell.symbol)),
            _ => !are_puzzles || !cells.all(|cell| cell.is_at_most(4)),
        }
    }

    /// Keeps only the grids that are settled, of a run that goes on below. Gives the lines they take.
    pub fn settle(&mut self) -> Option<usize> {
        /// So many grids are kept back, to show how the rest is spaced.
        const KEPT_BACK: usize = 100;
        let spare = self.rows.spare();
        let ends = (0..spare.len()).rev().take(2 * self.size);
        let ways = ends.filter_map(|end| spacing::starts(&spare[..end], self.size));
        self.tops = ways.min_by_key(Vec::len)?;
        self.tops
            .truncate(self.tops.len().saturating_sub(KEPT_BACK));
        self.lefts = lefts(&self.rows, self.size)?;
        Some(self.rows.list[self.tops.last()? + self.size - 1].index + 1)
    }

    /// The lines of each grid from the top down, with the grids that stand side by side on them.
    /// If the count does not come out, there is an error for each grid that the rows would have made.
    pub fn grids(&self) -> Vec<(Range<usize>, Vec<Found>)> {
        let list = &self.rows.list;
        let place = |rows: &[Row]| rows[0].index..rows[rows.len() - 1].index + 1;
        let whole = |&top: &usize| {
            let rows = &list[top..top + self.size];
            (
                place(rows),
                self.lefts
                    .iter()
                    .map(|&left| self.grid(rows, left))
                    .collect(),
            )
        };
        if self.is_counted() {
            return self.tops.iter().map(whole).collect();
        }
        let cause = self.fault();
        let count = ((list.len() + self.size / 2) / self.size).max(1);
        let broken = |rows: &[Row]| {
            (
                place(rows),
                vec![self.broken(rows, self.line(&rows[0]).error(&cause))],
            )
        };
        list.chunks(list.len().div_ceil(count))
            .map(broken)
            .collect()
    }

    fn grid(&self, rows: &[Row], left: usize) -> Found {
        match self.puzzle(rows, left) {
            Ok(puzzle) => Found::whole(self.line(&rows[0]).number, puzzle),
            Err(error) => self.broken(rows, error),
        }
    }

    fn puzzle(&self, rows: &[Row], left: usize) -> Result<Puzzle, ParseError> {
        let mut cells = Vec::with_capacity(self.size * self.size);
        for row in rows {
            let (count, width) = (self.rows.cells(row).len(), self.rows.width);
            if count != width
                && self.rows.cut == Cut::Columns
                && !self.line(row).text.contains(&b'|')
            {
                return Err(self.line(row).error(TRIMMED));
            } else if count < width / 2 {
                return Err(self
                    .line(row)
                    .error("this row is not laid out like the others"));
            } else if count != width {
                let cause = format!("this row has {count} cells, but the others have {width}");
                let has_lists = self
                    .rows
                    .cells(row)
                    .iter()
                    .any(|cell| cell.candidates.count_ones() > 2);
                return Err(self.line(row).error(&cause).and(if has_lists {
                    CHAIN_MARKS
                } else {
                    ""
                }));
            }
            cells.extend(&self.rows.cells(row)[left..left + self.size]);
        }
        if self.may_be_bands(rows) {
            return Err(self.line(&rows[0]).error(BANDS));
        }
        let are_at_most = |digit: u8| cells.iter().all(|cell: &Token| cell.is_at_most(digit));
        let line_of = |cell: usize| self.line(&rows[cell / self.size]);
        let doubt = match (self.size, self.options.boxes) {
            (10, None) if self.rows.cut != Cut::Symbols && are_at_most(9) => TEN,
            (16, None) if are_at_most(4) => SIXTEEN,
            (12 | 18, None) if are_at_most(9) && !are_at_most(0) => DOUBLE,
            _ => return self.options.read_cells(&cells, line_of),
        };
        Err(line_of(0).error(doubt).cured_by(Setting::Boxes))
    }

    /// Whether three grids side by side could instead be written with three rows to a line.
    fn may_be_bands(&self, rows: &[Row]) -> bool {
        let (top, bottom) = (&rows[0], &rows[rows.len() - 1]);
        let lines = self.line(bottom).number - self.line(top).number;
        let has_gaps = lines > (bottom.index - top.index) as u64;
        let is_interrupted_list = lines >= rows.len() as u64 && self.line(top).text.contains(&b',');
        let are_joined = || self.rows.cells(top)[8].end == self.rows.cells(top)[9].start;
        let is_symbols = self.rows.cut == Cut::Symbols;
        self.rows.width == 27 && (is_interrupted_list || is_symbols && (has_gaps || are_joined()))
    }

    /// A broken grid is taken for an answer if the last cells of its rows have no blanks.
    fn broken(&self, rows: &[Row], error: ParseError) -> Found {
        let last_cells = |row| self.rows.cells(row).iter().rev().take(self.size);
        let is_full = rows
            .iter()
            .flat_map(last_cells)
            .all(|cell| cell.is_filled());
        let mut found = Found::nearly(error, self.size * self.size, is_full);
        found.entry.line = self.line(&rows[0]).number;
        found
    }

    /// Why the count does not come out.
    fn fault(&self) -> String {
        let (count, size) = (self.rows.list.len(), self.size);
        let has_gaps = self.rows.list.iter().any(|row| row.kind == RowKind::Empty);
        match self.rows.cut {
            Cut::Fields if has_gaps && count > size || count.is_multiple_of(9) && size > 9 => {
                UNCLEAR.into()
            }
            Cut::Columns if self.rows.fitting().count() < count => TRIMMED.into(),
            _ if count > 2 * size => SLIPPED.into(),
            _ => format!(
                "found {count} rows together, but a grid that is {size} cells wide has {size}"
            ),
        }
    }

    fn line(&self, row: &Row) -> Line<'a> {
        self.lines[row.index]
    }
}

/// The first column of each grid across the rows, between any labels, notes and margins.
fn lefts(rows: &Rows, size: usize) -> Option<Vec<usize>> {
    let is_spare = |column: usize| {
        let written = rows.list.iter().filter(|row| row.kind == RowKind::Cells);
        let cells = written.map(|row| rows.cells(row)[column]);
        let are_all = |symbols: &[u8]| cells.clone().all(|cell| symbols.contains(&cell.symbol));
        let is_edge = (column == 0 || column == rows.width - 1) && !rows.width.is_multiple_of(size);
        let is_label = || are_all(b"-") || are_all(b"*") || counts_up(&cells.clone().collect_vec());
        rows.width != size && (are_all(&[b' ', UNKNOWN]) || is_edge && is_label())
    };
    spacing::starts(&(0..rows.width).map(is_spare).collect_vec(), size)
}
