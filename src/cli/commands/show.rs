//! `show`: the puzzles, unsolved.

use clap::Args;
use sudoku_ilp::puzzle::Rule;
use sudoku_ilp::{Error, Goal, Puzzle, print};

use crate::args::help::hidden;
use crate::args::{BatchArgs, LimitArgs};
use crate::job::{Case, Command, Job};
use crate::record::{Exit, Line, Picture, Purpose, Record, Status};
use crate::text::counted;

/// Show the puzzles, unsolved, in any format
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-ilp show puzzles/collection.csv --answers -o sheet.pdf")]
#[command(mut_args = hidden(&["stats"]))]
pub struct Show {
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Command for Show {
    fn job(&self) -> Job<'_> {
        Job {
            solver: self.limits.solver(Goal::Unique),
            ..Job::new(&self.batch, Purpose::Offer, &[])
        }
    }

    #[inline]
    fn record(&self, case: Case) -> Result<Record, Error> {
        let mut record = case.new_record(Status::Read, Exit::Success);
        record.remark = omissions(case.puzzle);
        record.line(|| Line::Puzzle);
        record.picture(|| picture(case.puzzle));
        Ok(record)
    }
}

/// The givens, under a headline from which their rules and box can be read back.
pub fn picture(puzzle: &Puzzle) -> Picture {
    let givens = counted(puzzle.count_givens(), "given");
    Picture::new(givens + &print::settings(puzzle), puzzle.givens())
}

/// Names the clues that text cannot hold, since nothing may be dropped in silence.
#[inline]
pub fn omissions(puzzle: &Puzzle) -> Option<String> {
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
