//! One run of a command over its inputs: what is set up before it, and summed up after it.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard};

use anyhow::Result;
use sudoku_ilp::ParseOptions;

use super::args::BatchArgs;
use super::commands::Question;
use super::console::Console;
use super::input::{Inputs, Kind, Reader, Source};
use super::output::{Destination, Output, is_closed_pipe};
use super::tally::Tally;
use super::workers::Workers;
use crate::report::{Exit, Format, Message, Printer, Record, Reply};

pub struct Job<Q: 'static> {
    pub shared: &'static Shared<Q>,
    pub output: Output,
    pub console: Console,
    pub tally: Tally,
}

/// What worker threads need. They are never joined, so that a closed pipe ends the run at once.
pub struct Shared<Q> {
    pub question: Q,
    pub printer: Printer,
    sources: &'static [Source],
    reader: Mutex<Reader<'static>>,
    pub workers: Workers,
}

/// The records of some neighbouring puzzles from one source, ready to be written.
#[derive(Default)]
pub struct Part {
    pub source: usize,
    /// The source's name, as the printer writes it.
    pub name: Vec<u8>,
    pub text: Vec<u8>,
    pub messages: Vec<Message>,
    pub tally: Tally,
    /// The share of all input that is done once this is written, if that can be known.
    pub progress: Option<f64>,
}

impl<Q: Question> Job<Q> {
    pub fn new(question: Q, args: &BatchArgs) -> Result<Self> {
        let destination = Destination::new(
            args.output.as_deref(),
            args.output_dir.as_deref(),
            args.force,
        );
        let Inputs {
            sources,
            skipped,
            several,
        } = Inputs::find(&args.inputs, &|path| destination.covers(path))?;
        let printer = Printer {
            format: args.format.unwrap_or(if destination.is_terminal() {
                Format::Grid
            } else {
                Format::Line
            }),
            prefixed: several && !args.no_filename && args.output_dir.is_none(),
            styled: destination.is_stdout() && Console::stdout_takes_styles(),
        };
        let output = Output::open(
            destination,
            &sources,
            printer.format,
            printer.header::<Q::Reply>(),
        )?;

        let typed = sources
            .iter()
            .any(|source| matches!(source.kind, Kind::Stdin))
            && std::io::stdin().is_terminal();
        let sources = &*sources.leak();
        let reader = Mutex::new(Reader::new(
            sources,
            ParseOptions {
                solutions: Q::CHECKS,
                ..args.grids.options()
            },
        ));
        let shared = Box::leak(Box::new(Shared {
            question,
            printer,
            sources,
            reader,
            workers: Workers::new(args.jobs),
        }));
        Ok(Self {
            shared,
            output,
            console: Console::new(skipped, args.stats, typed),
            tally: Tally::default(),
        })
    }

    pub fn run(mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<Exit> {
        match work(&mut self).and_then(|()| self.commit()) {
            Ok(()) => self
                .console
                .finish(&self.tally, Q::CHECKS, Q::hint(&self.tally)),
            Err(error) if is_closed_pipe(&error) => {}
            Err(error) => return Err(error),
        }
        Ok(self.tally.exit)
    }

    /// Inputs that could not be read must not replace an earlier run's answers with nothing.
    fn commit(&mut self) -> Result<()> {
        match self.tally.puzzles() {
            0 => Ok(()),
            _ => self.output.commit(),
        }
    }

    pub fn write(&mut self, part: Part) -> Result<()> {
        self.tally.add(part.tally);
        self.console
            .report(part.messages, &mut self.output, part.source, &part.text)?;
        self.console.show_progress(part.progress, &self.tally);
        Ok(())
    }
}

impl<Q: Question> Shared<Q> {
    pub fn reader(&self) -> MutexGuard<'_, Reader<'static>> {
        self.reader
            .lock()
            .expect("a task that panics aborts the process")
    }

    /// An empty part, with room for this many lines.
    pub fn part(&self, source: usize, lines: usize) -> Part {
        let name = self.printer.source(&self.sources[source].name);
        let text = Vec::with_capacity(82 * lines);
        Part {
            source,
            name,
            text,
            ..Part::default()
        }
    }

    #[inline]
    pub fn add<R: Reply>(&self, part: &mut Part, line: u64, record: &Record<R>) {
        self.printer.write(&part.name, line, record, &mut part.text);
        part.tally.count(record);
        let source = || self.sources[part.source].name.clone();
        match record {
            Record::Invalid(error) => part
                .messages
                .push(Message::Invalid(source(), (*error).clone())),
            // A grid has its notes under it.
            Record::Replied(..) if self.printer.format == Format::Grid => {}
            _ => part.messages.extend(
                record
                    .remark()
                    .map(|remark| Message::Remark(source(), line, remark)),
            ),
        }
    }
}

impl Part {
    /// Notes why a source could not be read.
    pub fn add_fault(&mut self, fault: Option<&str>) {
        if let Some(fault) = fault {
            self.messages.push(Message::Error(fault.to_owned()));
            self.tally.exit = self.tally.exit.max(Exit::BadInput);
        }
    }
}
