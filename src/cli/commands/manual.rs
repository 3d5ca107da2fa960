//! Shell completions and man pages, made from the command line's definition.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::args::Cli;
use crate::output;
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
    let mut main = described(Cli::command()).disable_help_subcommand(true);
    main.build();
    let Some(directory) = directory else {
        Man::new(main).render(&mut stdout())?;
        return Ok(Exit::Success);
    };
    for command in main.get_subcommands().chain([&main]) {
        let page = Man::new(command.clone());
        // The pages bear our name, and an upgrade is meant to replace them.
        let mut file = output::create(&directory.join(page.get_filename()), true)?;
        file.with(|writer| page.render(writer))?;
        file.commit()?;
    }
    Ok(Exit::Success)
}

/// The generator leaves out the description of an option that the short help hides.
fn described(command: clap::Command) -> clap::Command {
    let command = command.mut_args(|arg| arg.hide_short_help(false));
    command.mut_subcommands(described)
}
