//! One run of a command over its inputs: what is set up before it, and summed up after it.

use std::io::{IsTerminal, stdin};
use std::sync::Arc;

use anyhow::Result;
use sudoku_ilp::{ParseOptions, Stage};

use crate::args::BatchArgs;
use crate::batch::{Batch, Part};
use crate::commands::Question;
use crate::console::Console;
use crate::input::{Chunks, Inputs, Kind, Reader};
use crate::output::{Destination, Output, is_closed_pipe};
use crate::report::{Exit, Format, Printer};
use crate::runner::{self, Jobs, Outlet};
use crate::tally::Tally;

pub fn run<Q: Question>(question: Q, args: &BatchArgs) -> Result<Exit> {
    let destination = Destination::new(
        args.output.as_deref(),
        args.output_dir.as_deref(),
        args.force,
    );
    let inputs = Inputs::find(&args.inputs, &|path| destination.covers(path))?;
    let sources: Arc<[_]> = inputs.sources.into();
    let printer = printer(args, &destination, inputs.several);
    let others = match question.other_inputs() {
        [] => Vec::new(),
        arguments => Inputs::find(arguments, &|_| Ok(false))?.sources,
    };
    let output = Output::open(
        destination,
        &sources,
        &others,
        printer.format,
        printer.header::<Q::Reply>(),
    )?;

    let jobs = if Q::LISTS { Jobs::ONE } else { Jobs(args.jobs) };
    let reads_stdin = sources
        .iter()
        .any(|source| matches!(source.kind, Kind::Stdin));
    let is_typed = reads_stdin && stdin().is_terminal();
    let console = Console::new(inputs.skipped, args.stats, is_typed);
    let mut job = Job {
        output,
        console,
        tally: Tally::default(),
    };

    let options = ParseOptions {
        solutions: Q::READS_STATED,
        progress: Q::READS_PROGRESS,
        ..args.grids.options()
    };
    let reader = Reader::new(Arc::clone(&sources), options);
    let chunks = Chunks::new(reader, jobs, printer.format == Format::Grid);
    let batch = Arc::new(Batch {
        question,
        printer,
        sources,
    });

    keep_freed_memory();
    let outcome = runner::run(chunks, move |chunk| batch.start(chunk), &mut job, jobs);
    match outcome.and_then(|()| job.commit()) {
        Ok(()) => job.console.finish::<Q>(&job.tally),
        Err(error) if is_closed_pipe(&error) => {}
        Err(error) => return Err(error),
    }
    Ok(job.tally.exit)
}

fn printer(args: &BatchArgs, destination: &Destination, has_several_sources: bool) -> Printer {
    let usual = if destination.is_terminal() {
        Format::Grid
    } else {
        Format::Line
    };
    Printer {
        format: args.format.unwrap_or(usual),
        prefixed: has_several_sources && !args.no_filename && args.output_dir.is_none(),
        styled: destination.is_stdout() && Console::stdout_takes_styles(),
    }
}

/// glibc gives a chunk's buffers back to the system, and faulting them in again for the next chunk
/// costs a third of the time on easy puzzles. It stops doing so for all blocks up to the size of
/// the largest that has been freed: see M_MMAP_THRESHOLD in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

/// Where the records go, and what has become of the puzzles so far.
struct Job {
    output: Output,
    console: Console,
    tally: Tally,
}

impl Job {
    /// Inputs that could not be read must not replace an earlier run's answers with nothing.
    fn commit(&mut self) -> Result<()> {
        match self.tally.puzzles() {
            0 => Ok(()),
            _ => self.output.commit(),
        }
    }
}

impl Outlet<Part> for Job {
    fn take(&mut self, part: Part) -> Result<()> {
        self.tally.add(part.tally);
        self.console
            .report(part.messages, &mut self.output, part.source, &part.text)?;
        // Threads add up their times, but the user waits only once.
        let spent = self.tally.effort.microlp_time.min(self.console.elapsed());
        // `relax` reaches no verdict, and has no use for search.
        if self.tally.by(Stage::Microlp) + self.tally.by(Stage::Search) > 0 {
            self.console.advise(spent, part.progress);
        }
        self.console.show_progress(part.progress, &self.tally);
        Ok(())
    }

    fn pause(&mut self) -> Result<()> {
        self.output.flush()
    }
}
