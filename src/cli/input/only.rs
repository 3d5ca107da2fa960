//! An input that has to hold exactly one puzzle.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use sudoku_ilp::{Entry, Grid, ParseOptions};

use super::{Chunk, Chunks, Inputs, Reader, Source};
use crate::runner::{self, Jobs, Outlet, Step};

/// The digits of the one grid in a file, or in the argument itself.
pub fn only_grid(argument: &Path) -> Result<Grid> {
    let inputs = Inputs::find(&[argument.into()], &|_| Ok(false))?;
    let (name, entry) = only_entry(inputs.sources.into(), ParseOptions::default())?;
    match entry.puzzle {
        Ok(puzzle) => Ok(puzzle.givens().clone()),
        Err(error) => bail!("{name}: {error}"),
    }
}

/// The one entry of the sources, and the name of its own.
pub fn only_entry(sources: Arc<[Source]>, options: ParseOptions) -> Result<(String, Entry)> {
    let reader = Reader::new(Arc::clone(&sources), options);
    let chunks = Chunks::new(reader, Jobs::ONE, false);
    let mut only = Only {
        sources,
        found: None,
    };
    runner::run(
        chunks,
        |chunk| vec![Step::Done(chunk)],
        &mut only,
        Jobs::ONE,
    )?;
    Ok(only.found.expect("a source without a puzzle has a fault"))
}

struct Only {
    sources: Arc<[Source]>,
    found: Option<(String, Entry)>,
}

impl Outlet<Chunk> for Only {
    fn take(&mut self, chunk: Chunk) -> Result<()> {
        for (segment, entries) in chunk.segments() {
            let name = &self.sources[segment.source].name;
            match (&segment.fault, &self.found, entries) {
                (Some(fault), ..) => bail!("{fault}"),
                (_, Some(_), [second, ..]) | (_, _, [_, second, ..]) => {
                    bail!(
                        "{name}:{}: only one puzzle is taken here, and this is a second",
                        second.line
                    )
                }
                _ => self.found = Some((name.clone(), entries[0].clone())),
            }
        }
        Ok(())
    }
}
