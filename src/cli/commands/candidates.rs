//! `candidates`: the digits that each cell holds in some solution.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_ilp::{Answer, BLANK, Candidates, Entry, Error, Goal, Puzzle, Solver, Verdict};

use super::solve::plain_picture;
use super::{Question, Show};
use crate::report::text::counted;
use crate::report::{Picture, Reply, Status};

pub struct Explore(pub Solver);

impl Question for Explore {
    type Reply = Candidates;

    fn screener(&self) -> Option<Solver> {
        Some(self.0.for_many(Goal::Unique))
    }

    fn quick(&self, _: &Entry, answer: Answer) -> Option<Candidates> {
        (answer.verdict() != Verdict::Multiple).then(|| answer.into())
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Candidates, Error> {
        sudoku_ilp::candidates(puzzle, &self.0)
    }
}

impl Reply for Candidates {
    const COLUMNS: &[&str] = &["candidates"];

    fn status(&self) -> Status {
        self.answer.status()
    }

    /// A place for each digit of each cell.
    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if self.cells.is_empty() {
            out.extend(self.status().word().as_bytes());
        }
        for (digits, digit) in self
            .cells
            .iter()
            .cartesian_product(1..=puzzle.givens().size())
        {
            let mark = if digits.contains(&digit) {
                digit
            } else {
                BLANK
            };
            out.push(puzzle.alphabet().symbol(mark));
        }
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let mut picture = plain_picture(&self.answer, puzzle);
        let cells = puzzle.givens().cells().zip(&self.cells);
        for (cell, digits) in cells.filter(|(_, digits)| digits.len() > 1) {
            let mut symbols = digits
                .iter()
                .map(|&digit| char::from(puzzle.alphabet().symbol(digit)));
            picture.grid[cell] = BLANK;
            picture.marked.push(cell);
            picture
                .pencil
                .extend(digits.iter().map(|&digit| (cell, digit, 1.0)));
            picture
                .pencil_notes
                .push(format!("{cell} can be {}", symbols.join(" ")));
        }
        if !picture.marked.is_empty() {
            picture.headline = format!(
                "multiple solutions, open in {}",
                counted(picture.marked.len(), "cell")
            );
        }
        picture
    }

    fn answer(&self) -> Option<&Answer> {
        Some(&self.answer)
    }

    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        self.answer.remark(puzzle)
    }

    fn values(&self) -> Vec<Value> {
        vec![(!self.cells.is_empty()).then(|| json!(self.cells)).into()]
    }
}
