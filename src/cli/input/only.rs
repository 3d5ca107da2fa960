//! An input that has to hold exactly one puzzle.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use sudoku_ilp::parse::{Entry, ParseError, ParseOptions};
use sudoku_ilp::{Grid, Puzzle};

use super::{Chunk, Chunks, Inputs, Reader, Source};
use crate::runner::{self, Jobs, Outlet, Step};

/// The one grid in a file or in the argument itself, with any entries of a saved game.
pub fn only_grid(argument: &Path) -> Result<Grid> {
    let inputs = Inputs::find(&[argument.into()], &|_| false)?;
    let (name, mut entry) = only_entry(inputs.sources.into(), ParseOptions::default())?;
    entry.unplay();
    let placed = |error| anyhow!("{name}: {error}");
    let puzzle = entry.puzzle.clone().map_err(placed)?;
    let mut grid = puzzle.givens().clone();
    if let Some(entries) = entries(&puzzle, &entry).map_err(|error| placed(error.clone()))? {
        entries.filled().for_each(|cell| grid[cell] = entries[cell]);
    }
    Ok(grid)
}

/// A player's digits. A stated solution counts too, unless it is right and so comes from the setter.
pub fn entries<'a>(puzzle: &Puzzle, entry: &'a Entry) -> Result<Option<&'a Grid>, &'a ParseError> {
    let places = [&entry.progress, &entry.solution].into_iter().flatten();
    let mut stated = places.map(|stated| stated.as_ref().as_ref());
    let grid = stated
        .find(|grid| !grid.is_err_and(ParseError::is_missing_answer))
        .transpose()?;
    Ok(grid.filter(|grid| puzzle.verify(grid).is_err()))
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
