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
mod tally;
mod workers;

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use args::{Cli, Command, EXAMPLES};
use commands::{check::Check, count::Count, relax::Relax, repair::Repair, solve::Solve};
use console::say;
use job::Job;
use report::{Exit, Message};
use sudoku_ilp::{Goal, Solver};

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
        Command::Solve(args) => {
            let goal = if args.first {
                Goal::First
            } else {
                Goal::Unique
            };
            Job::new(Solve(args.batch.solver(goal)), &args.batch)?.run(batch::answer_all)
        }
        Command::Count { limit, list, batch } => {
            let job = Job::new(Count(batch.solver(Goal::Count(limit))), &batch)?;
            if list {
                job.run(|job| commands::count::list_all(job, limit))
            } else {
                job.run(batch::answer_all)
            }
        }
        Command::Check { minimal, batch } => Job::new(
            Check {
                solver: batch.solver(Goal::Unique),
                minimal,
            },
            &batch,
        )?
        .run(batch::answer_all),
        Command::Repair(batch) => {
            Job::new(Repair(batch.solver(Goal::Unique)), &batch)?.run(batch::answer_all)
        }
        Command::Relax { presolved, batch } => Job::new(
            Relax(Solver {
                presolve: presolved,
                ..batch.solver(Goal::First)
            }),
            &batch,
        )?
        .run(batch::answer_all),
        Command::Model(args) => commands::model::run(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { directory } => manual::man(directory.as_deref()),
    }
}
