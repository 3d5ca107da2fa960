//! `dedupe`: the first puzzle of each canonical form. Each record gets its form here, and a filter
//! drops those whose form has come before.

use std::path::PathBuf;

use clap::Args;
use sudoku_ilp::Error;
use sudoku_ilp::tools::canon::Form;

use super::show;
use crate::args::BatchArgs;
use crate::args::help::{classic_only, hidden};
use crate::job::{Case, Command, Job};
use crate::record::{Exit, Line, Purpose, Record, Status};

/// Keep only the puzzles that are new, up to symmetry
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-ilp dedupe train.csv --against test.csv -o clean.csv")]
#[command(mut_args = classic_only, mut_args = hidden(&["stats", "append"]))]
pub struct Dedupe {
    /// Also drop the puzzles that this input has; may be given more than once
    #[arg(long, value_name = "INPUT")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Command for Dedupe {
    fn job(&self) -> Job<'_> {
        Job {
            other_inputs: &self.against,
            ..Job::new(&self.batch, Purpose::Dedupe, &[])
        }
    }

    fn record(&self, case: Case) -> Result<Record, Error> {
        let mut record = case.new_record(Status::Read, Exit::Success);
        record.form = Some(Form::of(case.puzzle)?);
        record.line(|| Line::Puzzle);
        record.picture(|| show::picture(case.puzzle));
        Ok(record)
    }
}
