//! `candidates`: the digits that each cell holds in some solution.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::{BLANK, Digit};
use sudoku_ilp::tools::analyse::Candidates;
use sudoku_ilp::{Answer, Error, Goal, Puzzle, Solver, Verdict};

use super::solve::plain_picture;
use super::{Question, Show};
use crate::report::text::counted;
use crate::report::{Picture, Reply, Status};

pub struct Explore(pub Solver);

pub struct Explored {
    answer: Answer,
    /// Each cell's digits, unless they are just those of the solution.
    open: Option<Vec<Vec<Digit>>>,
}

impl Explored {
    fn cells(&self) -> Vec<&[Digit]> {
        match (&self.open, &self.answer.solution) {
            (Some(cells), _) => cells.iter().map(Vec::as_slice).collect(),
            (None, Some(solution)) => solution.digits().chunks(1).collect(),
            (None, None) => Vec::new(),
        }
    }
}

impl Question for Explore {
    type Reply = Explored;

    fn screener(&self) -> Option<Solver> {
        Some(self.0.for_many(Goal::Unique))
    }

    fn quick(&self, _: &Entry, answer: Answer) -> Option<Explored> {
        (answer.verdict() != Verdict::Multiple).then_some(Explored { answer, open: None })
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Explored, Error> {
        let Candidates { answer, cells, .. } =
            sudoku_ilp::tools::analyse::candidates(puzzle, &self.0)?;
        Ok(Explored {
            answer,
            open: Some(cells),
        })
    }
}

impl Reply for Explored {
    const COLUMNS: &[&str] = &["candidates"];

    fn status(&self) -> Status {
        self.answer.status()
    }

    /// A place for each digit of each cell.
    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        let cells = self.cells();
        if cells.is_empty() {
            out.extend(self.status().word().as_bytes());
        }
        let size = usize::from(puzzle.givens().size());
        let start = out.len();
        out.resize(start + size * cells.len(), puzzle.alphabet().symbol(BLANK));
        for (places, digits) in out[start..].chunks_exact_mut(size).zip(cells) {
            for &digit in digits {
                places[usize::from(digit) - 1] = puzzle.alphabet().symbol(digit);
            }
        }
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let mut picture = plain_picture(&self.answer, puzzle);
        let cells = puzzle.givens().cells().zip(self.cells());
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
        let cells = self.cells();
        vec![(!cells.is_empty()).then(|| json!(cells)).into()]
    }
}
