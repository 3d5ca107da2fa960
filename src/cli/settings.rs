//! How a command's records are printed, from its options and from where they go.

use anyhow::{Result, ensure};

use crate::args::BatchArgs;
use crate::commands::Question;
use crate::output::Destination;
use crate::report::{Append, Format, Printer, Reply};

pub fn printer<Q: Question>(
    question: &Q,
    args: &BatchArgs,
    destination: &Destination,
) -> Result<Printer> {
    let mut printer = args.output.printer(destination, question.page_solver())?;
    let asked = args.output.asked();
    let judges = args
        .only
        .iter()
        .any(|word| word == "pass" || word == "fail");
    ensure!(
        Q::CHECKS || !judges,
        "only `check` has pass and fail; give --only a status, such as unique"
    );
    printer.only.clone_from(&args.only);
    printer.prefixed = !args.no_filename && args.output_dir.is_none();
    if args.append {
        let is_drawn = asked.is_some_and(|format| format.is_drawn() || format == Format::Grid);
        ensure!(
            !is_drawn,
            "--append writes records in the format that they came in, and draws no grids"
        );
        printer.append = Append::All(asked);
        printer.format = asked.unwrap_or(Format::Line);
    } else if Q::Reply::FILTERS && args.output.format.is_none() {
        printer.append = Append::Fields(asked);
    }
    printer.is_brief = question.is_brief()
        && printer.format == Format::Grid
        && args.output.format.is_none()
        && args.only.is_empty();
    if printer.is_brief {
        printer.only.push("fail".into());
    }
    Ok(printer)
}
