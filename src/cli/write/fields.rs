//! The fields that the `json` and `csv` formats share.

use serde_json::Value;
use sudoku_ilp::Grid;
use sudoku_ilp::puzzle::Alphabet;

use super::record::stage_word;
use super::{Record, Reply, text};

pub const COMMON: [&str; 7] = [
    "source",
    "line",
    "puzzle",
    "status",
    "solution",
    "solved_by",
    "error",
];

pub enum Field<'a> {
    Missing,
    /// Text that has been quoted for the format already.
    Quoted(&'a [u8]),
    /// Text that may hold anything.
    Text(String),
    Word(&'static str),
    Number(u64),
    Grid(&'a Grid, Alphabet),
    Value(Value),
}

impl Field<'_> {
    /// Appends a field that needs no escaping in either format.
    #[inline]
    pub fn write_plain(&self, out: &mut Vec<u8>) {
        match self {
            Self::Quoted(text) => out.extend(*text),
            Self::Word(word) => out.extend(word.as_bytes()),
            Self::Number(number) => text::write_number(*number, out),
            Self::Grid(grid, alphabet) => alphabet.write(grid, out),
            Self::Missing | Self::Text(_) | Self::Value(_) => {}
        }
    }
}

#[inline]
pub fn for_each_field<R: Reply>(
    source: &[u8],
    line: u64,
    record: &Record<R>,
    mut visit: impl FnMut(&'static str, Field),
) {
    let puzzle = record.puzzle();
    let answer = record.answer();
    let reply = if let Record::Replied(_, reply) = record {
        Some(reply)
    } else {
        None
    };
    let solution = puzzle.zip(reply.and_then(|reply| reply.solution()));
    let common = [
        Field::Quoted(source),
        Field::Number(line),
        puzzle.map_or(Field::Missing, |puzzle| {
            Field::Grid(puzzle.givens(), puzzle.alphabet())
        }),
        Field::Word(record.status().word()),
        solution.map_or(Field::Missing, |(puzzle, solution)| {
            Field::Grid(solution, puzzle.alphabet())
        }),
        answer.map_or(Field::Missing, |answer| {
            Field::Word(stage_word(answer.solved_by))
        }),
        record.remark().map_or(Field::Missing, Field::Text),
    ];
    COMMON
        .into_iter()
        .zip(common)
        .for_each(|(key, field)| visit(key, field));
    let mut values = reply
        .map(|reply| reply.values())
        .unwrap_or_default()
        .into_iter();
    R::COLUMNS
        .iter()
        .for_each(|key| visit(key, values.next().map_or(Field::Missing, Field::Value)));
}

/// Whether `--append` adds a field. The user's record says where it is, and what the puzzle is.
fn is_added<R: Reply>(name: &str) -> bool {
    match name {
        "source" | "line" | "puzzle" => false,
        "solution" | "solved_by" => R::SOLVES,
        _ => !R::FILTERS,
    }
}

pub fn added_names<R: Reply>() -> impl Iterator<Item = &'static str> {
    COMMON
        .iter()
        .chain(R::COLUMNS)
        .copied()
        .filter(|name| is_added::<R>(name))
}

#[inline]
pub fn for_each_added<R: Reply>(record: &Record<R>, mut visit: impl FnMut(&'static str, Field)) {
    for_each_field(b"", 0, record, |name, field| {
        if is_added::<R>(name) {
            visit(name, field)
        }
    });
}
