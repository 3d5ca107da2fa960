//! `--append`: the user's own record, and our fields after it.

use memchr::memmem;
use sudoku_ilp::parse::Original;

use super::fields::{self, is_appended};
use super::written::{Format, Place};
use super::{csv, json, line};
use crate::record::{Purpose, Record, Schema};

/// Which records are written as they came. Each kind holds the format that is asked for, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Append {
    None,
    All(Option<Format>),
    /// What `dedupe` does: rows, JSON records and lines with more than a puzzle on them pass through,
    /// unless the output has another format.
    WithFields(Option<Format>),
}

/// The user's header with our names after it, if the record stands under one.
pub fn header(original: &Original, schema: Schema) -> Vec<u8> {
    let Original::Row {
        header, delimiter, ..
    } = original
    else {
        return Vec::new();
    };
    let is_taken = |name: &str| {
        let mut theirs = header
            .split(|byte| byte == delimiter)
            .map(<[u8]>::trim_ascii);
        theirs.any(|theirs| {
            [name, &format!("\"{name}\"")]
                .iter()
                .any(|ours| ours.as_bytes().eq_ignore_ascii_case(theirs))
        })
    };
    let mut text = header.to_vec();
    for name in fields::names(schema).filter(|name| is_appended(name, schema.purpose)) {
        text.push(*delimiter);
        write_free_name(name, is_taken, &mut text);
    }
    text.push(b'\n');
    text
}

pub fn write(
    original: &Original,
    place: Place,
    record: &Record,
    schema: Schema,
    out: &mut Vec<u8>,
) {
    match original {
        Original::Row {
            text,
            surplus,
            delimiter,
            ..
        } => {
            out.extend(text);
            fields::for_each(place, record, schema, |name, field| {
                if is_appended(name, schema.purpose) {
                    out.push(*delimiter);
                    csv::write_field(field, out);
                }
            });
            out.extend(surplus);
        }
        Original::Json { text, .. } => {
            let (opening, rest) = match text.strip_suffix(b"}") {
                Some(members) => ("", members),
                None => ("{\"value\":", &text[..]),
            };
            out.extend(opening.as_bytes());
            // A line break cannot be inside a string, so it and its indentation are only layout.
            out.extend(
                rest.split(|byte| b"\r\n".contains(byte))
                    .flat_map(<[u8]>::trim_ascii),
            );
            json::for_each_member(place, record, schema, |name, field| {
                if is_appended(name, schema.purpose) {
                    let is_first = out.ends_with(b"{");
                    out.extend(if is_first { &b"\""[..] } else { b",\"" });
                    write_free_name(name, |name| has_key(text, name), out);
                    out.extend(b"\":");
                    json::write_field(field, out);
                }
            });
            out.push(b'}');
        }
        Original::Line(text) => {
            out.extend(text);
            if schema.purpose == Purpose::Dedupe {
                return;
            }
            let mut ours = Vec::new();
            line::write(place.puzzle, record, &mut ours);
            // The commas of a list of rules divide no fields.
            let fields = &text[..memmem::find(text, b" rules=").unwrap_or(text.len())];
            match b"\t;,".iter().find(|delimiter| fields.contains(delimiter)) {
                Some(&delimiter) => {
                    out.push(delimiter);
                    out.extend(csv::quoted(&String::from_utf8_lossy(&ours)));
                }
                None => out.extend(b" ".iter().chain(&ours)),
            }
        }
    }
}

/// Our name for a field, with `_2` or a higher number after it if the user has one of that name.
fn write_free_name(name: &str, is_taken: impl Fn(&str) -> bool, out: &mut Vec<u8>) {
    if !is_taken(name) {
        return out.extend(name.as_bytes());
    }
    let mut numbered = (2..).map(|number| format!("{name}_{number}"));
    out.extend(
        numbered
            .find(|name| !is_taken(name))
            .into_iter()
            .flat_map(String::into_bytes),
    );
}

fn has_key(object: &[u8], name: &str) -> bool {
    memmem::find_iter(object, name).any(|at| {
        let after = object[at + name.len()..].strip_prefix(b"\"");
        object[..at].ends_with(b"\"")
            && after.is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
    })
}
