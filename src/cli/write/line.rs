//! The `line` format: one line for each puzzle.

use sudoku_ilp::{Grid, Puzzle, print};

use super::written::Place;
use crate::record::{Body, Line, Record, Status};
use crate::text::write_number;

#[inline(always)]
pub fn write(puzzle: Option<&Puzzle>, record: &Record, out: &mut Vec<u8>) {
    match (&record.body, puzzle, &record.solution) {
        (Body::Line(Line::Solution), Some(puzzle), Some(solution)) => {
            write_solution(puzzle, solution, record.status, out);
        }
        (Body::Line(Line::Puzzle), Some(puzzle), _) => write_puzzle(puzzle, out),
        (Body::Line(Line::Count(count, has_more)), ..) => {
            write_number(*count, out);
            out.extend(has_more.then_some(b'+'));
        }
        (Body::Line(Line::Text(text)), ..) => out.extend(text.as_bytes()),
        _ => out.extend(record.status.word().as_bytes()),
    }
}

#[inline(always)]
pub fn write_solution(puzzle: &Puzzle, solution: &Grid, status: Status, out: &mut Vec<u8>) {
    puzzle.alphabet().write(solution, out);
    if status == Status::Multiple {
        out.extend(b" multiple");
    }
}

/// Appends `path:line:`.
pub fn write_prefix(place: Place, out: &mut Vec<u8>) {
    out.extend(place.source);
    out.push(b':');
    write_number(place.line, out);
    out.push(b':');
}

/// The same as [`print::puzzle_line`], without an allocation for each puzzle of a long list.
fn write_puzzle(puzzle: &Puzzle, out: &mut Vec<u8>) {
    puzzle.alphabet().write(puzzle.givens(), out);
    if !puzzle.is_classic() {
        out.extend(print::settings(puzzle).as_bytes());
    }
}
