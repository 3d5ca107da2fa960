//! `minimise`: the puzzle without the givens that it can spare.

use itertools::Itertools;
use serde_json::Value;
use sudoku_ilp::parse::Entry;
use sudoku_ilp::tools::generate::Symmetry;
use sudoku_ilp::{Error, Puzzle, Solver};

use super::show::Shown;
use super::{Question, Show, puzzles};
use crate::report::{Picture, Reply, Status};

pub struct Minimise {
    pub solver: Solver,
    pub symmetry: Symmetry,
    pub seed: u64,
}

pub struct Minimal(Puzzle);

impl Minimise {
    fn each(&self, puzzles: &[&Puzzle]) -> impl Iterator<Item = Result<Minimal, Error>> + use<> {
        let results =
            sudoku_ilp::tools::generate::minimise(puzzles, self.symmetry, self.seed, &self.solver);
        results.into_iter().map(|result| result.map(Minimal))
    }
}

impl Question for Minimise {
    type Reply = Minimal;

    const READS_PROGRESS: bool = true;
    const IS_HEAVY: bool = true;

    fn at_once(&self, entries: &[Entry]) -> impl Iterator<Item = Option<Result<Minimal, Error>>> {
        let classic = puzzles(entries).filter(|puzzle| puzzle.is_classic());
        let mut results = self.each(&classic.collect_vec());
        puzzles(entries).map(move |puzzle| puzzle.is_classic().then(|| results.next())?)
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Minimal, Error> {
        self.each(&[puzzle])
            .next()
            .expect("each puzzle has a result")
    }
}

impl Reply for Minimal {
    const COLUMNS: &[&str] = &["minimal", "clues"];
    const SOLVES: bool = false;
    const OFFERS_PUZZLE: bool = true;

    fn status(&self) -> Status {
        Status::Unique
    }

    fn line(&self, _: &Puzzle, out: &mut Vec<u8>) {
        Shown.line(&self.0, out);
    }

    fn picture(&self, _: &Puzzle) -> Picture {
        Picture {
            puzzle: Some(self.0.clone()),
            ..Shown.picture(&self.0)
        }
    }

    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        Shown.remark(puzzle)
    }

    fn values(&self) -> Vec<Value> {
        vec![self.0.to_string().into(), self.0.count_givens().into()]
    }
}
