//! The `csv` format: a header, and one row for each puzzle.

use itertools::Itertools;
use serde_json::Value;

use super::fields::{self, Field};
use super::written::Place;
use crate::record::{Record, Schema};
use crate::text::escaped;

pub fn header(schema: Schema) -> Vec<u8> {
    (fields::names(schema).join(",") + "\n").into_bytes()
}

pub fn write(place: Place, record: &Record, schema: Schema, out: &mut Vec<u8>) {
    fields::for_each(place, record, schema, |_, field| {
        write_field(field, out);
        out.push(b',');
    });
    out.pop();
}

#[inline]
pub fn write_field(field: Field, out: &mut Vec<u8>) {
    match field {
        Field::Text(text) => out.extend(quoted(text)),
        Field::Value(Value::String(text)) => out.extend(quoted(text)),
        Field::Value(Value::Array(items)) if items.iter().all(Value::is_string) => {
            let mut texts = items.iter().filter_map(Value::as_str);
            let are_words = texts.clone().all(|text| !text.contains(' '));
            out.extend(quoted(&texts.join(if are_words { " " } else { ", " })));
        }
        Field::Value(Value::Null) => {}
        Field::Value(value) => out.extend(quoted(&value.to_string())),
        _ => field.write_plain(out),
    }
}

/// A field that a spreadsheet shows as text: an apostrophe keeps it from being run as a formula.
pub fn quoted(text: &str) -> Vec<u8> {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    let text = format!("{guard}{}", escaped(text));
    // The field may be appended to a table with any of these delimiters.
    if text.contains([',', ';', '|', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
    .into_bytes()
}

#[test]
fn a_field_stays_whole_under_every_delimiter() {
    for delimiter in *b",;|" {
        let text = format!("a{}b", char::from(delimiter));
        let field = quoted(&text);
        let mut options = csv::ReaderBuilder::new();
        let mut reader = options.delimiter(delimiter).from_reader(&field[..]);
        assert_eq!(reader.headers().unwrap(), &vec![text]);
    }
}
