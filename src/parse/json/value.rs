//! A whole JSON value: a field with at most one grid, a coded puzzle, or a collection of values.

use std::borrow::Cow;

use super::collection::{Collection, DEEPEST};
use super::header::{Header, is_row_of_names};
use super::key::{Key, Keys, is_count, is_grid};
use crate::parse::coded;
use crate::parse::cursor::Line;
use crate::parse::members::Members;
use crate::parse::names::Role;
use crate::parse::options::ParseOptions;
use crate::parse::record::Found;
use crate::parse::stated;
use crate::puzzle::SIZES;

const TOO_DEEP: &str = "this is nested more than 32 levels deep, and is not read";

pub struct Value<'a> {
    /// Its text as the library reads it, and as it stands in the source.
    pub json: &'a str,
    pub raw: Line<'a>,
    pub members: Members<'a>,
}

impl Value<'_> {
    /// Adds it to a collection, under this name.
    #[inline]
    pub fn read(&self, name: &str, into: &mut Collection, keys: &mut Keys, options: &ParseOptions) {
        let Self { json, raw, .. } = *self;
        let first = into.fields.grids.len();
        let key = keys.read(name, json, into.role, options);
        let is_column = || self.members.iter().take(1).any(|(key, _)| is_count(key));
        let is_first_item = name.is_empty() && into.values == 0 && into.header.is_none();
        let may_be_header =
            name == "columns" && json.starts_with('[') && !json.split('"').any(is_grid)
                || is_first_item && is_row_of_names(raw.text);
        if is_grid(name) {
            return self.read_with_puzzle(name, into, keys, options);
        } else if may_be_header && let Some(header) = Header::new(&self.members) {
            return into.name_columns(header, raw, options);
        } else if key.role.may_be_a_rule() && !is_column() {
            let text = raw.with(json.trim_matches('"').as_bytes());
            into.fields.add(name.as_bytes(), key.role, text, options);
        } else if let Some(text) = self.as_field() {
            let mut text = raw.with(text.as_bytes());
            text.offset += usize::from(json.starts_with('"'));
            into.fields.add(name.as_bytes(), key.role, text, options);
        } else if key.role != Role::Solution && coded::is_telling(&self.members) {
            let puzzle = coded::object(json, raw, options);
            into.fields.add_grid(puzzle, key.role);
        } else if into.depth >= DEEPEST {
            into.fields.grids.push(Found::broken(raw.error(TOO_DEEP)));
        } else {
            let mut inner = into.open(key, raw);
            let is_row = !into.is_object && !inner.is_object;
            let header = into.header.as_ref().filter(|_| is_row);
            let members = header.map(|header| header.name(&self.members));
            let named = members.map(|members| Value { json, raw, members });
            let value = named.as_ref().unwrap_or(self);
            value.read_members(&mut inner, keys, options);
            into.absorb(&mut inner, raw, options);
        }
        into.count(key, first, raw, options);
    }

    /// A key may spell the puzzle that its value speaks of. The two are then one record.
    fn read_with_puzzle(
        &self,
        name: &str,
        into: &mut Collection,
        keys: &mut Keys,
        options: &ParseOptions,
    ) {
        let text = [b"{\"", name.as_bytes(), b"\":", self.raw.text, b"}"].concat();
        let (raw, first) = (self.raw.with(&text), into.fields.grids.len());
        let stated = options.with_stated(self.pairs());
        let mut record = into.open(Key::default(), raw);
        record.has_names = true;
        record
            .fields
            .add(b"", Role::Other, raw.with(name.as_bytes()), &stated);
        self.read("", &mut record, keys, &stated);
        into.absorb(&mut record, raw, options);
        into.count(Key::plain(name), first, raw, options);
    }

    #[inline]
    fn read_members(&self, into: &mut Collection, keys: &mut Keys, options: &ParseOptions) {
        let stated = options.with_stated(self.pairs());
        let mut cursor = self.raw.cursor();
        let mut passed = 0;
        for (name, json) in self.members.iter() {
            let start = self.json.substr_range(json).unwrap_or_default().start;
            cursor.advance(start - std::mem::replace(&mut passed, start));
            let raw = cursor.part(&cursor.rest[..json.len()]);
            let members = Members::of(json);
            Value { json, raw, members }.read(name, into, keys, &stated);
        }
        if matches!(stated, Cow::Owned(_)) {
            self.refuse_unreached(into, options);
        }
    }

    /// What is stated apart from the puzzles does not reach them, and a list beside several may be a
    /// column. Neither must be passed over.
    fn refuse_unreached(&self, into: &mut Collection, options: &ParseOptions) {
        let records = into.fields.grids.iter().filter(|grid| grid.is_record);
        let are_several = records.count() > 1;
        for (name, json) in self.pairs() {
            let is_column = are_several && json.starts_with(b"[") && json.contains(&b'"');
            if stated::stated(name).is_some() && (is_column || !into.has_puzzles) {
                let value = self.raw.with(json);
                into.fields.add(name, options.role(name), value, options);
            }
        }
    }

    fn pairs(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let members = self.members.iter();
        members.map(|(name, json)| (name.as_bytes(), json.as_bytes()))
    }

    /// The text of a string or a number; or of a list of cells or rows, as a line or a block.
    #[inline]
    fn as_field(&self) -> Option<Cow<'_, str>> {
        let json = self.json;
        Some(match json.as_bytes() {
            [b'"', text @ .., _] if memchr::memchr(b'\\', text).is_none() => {
                json[1..=text.len()].into()
            }
            [b'"', ..] => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
            [b'[', ..] if is_index(&self.members) => "".into(),
            [b'[', ..] => line(&self.members).or_else(|| block(&self.members))?.into(),
            [b'{', ..] => return None,
            _ => json.into(),
        })
    }
}

/// Whether the list is of rising numbers, such as the places of rows or cells. No grid's cells rise.
fn is_index(list: &Members) -> bool {
    let numbers = list.iter().map(|(_, json)| json.parse::<u64>().ok());
    list.0.len() > 9 && numbers.is_sorted_by(|a, b| a.is_some() && a < b)
}

fn line(cells: &Members) -> Option<String> {
    let mut line = String::new();
    for (_, cell) in cells.iter() {
        (cell.len() <= "null".len() && !cell.starts_with(['[', '{'])).then_some(())?;
        let bare = cell.trim_matches(['"', ' ']);
        line.extend([if bare.is_empty() { "." } else { bare }, " "]);
    }
    Some(line)
}

fn block(rows: &Members) -> Option<String> {
    let mut block = String::new();
    for (_, json) in rows.iter() {
        let cells = Members::of(json);
        let (row, width) = match json.strip_circumfix('"', '"') {
            Some(row) => (row.into(), row.replace([' ', ',', '|'], "").len()),
            None => (
                line(&cells).filter(|_| json.starts_with('['))?,
                cells.0.len(),
            ),
        };
        // Sixteen cells may be a puzzle by themselves.
        (width <= *SIZES.end() && (width != 16 || rows.0.len() == 16)).then_some(())?;
        block.extend([&row, "\n"]);
    }
    Some(block)
}
