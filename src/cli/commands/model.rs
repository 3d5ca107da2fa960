//! `model`: one puzzle's ILP as a file for other solvers.

use anyhow::{Result, bail};
use sudoku_ilp::Model;

use crate::args::{ModelArgs, ModelFormat};
use crate::console::{say, width};
use crate::input::{Inputs, Reader};
use crate::output::{Destination, Output};
use crate::report::{Exit, Format, Message};

pub fn run(args: &ModelArgs) -> Result<Exit> {
    let destination = Destination::new(args.output.as_deref(), None, args.force);
    let sources = Inputs::find(args.input.as_slice(), &|path| destination.covers(path))?.sources;
    let mut output = Output::open(destination, &sources, Format::Line, String::new())?;

    let mut reader = Reader::new(&sources, args.grids.options());
    let mut found = Vec::new();
    while let Some(chunk) = reader.next(2, true) {
        for (segment, entries) in chunk.segments() {
            if let Some(fault) = &segment.fault {
                bail!("{fault}");
            }
            found.extend(
                entries
                    .iter()
                    .map(|entry| (&sources[segment.source].name, entry.clone())),
            );
        }
        if let [_, (name, second), ..] = &found[..] {
            bail!(
                "{name}:{}: a model is of one puzzle, and this is a second",
                second.line
            );
        }
    }
    let (name, entry) = found.pop().expect("a source without a puzzle has a fault");
    let mut model = match entry.puzzle {
        Ok(puzzle) => Model::new(&puzzle)?,
        Err(error) => {
            say(Message::Invalid(name.clone(), error).render_with_snippet(width()));
            return Ok(Exit::BadInput);
        }
    };

    if args.presolved {
        match model.presolved() {
            Some(presolved) => model = presolved,
            None => say(Message::Remark(
                name.clone(),
                entry.line,
                "presolve shows that there is no solution, so this is the whole model".into(),
            )
            .render()),
        }
    }
    let mut text = Vec::new();
    let named_mps = args
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .is_some_and(|extension| extension == "mps");
    match args.format.unwrap_or(if named_mps {
        ModelFormat::Mps
    } else {
        ModelFormat::Lp
    }) {
        ModelFormat::Lp => model.write_lp(&mut text)?,
        ModelFormat::Mps => model.write_mps(&mut text)?,
    }
    output.write(0, &text)?;
    output.commit()?;
    Ok(Exit::Success)
}
