//! From a chunk of puzzles to their records: at once for those that screening settles, and as a
//! task for each of the others.

use std::mem::replace;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use sudoku_ilp::parse::Entry;
use sudoku_ilp::{Error, Grid};

use crate::commands::Question;
use crate::input::{Chunk, LINE, Source};
use crate::report::{
    Append, Exit, Format, Listed, Message, Place, Printed, Printer, Record, Reply,
};
use crate::runner::{Emit, Step};
use crate::seen::Form;
use crate::tally::Tally;

/// Listed solutions are passed on once they come to this many bytes, or after this long.
const PAGE: usize = 8 << 10;
const LONGEST_HOLD: Duration = Duration::from_millis(50);

pub struct Batch<Q> {
    pub question: Q,
    pub printer: Printer,
    pub sources: Arc<[Source]>,
}

/// The records of some neighbouring puzzles from one source, ready to be written.
#[derive(Default)]
pub struct Part {
    pub source: usize,
    /// The source's name, as the printer writes it.
    name: Vec<u8>,
    pub printed: Printed,
    /// The form and the text of each record that may be a duplicate.
    pub forms: Vec<(Form, Range<usize>)>,
    pub messages: Vec<Message>,
    pub tally: Tally,
    /// The share of all input that is done once this is written, if that can be known.
    pub progress: Option<f64>,
}

impl<Q: Question> Batch<Q> {
    pub fn start(self: &Arc<Self>, mut chunk: Chunk) -> Vec<Step<Part>> {
        if Q::READS_PROGRESS {
            chunk.entries.iter_mut().for_each(Entry::unplay);
        }
        let mut replies = self.question.at_once(&chunk.entries);
        let mut steps = Vec::new();
        let mut done = 0;
        for (segment, entries) in chunk.segments() {
            let source = segment.source;
            let mut part = self.part(source, entries.len());
            for entry in entries {
                done += 1;
                if Q::CHECKS
                    && let Some(cause) = entry.unchecked
                {
                    let name = &self.sources[source].name;
                    part.messages
                        .push(Message::Error(format!("{name}:{}: {cause}", entry.line)));
                    part.tally.exit = part.tally.exit.max(Exit::BadInput);
                }
                let puzzle = match &entry.puzzle {
                    Ok(puzzle) => puzzle,
                    Err(error) => {
                        self.add(&mut part, entry, &Record::Invalid(error));
                        continue;
                    }
                };
                if let Some(reply) = replies.next().flatten() {
                    self.add(&mut part, entry, &Record::new(puzzle, &reply));
                    continue;
                }
                if part.tally.puzzles() > 0 || !part.messages.is_empty() {
                    part.printed.text.shrink_to_fit();
                    steps.push(Step::Done(replace(&mut part, self.part(source, 0))));
                }
                steps.push(self.later(source, entry.clone(), chunk.progress(done)));
            }
            if let Some(fault) = &segment.fault {
                part.messages.push(Message::Error(fault.clone()));
                part.tally.exit = part.tally.exit.max(Exit::BadInput);
            }
            part.progress = chunk.progress(done);
            steps.push(Step::Done(part));
        }
        steps
    }

    fn later(self: &Arc<Self>, source: usize, entry: Entry, progress: Option<f64>) -> Step<Part> {
        let batch = Arc::clone(self);
        Step::Later(Box::new(move |emit: Emit<Part>| {
            let mut part = batch.finish(source, &entry, emit);
            part.progress = progress;
            emit(part);
        }))
    }

    /// The record of a puzzle that screening left open. Solutions that are listed may go ahead.
    fn finish(&self, source: usize, entry: &Entry, emit: Emit<Part>) -> Part {
        let puzzle = entry.puzzle.as_ref().expect("only a puzzle is left open");
        let mut part = self.part(source, 1);
        let mut passed_on = Instant::now();
        let mut show = |grid: &Grid| {
            let listed = Listed::<Q::Reply>::new(grid);
            let record = Record::Replied(puzzle, &listed);
            // A fault that keeps these from being drawn is reported with the last record.
            if self.print(&mut part, entry, &record).is_err() {
                return false;
            }
            if part.printed.text.len() < PAGE && passed_on.elapsed() < LONGEST_HOLD {
                return true;
            }
            passed_on = Instant::now();
            let page = replace(&mut part, self.part(source, 0));
            emit(page)
        };
        let reply = self.question.slow(entry, puzzle, &mut show);
        self.add(&mut part, entry, &Record::new(puzzle, &reply));
        part
    }

    /// An empty part, with room for this many lines.
    fn part(&self, source: usize, lines: usize) -> Part {
        let mut part = Part {
            source,
            name: self.printer.source(&self.sources[source].name),
            ..Part::default()
        };
        part.printed.text.reserve(LINE * lines);
        let is_marked = self.sources[source].has_byte_order_mark.load(Relaxed);
        part.printed.has_byte_order_mark = is_marked && self.printer.append != Append::None;
        part
    }

    #[inline(always)]
    fn print<R: Reply>(
        &self,
        part: &mut Part,
        entry: &Entry,
        record: &Record<R>,
    ) -> Result<(), Error> {
        let place = Place {
            source: &part.name,
            line: entry.line,
            original: entry.original.as_deref(),
            is_invalid: !matches!(record, Record::Replied(..)),
        };
        self.printer.head::<R>(place, &mut part.printed);
        if !self.printer.keeps(record) {
            return Ok(());
        }
        let start = part.printed.text.len();
        self.printer.write(place, record, &mut part.printed)?;
        if let Record::Replied(_, reply) = record
            && let Some(form) = reply.form()
        {
            part.forms.push((form, start..part.printed.text.len()));
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&self, part: &mut Part, entry: &Entry, record: &Record<Q::Reply>) {
        match (self.print(part, entry, record), record.puzzle()) {
            (Err(error), Some(puzzle)) => {
                self.note(part, entry.line, &Record::Stopped(puzzle, &error))
            }
            _ => self.note(part, entry.line, record),
        }
    }

    /// Counts a record, and adds what has to be said about it.
    #[inline(always)]
    fn note(&self, part: &mut Part, line: u64, record: &Record<Q::Reply>) {
        part.tally.count(record);
        let source = || self.sources[part.source].name.clone();
        let message = match record {
            Record::Invalid(error) => Some(Message::Invalid(source(), (*error).clone())),
            // A grid has its notes under it, and a page shows every clue.
            Record::Replied(..) if self.printer.format.is_drawn() => None,
            Record::Replied(..)
                if self.printer.format == Format::Grid && !Q::Reply::OFFERS_PUZZLE =>
            {
                None
            }
            _ => record
                .remark()
                .map(|remark| Message::Remark(source(), line, remark)),
        };
        if let Some(message) = message {
            part.messages.push(message);
        }
    }
}
