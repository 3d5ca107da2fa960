//! The `json` format: one object a line.

use std::io::Write;

use super::columns::{Field, for_each_field};
use super::text::is_hazard;
use super::{Record, Reply};

pub fn write<R: Reply>(source: &[u8], line: u64, record: &Record<R>, out: &mut Vec<u8>) {
    let mut opener = b'{';
    for_each_field(source, line, record, |key, field| {
        if !is_written(key, &field) {
            return;
        }
        out.extend([std::mem::replace(&mut opener, b','), b'"']);
        out.extend(key.as_bytes());
        out.extend(b"\":");
        write_field(field, out);
    });
    out.push(b'}');
}

#[inline]
pub fn is_written(key: &str, field: &Field) -> bool {
    key != "error" || !matches!(field, Field::Missing)
}

#[inline]
pub fn write_field(field: Field, out: &mut Vec<u8>) {
    match field {
        Field::Missing => out.extend(b"null"),
        Field::Text(text) => out.extend(quoted(&text)),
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
