//! A JSON value that is one record: an object with a puzzle among its values, or a row as a list.

use serde_json::value::RawValue;

use super::value::{Members, Parts, items, leaf};
use crate::parse::cursor::{Cursor, Line};
use crate::parse::record::{Field, Pairing, Role, read_fields, read_value, role};
use crate::parse::{Entry, ParseOptions, coded};
use crate::puzzle::Puzzle;

/// An object or a list with more grids than this is a collection.
const MOST_GRIDS: usize = 8;

/// A shorter key is a name or an id, even if it is all digits.
const LONG_KEY: usize = 65;

#[derive(Default)]
pub struct Records {
    /// The keys of the last record, and their roles.
    keys: Vec<(String, Role)>,
    pairing: Pairing,
}

impl Records {
    /// Adds the object's puzzles, unless it is a collection or has none.
    #[inline]
    pub fn object(
        &mut self,
        json: &str,
        members: &Members,
        at: &Line,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> bool {
        if let Some(entry) = coded::object(json, members, at, options) {
            out.push(entry);
            return true;
        }
        let Some((fields, branches)) = self.fields(json, members, at, options) else {
            return false;
        };
        // `"puzzles": 2` beside a list is its length.
        let is_puzzle = |field: &Field| {
            field.role == Role::Puzzle && (branches == 0 || !is_count(&field.value.text))
        };
        let is_record = fields.iter().any(is_puzzle) || branches == 0 && !is_catalogue(&fields);
        is_record && read_fields(&fields, &mut self.pairing, options, out)
    }

    /// Adds the puzzle that a key spells, with what its value says about it.
    pub fn keyed(
        &mut self,
        key: Line,
        json: &str,
        members: Option<&Members>,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> bool {
        let at = key.with(json.as_bytes());
        let mut fields = vec![Field::new(b"", Role::Other, key)];
        let more = members.and_then(|members| self.fields(json, members, &at, options));
        fields.extend(more.into_iter().flat_map(|(fields, _)| fields));
        fields.extend(leaf(json).map(|text| Field::new(b"", Role::Other, at.with(text))));
        read_fields(&fields, &mut self.pairing, options, out)
    }

    /// An object's fields, and how many of its other values could hold grids. `None` if one of
    /// those is said to, or a key is a grid.
    #[inline]
    fn fields<'a>(
        &mut self,
        json: &str,
        members: &Members<'a>,
        at: &Line,
        options: &ParseOptions,
    ) -> Option<(Vec<Field<'a>>, usize)> {
        let mut fields = Vec::with_capacity(members.0.len());
        let mut branches = 0;
        let mut parts = Parts::new(json, at);
        for (index, &(key, value)) in members.0.iter().enumerate() {
            let name = key.get().trim_matches('"');
            let role = self.role(index, name, options);
            let place = parts.place(value.get());
            let text = match (leaf(value.get()), role) {
                _ if is_grid_key(name.as_bytes(), options) => return None,
                (Some(text), _) => text,
                (None, _) if names_puzzles(role, value.get()) => return None,
                (None, Role::Other) => {
                    branches += usize::from(value.get().len() >= 16);
                    add_metadata(value, &place, options, &mut fields);
                    continue;
                }
                (None, _) => value.get().as_bytes().into(),
            };
            fields.push(Field::new(name.as_bytes(), role, place.with(text)));
        }
        Some((fields, branches))
    }

    /// Adds the puzzle of a list such as `[17, "53..7…", "534678…"]`.
    pub fn row(
        &mut self,
        json: &str,
        at: &Line,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> bool {
        let mut parts = Parts::new(json, at);
        let field = |item| {
            let value = parts
                .place(item)
                .with(leaf(item).filter(|_| item != "null")?);
            Some(Field::new(b"", Role::Other, value))
        };
        let items = items(json).filter(|items| items.len() <= MOST_GRIDS);
        let fields: Option<Vec<_>> = items.and_then(|items| items.into_iter().map(field).collect());
        let Some(fields) = fields else {
            return false;
        };
        let mut entries = Vec::new();
        let mut trial = self.pairing;
        read_fields(&fields, &mut trial, options, &mut entries);
        // A list of full grids, or of one puzzle twice, has no puzzle with its answer.
        let is_repeat = matches!(&fields[..], [a, b, ..] if a.value.text == b.value.text);
        let is_full = |puzzle: &Puzzle| puzzle.givens.blanks().next().is_none();
        let is_row = matches!(&entries[..], [only] if !only.puzzle.as_ref().is_ok_and(is_full));
        is_row && !is_repeat && read_fields(&fields, &mut self.pairing, options, out)
    }

    #[inline]
    fn role(&mut self, index: usize, name: &str, options: &ParseOptions) -> Role {
        if self.keys.get(index).is_none_or(|(known, _)| known != name) {
            self.keys.truncate(index);
            self.keys
                .push((name.to_owned(), role(name.as_bytes(), options)));
        }
        self.keys[index].1
    }
}

/// Whether a value is named for puzzles, or has a key that is.
pub fn names_puzzles(role: Role, json: &str) -> bool {
    role == Role::Puzzle || role == Role::Other && json.contains("\"puzzle\"")
}

#[inline]
pub fn is_grid_key(name: &[u8], options: &ParseOptions) -> bool {
    name.len() >= LONG_KEY && read_value(&Cursor::default().part(name), options).is_some()
}

pub fn is_count(text: &[u8]) -> bool {
    (1..10).contains(&text.len()) && text.iter().all(u8::is_ascii_digit)
}

/// Whether the fields are many grids, numbered ones or only full ones, and so make no one record.
fn is_catalogue(fields: &[Field]) -> bool {
    let is_index = |field: &Field| field.name.iter().all(u8::is_ascii_digit);
    let is_full = |field: &Field| {
        field.role == Role::Other && !field.value.text.iter().any(|c| b".0".contains(c))
    };
    let mut grids = fields.iter().filter(|field| field.value.text.len() >= 81);
    let count = grids.clone().count();
    count > MOST_GRIDS || count > 1 && grids.all(is_full) || fields.iter().all(is_index)
}

/// Adds the rules and the solution among a record's metadata.
fn add_metadata<'a>(
    json: &'a RawValue,
    at: &Line,
    options: &ParseOptions,
    fields: &mut Vec<Field<'a>>,
) {
    let members = serde_json::from_str(json.get()).unwrap_or(Members(Vec::new()));
    for (key, value) in members.0 {
        let name = key.get().trim_matches('"').as_bytes();
        let role = role(name, options);
        if role.may_be_a_rule() || role == Role::Solution {
            let text = leaf(value.get()).filter(|_| role == Role::Solution);
            let text = text.unwrap_or(value.get().as_bytes().into());
            fields.push(Field::new(name, role, at.with(text)));
        }
    }
}
