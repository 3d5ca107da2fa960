//! The command line: find the inputs, open the output, answer each puzzle in order, and sum up.

mod args;
mod batch;
mod commands;
mod console;
mod input;
mod job;
mod manual;
mod output;
mod report;
mod runner;
mod stats;
mod tally;

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use args::{Cli, Command, EXAMPLES, SolveArgs};
use commands::{
    candidates::Explore,
    check::Check,
    count::{Count, List},
    hint::Help,
    rate::Rate,
    relax::Relax,
    repair::Repair,
    solve::Solve,
};
use console::say;
use report::{Exit, Message};
use sudoku_ilp::Goal;

const USAGE: &str = "Usage: sudoku-ilp [COMMAND] [OPTIONS] [INPUT]...";

fn main() -> ExitCode {
    let cli = Cli::from_env();
    let command = cli.command.unwrap_or(Command::Solve(cli.solve));
    let exit = match run(command) {
        Ok(exit) => exit,
        Err(error) if output::is_closed_pipe(&error) => Exit::Success,
        Err(error) => {
            say(Message::Error(format!("{error:#}")).render());
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    if command.lacks_input() && std::io::stdin().is_terminal() {
        say(format!(
            "{USAGE}\n\n{EXAMPLES}\n\nFor more, run sudoku-ilp --help"
        ));
        return Ok(Exit::BadInput);
    }

    match command {
        Command::Solve(SolveArgs { first, batch }) => {
            let goal = if first { Goal::First } else { Goal::Unique };
            job::run(Solve(batch.solver(goal)), &batch)
        }
        Command::Count { limit, list, batch } => {
            let solver = batch.solver(Goal::Count(limit));
            match list {
                true => job::run(List(solver, limit), &batch),
                false => job::run(Count(solver), &batch),
            }
        }
        Command::Check { minimal, batch } => {
            let solver = batch.solver(Goal::Unique);
            job::run(Check { solver, minimal }, &batch)
        }
        Command::Repair(batch) => job::run(Repair(batch.solver(Goal::Unique)), &batch),
        Command::Candidates(batch) => job::run(Explore(batch.solver(Goal::Unique)), &batch),
        Command::Hint(args) => job::run(Help::new(&args)?, &args.batch),
        Command::Rate(batch) => job::run(Rate(batch.solver(Goal::Unique)), &batch),
        Command::Relax { presolved, batch } => {
            let mut solver = batch.solver(Goal::First);
            solver.presolve = presolved;
            job::run(Relax(solver), &batch)
        }
        Command::Model(args) => commands::model::run(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { directory } => manual::man(directory.as_deref()),
    }
}
