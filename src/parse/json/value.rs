//! One JSON value that the library has read whole: a grid, a record, or a collection of more.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::parse::cursor::{Cursor, Line};

/// The keys and values of an object, in order and as they are written.
pub struct Members<'a>(pub Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(8)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// The items of a list.
pub fn items(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// The text of a value that holds at most one grid: a string, a number, or a list of cells or rows.
#[inline]
pub fn leaf(json: &str) -> Option<Cow<'_, [u8]>> {
    match json.as_bytes() {
        [b'"', text @ .., b'"'] if memchr::memchr(b'\\', text).is_none() => Some(text.into()),
        [b'"', ..] => {
            let text = serde_json::from_str(json).unwrap_or_else(|_| json.to_owned());
            Some(text.into_bytes().into())
        }
        [b'{', ..] => None,
        [b'[', ..] => grid(&items(json)?).map(|text| text.into_bytes().into()),
        text => Some(text.into()),
    }
}

/// A list of cells as one line, or a list of rows as a block.
fn grid(list: &[&str]) -> Option<String> {
    let line = |cells: &[&str]| {
        let is_cell = |cell: &&str| cell.len() <= 4 && !cell.starts_with(['[', '{']);
        let spelled = |cell: &&str| match cell.trim_matches(['"', ' ']) {
            "" => ".".to_owned(),
            cell => cell.to_owned(),
        };
        cells
            .iter()
            .all(is_cell)
            .then(|| cells.iter().map(spelled).join(" "))
    };
    let row = |item: &&str| {
        let (text, cells) = match items(item) {
            Some(cells) => (line(&cells)?, cells.len()),
            None => {
                let text = item.strip_prefix('"')?.strip_suffix('"')?;
                (
                    text.to_owned(),
                    text.bytes().filter(|byte| !b" ,|".contains(byte)).count(),
                )
            }
        };
        // Sixteen cells are a puzzle by themselves.
        let is_row = cells <= 25 && (cells != 16 || list.len() == 16);
        is_row.then_some(text)
    };
    line(list).or_else(|| Some(list.iter().map(row).collect::<Option<Vec<_>>>()?.join("\n")))
}

/// Finds where the values of an object or a list stand, in order.
pub struct Parts<'a> {
    cursor: Cursor<'a>,
    /// JSON that is not indented is taken to be on one line, which spares looking for breaks.
    is_indented: bool,
}

impl<'a> Parts<'a> {
    #[inline]
    pub fn new(json: &str, at: &'a Line) -> Self {
        Self {
            cursor: at.cursor(),
            is_indented: matches!(json.as_bytes(), [_, b'\n' | b'\r', ..]),
        }
    }

    /// The place of a value, inside its quotes if it has any.
    #[inline]
    pub fn place(&mut self, value: &str) -> Line<'static> {
        let distance = value.as_ptr().addr() - self.cursor.rest.as_ptr().addr();
        let mut offset = usize::from(value.starts_with('"'));
        match self.is_indented {
            true => self.cursor.advance(distance),
            false => offset += distance,
        }
        let mut place = self.cursor.part(b"");
        place.offset += offset;
        place
    }
}
