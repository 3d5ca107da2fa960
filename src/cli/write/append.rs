//! `--append`: the user's own record, and our fields after it.

use memchr::memmem;
use sudoku_ilp::parse::Original;

use super::columns::{added_names, for_each_added};
use super::{Record, Reply, csv, json};

/// The user's header with our names after it, if the record stands under one.
pub fn header<R: Reply>(original: &Original) -> Vec<u8> {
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
    for name in added_names::<R>() {
        text.push(*delimiter);
        write_free_name(name, is_taken, &mut text);
    }
    text.push(b'\n');
    text
}

pub fn write<R: Reply>(original: &Original, record: &Record<R>, out: &mut Vec<u8>) {
    match original {
        Original::Row {
            text,
            surplus,
            delimiter,
            ..
        } => {
            out.extend(text);
            for_each_added(record, |_, field| {
                out.push(*delimiter);
                csv::write_field(field, out);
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
            for_each_added(record, |name, field| {
                if json::is_written(name, &field) {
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
            if added_names::<R>().next().is_none() {
                return;
            }
            let mut ours = Vec::new();
            record.line(&mut ours);
            match b"\t;,".iter().find(|delimiter| text.contains(delimiter)) {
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
