//! Text: puzzles on one line or in a block of rows, among titles and comments.
//!
//! Every line is part of a record, or plainly prose or layout, or reported.

mod block;
mod cut;
pub mod grids;
mod keys;
mod labelled;
mod likeness;
mod list;
mod loose;
mod words;

use itertools::Itertools;

pub use cut::delimiter;
pub use words::folded;

use super::cursor::{Cursor, LIMIT, Line, Sequel, Wait};
use super::json::{self, Json};
use super::original::{Original, keep};
use super::progress::saved_state;
use super::record::{Found, read_answer};
use super::table::Table;
use super::{Entry, Kind, ParseOptions};
use crate::puzzle::BLANK;
use block::Blocks;
use cut::Cut;
use labelled::Labelled;
use list::List;
use loose::Passage;

/// The sections of an `.sdk` file that hold a player's work.
const SAVED_WORK: [&str; 5] = ["state", "pencilmarks", "colours", "colors", "solution"];

/// What the lines so far have shown.
#[derive(Clone, Default)]
pub struct Text {
    list: List,
    blocks: Blocks,
    passage: Passage,
    labelled: Labelled,
    /// A title that a later row may show to be a table's header.
    header: Option<Vec<u8>>,
    is_in_saved_work: bool,
    /// The rows of a `[State]` section, for the puzzle that is about to be read.
    state: Vec<u8>,
    /// Whether a `[Puzzle]` section has come.
    has_sections: bool,
}

impl Text {
    /// Reads some lines. Returns the kind of text that follows them, if that is another.
    #[inline]
    pub fn step(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<Option<Kind>, Wait> {
        let before = out.len();
        let mut read = *cursor;
        let is_read = !self.is_in_saved_work
            && (self.read_plain_lines(cursor, options, out)
                || self.list.cells == 0 && self.blocks.read_as_shown(cursor, options, out)?);
        let kind = if is_read {
            None
        } else {
            self.read_line(cursor, options, out)?
        };
        if out[before..].iter().any(|entry| entry.puzzle.is_ok()) {
            self.passage = Passage::default();
            self.header = None;
        }
        if options.progress {
            self.attach_state(&mut out[before..]);
        }
        if options.solutions {
            read.rest = &read.rest[..read.rest.len() - cursor.rest.len()];
            self.labelled.note(read, &mut out[before..], options);
        }
        Ok(kind)
    }

    fn attach_state(&mut self, entries: &mut [Entry]) {
        let Some(entry) = entries.first_mut() else {
            return;
        };
        let rows = Line {
            number: entry.line,
            offset: 0,
            text: std::mem::take(&mut self.state).into(),
        };
        if let Ok(puzzle) = &entry.puzzle
            && !rows.text.is_empty()
        {
            entry.solution = Some(Box::new(read_answer(&rows, puzzle)));
        }
    }

    /// Reads lines of 81 characters for as long as they come. Returns whether there was one.
    #[inline]
    fn read_plain_lines(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> bool {
        if self.list.pairing.wants_answer(options) {
            return false;
        }
        let before = out.len();
        while let Some(b'\n' | b'\r') = cursor.rest.get(81)
            && let Some(puzzle) = options.classic(&cursor.rest[..81])
        {
            out.push(Entry::new(cursor.number(), Ok(puzzle)));
            let last = out.len() - 1;
            keep(&mut out[last..], options, || {
                Original::Line(cursor.rest[..81].into())
            });
            cursor.end_line(81);
        }
        if out.len() > before {
            self.list = List::default();
            self.list.cells = 81;
            self.list.pairing.has_bare_puzzles = true;
        }
        out.len() > before
    }

    fn read_line(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<Option<Kind>, Wait> {
        let mut after = *cursor;
        let Some(raw) = after.line()? else {
            return Ok(None);
        };
        let line = folded(raw.clone());
        if let Some(name) = section_name(&line.text) {
            let is = |known: &&str| name.eq_ignore_ascii_case(known.as_bytes());
            self.is_in_saved_work = SAVED_WORK.iter().any(is);
            if options.progress && is(&"puzzle") {
                self.state.extend(saved_state(after)?);
                self.has_sections = true;
            } else if options.progress && is(&"state") && !self.has_sections {
                self.state = saved_state(*cursor)?;
            }
        }
        if let Some(header) = &self.header
            && let Some(table) = Table::new(header, *cursor, options)?
        {
            return Ok(Some(Kind::Table(Box::new(table))));
        }
        if self.is_in_saved_work || is_comment(&line) {
            // Nothing to read.
        } else if let Some(start) = json::start(cursor, &raw.text)? {
            cursor.advance(start);
            return Ok(Some(Kind::Json(Json::new())));
        } else if raw.text.len() > LIMIT {
            out.push(Entry::invalid(raw.error("the line is longer than 1 MiB")));
        } else {
            let found = grids::find(&line, options);
            if self.may_be_a_row(&line, &found) && self.read_block(cursor, &found, options, out)? {
                return Ok(None);
            }
            let before = out.len();
            if self.list.read(&line, found, options, out) {
                // With a quote left open, the record goes on in the next line.
                let is_own = || {
                    out[before..]
                        .iter()
                        .filter(|entry| !entry.is_notice())
                        .count()
                        == 1
                        && memchr::memchr_iter(b'"', &raw.text)
                            .count()
                            .is_multiple_of(2)
                };
                if options.originals && is_own() {
                    keep(&mut out[before..], options, || {
                        Original::Line(raw.text.to_vec())
                    });
                }
            } else {
                out.extend(self.passage.add(&line, options).map(Entry::invalid));
                if Table::is_header(&raw.text) {
                    self.header = Some(raw.text.into_owned());
                }
            }
        }
        *cursor = after;
        Ok(None)
    }

    /// Whether the lines below have to tell what this one is.
    fn may_be_a_row(&self, line: &Line, found: &[Found]) -> bool {
        let is_one_word = words::words(&line.text, 0).nth(1).is_none();
        let could_be_row = |grid: &Found| match &grid.entry.puzzle {
            _ if grid.is_coded || self.list.cells == 16 && grid.cells >= 14 => false,
            Ok(puzzle) => {
                let givens = puzzle.givens.digits().iter();
                grid.cells <= 25 && givens.filter(|&&digit| digit != BLANK).all_unique()
            }
            Err(_) if is_one_word => grid.cells <= 25,
            Err(_) => Cut::Fields.widths().contains(&grid.cells),
        };
        !line.text.is_empty() && found.iter().all(could_be_row)
    }

    fn read_block(
        &mut self,
        cursor: &mut Cursor,
        found: &[Found],
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<bool, Wait> {
        // A lone 4×4 puzzle looks like the top of a 16×16 grid, until nothing follows it.
        let has_givens = |grid: &Found| {
            (grid.entry.puzzle.iter()).any(|puzzle| puzzle.givens.filled().count() >= 3)
        };
        let is_read = match self.blocks.read(cursor, options, out) {
            Err(Wait) if cursor.sequel == Sequel::Silence && found.iter().any(has_givens) => false,
            outcome => outcome?,
        };
        if is_read {
            self.list = List::default();
        }
        Ok(is_read)
    }
}

/// The word in a line such as `[Puzzle]`.
fn section_name(text: &[u8]) -> Option<&[u8]> {
    let name = text.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    name.iter().all(u8::is_ascii_alphabetic).then_some(name)
}

/// A comment starts with `#`, `%` or `//`. But `#easy` or `#12` before a puzzle is its tag.
#[inline(always)]
fn is_comment(line: &Line) -> bool {
    match line.text.trim_ascii_start() {
        [b'%', ..] | [b'/', b'/', ..] => true,
        [b'#', ..] => !is_tagged_puzzle(line),
        _ => false,
    }
}

/// Whether a line that starts with `#` has to be read.
fn is_tagged_puzzle(line: &Line) -> bool {
    let text = line.text.trim_ascii();
    let tag = words::words(text, 0).next().map_or(0, |word| word.len());
    match text[1..] {
        [b',' | b';' | b'\t', ..] => true,
        // `#` for blanks is not read, but has to be reported.
        _ if tag == 81 => text.len() == 81,
        [first, ..] if first.is_ascii_alphanumeric() && tag < 81 => {
            let found = grids::find(&line.with(&text[tag..]), &ParseOptions::default());
            found.iter().any(|grid| grid.cells >= 16 && !grid.is_full)
        }
        _ => false,
    }
}
