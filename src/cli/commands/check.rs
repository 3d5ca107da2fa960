//! `check`: has the puzzle exactly one solution, and is its stated answer right?

mod stated;

use itertools::Itertools;
use serde_json::Value;
use stated::Stated;
use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::{Cell, Rule};
use sudoku_ilp::tools::analyse::Review;
use sudoku_ilp::{Answer, Error, Goal, Puzzle, Solver, Verdict};

use super::solve::plain_picture;
use super::{Question, Show};
use crate::report::text::spaced;
use crate::report::{Exit, Picture, Reply, Status};
use crate::tally::Score;

pub struct Check {
    pub solver: Solver,
    pub minimal: bool,
}

pub struct Checked {
    review: Review,
    stated: Option<Stated>,
    minimal: bool,
}

impl Check {
    #[inline]
    fn checked(&self, entry: &Entry, review: Review) -> Checked {
        let stated = entry.solution.as_deref().zip(entry.puzzle.as_ref().ok());
        Checked {
            stated: stated.map(|(stated, puzzle)| Stated::new(stated, puzzle, &review.answer)),
            review,
            minimal: self.minimal,
        }
    }
}

impl Question for Check {
    type Reply = Checked;

    const CHECKS: bool = true;

    fn is_brief(&self) -> bool {
        !self.minimal
    }

    fn screener(&self) -> Option<Solver> {
        (!self.minimal).then(|| self.solver.for_many(Goal::Unique))
    }

    #[inline]
    fn quick(&self, entry: &Entry, answer: Answer) -> Option<Checked> {
        (answer.verdict() != Verdict::Multiple).then(|| self.checked(entry, answer.into()))
    }

    fn slow(&self, entry: &Entry, puzzle: &Puzzle, _: Show) -> Result<Checked, Error> {
        Ok(self.checked(
            entry,
            sudoku_ilp::tools::analyse::check(puzzle, &self.solver, self.minimal)?,
        ))
    }
}

impl Checked {
    #[inline]
    fn passed(&self) -> bool {
        self.review.answer.verdict() == Verdict::Unique
            && self.stated.iter().all(|stated| stated.fault.is_none())
    }

    fn reasons(&self, puzzle: &Puzzle) -> Vec<String> {
        let Review {
            answer, varying, ..
        } = &self.review;
        let mut reasons = Vec::from_iter(match answer.verdict() {
            Verdict::Unsolvable => Some("unsolvable".to_owned()),
            Verdict::Multiple => Some(format!(
                "multiple solutions, which differ in {}",
                spaced(varying)
            )),
            _ => self.minimal.then(|| self.spares(puzzle)),
        });
        reasons.extend(answer.remark(puzzle));
        reasons.extend(match self.stated.as_ref().map(|stated| &stated.fault) {
            Some(Some(reason)) => Some(format!("the stated solution is wrong: {reason}")),
            Some(None) if !self.passed() => Some("the stated solution is one of them".to_owned()),
            _ => None,
        });
        reasons
    }

    fn spares(&self, puzzle: &Puzzle) -> String {
        let noun = if puzzle.rules().is_empty() {
            "given"
        } else {
            "clue"
        };
        let givens = spaced(&self.review.redundant);
        let clues = self.review.redundant_clues.iter().map(Rule::to_string);
        let mut spares = [givens]
            .into_iter()
            .filter(|givens| !givens.is_empty())
            .chain(clues);
        match spares.join(", ") {
            spares if spares.is_empty() => format!("every {noun} is needed"),
            spares => format!("any one of these {noun}s could go: {spares}"),
        }
    }

    fn word(&self) -> &'static str {
        if self.passed() { "pass" } else { "fail" }
    }
}

impl Reply for Checked {
    const COLUMNS: &[&str] = &[
        "passed",
        "stated_valid",
        "varying",
        "redundant",
        "redundant_clues",
    ];

    #[inline]
    fn status(&self) -> Status {
        self.review.answer.status()
    }

    #[inline]
    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        out.extend(self.word().as_bytes());
        if self.minimal || !self.passed() {
            out.extend(format!(": {}", self.reasons(puzzle).join("; ")).as_bytes());
        }
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let marked = [&self.review.varying[..], &self.review.redundant].concat();
        let mut picture = Picture {
            headline: self.word().into(),
            marked,
            notes: self.reasons(puzzle),
            ..plain_picture(&self.review.answer, puzzle)
        };
        // The solution would spoil the puzzle.
        let solution = std::mem::replace(&mut picture.grid, puzzle.givens().clone());
        if let Some(stated) = self
            .stated
            .as_ref()
            .and_then(|stated| stated.wrong.as_deref())
            && self.review.answer.verdict() == Verdict::Unique
        {
            picture.wrong = stated
                .filled()
                .filter(|&cell| stated[cell] != solution[cell])
                .collect();
            picture.grid = stated.clone();
        }
        picture
    }

    #[inline]
    fn answer(&self) -> Option<&Answer> {
        Some(&self.review.answer)
    }

    #[inline]
    fn exit(&self) -> Exit {
        if self.passed() {
            Exit::Success
        } else {
            Exit::Failed
        }
    }

    #[inline]
    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        (!self.passed()).then(|| self.reasons(puzzle).join("; "))
    }

    fn score(&self) -> Option<Score> {
        Some(self.stated.as_ref()?.score)
    }

    fn values(&self) -> Vec<Value> {
        let names = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Value>();
        let clues = self.review.redundant_clues.iter().map(Rule::to_string);
        let clues = self.minimal.then(|| clues.collect::<Value>());
        let redundant = self.minimal.then(|| names(&self.review.redundant));
        vec![
            self.passed().into(),
            self.stated
                .as_ref()
                .map(|stated| stated.fault.is_none())
                .into(),
            names(&self.review.varying),
            redundant.into(),
            clues.into(),
        ]
    }
}
