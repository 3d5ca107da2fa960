//! A table in JSON: a list of names, and rows that are lists of values.

use std::iter::{repeat, zip};

use crate::parse::cells::likeness::has_prose;
use crate::parse::cells::words::is_cell;
use crate::parse::members::Members;

#[derive(Clone)]
pub struct Header(pub Vec<String>);

impl Header {
    /// A name is a string, or the first value of an object such as `{"name": "puzzle"}`.
    pub fn new(list: &Members) -> Option<Self> {
        let name = |(_, json): (&str, &str)| {
            let first = Members::of(json)
                .iter()
                .next()
                .filter(|_| json.starts_with('{'));
            let name: Option<String> =
                serde_json::from_str(first.map_or(json, |first| first.1)).ok()?;
            Some(name.unwrap_or_default())
        };
        list.iter().map(name).collect::<Option<_>>().map(Self)
    }

    /// The items of a row, each under the name of its column.
    pub fn name<'a>(&'a self, row: &Members<'a>) -> Members<'a> {
        let names = self.0.iter().map(String::as_str).chain(repeat(""));
        Members(zip(names, row.iter().map(|(_, json)| json)).collect())
    }
}

/// Whether the text is a list of words, as a first row of names is.
#[inline]
pub fn is_row_of_names(text: &[u8]) -> bool {
    let is_plain = |byte: &u8| !is_cell(byte) && *byte != b'{';
    text.starts_with(b"[") && text.iter().all(is_plain) && has_prose(text)
}
