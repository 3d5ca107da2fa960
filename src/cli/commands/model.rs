//! `model`: one puzzle's ILP as a file for other solvers.

use anyhow::{Result, bail};
use sudoku_ilp::Model;

use crate::args::{ModelArgs, ModelFormat};
use crate::console::{say, width};
use crate::input::{Inputs, only_entry};
use crate::output::{Destination, Output, extension};
use crate::report::{Exit, Message};

const UNSOLVABLE: &str = "presolve shows that there is no solution, so this is the whole model";

pub fn run(args: &ModelArgs) -> Result<Exit> {
    let format = format(args)?;
    let destination = Destination::new(args.output.as_deref(), None, args.force)?;
    let inputs = Inputs::find(args.input.as_slice(), &|path| destination.covers(path))?;
    let mut output = Output::plain(destination, &inputs.sources)?;

    let (name, entry) = only_entry(inputs.sources.into(), args.grids.options())?;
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
    match format {
        ModelFormat::Lp => model.write_lp(&mut text)?,
        ModelFormat::Mps => model.write_mps(&mut text)?,
    }
    output.write_bytes(&text)?;
    output.commit()?;
    Ok(Exit::Success)
}

fn format(args: &ModelArgs) -> Result<ModelFormat> {
    let extension = args.output.as_deref().map(extension).unwrap_or_default();
    match &*extension {
        "csv" | "json" | "jsonl" | "svg" | "pdf" => {
            bail!("a model is not written as .{extension}; use .lp or .mps")
        }
        "mps" => Ok(args.format.unwrap_or(ModelFormat::Mps)),
        _ => Ok(args.format.unwrap_or(ModelFormat::Lp)),
    }
}
