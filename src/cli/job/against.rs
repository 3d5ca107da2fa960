//! Reads the sets that `dedupe --against` keeps apart from.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use sudoku_ilp::parse::ParseOptions;
use sudoku_ilp::tools::canon::Form;

use super::filter::FirstOfEach;
use crate::input::{Chunk, Chunks, Reader, Source};
use crate::runner::{self, Jobs, Outlet, Work};

/// A filter that drops the puzzles of these sources too. One that cannot be read would not be kept
/// apart, so it ends the run.
pub fn filter(sources: Arc<[Source]>, options: ParseOptions, jobs: Jobs) -> Result<FirstOfEach> {
    let chunks = Chunks::new(Reader::new(Arc::clone(&sources), options), jobs, false);
    let mut filter = FirstOfEach::default();
    let start = move |chunk| vec![Work::Done(forms(chunk, &sources))];
    runner::run(chunks, start, &mut filter, jobs)?;
    Ok(filter)
}

fn forms(mut chunk: Chunk, sources: &[Source]) -> Result<Vec<Form>> {
    chunk.unplay();
    let mut forms = Vec::new();
    for (segment, entries) in chunk.segments() {
        let name = &sources[segment.source].name;
        for entry in entries {
            let fault = |cause: &dyn Display| anyhow!("--against {name}:{}: {cause}", entry.line);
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

impl Outlet<Result<Vec<Form>>> for FirstOfEach {
    fn take(&mut self, forms: Result<Vec<Form>>) -> Result<()> {
        self.exclude(forms?);
        Ok(())
    }
}
