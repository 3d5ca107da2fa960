//! A JSON list or object, as its values come in. It is one record, or a collection of records.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::header::Header;
use super::key::Key;
use crate::parse::cursor::Line;
use crate::parse::entry::Original;
use crate::parse::error::ParseError;
use crate::parse::fields::Fields;
use crate::parse::names::{Role, unread_rule};
use crate::parse::options::ParseOptions;
use crate::parse::record::Found;
use crate::puzzle::SIZES;

const EMPTY_ITEM: &str = "this item holds no puzzle, though others beside it do";
const UNREAD_CELLS: &str =
    "the 81 values that end here may be cells; write a grid as a string, or as a list of numbers";

pub const DEEPEST: usize = 32;

/// A list with more items than this, or an object with more unnamed grids, is no one record.
const MOST_GRIDS: usize = 8;

/// A longer object is not kept as the original of one puzzle that lies deep in it.
const LONGEST_RECORD: usize = 64 << 10;

/// The default is the source itself, which is like a list.
#[derive(Default)]
pub struct Collection {
    pub fields: Fields,
    pub is_object: bool,
    /// The line that it starts on.
    pub line: u64,
    /// Whether a puzzle has been found in it. Until then, its grids are only the errors for items
    /// without one, which have no cells and are dropped if none comes.
    pub has_puzzles: bool,
    /// Why it could not be read whole, unless that was only its length.
    pub fault: Option<ParseError>,
    /// The names for the items of its rows, if it is a table.
    pub header: Option<Header>,
    pub depth: usize,
    /// The key that it stands under, and what that says.
    name: String,
    pub role: Role,
    /// Whether it has a key that is no number.
    pub has_names: bool,
    /// Its values, with a list of nine counting as nine, as a row of cells would.
    pub values: usize,
}

impl Collection {
    /// The collection that starts here, under this key.
    #[inline]
    pub fn open(&self, key: Key, start: Line) -> Self {
        let mut inner = Self {
            is_object: start.text.starts_with(b"{"),
            line: start.number,
            depth: self.depth + 1,
            name: key.name.into(),
            role: key.role,
            ..Self::default()
        };
        if self.is_object && !inner.is_object {
            inner.header.clone_from(&self.header);
        }
        if key.is_heading {
            inner.fields.rule = Some(unread_rule(key.name.as_bytes(), start));
        }
        inner
    }

    /// Takes what an inner collection has given so far. `raw` is its text if it was read whole, and
    /// otherwise only a place.
    #[inline]
    pub fn absorb(&mut self, inner: &mut Self, raw: Line, options: &ParseOptions) {
        inner.close(raw, options);
        let is_named = inner.role == Role::Puzzle;
        let grids = &mut inner.fields.grids;
        if !inner.has_puzzles {
            self.borrow(inner, raw);
        } else if inner.role == Role::Solution && !grids.iter().any(|grid| grid.is_named) {
            let answer = |grid: Found| (grid.key, Box::new(grid.grid()));
            self.fields.answers = grids.drain(..).map(answer).collect();
        } else {
            // A singular key names the only puzzles of its object. A plural may be one list of several.
            self.fields.is_picked |= is_named && !inner.name.ends_with('s');
            for grid in grids.iter_mut() {
                grid.is_named |= is_named;
                grid.is_record = true;
            }
            self.fields.grids.append(grids);
            self.has_puzzles = true;
        }
    }

    /// A collection without puzzles may hold the rules or the answers for those beside it.
    fn borrow(&mut self, inner: &mut Self, raw: Line) {
        let (name, mut rule) = (inner.name.as_bytes(), inner.fields.rule.take());
        if inner.role == Role::Puzzle {
            self.fields.lack_puzzle(name, raw);
        } else if inner.role.may_be_a_rule() {
            rule = rule.map(|_| unread_rule(name, raw));
        }
        if self.is_object || self.role.may_be_a_rule() {
            self.fields.rule = self.fields.rule.take().or(rule);
            self.fields.answers.append(&mut inner.fields.answers);
        }
        if inner.values == 9 && !inner.is_object {
            self.values += 8;
        }
    }

    /// Takes the names for its rows. Rules are missed in rows that came before the names, and in
    /// rows with a column for each cell, which are read as one line.
    pub fn name_columns(&mut self, header: Header, raw: Line, options: &ParseOptions) {
        let mut names = header.0.iter().map(String::as_bytes);
        if (self.has_puzzles || header.0.len() > 81)
            && let Some(rule) = names.find(|name| options.role(name).may_be_a_rule())
        {
            self.fields.rule = Some(unread_rule(rule, raw));
        }
        self.header = Some(header);
    }

    /// Leaves its puzzles in `fields`.
    #[inline]
    fn close(&mut self, raw: Line, options: &ParseOptions) {
        let is_one_record = self.is_one_record();
        let grids = &mut self.fields.grids;
        if is_one_record || self.has_names || !self.has_puzzles {
            grids.retain(|grid| grid.cells > 0);
        }
        let may_be_a_grid =
            matches!(self.role, Role::Puzzle | Role::Other) && self.values >= *SIZES.start();
        if may_be_a_grid && !self.has_puzzles {
            let fault = self.fault.take().filter(|_| !self.is_object);
            let unread = || (self.values == 81).then(|| raw.error(UNREAD_CELLS));
            grids.extend(fault.or_else(unread).map(Found::broken));
        }
        for grid in grids {
            grid.is_record |= !is_one_record;
            // An error that is left now stands for a puzzle.
            grid.cells = grid.cells.max(1);
        }
        self.fields.finish(options);
        self.has_puzzles |= !self.fields.grids.is_empty();
        if options.originals {
            self.claim(raw);
        }
    }

    /// Whether its own grids belong together, as a puzzle and its answer do.
    #[inline]
    fn is_one_record(&self) -> bool {
        if self.fields.is_picked {
            return true;
        }
        let grids = self.fields.grids.iter().filter(|grid| grid.cells > 0);
        let own = grids.clone().filter(|grid| !grid.is_record);
        let count = own.clone().count();
        let open = own.filter(|grid| !grid.is_full).count();
        let is_plural = self.name.ends_with('s');
        if self.has_names {
            let is_catalogue = count > MOST_GRIDS || count > 1 && open == 0;
            return !is_catalogue && !(is_plural && self.role == Role::Puzzle);
        }
        let is_row = !self.is_object && !is_plural && self.values <= MOST_GRIDS;
        is_row && open == 1 && count <= 2 && grids.count() == count
    }

    /// A record is the original of its own puzzles, and an object of its only one, however deep.
    fn claim(&mut self, raw: Line) {
        let grids = &mut self.fields.grids;
        let is_only = self.is_object && grids.len() == 1 && raw.text.len() <= LONGEST_RECORD;
        let is_claimed =
            !raw.text.is_empty() && (is_only || !grids.iter().any(|grid| grid.is_record));
        for Found { entry, .. } in grids {
            match entry.original.as_deref_mut() {
                _ if is_claimed => entry.original = None,
                Some(Original::Json { is_part, .. }) => *is_part |= self.is_object,
                _ => {}
            }
        }
    }

    /// Takes note of a value, which has given the grids from `first` on.
    #[inline]
    pub fn count(&mut self, key: Key, first: usize, raw: Line, options: &ParseOptions) {
        self.values += 1;
        self.has_names |= !key.is_item();
        let grids = &mut self.fields.grids;
        self.has_puzzles |= grids.len() > first;
        match &mut grids[first..] {
            _ if raw.text.is_empty() => return,
            [] if self.has_names => return,
            [] => {
                let empty = Found::nearly(raw.error(EMPTY_ITEM), 0, false);
                grids.push_mut(empty).is_record = true;
            }
            [only] => only.key = FxBuildHasher.hash_one(key.name),
            _ => {}
        }
        for Found { entry, .. } in &mut grids[first..] {
            if options.originals && entry.original.is_none() {
                // A row lacks the names of its columns.
                let (text, is_part) = (raw.text.into(), self.header.is_some());
                entry.original = Some(Box::new(Original::Json { text, is_part }));
                entry.is_listed = self.depth > 0;
            }
        }
    }
}
