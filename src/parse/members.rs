//! A JSON object or list whose values are not yet looked into.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Each key without its quotes and the text of its value, in order. A list has empty keys.
#[derive(Default)]
pub struct Members<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Members<'a> {
    /// The members of a valid value. A string, a number or a word has none.
    #[inline]
    pub fn of(json: &'a str) -> Self {
        let is_collection = json.starts_with(['[', '{']);
        let members = is_collection.then(|| serde_json::from_str(json).ok());
        members.flatten().unwrap_or_default()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&'a str, &'a str)> + Clone {
        self.0.iter().copied()
    }
}

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::with_capacity(9)))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let key = key.get().trim_prefix('"').trim_suffix('"');
            self.0.push((key, value.get()));
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()? {
            self.0.push(("", item.get()));
        }
        Ok(self)
    }
}
