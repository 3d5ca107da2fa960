//! `show`: the puzzles, unsolved.

use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::Rule;
use sudoku_ilp::{Error, Puzzle, Solver};

use super::{Question, Show, each_at_once};
use crate::report::text::counted;
use crate::report::{Picture, Reply, Status};

pub struct Display(pub Solver);

pub struct Shown;

impl Question for Display {
    type Reply = Shown;

    const READS_PROGRESS: bool = true;

    fn page_solver(&self) -> Solver {
        self.0
    }

    fn at_once(&self, entries: &[Entry]) -> impl Iterator<Item = Option<Result<Shown, Error>>> {
        each_at_once(self, entries)
    }

    fn slow(&self, _: &Entry, _: &Puzzle, _: Show) -> Result<Shown, Error> {
        Ok(Shown)
    }
}

impl Reply for Shown {
    const SOLVES: bool = false;
    const OFFERS_PUZZLE: bool = true;

    fn status(&self) -> Status {
        Status::Read
    }

    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        puzzle.alphabet().write(puzzle.givens(), out);
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        Picture::new(counted(puzzle.count_givens(), "given"), puzzle.givens())
    }

    /// Text holds only the givens, and nothing may be dropped in silence.
    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        let mut clues = puzzle
            .rules()
            .iter()
            .filter(|rule| !matches!(rule, Rule::Grid(_)));
        let first = clues.next()?;
        let more = match clues.count() {
            0 => String::new(),
            count => format!(" and {}", counted(count, "other clue")),
        };
        Some(format!(
            "only the givens are written, without {first}{more}"
        ))
    }
}
