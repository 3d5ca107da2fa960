//! Shell completions and man pages, made from the command line's definition.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::args::Cli;
use crate::report::Exit;

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    // Into memory first, because the generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut Cli::command(),
        env!("CARGO_BIN_NAME"),
        &mut script,
    );
    // For bash, the generator spells the hyphen in our name in two ways, so no subcommand matches.
    let script = String::from_utf8(script)?.replace("sudoku__subcmd__ilp", "sudoku__ilp");
    stdout().write_all(script.as_bytes())?;
    Ok(Exit::Success)
}

pub fn man(directory: Option<&Path>) -> Result<Exit> {
    match directory {
        Some(directory) => std::fs::create_dir_all(directory)
            .and_then(|()| clap_mangen::generate_to(described(Cli::command()), directory))
            .with_context(|| format!("cannot write to {}", directory.display()))?,
        None => clap_mangen::Man::new(described(Cli::command())).render(&mut stdout())?,
    }
    Ok(Exit::Success)
}

/// The generator leaves out the description of an option that the short help hides.
fn described(command: clap::Command) -> clap::Command {
    let command = command.mut_args(|arg| arg.hide_short_help(false));
    command.mut_subcommands(described)
}
