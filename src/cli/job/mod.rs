//! One run of a command over its inputs: what is set up before it, and summed up after it.

use std::io::{IsTerminal, stdin};
use std::sync::Arc;

use anyhow::Result;
use sudoku_ilp::parse::ParseOptions;
use sudoku_ilp::solve::Stage;

use crate::args::BatchArgs;
use crate::batch::{Batch, Part};
use crate::commands::Question;
use crate::console::{Console, say};
use crate::input::{Chunks, Inputs, Kind, Reader};
use crate::output::{Output, is_closed_pipe};
use crate::report::{Append, Brief, Exit, Format, Message};
use crate::runner::{self, Jobs, Outlet};
use crate::seen::Seen;
use crate::settings;
use crate::tally::Tally;

const ABRIDGED: &str = "note: some puzzles are written without the text around them; only a row, \
    a line or a JSON record that holds one puzzle comes through whole";
const MIXED: &str = "the output joins records with different columns or formats; \
    keep the inputs apart with --output-dir";

pub fn run<Q: Question>(question: Q, args: &BatchArgs) -> Result<Exit> {
    let destination = args.output.destination(args.output_dir.as_deref())?;
    let inputs = Inputs::find(&args.inputs, &|path| destination.covers(path))?;
    let sources: Arc<[_]> = inputs.sources.into();
    let others = match question.other_inputs() {
        [] => Vec::new(),
        arguments => Inputs::find(arguments, &|_| false)?.sources,
    };
    let mut printer = settings::printer(&question, args, &destination)?;
    printer.prefixed &= inputs.several;
    let output = Output::open(destination, &sources, &others, &printer)?;

    let jobs = if Q::LISTS { Jobs::ONE } else { Jobs(args.jobs) };
    let reads_stdin = sources
        .iter()
        .any(|source| matches!(source.kind, Kind::Stdin));
    let is_typed = reads_stdin && stdin().is_terminal();
    let console = Console::new(inputs.skipped, args.stats, is_typed);
    let options = ParseOptions {
        solutions: Q::CHECKS,
        originals: printer.append != Append::None,
        ..args.grids.options()
    };
    let mut job = Job::new(output, console, question.seen(others, &options, jobs)?);
    job.brief = printer.is_brief.then(Brief::default);
    let reader = Reader::new(Arc::clone(&sources), options);
    let is_bulky = printer.format == Format::Grid || printer.format.is_drawn();
    let chunks = Chunks::new(reader, jobs, is_bulky || Q::IS_HEAVY);
    let batch = Arc::new(Batch {
        question,
        printer,
        sources,
    });

    keep_freed_memory();
    let outcome = runner::run(chunks, move |chunk| batch.start(chunk), &mut job, jobs);
    match outcome.and_then(|()| job.commit()) {
        Ok(()) => job.finish::<Q>(),
        Err(error) if is_closed_pipe(&error) => {}
        Err(error) => return Err(error),
    }
    Ok(job.tally.exit)
}

/// glibc gives a chunk's buffers back to the system, and faulting them in again for the next chunk
/// costs a third of the time on easy puzzles. It stops doing so for all blocks up to the size of
/// the largest that has been freed: see M_MMAP_THRESHOLD in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

/// Where the records go, and what has become of the puzzles so far.
pub struct Job {
    output: Output,
    console: Console,
    seen: Option<Seen>,
    pub tally: Tally,
    is_abridged: bool,
    brief: Option<Brief>,
}

impl Job {
    pub fn new(output: Output, console: Console, seen: Option<Seen>) -> Self {
        Self {
            output,
            console,
            seen,
            tally: Tally::default(),
            is_abridged: false,
            brief: None,
        }
    }

    /// Says what there is to say about the run as a whole.
    fn finish<Q: Question>(&mut self) {
        self.console.clear_bar();
        self.brief.iter().filter_map(Brief::note).for_each(say);
        if self.is_abridged {
            say(ABRIDGED);
        }
        if self.output.is_mixed {
            say(Message::Error(MIXED.into()).render());
            self.tally.exit = self.tally.exit.max(Exit::BadInput);
        }
        let summary = self.seen.as_ref().map(|seen| seen.summary(&self.tally));
        self.console.finish::<Q>(&self.tally, summary);
    }

    /// Inputs that could not be read must not replace an earlier run's answers with nothing.
    pub fn commit(&mut self) -> Result<()> {
        match self.tally.puzzles() {
            0 => Ok(()),
            _ => self.output.commit(),
        }
    }
}

impl Outlet<Part> for Job {
    fn take(&mut self, mut part: Part) -> Result<()> {
        if let Some(seen) = &mut self.seen {
            seen.sift(&part.forms, &mut part.printed);
        }
        if let Some(brief) = &mut self.brief {
            brief.cut(&mut part.printed.text);
        }
        self.tally.add(part.tally);
        self.is_abridged |= part.printed.is_abridged;
        self.console
            .report(part.messages, &mut self.output, part.source, part.printed)?;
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
