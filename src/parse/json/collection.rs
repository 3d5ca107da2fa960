//! A JSON list or object, as its values come in. It is one record, or a collection of records.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::leaf;
use crate::parse::cells::words::is_cell;
use crate::parse::coded;
use crate::parse::cursor::Line;
use crate::parse::entry::{Entry, Original};
use crate::parse::fields::Fields;
use crate::parse::members::Members;
use crate::parse::names::{Role, unread_rule};
use crate::parse::options::ParseOptions;
use crate::parse::record::Found;

const EMPTY_ITEM: &str = "this item holds no puzzle, though others beside it do";
const TOO_DEEP: &str = "this is nested more than 32 levels deep, and is not read";
const UNREAD_CELLS: &str =
    "the 81 values that end here may be cells; write a grid as a string, or as a list of numbers";

pub const DEEPEST: usize = 32;

/// A list with more items than this, or an object with more unnamed grids, is no one record.
const MOST_GRIDS: usize = 8;

/// A longer object is not kept as the original of one puzzle that lies deep in it.
const LONGEST_RECORD: usize = 64 << 10;

/// The roles of the keys that have been met, since most records repeat them.
pub type Roles = FxHashMap<String, Role>;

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
    depth: usize,
    /// The key that it stands under.
    name: String,
    role: Role,
    /// Whether it has a key that is no number. pandas writes a list as an object without one.
    has_names: bool,
    /// Its values, with a list of nine counting as nine, as a row of cells would.
    values: usize,
}

impl Collection {
    /// Reads a whole value, whose text and place are `raw`.
    #[inline]
    pub fn read(&mut self, key: &str, value: Value, roles: &mut Roles, options: &ParseOptions) {
        let Value { json, raw, .. } = value;
        let first = self.fields.grids.len();
        let role = self.role_of(key, json, roles, options);
        let name = if self.role.may_be_a_rule() {
            &self.name
        } else {
            key
        }
        .as_bytes();
        let is_column = || value.members.iter().take(1).any(|(key, _)| is_count(key));
        if is_grid(key) {
            // A key may spell the puzzle that its value speaks of.
            let mut inner = self.open("", Role::Other, raw, options);
            (inner.is_object, inner.has_names) = (true, true);
            inner
                .fields
                .add(b"", Role::Other, raw.with(key.as_bytes()), options);
            inner.read("", value, roles, options);
            self.absorb(&mut inner, raw, options);
        } else if role.may_be_a_rule() && !is_column() {
            let text = json.trim_matches('"').as_bytes();
            self.fields.add(name, role, raw.with(text), options);
        } else if let Some(text) = leaf::text(json, &value.members) {
            let mut inside = raw.with(text.as_bytes());
            inside.offset += usize::from(json.starts_with('"'));
            self.fields.add(name, role, inside, options);
        } else if coded::is_telling(&value.members) && role != Role::Solution {
            self.fields
                .add_grid(coded::object(json, raw, options), role);
        } else if self.depth == DEEPEST {
            self.fields.grids.push(Found::broken(raw.error(TOO_DEEP)));
        } else {
            let mut inner = self.open(key, role, raw, options);
            inner.read_members(&value, roles, options);
            self.absorb(&mut inner, raw, options);
        }
        self.count(key, first, Some(raw), options);
    }

    #[inline]
    fn read_members(&mut self, whole: &Value, roles: &mut Roles, options: &ParseOptions) {
        let pairs = whole.members.iter();
        let pairs = pairs.map(|(key, json)| (key.as_bytes(), json.as_bytes()));
        let stated = options.with_stated(pairs.clone());
        let mut cursor = whole.raw.cursor();
        let offset = |json: &str| whole.json.substr_range(json).map_or(0, |place| place.start);
        for (key, json) in whole.members.iter() {
            cursor.advance(offset(json) + cursor.rest.len() - whole.json.len());
            let raw = cursor.part(&cursor.rest[..json.len()]);
            let members = Members::of(json);
            self.read(key, Value { json, members, raw }, roles, &stated);
        }
        // Stated rules reach only the object's own grids. Any others must not be solved without them.
        let grids = &self.fields.grids;
        if stated.rules != options.rules && grids.iter().all(|grid| grid.is_record) {
            self.fields.rule = Some(unread_rule(b"rules", whole.raw));
        }
    }

    /// What a key says of its value. All that lies under a rule's key is part of that rule.
    #[inline]
    pub fn role_of(
        &self,
        key: &str,
        json: &str,
        roles: &mut Roles,
        options: &ParseOptions,
    ) -> Role {
        let mut role = |key: &str| match roles.get(key) {
            Some(&role) => role,
            None if roles.len() > 1000 => options.role(key.as_bytes()),
            None => *roles
                .entry(key.into())
                .or_insert(options.role(key.as_bytes())),
        };
        if self.role.may_be_a_rule() || key.is_empty() || is_count(key) {
            return Some(self.role)
                .filter(|role| role.may_be_a_rule())
                .unwrap_or_default();
        }
        let mut strings = json.split('"').skip(1).step_by(2);
        match role(key) {
            // `"puzzles": 2` beside a list is its length.
            Role::Puzzle if key.ends_with('s') && (is_count(json) || json == "[]") => Role::Other,
            Role::Rule
                if json.starts_with(['[', '{'])
                    && strings.any(|text| is_grid(text) || role(text) == Role::Puzzle) =>
            {
                Role::Other
            }
            role => role,
        }
    }

    /// The collection that starts here, under this key.
    #[inline]
    pub fn open(&self, key: &str, role: Role, raw: Line, options: &ParseOptions) -> Self {
        let mut inner = Self {
            is_object: raw.text.starts_with(b"{"),
            line: raw.number,
            depth: self.depth + 1,
            name: if self.role.may_be_a_rule() {
                &self.name
            } else {
                key
            }
            .into(),
            role,
            ..Self::default()
        };
        // A key such as `"diagonal"` over a list of puzzles speaks only of those.
        let is_variant =
            |key: &[u8]| options.role(key) == Role::Rule && options.is_unread_rule(Role::Type, key);
        if role == Role::Other && !key.is_empty() && is_variant(key.as_bytes()) {
            inner.fields.rule = Some(unread_rule(key.as_bytes(), raw));
        }
        inner
    }

    /// Takes what an inner collection has given so far. `raw` is its text, or its last character.
    #[inline]
    pub fn absorb(&mut self, inner: &mut Self, raw: Line, options: &ParseOptions) {
        inner.close(raw, options);
        let (fields, grids) = (&mut self.fields, &mut inner.fields.grids);
        if !inner.has_puzzles {
            // An object without puzzles may hold the rules or the answers for those beside it.
            if self.is_object {
                fields.rule = fields.rule.take().or(inner.fields.rule.take());
                fields.answers.append(&mut inner.fields.answers);
            }
            self.values += if inner.values == 9 && !inner.is_object {
                8
            } else {
                0
            };
            if inner.role == Role::Puzzle {
                fields.lack_puzzle(inner.name.as_bytes(), raw);
            }
        } else if inner.role == Role::Solution && !grids.iter().any(|grid| grid.is_named) {
            let answer = |grid: Found| (grid.key, Box::new(grid.grid()));
            fields.answers = grids.drain(..).map(answer).collect();
        } else {
            // A singular key names the only puzzles of its object. A plural may be one list of several.
            fields.is_picked |= inner.role == Role::Puzzle && !inner.name.ends_with('s');
            for grid in grids.iter_mut() {
                grid.is_named |= inner.role == Role::Puzzle;
                grid.is_record = true;
            }
            fields.grids.append(grids);
            self.has_puzzles = true;
        }
    }

    /// Leaves its puzzles in `fields`.
    #[inline]
    fn close(&mut self, raw: Line, options: &ParseOptions) {
        let is_one_record = self.is_one_record();
        let grids = &mut self.fields.grids;
        if is_one_record || self.has_names || !self.has_puzzles {
            grids.retain(|grid| grid.cells > 0);
        }
        if !self.has_puzzles && self.values == 81 && matches!(self.role, Role::Puzzle | Role::Other)
        {
            grids.push(Found::broken(raw.error(UNREAD_CELLS)));
        }
        grids
            .iter_mut()
            .for_each(|grid| grid.is_record |= !is_one_record);
        self.fields.finish(options);
        self.has_puzzles |= !self.fields.grids.is_empty();
        if options.originals {
            self.claim(raw);
        }
    }

    /// Whether its own grids belong together, as a puzzle and its answer do.
    #[inline]
    fn is_one_record(&self) -> bool {
        let grids = self.fields.grids.iter().filter(|grid| grid.cells > 0);
        let own = grids.clone().filter(|grid| !grid.is_record);
        let (count, open) = (
            own.clone().count(),
            own.filter(|grid| !grid.is_full).count(),
        );
        match self.has_names {
            _ if self.fields.is_picked => true,
            _ if self.role == Role::Puzzle && self.name.ends_with('s') => false,
            true => count <= MOST_GRIDS && (open > 0 || count < 2),
            false if self.is_object || self.name.ends_with('s') => false,
            false => open == 1 && count <= 2 && grids.count() == count && self.values <= MOST_GRIDS,
        }
    }

    /// A record is the original of its own puzzles, and an object of its only one, however deep.
    fn claim(&mut self, raw: Line) {
        let grids = &mut self.fields.grids;
        let is_only = self.is_object && grids.len() == 1 && raw.text.len() <= LONGEST_RECORD;
        let is_claimed =
            raw.text.len() > 1 && (is_only || !grids.iter().any(|grid| grid.is_record));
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
    pub fn count(&mut self, key: &str, first: usize, raw: Option<Line>, options: &ParseOptions) {
        self.values += 1;
        self.has_names |= !key.is_empty() && !is_count(key);
        let grids = &mut self.fields.grids;
        self.has_puzzles |= grids.len() > first;
        let Some(raw) = raw else { return };
        match &mut grids[first..] {
            [] if !self.has_names => {
                let mut empty = Found::new(Entry::invalid(raw.error(EMPTY_ITEM)), 0, false);
                empty.is_record = true;
                grids.push(empty);
            }
            [only] => only.key = FxBuildHasher.hash_one(key),
            _ => {}
        }
        for Found { entry, .. } in &mut grids[first..] {
            if options.originals && entry.original.is_none() {
                let (text, is_part) = (raw.text.into(), false);
                entry.original = Some(Box::new(Original::Json { text, is_part }));
                entry.is_listed = self.depth > 0;
            }
        }
    }
}

/// A whole value.
pub struct Value<'a> {
    /// Its text as the library reads it, and as it stands in the source.
    pub json: &'a str,
    pub raw: Line<'a>,
    pub members: Members<'a>,
}

/// Whether a string spells a puzzle. A shorter one is a name or an id, even if it is all digits.
#[inline]
fn is_grid(text: &str) -> bool {
    text.len() > 64 && text.bytes().filter(is_cell).count() > 64
}

#[inline]
fn is_count(text: &str) -> bool {
    (1..10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}
