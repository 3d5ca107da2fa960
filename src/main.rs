//! The command line. `cli` reads inputs and runs the library on them, and `print` words the answers.

mod cli;
mod print;

use std::io;
use std::process::ExitCode;

use print::Exit;

fn main() -> ExitCode {
    let exit = cli::run().unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is not a fault.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Exit::Success;
        }
        cli::say(print::Message::Error(format!("{error:#}")).render());
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
