//! A JSON value that is one record: an object with a puzzle among its values, or a row as a list.

use serde_json::value::RawValue;

use super::value::{Members, Parts, items, leaf};
use crate::parse::cursor::Line;
use crate::parse::record::{Field, Pairing, Role, read_fields, role};
use crate::parse::{Entry, ParseOptions, coded};
use crate::puzzle::Puzzle;

/// An object or a list with more grids than this is a collection.
const MOST_GRIDS: usize = 8;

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
        let mut fields = Vec::with_capacity(members.0.len());
        let mut branches = 0;
        let mut parts = Parts::new(json, at);
        for (index, &(key, value)) in members.0.iter().enumerate() {
            let name = key.get().trim_matches('"');
            let role = self.role(index, name, options);
            let text = match (leaf(value.get()), role) {
                (Some(text), _) => text,
                (None, Role::Puzzle) => return false,
                (None, Role::Other) => {
                    branches += usize::from(value.get().len() >= 16);
                    add_rules(value, &parts.place(value.get()), options, &mut fields);
                    continue;
                }
                (None, _) => value.get().as_bytes().into(),
            };
            let value = parts.place(value.get()).with(text);
            fields.push(Field::new(name.as_bytes(), role, value));
        }
        let is_named = fields.iter().any(|field| field.role == Role::Puzzle);
        let is_index = |field: &Field| field.name.iter().all(u8::is_ascii_digit);
        let grids = fields.iter().filter(|field| field.value.text.len() >= 81);
        let is_flat =
            || branches == 0 && !fields.iter().all(is_index) && grids.count() <= MOST_GRIDS;
        (is_named || is_flat()) && read_fields(&fields, &mut self.pairing, options, out)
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
        read_fields(&fields, &mut self.pairing.clone(), options, &mut entries);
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

/// Adds the rules among a record's metadata.
fn add_rules<'a>(
    json: &'a RawValue,
    at: &Line,
    options: &ParseOptions,
    fields: &mut Vec<Field<'a>>,
) {
    let members = serde_json::from_str(json.get()).unwrap_or(Members(Vec::new()));
    for (key, value) in members.0 {
        let name = key.get().trim_matches('"').as_bytes();
        if let role @ (Role::Rule | Role::Type) = role(name, options) {
            fields.push(Field::new(name, role, at.with(value.get().as_bytes())));
        }
    }
}
