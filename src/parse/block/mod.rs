//! Grids written as blocks of rows.
//!
//! Rows are held until their *run* ends, because only then is it known whether one is missing.
//! Blank lines and rules cut a run into paragraphs, and paragraphs join into *groups* of at least
//! one grid. A fault in one group never reaches another.

mod classify;
mod grids;
mod layout;
mod row;
mod trim;

use classify::{Kind, classify};
use layout::{Layout, is_sheet};
use row::Row;

use super::text::Line;
use super::{Entry, ParseOptions};
use crate::puzzle::SIZES;

/// A run is read in parts from this many rows on, so that memory stays flat.
const MOST_ROWS: usize = 2048;

#[derive(Clone, Default)]
pub struct Run {
    rows: Vec<Row>,
    gap: usize,
}

impl Run {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn add_gap(&mut self) {
        self.gap += 1;
    }

    /// Takes a line that holds no whole puzzle.
    pub fn add(&mut self, line: Line, options: &ParseOptions, out: &mut Vec<Entry>) {
        match classify(line) {
            Kind::Gap => self.add_gap(),
            Kind::Text => self.end(options, out),
            Kind::Row(mut row) => {
                row.gap = std::mem::take(&mut self.gap);
                self.rows.push(row);
                if self.rows.len() >= MOST_ROWS {
                    self.read_front(options, out);
                }
            }
        }
    }

    #[inline]
    pub fn end(&mut self, options: &ParseOptions, out: &mut Vec<Entry>) {
        if !self.is_empty() {
            self.read_groups(0, options, out);
        }
    }

    /// Ends the run unless its last grid wants more rows, for a writer that awaits the answer.
    pub fn pause(&mut self, options: &ParseOptions, out: &mut Vec<Entry>) {
        let (mut rest, mut entries) = (self.clone(), Vec::new());
        rest.read_groups(1, options, &mut entries);
        if rest.is_empty() {
            return;
        }
        let layout = Layout::of(&rest.rows);
        let (count, size) = (rest.rows.len(), layout.size());
        let are_lines = size > *SIZES.end() || options.are_small_puzzles(&rest.rows, &layout);
        let has_all_rows = count.is_multiple_of(size)
            || layout
                .grids(&rest.rows)
                .is_some_and(|starts| !starts.is_empty());
        let was_closed =
            rest.gap > 0 && count + 1 >= size && rest.rows[1..].iter().all(|row| row.gap == 0);
        if are_lines || has_all_rows || was_closed {
            out.append(&mut entries);
            *self = rest;
            self.end(options, out);
        }
    }

    /// Reads groups from the front for as long as `spare` rows remain behind them.
    fn read_groups(&mut self, spare: usize, options: &ParseOptions, out: &mut Vec<Entry>) {
        self.drop_decoration();
        let mut rest = &self.rows[..];
        while !rest.is_empty()
            && let (group, after) = rest.split_at(group_length(rest))
            && after.len() >= spare
        {
            options.read_group(group, out);
            rest = after;
        }
        self.rows.drain(..self.rows.len() - rest.len());
    }

    /// Makes room in a run that goes on.
    fn read_front(&mut self, options: &ParseOptions, out: &mut Vec<Entry>) {
        const SPARE: usize = 100;
        self.read_groups(SPARE, options, out);
        if self.rows.len() > MOST_ROWS / 2 {
            // One long paragraph: cut it where a grid starts.
            let (layout, most) = (Layout::of(&self.rows), self.rows.len() - SPARE);
            let last_start = |length| {
                layout
                    .grids(&self.rows[..length])?
                    .pop()
                    .filter(|&start| start > 0)
            };
            let cut = (most - layout.size() - 2..=most)
                .rev()
                .find_map(last_start)
                .unwrap_or(most - most % layout.size());
            options.read_rows(&self.rows[..cut], out);
            self.rows.drain(..cut);
        }
    }

    /// A line of dashes or stars is a row only if the other rows write their blanks that way.
    fn drop_decoration(&mut self) {
        if !self.rows.iter().any(|row| row.is_empty) {
            return;
        }
        let filled = self.rows.iter().filter(|row| !row.is_empty);
        let mut uses = [0; 256];
        filled
            .clone()
            .filter_map(|row| row.blank)
            .for_each(|blank| uses[usize::from(blank)] += 1);
        let (count, no_symbols) = (filled.count(), is_sheet(&self.rows));
        let mut gap = 0;
        self.rows.retain_mut(|row| {
            let is_row = match row.blank {
                _ if !row.is_empty => true,
                None => no_symbols,
                Some(blank) => {
                    uses[usize::from(blank)] * 3 >= count.max(1)
                        || (blank == b'.' && (no_symbols || count == 0))
                }
            };
            row.gap += gap;
            gap = if is_row { 0 } else { row.gap + 1 };
            is_row
        });
        self.gap += gap;
    }
}

/// How many rows the first group has.
fn group_length(rows: &[Row]) -> usize {
    let paragraph = |start: usize| {
        1 + rows[start + 1..]
            .iter()
            .take_while(|row| row.gap == 0)
            .count()
    };
    let mut length = paragraph(0);
    let (mut band, mut widest_gap) = (length, 0);
    while let Some(next) = rows.get(length) {
        let (size, more) = (Layout::of(&rows[..length]).size(), paragraph(length));
        let nearly_whole = 2 * length + band > 2 * size;
        let set_apart = widest_gap > 0 && next.gap > widest_gap && 2 * length > size;
        let stands_alone = || more + 1 >= Layout::of(&rows[length..length + more]).size();
        if set_apart || (length + more != size && (nearly_whole || stands_alone())) {
            break;
        }
        (length, band, widest_gap) = (length + more, band.max(more), widest_gap.max(next.gap));
    }
    length
}
