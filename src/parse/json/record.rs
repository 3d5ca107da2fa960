//! Puzzles in other programs' JSON: as a string or as lists of cells, at any depth.

use serde_json::Value;

use super::fpuzzles;
use crate::parse::line::stated::Place;
use crate::parse::line::table::{PUZZLE, SOLUTION, is_one_of};
use crate::parse::text::Line;
use crate::parse::{Entry, ParseOptions};

impl ParseOptions {
    /// Adds the puzzles in a value that starts on this line.
    pub(super) fn read_record(&self, json: &Value, number: u64, out: &mut Vec<Entry>) {
        match json {
            Value::Object(_) if fpuzzles::recognises("", Some(json)) => {
                out.extend(
                    self.read_json(json.to_string().as_bytes(), number)
                        .into_iter()
                        .flatten(),
                );
            }
            Value::Object(fields) => {
                let named = |names: &[&str]| {
                    fields
                        .iter()
                        .find(|(key, _)| is_one_of(key.as_bytes(), names))
                        .map(|field| field.1)
                };
                let before = out.len();
                match named(&PUZZLE) {
                    Some(puzzle) => self.read_record(puzzle, number, out),
                    None => (fields
                        .iter()
                        .filter(|(key, _)| !is_one_of(key.as_bytes(), &SOLUTION)))
                    .for_each(|(_, value)| self.read_record(value, number, out)),
                }
                match (&mut out[before..], named(&PUZZLE)) {
                    ([entry], _) => self.add_solution(entry, named(&SOLUTION)),
                    ([], Some(puzzle)) if puzzle.is_string() || puzzle.is_null() => {
                        let text = puzzle.to_string();
                        out.push(Entry::new(
                            number,
                            Err(Line {
                                number,
                                text: text.as_bytes(),
                            }
                            .span()
                            .error("this is not a puzzle")),
                        ));
                    }
                    _ => {}
                }
            }
            Value::Array(items) if !is_one_grid(items) => items
                .iter()
                .for_each(|item| self.read_record(item, number, out)),
            _ => {
                let text = flat(json);
                out.extend(
                    self.find_field(
                        Line {
                            number,
                            text: text.as_bytes(),
                        }
                        .span(),
                    )
                    .map(|field| Entry::new(number, field.puzzle)),
                );
            }
        }
    }

    /// Notes the solution that JSON states for an entry, if solutions are wanted.
    pub(super) fn add_solution(&self, entry: &mut Entry, json: Option<&Value>) {
        if let Some(json) = json.filter(|json| self.solutions && !json.is_null()) {
            let text = flat(json);
            entry.read_solution(Place::Named(
                Line {
                    number: entry.line,
                    text: text.as_bytes(),
                }
                .span(),
            ));
        }
    }
}

/// Whether the list holds cells or rows, and not puzzles.
fn is_one_grid(items: &[Value]) -> bool {
    let is_cell = |item: &Value| {
        item.is_number() || item.is_null() || item.as_str().is_some_and(|text| text.len() <= 2)
    };
    let length = |item: &Value| match item {
        Value::String(text) => Some(text.len()),
        _ => item
            .as_array()
            .filter(|cells| cells.iter().all(is_cell))
            .map(Vec::len),
    };
    items.iter().all(is_cell)
        || items
            .iter()
            .all(|item| length(item).is_some_and(|length| length.abs_diff(items.len()) <= 1))
}

/// The value on one line, with a symbol for each empty cell.
fn flat(json: &Value) -> String {
    json.as_str().map_or_else(
        || json.to_string().replace("\"\"", ".").replace("\" \"", "."),
        |text| text.replace(['\n', '\r'], " "),
    )
}
