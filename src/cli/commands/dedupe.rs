//! `dedupe`: the first puzzle of each canonical form. The threads find the forms, and the output
//! drops the records of those that it has [`Seen`].

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use sudoku_ilp::parse::{Entry, ParseOptions};
use sudoku_ilp::{Error, Puzzle};

use super::show::Shown;
use super::{Question, Show, each_at_once};
use crate::input::{Chunk, Chunks, Reader, Source};
use crate::report::{Picture, Reply, Status};
use crate::runner::{self, Jobs, Outlet, Step};
use crate::seen::{Form, Seen};

pub struct Dedupe {
    pub against: Vec<PathBuf>,
}

pub struct Formed(Form);

impl Question for Dedupe {
    type Reply = Formed;

    const READS_PROGRESS: bool = true;

    fn other_inputs(&self) -> &[PathBuf] {
        &self.against
    }

    /// A set with a puzzle that cannot be read would not be kept apart, so that ends the run.
    fn seen(
        &self,
        others: Vec<Source>,
        options: &ParseOptions,
        jobs: Jobs,
    ) -> Result<Option<Seen>> {
        let sources: Arc<[Source]> = others.into();
        let reader = Reader::new(
            Arc::clone(&sources),
            ParseOptions {
                originals: false,
                ..options.clone()
            },
        );
        let mut seen = Seen::default();
        let start = move |chunk| vec![Step::Done(forms(&chunk, &sources))];
        runner::run(Chunks::new(reader, jobs, false), start, &mut seen, jobs)?;
        Ok(Some(seen))
    }

    fn at_once(&self, entries: &[Entry]) -> impl Iterator<Item = Option<Result<Formed, Error>>> {
        each_at_once(self, entries)
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Formed, Error> {
        Form::of(puzzle).map(Formed)
    }
}

fn forms(chunk: &Chunk, sources: &[Source]) -> Result<Vec<Form>> {
    let mut forms = Vec::new();
    for (segment, entries) in chunk.segments() {
        let name = &sources[segment.source].name;
        for entry in entries {
            let fault =
                |cause: &dyn std::fmt::Display| anyhow!("--against {name}:{}: {cause}", entry.line);
            let mut entry = entry.clone();
            entry.unplay();
            let puzzle = entry
                .puzzle
                .as_ref()
                .map_err(|error| fault(&error.cause()))?;
            forms.push(Form::of(puzzle).map_err(|error| fault(&error))?);
        }
        if let Some(fault) = &segment.fault {
            bail!("--against {fault}");
        }
    }
    Ok(forms)
}

impl Outlet<Result<Vec<Form>>> for Seen {
    fn take(&mut self, forms: Result<Vec<Form>>) -> Result<()> {
        self.exclude(forms?);
        Ok(())
    }
}

impl Reply for Formed {
    const SOLVES: bool = false;
    const OFFERS_PUZZLE: bool = true;
    const FILTERS: bool = true;

    fn status(&self) -> Status {
        Status::Read
    }

    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        Shown.line(puzzle, out);
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        Shown.picture(puzzle)
    }

    fn form(&self) -> Option<Form> {
        Some(self.0)
    }
}
