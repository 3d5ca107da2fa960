//! The command line. `cli` reads inputs and runs the library on them, and `print` words the answers.

mod cli;
mod print;

use std::process::ExitCode;

use print::Exit;

fn main() -> ExitCode {
    let exit = cli::run().unwrap_or_else(|error| {
        if cli::is_closed_pipe(&error) {
            return Exit::Success;
        }
        cli::say(print::Message::Error(format!("{error:#}")).render());
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
