//! `model`: one puzzle's ILP as a file for other solvers.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::args::GridArgs;
use crate::console::{Message, say, width};
use crate::input::{Inputs, only_entry};
use crate::output::{Destination, Output, extension};
use crate::record::Exit;

const UNSOLVABLE: &str = "presolve shows that there is no solution, so this is the whole model";

/// Write a puzzle's ILP as an LP or MPS file
#[derive(Args)]
#[command(after_help = "Example:\n  sudoku-ilp model puzzles/hard.txt -o hard.mps")]
pub struct Model {
    /// A file with one puzzle, `-` for standard input, or the puzzle itself
    #[arg(id = "inputs", value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The file format [default: mps for an output file named *.mps, lp otherwise]
    #[arg(long, value_enum)]
    format: Option<ModelFormat>,
    /// Write only what presolve leaves open, with its clique cuts
    #[arg(long)]
    presolved: bool,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace an output file that holds something else
    #[arg(short, long)]
    force: bool,
    #[command(flatten)]
    grids: GridArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ModelFormat {
    /// CPLEX LP
    Lp,
    /// Free MPS
    Mps,
}

impl Model {
    pub fn run(self) -> Result<Exit> {
        let format = self.format()?;
        let destination = Destination::new(self.output.as_deref(), None, self.force)?;
        let inputs = Inputs::find(self.input.as_slice(), &|path| destination.covers(path))?;
        let mut output = Output::plain(destination, &inputs.sources)?;

        let (name, entry) = only_entry(inputs.sources.into(), self.grids.options())?;
        let mut model = match entry.puzzle {
            Ok(puzzle) => sudoku_ilp::Model::new(&puzzle)?,
            Err(error) => {
                say(Message::Invalid(name, error).render_with_snippet(width()));
                return Ok(Exit::BadInput);
            }
        };
        if self.presolved {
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

    fn format(&self) -> Result<ModelFormat> {
        let extension = self.output.as_deref().map(extension).unwrap_or_default();
        match &*extension {
            "csv" | "json" | "jsonl" | "svg" | "pdf" => {
                bail!("a model is not written as .{extension}; use .lp or .mps")
            }
            "mps" => Ok(self.format.unwrap_or(ModelFormat::Mps)),
            _ => Ok(self.format.unwrap_or(ModelFormat::Lp)),
        }
    }
}
