//! The command line. `commands` turns each puzzle from the `input` into a `record`, which `write`
//! formats for the `output`. `job` joins those on the threads of the `runner`.

mod args;
mod commands;
mod console;
mod input;
mod job;
mod output;
mod record;
mod runner;
mod text;
mod write;

use std::io::{IsTerminal, stdin};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use commands::Cli;
use console::{Message, say};
use record::{Exit, Status};
use sudoku_ilp::Error;

fn main() -> ExitCode {
    let exit = match run() {
        Ok(exit) => exit,
        Err(error) if output::is_closed_pipe(&error) => Exit::Success,
        Err(error) => {
            say(Message::Error(format!("{error:#}")).render());
            let exit = error
                .downcast_ref()
                .map(|error: &Error| Status::of_error(error.kind()).1);
            exit.unwrap_or_default().max(Exit::BadInput)
        }
    };
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit> {
    let mut definition = args::help::grouped(Cli::command());
    let matches = args::slips::parse(&mut definition);
    if let Some(command) = lacking_input(&mut definition, &matches) {
        say(command.render_help().ansi());
        return Ok(Exit::BadInput);
    }
    Cli::from_arg_matches(&matches)?.run()
}

/// The command, if it has no input and would wait for a keyboard. Its help is of more use than that.
fn lacking_input<'a>(
    definition: &'a mut clap::Command,
    matches: &ArgMatches,
) -> Option<&'a mut clap::Command> {
    let (command, matches) = match matches.subcommand() {
        Some((name, matches)) => (definition.find_subcommand_mut(name)?, matches),
        None => (definition, matches),
    };
    let takes_input = command
        .get_positionals()
        .any(|arg| arg.get_id() == "inputs");
    (takes_input && !matches.contains_id("inputs") && stdin().is_terminal()).then_some(command)
}
