//! `canon`: the one form that a puzzle shares with all its disguises.

use clap::Args;
use sudoku_ilp::tools::canon::canon;
use sudoku_ilp::{Error, Puzzle, print};

use crate::args::BatchArgs;
use crate::args::help::{classic_only, hidden};
use crate::job::{Case, Command, Job};
use crate::record::{Exit, Picture, Purpose, Record, Status};

/// Give the form that a puzzle shares with all its disguises
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-ilp canon puzzles/wikipedia.txt")]
#[command(mut_args = classic_only, mut_args = hidden(&["stats"]))]
pub struct Canon {
    #[command(flatten)]
    batch: BatchArgs,
}

impl Command for Canon {
    fn job(&self) -> Job<'_> {
        Job::new(&self.batch, Purpose::Offer, &["canonical"])
    }

    fn record(&self, case: Case) -> Result<Record, Error> {
        let form = canon(case.puzzle)?;
        let mut record = case.new_record(Status::Read, Exit::Success);
        record.line(|| print::line(case.puzzle, &form));
        record.fields(|| [form.to_string().into()]);
        record.picture(|| Picture {
            puzzle: Puzzle::builder(form.clone()).build().ok().map(Box::new),
            ..Picture::new("canonical form", &form)
        });
        Ok(record)
    }
}
