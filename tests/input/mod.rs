//! Puzzles as people save them, and things that are nearly puzzles.

mod forms;
mod fpuzzles;
mod losses;
mod others;
mod properties;
mod records;
mod text;

use sudoku_ilp::Parser;
use sudoku_ilp::parse::{Entry, ParseOptions};

fn shown(entries: Vec<Entry>) -> Vec<String> {
    let show = |entry: Entry| {
        entry
            .puzzle
            .map_or_else(|error| error.to_string(), |puzzle| puzzle.to_string())
    };
    entries.into_iter().map(show).collect()
}

/// Each puzzle on one line, or its error.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    shown(Parser::default().parse(text.as_ref()))
}

fn read_with(options: ParseOptions, text: &str) -> Vec<String> {
    shown(Parser::new(options).parse(text.as_bytes()))
}
