//! The `json` format: one object a line.

use std::io::Write;

use super::fields::{self, Field, VARIANT};
use super::written::Place;
use crate::record::{Record, Schema};
use crate::text::is_hazard;

pub fn write(place: Place, record: &Record, schema: Schema, out: &mut Vec<u8>) {
    let mut opener = b'{';
    for_each_member(place, record, schema, |key, field| {
        out.extend([std::mem::replace(&mut opener, b','), b'"']);
        out.extend(key.as_bytes());
        out.extend(b"\":");
        write_field(field, out);
    });
    out.push(b'}');
}

/// Visits the fields that an object has. It has `error`, `rules` and `box` only where they apply.
#[inline]
pub fn for_each_member(
    place: Place,
    record: &Record,
    mut schema: Schema,
    mut visit: impl FnMut(&'static str, Field),
) {
    schema.has_variant = true;
    fields::for_each(place, record, schema, |key, field| {
        let is_absent =
            matches!(field, Field::Missing) && (key == "error" || VARIANT.contains(&key));
        if !is_absent {
            visit(key, field);
        }
    });
}

#[inline]
pub fn write_field(field: Field, out: &mut Vec<u8>) {
    match field {
        Field::Missing => out.extend(b"null"),
        Field::Text(text) => out.extend(quoted(text)),
        Field::Value(value) => write!(out, "{value}").expect("writing to memory cannot fail"),
        Field::Word(_) | Field::Grid(..) => {
            out.push(b'"');
            field.write_plain(out);
            out.push(b'"');
        }
        Field::Quoted(_) | Field::Number(_) => field.write_plain(out),
    }
}

/// A JSON string that is also safe to show: JSON itself allows some terminal controls as they are.
pub fn quoted(text: &str) -> Vec<u8> {
    let mut safe = String::new();
    for c in serde_json::Value::from(text).to_string().chars() {
        if is_hazard(c) {
            safe += &format!("\\u{:04x}", u32::from(c))
        } else {
            safe.push(c)
        }
    }
    safe.into_bytes()
}
