//! `model`: one puzzle's ILP as a file for other solvers.

use std::sync::Arc;

use anyhow::{Result, bail};
use sudoku_ilp::{Entry, Model};

use crate::args::{ModelArgs, ModelFormat};
use crate::console::{say, width};
use crate::input::{Chunk, Chunks, Inputs, Reader, Source};
use crate::output::{Destination, Output};
use crate::report::{Exit, Format, Message};
use crate::runner::{self, Jobs, Outlet, Step};

const UNSOLVABLE: &str = "presolve shows that there is no solution, so this is the whole model";

pub fn run(args: &ModelArgs) -> Result<Exit> {
    let destination = Destination::new(args.output.as_deref(), None, args.force);
    let inputs = Inputs::find(args.input.as_slice(), &|path| destination.covers(path))?;
    let mut output = Output::open(destination, &inputs.sources, Format::Line, String::new())?;

    let (name, entry) = only_entry(inputs.sources.into(), args)?;
    let mut model = match entry.puzzle {
        Ok(puzzle) => Model::new(&puzzle)?,
        Err(error) => {
            say(Message::Invalid(name, error).render_with_snippet(width()));
            return Ok(Exit::BadInput);
        }
    };
    if args.presolved {
        match model.presolved() {
            Some(presolved) => model = presolved.tightened(),
            None => say(Message::Remark(name, entry.line, UNSOLVABLE.into()).render()),
        }
    }

    let mut text = Vec::new();
    match format(args) {
        ModelFormat::Lp => model.write_lp(&mut text)?,
        ModelFormat::Mps => model.write_mps(&mut text)?,
    }
    output.write(0, &text)?;
    output.commit()?;
    Ok(Exit::Success)
}

fn format(args: &ModelArgs) -> ModelFormat {
    let extension = args.output.as_ref().and_then(|path| path.extension());
    match args.format {
        Some(format) => format,
        None if extension.is_some_and(|extension| extension == "mps") => ModelFormat::Mps,
        None => ModelFormat::Lp,
    }
}

/// The input's one entry, and the name of its source.
fn only_entry(sources: Arc<[Source]>, args: &ModelArgs) -> Result<(String, Entry)> {
    let reader = Reader::new(Arc::clone(&sources), args.grids.options());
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
                        "{name}:{}: a model is of one puzzle, and this is a second",
                        second.line
                    )
                }
                _ => self.found = Some((name.clone(), entries[0].clone())),
            }
        }
        Ok(())
    }
}
