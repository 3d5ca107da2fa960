//! `canon`: the one form that a puzzle shares with all its disguises.

use serde_json::Value;
use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::Alphabet;
use sudoku_ilp::{Error, Grid, Puzzle};

use super::{Question, Show, each_at_once};
use crate::report::{Picture, Reply, Status};

pub struct Canon;

pub struct Canonical(Grid);

impl Question for Canon {
    type Reply = Canonical;

    const READS_PROGRESS: bool = true;

    fn at_once(&self, entries: &[Entry]) -> impl Iterator<Item = Option<Result<Canonical, Error>>> {
        each_at_once(self, entries)
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Canonical, Error> {
        sudoku_ilp::tools::canon::canon(puzzle).map(Canonical)
    }
}

impl Reply for Canonical {
    const COLUMNS: &[&str] = &["canonical"];
    const SOLVES: bool = false;
    const OFFERS_PUZZLE: bool = true;

    fn status(&self) -> Status {
        Status::Read
    }

    fn line(&self, _: &Puzzle, out: &mut Vec<u8>) {
        Alphabet::default().write(&self.0, out);
    }

    fn picture(&self, _: &Puzzle) -> Picture {
        let puzzle = Puzzle::builder(self.0.clone()).build().ok();
        Picture {
            puzzle,
            ..Picture::new("canonical form", &self.0)
        }
    }

    fn values(&self) -> Vec<Value> {
        vec![self.0.to_string().into()]
    }
}
