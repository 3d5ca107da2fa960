//! Grids written as blocks of rows.
//!
//! A [`Layout`] says how rows are written. `gather` takes the rows that belong together, `place`
//! finds where the grids lie among them, and `read` turns each into a puzzle.

mod gather;
mod layout;
mod place;
mod read;
mod realign;

use std::cmp::Reverse;

use crate::parse::cursor::{Cursor, Sequel, Wait};
use crate::parse::record::fault;
use crate::parse::{Entry, ParseOptions};
use layout::Layout;
use read::Reading;

const LEFT_OVER: &str = "these rows seem to be the rest of the broken grid above";

/// Reads blocks, and keeps to the layout of the last good one for as long as that works.
#[derive(Clone, Default)]
pub struct Blocks {
    shown: Option<Layout>,
    /// Whether the last block was broken, so that a piece of it may follow.
    is_adrift: bool,
}

impl Blocks {
    /// Reads a heading, or a block that is whole and laid out like the last. Returns whether it did.
    pub fn read_as_shown(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<bool, Wait> {
        let Some(layout) = self.shown else {
            return Ok(false);
        };
        let mut after = *cursor;
        if after
            .line()?
            .is_some_and(|line| layout.is_heading(&line.text))
        {
            *cursor = after;
            return Ok(true);
        }
        match layout.gather(*cursor)?.read(options) {
            Some(reading) if reading.is_whole() => self.accept(reading, cursor, options, out),
            _ => Ok(false),
        }
    }

    /// Reads a block under the layout that suits it best. Returns whether a block starts here.
    pub fn read(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<bool, Wait> {
        let Some(best) = self.best(*cursor, options)? else {
            return Ok(false);
        };
        if best.is_whole() {
            return self.accept(best, cursor, options, out);
        }
        // More rows may come, and mend it.
        if cursor.sequel == Sequel::Silence && best.rows_off > 0 {
            return Err(Wait);
        }
        // A ruler or a numbered title can make a broken block of the whole one below it.
        let mut below = *cursor;
        below.line()?;
        let is_stray = self
            .best(below, options)?
            .is_some_and(|below| below.is_whole() && below.layout.size > best.layout.size);
        Ok(!is_stray && self.accept(best, cursor, options, out)?)
    }

    /// The first reading that is whole, or else the one that comes nearest.
    fn best<'a>(
        &self,
        cursor: Cursor<'a>,
        options: &ParseOptions,
    ) -> Result<Option<Reading<'a>>, Wait> {
        let mut broken = Vec::new();
        let guesses = Layout::guesses(cursor, options)?;
        for mut layout in self.shown.into_iter().chain(guesses) {
            // Only `check` minds that a block has lost the answer that stood beside the others.
            if let Some(shown) = self.shown.filter(|_| options.solutions) {
                layout.pairing = shown.pairing;
            }
            match layout.gather(cursor)?.read(options) {
                Some(reading) if reading.is_whole() => return Ok(Some(reading)),
                reading => broken.extend(reading),
            }
        }
        let distance = |reading: &Reading| (Reverse(reading.fit), reading.rows_off);
        Ok(broken.into_iter().min_by_key(distance))
    }

    #[inline]
    fn accept<'a>(
        &mut self,
        mut reading: Reading<'a>,
        cursor: &mut Cursor<'a>,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<bool, Wait> {
        if self.is_adrift
            && let Some(first) = reading.entries.first()
            && let Some(end) = reading.layout.realign(*cursor, options)?
        {
            reading.entries = vec![Entry::invalid(fault(first, LEFT_OVER))];
            reading.end = end;
        }
        if reading.entries.iter().any(|entry| entry.puzzle.is_ok()) {
            self.shown = Some(reading.layout);
        }
        self.is_adrift = !reading.is_whole();
        out.append(&mut reading.entries);
        *cursor = reading.end;
        Ok(true)
    }
}
