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
    stdout().write_all(&script)?;
    Ok(Exit::Success)
}

pub fn man(directory: Option<&Path>) -> Result<Exit> {
    match directory {
        Some(directory) => std::fs::create_dir_all(directory)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), directory))
            .with_context(|| format!("cannot write to {}", directory.display()))?,
        None => clap_mangen::Man::new(Cli::command()).render(&mut stdout())?,
    }
    Ok(Exit::Success)
}
