//! `solve`: a solution, and whether it is the only one.

use clap::Args;
use sudoku_ilp::puzzle::Cell;
use sudoku_ilp::solve::Stage;
use sudoku_ilp::{Answer, Error, Goal, Grid, Puzzle, Solver, Verdict};

use crate::args::SolvingArgs;
use crate::job::{Case, Command, Job, Screening};
use crate::record::{Exit, Line, Picture, Purpose, Record, Status};
use crate::text::{counted, spaced};

const MISTYPED: &str = "To find a mistyped digit, run `sudoku-ilp repair` on the same input.";
const LEFT_OUT: &str =
    "To find a given that was left out, run `sudoku-ilp repair` on the same input.";

/// Solve puzzles (the default command)
#[derive(Args)]
pub struct Solve {
    /// Stop at one solution, without checking that it is the only one
    #[arg(long)]
    first: bool,
    #[command(flatten)]
    solving: SolvingArgs,
}

impl Solve {
    fn solver(&self) -> Solver {
        self.solving.solver(if self.first {
            Goal::First
        } else {
            Goal::Unique
        })
    }
}

impl Command for Solve {
    fn job(&self) -> Job<'_> {
        Job {
            solver: self.solver(),
            advice: &[(Status::Unsolvable, MISTYPED), (Status::Multiple, LEFT_OUT)],
            screening: Screening::Solve(self.solver(), |case, answer| Some(record(case, answer))),
            prints_solutions: true,
            ..Job::new(&self.solving.batch, Purpose::Solve, &[])
        }
    }

    fn record(&self, case: Case) -> Result<Record, Error> {
        Ok(record(case, &self.solver().finish(case.puzzle)?))
    }
}

#[inline(always)]
fn record(case: Case, answer: &Answer) -> Record {
    let exit = if answer.count > 0 {
        Exit::Success
    } else {
        Exit::Failed
    };
    let mut record = case.answered_record(answer, exit);
    record.remark = remark(answer, case.puzzle);
    record.line(|| Line::Solution);
    record.picture(|| picture(answer, case.puzzle));
    record
}

/// The plain picture, with the cells marked in which solutions differ.
pub fn picture(answer: &Answer, puzzle: &Puzzle) -> Picture {
    let mut picture = plain_picture(answer, puzzle);
    if let (Verdict::Multiple, Some(solution)) = (answer.verdict(), &answer.solution) {
        picture.marked = differences(solution, answer.rival.as_deref(), puzzle);
        let note = format!("solutions differ in {}", spaced(&picture.marked));
        picture.notes.push(note);
    }
    picture
}

/// The verdict over a solution, or over the givens with their clashes.
pub fn plain_picture(answer: &Answer, puzzle: &Puzzle) -> Picture {
    let verdict = match answer.verdict() {
        Verdict::Unique => "unique solution",
        Verdict::Multiple => "one of multiple solutions",
        Verdict::Solved => "solved",
        Verdict::Unsolvable => "unsolvable",
    };
    let stage = match answer.solved_by {
        Stage::Presolve => "presolve",
        Stage::Microlp => "the integer program (microlp)",
        Stage::Search => "search",
    };
    let grid = answer.solution.as_ref().unwrap_or(puzzle.givens());
    let mut picture = Picture::new([verdict, ", by ", stage].concat(), grid);
    if answer.verdict() == Verdict::Unsolvable {
        let clashes = puzzle.clashes();
        picture.wrong = clashes.iter().flat_map(|clash| clash.cells).collect();
    }
    picture.notes.extend(remark(answer, puzzle));
    picture
}

/// What may explain a verdict other than `unique`.
#[inline]
pub fn remark(answer: &Answer, puzzle: &Puzzle) -> Option<String> {
    match answer.verdict() {
        Verdict::Unique => None,
        Verdict::Multiple | Verdict::Solved => prose(puzzle),
        Verdict::Unsolvable => match (clashes(puzzle), prose(puzzle)) {
            (Some(clashes), Some(prose)) => Some(format!("{clashes}; {prose}")),
            (clashes, prose) => clashes.or(prose),
        },
    }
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
    /// One mistyped digit clashes in at most three houses.
    const NAMED: usize = 3;
    let clashes = puzzle.clashes();
    let mut named = Vec::from_iter(clashes.iter().take(NAMED).map(ToString::to_string));
    named.extend(
        (clashes.len() > NAMED)
            .then(|| format!("and {}", counted(clashes.len() - NAMED, "more pair"))),
    );
    (!named.is_empty()).then(|| format!("givens clash: {}", named.join("; ")))
}
