//! `count`: how many solutions there are, and with `--list` what they are.

use serde_json::Value;
use sudoku_ilp::parse::Entry;
use sudoku_ilp::{Answer, Error, Puzzle, Solver};

use super::{Question, Show};
use crate::report::text::write_number;
use crate::report::{Picture, Reply, Status};

pub struct Count(pub Solver);

/// `count --list`, up to a limit.
pub struct List(pub Solver, pub u64);

pub struct Counted(Answer);

impl Question for Count {
    type Reply = Counted;

    fn screener(&self) -> Option<Solver> {
        Some(self.0)
    }

    fn quick(&self, _: &Entry, answer: Answer) -> Option<Counted> {
        Some(Counted(answer))
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Counted, Error> {
        self.0.finish(puzzle).map(Counted)
    }
}

impl Question for List {
    type Reply = Counted;

    const LISTS: bool = true;

    fn slow(&self, _: &Entry, puzzle: &Puzzle, show: Show) -> Result<Counted, Error> {
        sudoku_ilp::tools::analyse::list(puzzle, &self.0, self.1, show).map(Counted)
    }
}

impl Reply for Counted {
    const COLUMNS: &[&str] = &["count", "at_limit"];

    fn status(&self) -> Status {
        self.0.status()
    }

    fn line(&self, _: &Puzzle, out: &mut Vec<u8>) {
        write_number(self.0.count, out);
        out.extend(self.0.at_limit.then_some(b'+'));
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let count = self.0.count;
        let more = if self.0.at_limit { "+" } else { "" };
        let noun = if count == 1 && more.is_empty() {
            "solution"
        } else {
            "solutions"
        };
        Picture {
            headline: format!("{count}{more} {noun}"),
            ..self.0.picture(puzzle)
        }
    }

    fn answer(&self) -> Option<&Answer> {
        Some(&self.0)
    }

    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        self.0.remark(puzzle)
    }

    fn values(&self) -> Vec<Value> {
        vec![self.0.count.into(), self.0.at_limit.into()]
    }
}
