//! Text: puzzles on one line or in a block of rows, among titles and comments.
//!
//! Lines that could be rows are held as a run. At a gap or a title, `block` cuts the run into grids
//! by counting. Every other line goes to the `list`, with the grids that `scan` finds on it. So each
//! line is part of a record, or plainly prose or layout, or reported.

mod block;
mod field;
mod keys;
mod labels;
mod list;
mod plain;
mod rows;
mod scan;
mod spacing;

pub use field::grid_in;
use itertools::Itertools;
pub use scan::grids as grids_on;

use super::cells::Cut;
use super::cells::words::{folded, is_cell};
use super::cursor::{Cursor, Line};
use super::entry::{Entry, Original};
use super::options::ParseOptions;
use super::record::Found;
use super::series::Out;
use crate::puzzle::{BLANK, SIZES};
use block::Block;
use list::List;

/// A longer run is cut before its end is known, so that memory stays flat.
const LONGEST_RUN: usize = 1 << 16;

/// The largest grid has fewer lines than this, even with a ruled line under every row.
const TALLEST_GRID: usize = 64;

/// The lines of one band, with its frame, are fewer than this.
const TALLEST_BAND: usize = 8;

/// How long a source has been silent. The longer, the less the reader waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Silence {
    /// Nothing more is at hand. That releases a line, unless its answer may stand below it.
    Instant,
    /// Some milliseconds, which also releases the rows of a grid.
    Short,
    /// About a second, which also releases rows whose first may be a header.
    Long,
}

pub struct Text {
    /// The text of the run, and for each of its lines where it stands and how long it is.
    run: Vec<u8>,
    lengths: Vec<(Line<'static>, usize)>,
    /// The lines of the run since its last gap.
    since_gap: usize,
    /// Whether the last run was broken, so that this one may start in the middle of a grid.
    is_adrift: bool,
    /// Whether this is a section of an `.sdk` file that holds pencil marks or colours.
    is_in_notes: bool,
    list: List,
}

impl Text {
    pub fn new(options: &ParseOptions) -> Self {
        Self {
            run: Vec::new(),
            lengths: Vec::new(),
            since_gap: 0,
            is_adrift: false,
            is_in_notes: false,
            list: List::new(options),
        }
    }

    /// Reads lines of 81 characters for as long as they come. Returns whether there was one.
    #[inline]
    pub fn read_plain_lines(&mut self, cursor: &mut Cursor, out: &mut Out) -> bool {
        if !self.lengths.is_empty() || self.is_in_notes || !self.list.takes_bare_puzzles() {
            return false;
        }
        let options = &self.list.options;
        let before = out.len();
        while let Some(b'\n' | b'\r') = cursor.rest.get(81)
            && let Some(puzzle) = options.classic(&cursor.rest[..81])
        {
            let original = || Original::Line(cursor.rest[..81].into());
            out.push_back_mut(Entry::new(cursor.number, Ok(puzzle)))
                .keep(options, original);
            cursor.end_line(81);
        }
        self.list.note_plain_lines(out.len() - before);
        out.len() > before
    }

    /// Holds the further rows of a run for as long as they have only digits and layout, which
    /// spares them the search for anything else. Returns whether there was one.
    #[inline]
    pub fn hold_plain_rows(&mut self, cursor: &mut Cursor, out: &mut Out) -> bool {
        let before = cursor.number;
        while let Some(&(_, length)) = self.lengths.last()
            && let Some([row @ .., b'\n' | b'\r']) = cursor.rest.get(..=length)
            && (8..81).contains(&length)
            && plain::is_plain(row)
        {
            self.hold(cursor.part(row), out);
            cursor.end_line(length);
        }
        cursor.number > before
    }

    /// Whether the line is a comment, or in a section that is not read.
    pub fn passes_over(&self, line: Line) -> bool {
        self.is_in_notes || scan::is_comment(line, &self.list.options)
    }

    pub fn read_line(&mut self, raw: Line, out: &mut Out) {
        let text = folded(raw.text);
        let line = raw.with(&text);
        // Nine spaces, or eight tabs, may be an empty row.
        let is_gap = text.len() < 8 && text.trim_ascii().is_empty() && !text.starts_with(b"\t\t\t");
        let options = &self.list.options;
        if let Some(name) = labels::section(&text) {
            self.close(out);
            self.is_in_notes = self.list.enter_section(name);
        } else if is_gap && self.lengths.is_empty() {
            self.list.add_line(line, raw.text, Vec::new(), out);
        } else if is_gap || self.passes_over(line) {
            self.gap(out);
            self.list.labels.note_line(line.text, &self.list.options);
        } else if self.is_plainly_a_row(&text) {
            self.hold(line, out);
        } else {
            let grids = scan::grids(line, options);
            if may_be_a_row(&text, &grids, options) {
                return self.hold(line, out);
            }
            self.close(out);
            self.list.add_line(line, raw.text, grids, out);
        }
    }

    /// Whether the last entry has to wait, since its answer may stand below it.
    #[inline]
    pub fn holds_last_entry(&self) -> bool {
        self.list.labels.is_open
    }

    /// Whether the line above held a puzzle, so that this one is no header.
    pub fn is_in_list(&self) -> bool {
        self.list.is_under_way() && self.lengths.is_empty()
    }

    /// Gives what a silent writer may be waiting for.
    pub fn pause(&mut self, silence: Silence, out: &mut Out) {
        let is_long = silence == Silence::Long;
        // A lone line of 16 cells is a 4×4 puzzle, once it is clear that no rows follow.
        let is_lone = matches!(self.lengths[..], [(_, 16)]);
        if silence >= Silence::Short {
            self.cut_run(out, |block| match block {
                Some(block) => block.is_counted() && (is_long || !block.may_lack_a_row()),
                None => is_long && is_lone,
            });
        }
        self.list.labels.pause(silence != Silence::Instant, is_long);
    }

    /// Gives all that is held, because the text ends or another kind follows.
    pub fn end(&mut self, out: &mut Out) {
        self.close(out);
        self.list = List::new(&self.list.options);
    }

    /// Whether the line need not be searched: it has few cells, or is as long as the row above.
    fn is_plainly_a_row(&self, text: &[u8]) -> bool {
        let has_words = || text.iter().any(|byte| matches!(byte, b'a'..=b'w' | 0x80..));
        let is_alike = self
            .lengths
            .last()
            .is_some_and(|above| above.1 == text.len());
        let cells = text
            .iter()
            .filter(|&&byte| byte == b'.' || byte.is_ascii_alphanumeric());
        let is_numeric = || !text.iter().any(u8::is_ascii_uppercase);
        text.len() < 81 && !has_words() && (is_alike || cells.count() < 16 && is_numeric())
    }

    fn hold(&mut self, line: Line, out: &mut Out) {
        self.run.extend(line.text);
        self.lengths.push((line.with(b""), line.text.len()));
        self.since_gap += 1;
        if self.lengths.len() == LONGEST_RUN {
            self.close(out);
        }
    }

    /// Takes an empty line or a comment. It ends the run if the rows make whole grids, or if there
    /// have been too many since the last gap for this one to lie between two bands.
    fn gap(&mut self, out: &mut Out) {
        let lines = std::mem::take(&mut self.since_gap);
        let is_doubtful = self.is_adrift || self.lengths.len() > TALLEST_GRID;
        match (is_doubtful, lines) {
            (_, 0) | (true, ..TALLEST_BAND) => {}
            (true, _) => self.close(out),
            (false, _) => self.cut_run(out, |block| match block {
                Some(block) => {
                    lines + 1 >= block.size || block.is_counted() && !block.may_lack_a_row()
                }
                None => lines >= TALLEST_BAND,
            }),
        }
    }

    fn close(&mut self, out: &mut Out) {
        self.cut_run(out, |_| true);
    }

    /// Adds the entries of the run, if the block that it makes shows that it `has_ended`.
    fn cut_run(&mut self, out: &mut Out, has_ended: impl Fn(Option<&Block>) -> bool) {
        if self.lengths.is_empty() {
            return;
        }
        let mut rest = &self.run[..];
        let line = |(place, length): &(Line<'static>, usize)| {
            place.with(rest.split_off(..*length).unwrap_or_default())
        };
        let lines = self.lengths.iter().map(line).collect_vec();
        let options = self
            .list
            .headline
            .as_ref()
            .unwrap_or(&self.list.options)
            .clone();
        let rows = lines.iter().map(|line| line.text);
        if let Some(puzzle) = plain::joined(rows).and_then(|text| options.classic(&text)) {
            let top = lines.iter().find(|line| line.text.iter().any(is_cell));
            let top = *top.expect("a grid has cells");
            self.list
                .add_block(top, vec![Found::whole(top.number, puzzle)], out);
            self.run.clear();
            self.lengths.clear();
            (self.since_gap, self.is_adrift) = (0, false);
            return;
        }
        let mut block = Block::new(&lines, &options);
        if !has_ended(block.as_ref()) {
            return;
        }
        let overlong = block.as_mut().filter(|_| lines.len() == LONGEST_RUN);
        let end = overlong.and_then(Block::settle).unwrap_or(lines.len());
        self.is_adrift = end > 1 && !block.as_ref().is_some_and(Block::is_counted);
        let mut done = 0;
        for (place, grids) in block.iter().flat_map(Block::grids) {
            self.list.add_loose(&lines[done..place.start], out);
            self.list.add_block(lines[place.start], grids, out);
            done = place.end;
        }
        self.list.add_loose(&lines[done..end], out);
        let length: usize = self.lengths.drain(..end).map(|line| line.1).sum();
        self.run.drain(..length);
        self.since_gap = self.lengths.len();
    }
}

/// Whether a line with these grids could be a row, so that the lines around it have to tell.
fn may_be_a_row(text: &[u8], grids: &[Found], options: &ParseOptions) -> bool {
    let is_one_word = !text.iter().any(|byte| b" \t,;|&".contains(byte));
    let could_be_one = |grid: &Found| match &grid.entry.puzzle {
        _ if grid.is_coded => false,
        // No digit repeats in a row.
        Ok(puzzle) => {
            let mut givens = puzzle
                .givens
                .digits()
                .iter()
                .filter(|&&digit| digit != BLANK);
            grid.cells == 16 && options.boxes.is_none() && givens.all_unique()
        }
        Err(_) if is_one_word => grid.cells <= *SIZES.end(),
        Err(_) => grid.cells < Cut::WIDEST,
    };
    match grids {
        [] => Cut::finds_a_row(text),
        _ => grids.iter().all(could_be_one),
    }
}
