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
mod seen;
mod settings;
mod stats;
mod tally;

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::Result;
use args::{Cli, Command, SolveArgs, help};
use commands::{
    candidates::Explore,
    canon::Canon,
    check::Check,
    count::{Count, List},
    dedupe::Dedupe,
    hint::Help,
    minimise::Minimise,
    rate::Rate,
    relax::Relax,
    repair::Repair,
    show::Display,
    solve::Solve,
};
use console::say;
use report::{Exit, Message};
use sudoku_ilp::{Error, Goal};

fn main() -> ExitCode {
    let cli = Cli::from_env();
    let command = cli.command.unwrap_or(Command::Solve(cli.solve));
    let exit = match run(command) {
        Ok(exit) => exit,
        Err(error) if output::is_closed_pipe(&error) => Exit::Success,
        Err(error) => {
            say(Message::Error(format!("{error:#}")).render());
            match error.downcast_ref() {
                Some(Error::Timeout) => Exit::NoVerdict,
                _ => Exit::BadInput,
            }
        }
    };
    ExitCode::from(exit as u8)
}

fn run(command: Command) -> Result<Exit> {
    if command.lacks_input() && std::io::stdin().is_terminal() {
        say(help::grouped().render_help().ansi());
        return Ok(Exit::BadInput);
    }

    match command {
        Command::Solve(SolveArgs { first, solving }) => {
            let goal = if first { Goal::First } else { Goal::Unique };
            job::run(Solve(solving.solver(goal)), &solving.batch)
        }
        Command::Count {
            limit,
            list,
            solving,
        } => {
            let solver = solving.solver(Goal::Count(limit));
            match list {
                true => job::run(List(solver, limit), &solving.batch),
                false => job::run(Count(solver), &solving.batch),
            }
        }
        Command::Check { minimal, solving } => {
            let solver = solving.solver(Goal::Unique);
            job::run(Check { solver, minimal }, &solving.batch)
        }
        Command::Repair(solving) => job::run(Repair(solving.solver(Goal::Unique)), &solving.batch),
        Command::Candidates(solving) => {
            job::run(Explore(solving.solver(Goal::Unique)), &solving.batch)
        }
        Command::Hint(args) => job::run(Help::new(&args)?, &args.batch),
        Command::Rate { batch, limits } => job::run(Rate(limits.solver(Goal::Unique)), &batch),
        Command::Generate(args) => commands::generate::run(&args),
        Command::Minimise {
            symmetry,
            seed,
            batch,
            limits,
        } => {
            let solver = limits.solver(Goal::Unique);
            job::run(
                Minimise {
                    solver,
                    symmetry,
                    seed,
                },
                &batch,
            )
        }
        Command::Show { batch, limits } => job::run(Display(limits.solver(Goal::Unique)), &batch),
        Command::Canon(batch) => job::run(Canon, &batch),
        Command::Dedupe { against, batch } => job::run(Dedupe { against }, &batch),
        Command::Relax { presolved, solving } => {
            let mut solver = solving.solver(Goal::First);
            solver.presolve = presolved;
            job::run(Relax(solver), &solving.batch)
        }
        Command::Model(args) => commands::model::run(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man { directory } => manual::man(directory.as_deref()),
    }
}
