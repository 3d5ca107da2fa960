//! `solve`: a solution, and whether it is the only one.

use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::Cell;
use sudoku_ilp::solve::Stage;
use sudoku_ilp::{Answer, Error, Grid, Puzzle, Solver, Verdict};

use super::{Question, Show};
use crate::report::text::{counted, spaced};
use crate::report::{Exit, Picture, Reply, Status};
use crate::tally::Tally;

pub struct Solve(pub Solver);

impl Question for Solve {
    type Reply = Answer;

    fn screener(&self) -> Option<Solver> {
        Some(self.0)
    }

    #[inline]
    fn quick(&self, _: &Entry, answer: Answer) -> Option<Answer> {
        Some(answer)
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Answer, Error> {
        self.0.finish(puzzle)
    }

    fn hint(tally: &Tally) -> Option<&'static str> {
        if tally.with(Status::Unsolvable) > 0 {
            Some("To find a mistyped digit, run `sudoku-ilp repair` on the same input.")
        } else {
            (tally.with(Status::Multiple) > 0).then_some(
                "To find a given that was left out, run `sudoku-ilp repair` on the same input.",
            )
        }
    }
}

impl Reply for Answer {
    #[inline]
    fn status(&self) -> Status {
        self.verdict().into()
    }

    #[inline]
    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        match &self.solution {
            Some(solution) => puzzle.alphabet().write(solution, out),
            None => out.extend(b"unsolvable"),
        }
        if self.verdict() == Verdict::Multiple {
            out.extend(b" multiple");
        }
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let mut picture = plain_picture(self, puzzle);
        if let Some(solution) = self
            .solution
            .as_ref()
            .filter(|_| self.verdict() == Verdict::Multiple)
        {
            picture.marked = differences(solution, self.rival.as_deref(), puzzle);
            picture
                .notes
                .push(format!("solutions differ in {}", spaced(&picture.marked)));
        }

        picture
    }

    #[inline]
    fn answer(&self) -> Option<&Answer> {
        Some(self)
    }

    #[inline]
    fn exit(&self) -> Exit {
        if self.verdict() == Verdict::Unsolvable {
            Exit::Failed
        } else {
            Exit::Success
        }
    }

    #[inline]
    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        match self.verdict() {
            Verdict::Unsolvable => match (clashes(puzzle), prose(puzzle)) {
                (Some(clashes), Some(prose)) => Some(format!("{clashes}; {prose}")),
                (clashes, prose) => clashes.or(prose),
            },
            Verdict::Multiple | Verdict::Solved => prose(puzzle),
            Verdict::Unique => None,
        }
    }
}

/// The verdict over a solution, or over the givens with their clashes.
pub fn plain_picture(answer: &Answer, puzzle: &Puzzle) -> Picture {
    let verdict = match answer.verdict() {
        Verdict::Unique => "unique solution",
        Verdict::Multiple => "one of multiple solutions",
        Verdict::Solved => "solved",
        Verdict::Unsolvable => "unsolvable",
    };
    let method = match answer.solved_by {
        Stage::Presolve => "deduction alone",
        Stage::Microlp => "the integer program (microlp)",
        Stage::Search => "trial and error",
    };
    let headline = [verdict, ", by ", method].concat();
    let mut picture = Picture::new(
        headline,
        answer.solution.as_ref().unwrap_or(puzzle.givens()),
    );
    if answer.verdict() == Verdict::Unsolvable {
        picture.wrong = puzzle
            .clashes()
            .iter()
            .flat_map(|clash| clash.cells)
            .collect();
    }
    picture.notes.extend(answer.remark(puzzle));
    picture
}

/// Cells in which another solution differs from this one.
fn differences(solution: &Grid, rival: Option<&Grid>, puzzle: &Puzzle) -> Vec<Cell> {
    match rival {
        Some(rival) => solution
            .cells()
            .filter(|&cell| solution[cell] != rival[cell])
            .collect(),
        // The kernel keeps no second solution, but it answers this in a millisecond.
        None => sudoku_ilp::tools::analyse::check(puzzle, &Solver::default(), false)
            .map_or(Vec::new(), |review| review.varying),
    }
}

/// The caveat for any verdict but `unique`.
pub fn prose(puzzle: &Puzzle) -> Option<String> {
    let caveat = "a rule may exist only in the puzzle's prose or drawings, which are not read";
    puzzle.has_prose().then(|| caveat.into())
}

/// Names the first few pairs of clashing givens, if there are any.
fn clashes(puzzle: &Puzzle) -> Option<String> {
    const NAMED: usize = 3;
    let clashes = puzzle.clashes();
    let mut named = Vec::from_iter(clashes.iter().take(NAMED).map(ToString::to_string));
    named.extend(
        (clashes.len() > NAMED)
            .then(|| format!("and {}", counted(clashes.len() - NAMED, "more pair"))),
    );
    (!named.is_empty()).then(|| format!("givens clash: {}", named.join("; ")))
}
