//! `count`: how many solutions there are, and with `--list` what they are.

use clap::Args;
use sudoku_ilp::tools::analyse::list;
use sudoku_ilp::{Answer, Error, Goal, Grid, Puzzle, Solver};

use super::solve;
use crate::args::SolvingArgs;
use crate::job::{Case, Command, Job, Pace, Screening};
use crate::record::{Exit, Line, Picture, Purpose, Record, Status};

/// Count solutions
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-ilp count --list puzzles/ambiguous.txt")]
pub struct Count {
    /// Stop at this many solutions, and print `N+`
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Print each solution before the number
    #[arg(long)]
    list: bool,
    #[command(flatten)]
    solving: SolvingArgs,
}

impl Count {
    fn solver(&self) -> Solver {
        self.solving.solver(Goal::Count(self.limit))
    }
}

impl Command for Count {
    fn job(&self) -> Job<'_> {
        Job {
            solver: self.solver(),
            pace: if self.list {
                Pace::Streaming
            } else {
                Pace::Usual
            },
            screening: if self.list {
                Screening::None
            } else {
                Screening::Solve(self.solver(), |case, answer| Some(record(case, answer)))
            },
            ..Job::new(&self.solving.batch, Purpose::Solve, &["count", "at_limit"])
        }
    }

    fn record(&self, case: Case) -> Result<Record, Error> {
        Ok(record(case, &self.solver().finish(case.puzzle)?))
    }

    fn finish(&self, case: Case, ahead: &mut dyn FnMut(Record) -> bool) -> Result<Record, Error> {
        if !self.list {
            return self.record(case);
        }
        let show = |solution: &Grid| ahead(listed(case, solution));
        Ok(record(
            case,
            &list(case.puzzle, &self.solver(), self.limit, show)?,
        ))
    }
}

#[inline]
fn record(case: Case, answer: &Answer) -> Record {
    let mut record = case.answered_record(answer, Exit::Success);
    record.remark = solve::remark(answer, case.puzzle);
    record.line(|| Line::Count(answer.count, answer.at_limit));
    record.fields(|| [answer.count.into(), answer.at_limit.into()]);
    record.picture(|| picture(answer, case.puzzle));
    record
}

fn listed(case: Case, solution: &Grid) -> Record {
    let mut record = case.new_record(Status::Solved, Exit::Success);
    record.solution = Some(solution.clone());
    record.line(|| Line::Solution);
    record.picture(|| Picture::new("a solution", solution));
    record
}

fn picture(answer: &Answer, puzzle: &Puzzle) -> Picture {
    let headline = match (answer.count, answer.at_limit) {
        (count, true) => format!("{count}+ solutions"),
        (1, false) => "1 solution".into(),
        (count, false) => format!("{count} solutions"),
    };
    Picture {
        headline,
        ..solve::picture(answer, puzzle)
    }
}
