//! `rate`: how hard a puzzle is for a person.

use std::io::Write;

use serde_json::Value;
use sudoku_ilp::parse::Entry;
use sudoku_ilp::tools::logic::{Difficulty, Rating, Technique};
use sudoku_ilp::{Answer, Error, Goal, Puzzle, Solver};

use super::{Question, Show};
use crate::report::text::counted;
use crate::report::{Picture, Reply, Status};

/// A puzzle that needs more than simple chains takes long enough to be a task of its own.
const QUICK: Rating = Rating::from_tenths(74);

pub struct Rate(pub Solver);

pub struct Rated {
    difficulty: Difficulty,
    clues: usize,
}

impl Rated {
    pub fn new(difficulty: Difficulty, puzzle: &Puzzle) -> Self {
        let clues = puzzle.count_givens();
        Self { difficulty, clues }
    }
}

impl Question for Rate {
    type Reply = Rated;

    const READS_PROGRESS: bool = true;
    const IS_HEAVY: bool = true;

    fn screener(&self) -> Option<Solver> {
        Some(self.0.for_many(Goal::Unique))
    }

    fn quick(&self, entry: &Entry, answer: Answer) -> Option<Rated> {
        let puzzle = entry.puzzle.as_ref().ok()?;
        let difficulty = sudoku_ilp::tools::logic::rate_up_to(puzzle, &answer, QUICK).ok()??;
        Some(Rated::new(difficulty, puzzle))
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Rated, Error> {
        Ok(Rated::new(
            sudoku_ilp::tools::logic::rate(puzzle, &self.0)?,
            puzzle,
        ))
    }
}

impl Reply for Rated {
    const COLUMNS: &[&str] = &["rating", "at_least", "level", "technique", "clues"];
    const SOLVES: bool = false;

    fn status(&self) -> Status {
        Status::Unique
    }

    fn line(&self, _: &Puzzle, out: &mut Vec<u8>) {
        write!(out, "{}", self.difficulty).expect("writing to memory cannot fail");
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let Difficulty {
            rating,
            at_least,
            technique,
            ..
        } = self.difficulty;
        let more = if at_least { "+" } else { "" };
        let headline = format!("{}, rated {rating}{more}", rating.level().name());
        let hardest = match technique {
            None => "nothing is left to fill in".into(),
            Some(_) if at_least => "it needs more than dynamic forcing chains".into(),
            Some(technique) => format!("the hardest technique is {}", technique.name()),
        };
        let mut picture = Picture::new(headline, puzzle.givens());
        picture
            .notes
            .push(format!("{}; {hardest}", counted(self.clues, "given")));
        picture
    }

    fn values(&self) -> Vec<Value> {
        vec![
            f64::from(self.difficulty.rating).into(),
            self.difficulty.at_least.into(),
            self.difficulty.level().name().into(),
            self.difficulty.technique.map(Technique::name).into(),
            self.clues.into(),
        ]
    }
}
