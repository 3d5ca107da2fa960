//! The command line. `cli` reads inputs and runs the library on them, and `print` words the answers.

mod cli;
mod print;

use std::io::{self, Write};
use std::process::ExitCode;

use print::Exit;

fn main() -> ExitCode {
    let exit = cli::run().unwrap_or_else(|error| {
        // A reader that has seen enough, such as `head`, is not a fault.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Success;
        }
        // There is nowhere left to report a failure to report.
        let _ = writeln!(anstream::stderr(), "{}", print::Message::Error(format!("{error:#}")).render());
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
