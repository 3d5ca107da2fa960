//! From a chunk of puzzles to their records: at once for those that screening settles, and as a
//! task for each of the others.

use std::mem::replace;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sudoku_ilp::{Entry, Grid};

use crate::commands::Question;
use crate::input::{Chunk, LINE, Source};
use crate::report::{Exit, Format, Listed, Message, Printer, Record};
use crate::runner::{Emit, Step};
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
    pub text: Vec<u8>,
    pub messages: Vec<Message>,
    pub tally: Tally,
    /// The share of all input that is done once this is written, if that can be known.
    pub progress: Option<f64>,
}

impl<Q: Question> Batch<Q> {
    pub fn start(self: &Arc<Self>, chunk: Chunk) -> Vec<Step<Part>> {
        let puzzles = chunk.entries.iter().flat_map(|entry| &entry.puzzle);
        let screener = self.question.screener();
        let mut answers = screener.as_ref().map(|solver| solver.screen(puzzles));
        let mut steps = Vec::new();
        let mut done = 0;
        for (segment, entries) in chunk.segments() {
            let source = segment.source;
            let mut part = self.part(source, entries.len());
            for entry in entries {
                done += 1;
                let puzzle = match &entry.puzzle {
                    Ok(puzzle) => puzzle,
                    Err(error) => {
                        self.add(&mut part, entry.line, &Record::Invalid(error));
                        continue;
                    }
                };
                let reply = match answers.as_mut().and_then(Iterator::next).flatten() {
                    Some(Ok(answer)) => self.question.quick(entry, answer).map(Ok),
                    Some(Err(error)) => Some(Err(error)),
                    None => None,
                };
                if let Some(reply) = reply {
                    self.add(&mut part, entry.line, &Record::new(puzzle, &reply));
                    continue;
                }
                if !part.text.is_empty() {
                    part.text.shrink_to_fit();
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
            self.printer
                .write(&part.name, entry.line, &record, &mut part.text);
            if part.text.len() < PAGE && passed_on.elapsed() < LONGEST_HOLD {
                return true;
            }
            passed_on = Instant::now();
            let page = replace(&mut part, self.part(source, 0));
            emit(page)
        };
        let reply = self.question.slow(entry, puzzle, &mut show);
        self.add(&mut part, entry.line, &Record::new(puzzle, &reply));
        part
    }

    /// An empty part, with room for this many lines.
    fn part(&self, source: usize, lines: usize) -> Part {
        Part {
            source,
            name: self.printer.source(&self.sources[source].name),
            text: Vec::with_capacity(LINE * lines),
            ..Part::default()
        }
    }

    #[inline]
    fn add(&self, part: &mut Part, line: u64, record: &Record<Q::Reply>) {
        self.printer.write(&part.name, line, record, &mut part.text);
        part.tally.count(record);
        let source = || self.sources[part.source].name.clone();
        let message = match record {
            Record::Invalid(error) => Some(Message::Invalid(source(), (*error).clone())),
            // A grid has its notes under it.
            Record::Replied(..) if self.printer.format == Format::Grid => None,
            _ => record
                .remark()
                .map(|remark| Message::Remark(source(), line, remark)),
        };
        if let Some(message) = message {
            part.messages.push(message);
        }
    }
}
