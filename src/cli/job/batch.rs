//! The threads' share of a run: from a chunk of entries to their records.

use std::mem::replace;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use sudoku_ilp::parse::Entry;
use sudoku_ilp::{Error, ErrorKind};

use super::command::{Case, Command};
use super::delivery::Part;
use super::filter::Only;
use crate::console::{Message, cure};
use crate::input::{Chunk, LINE, Source};
use crate::record::{Purpose, Record};
use crate::runner::{Emit, Work};
use crate::write::{Append, Format, Place, Writer};

/// Records that are sent ahead go out once they fill a pipe's usual buffer of output, or after a
/// time that a person would not notice.
const MOST_BYTES_HELD: usize = 8 << 10;
const LONGEST_HOLD: Duration = Duration::from_millis(50);

pub struct Batch {
    pub command: Arc<dyn Command>,
    pub only: Only,
    /// Whether a filter has to see the records in order, so that the main thread writes them.
    pub is_filtered_later: bool,
    pub writer: Arc<Writer>,
    pub sources: Arc<[Source]>,
    /// For each source, whether its records go to a `.json` file.
    pub goes_to_json: Vec<bool>,
}

impl Batch {
    /// Makes the records that screening settles, and a task for each of the others.
    pub fn start(self: &Arc<Self>, mut chunk: Chunk) -> Vec<Work<Part>> {
        if !self.writer.schema.purpose.solves() {
            chunk.unplay();
        }
        let mut cases = Vec::with_capacity(chunk.entries.len());
        cases.extend(chunk.entries.iter().filter_map(|entry| self.case(entry)));
        let mut screened = self.command.screen(&cases);
        let mut work = Vec::new();
        let mut done = 0;
        for (segment, entries) in chunk.segments() {
            let source = segment.source;
            let mut part = self.part(source, entries.len());
            for entry in entries {
                done += 1;
                self.note_unchecked(&mut part, entry);
                if let Err(error) = &entry.puzzle {
                    let cause = format!("{error}{}", cure(error));
                    self.add(
                        &mut part,
                        entry,
                        &mut Record::unanswered(ErrorKind::Input, cause),
                    );
                    continue;
                }
                match &mut screened.next() {
                    Some(Some(Ok(record))) => self.add(&mut part, entry, record),
                    Some(Some(Err(error))) => self.add(&mut part, entry, &mut stopped(error)),
                    _ => {
                        if part.tally.puzzles() > 0 || !part.messages.is_empty() {
                            part.written.text.shrink_to_fit();
                            work.push(Work::Done(replace(&mut part, self.part(source, 0))));
                        }
                        work.push(self.later(source, entry.clone(), chunk.progress(done)));
                    }
                }
            }
            if let Some(fault) = &segment.fault {
                part.refuse(fault.clone());
            }
            part.progress = chunk.progress(done);
            work.push(Work::Done(part));
        }
        work
    }

    #[inline]
    fn case<'a>(&'a self, entry: &'a Entry) -> Option<Case<'a>> {
        Some(Case {
            puzzle: entry.puzzle.as_ref().ok()?,
            entry,
            view: self.writer.view(entry.original.as_deref()),
            only: &self.only,
        })
    }

    fn later(self: &Arc<Self>, source: usize, entry: Entry, progress: Option<f64>) -> Work<Part> {
        let batch = Arc::clone(self);
        Work::Later(Box::new(move |emit: Emit<Part>| {
            let mut part = batch.finish(source, &entry, emit);
            part.progress = progress;
            emit(part);
        }))
    }

    /// The record of a puzzle that screening left open. Records that go ahead of it are not counted.
    fn finish(&self, source: usize, entry: &Entry, emit: Emit<Part>) -> Part {
        let case = self.case(entry).expect("only a puzzle is left open");
        let mut part = self.part(source, 1);
        let mut last_sent = Instant::now();
        let mut ahead = |mut record: Record| {
            // A fault that keeps these from being drawn is reported with the last record.
            if self.prepare(entry, &mut record).is_err() {
                return false;
            }
            self.pass_on(&mut part, entry, &mut record);
            if part.written.text.len() < MOST_BYTES_HELD && last_sent.elapsed() < LONGEST_HOLD {
                return true;
            }
            last_sent = Instant::now();
            emit(replace(&mut part, self.part(source, 0)))
        };
        let record = self.command.finish(case, &mut ahead);
        self.add(
            &mut part,
            entry,
            &mut record.unwrap_or_else(|error| stopped(&error)),
        );
        part
    }

    /// An empty part, with room for this many lines.
    fn part(&self, source: usize, lines: usize) -> Part {
        let mut part = Part::new(source, self.writer.source(&self.sources[source].name));
        let written = &mut part.written;
        written.text.reserve(LINE * lines);
        if self.writer.append != Append::None {
            written.has_byte_order_mark = self.sources[source].has_byte_order_mark.load(Relaxed);
            written.items = self.goes_to_json[source].then(Vec::new);
        }
        part
    }

    /// Counts a record, says what has to be said about it, and passes it on.
    #[inline(always)]
    fn add(&self, part: &mut Part, entry: &Entry, record: &mut Record) {
        if let Err(error) = self.prepare(entry, record) {
            *record = stopped(&error);
        }
        part.tally.count(entry.puzzle.as_ref().ok(), record);
        if record.remark.is_some() {
            part.messages
                .extend(self.message(part.source, entry, record));
        }
        self.pass_on(part, entry, record);
    }

    #[inline(always)]
    fn prepare(&self, entry: &Entry, record: &mut Record) -> Result<(), Error> {
        match &entry.puzzle {
            Ok(puzzle) if self.writer.format.is_drawn() => {
                self.writer
                    .pages
                    .prepare(record, puzzle, self.writer.schema.purpose)
            }
            _ => Ok(()),
        }
    }

    /// Writes a record that `--only` keeps, or holds it for a later filter.
    #[inline(always)]
    fn pass_on(&self, part: &mut Part, entry: &Entry, record: &mut Record) {
        let is_kept = self.only.keeps(record.status, record.exit);
        // Grids have no header, so one that is dropped need not keep its place.
        if self.is_filtered_later && (is_kept || self.writer.format != Format::Grid) {
            return part.hold(entry, record, is_kept);
        }
        let place = Place::of(entry, &part.name);
        self.writer.head(place, record, &mut part.written);
        if is_kept {
            self.writer.write(place, record, &mut part.written);
        }
    }

    /// The message for a record's remark, unless the output shows that already: a grid has its notes
    /// under it, and a page shows every clue.
    fn message(&self, source: usize, entry: &Entry, record: &Record) -> Option<Message> {
        let Writer { format, schema, .. } = *self.writer;
        let is_shown =
            format.is_drawn() || format == Format::Grid && !schema.purpose.offers_puzzle();
        let name = self.sources[source].name.clone();
        match &entry.puzzle {
            Err(error) => Some(Message::Invalid(name, error.clone())),
            Ok(_) if is_shown && record.is_answered() => None,
            Ok(_) => Some(Message::Remark(name, entry.line, record.remark.clone()?)),
        }
    }

    /// Whoever checks solutions is told of one that could not be given to its puzzle.
    #[inline]
    fn note_unchecked(&self, part: &mut Part, entry: &Entry) {
        if let Some(cause) = entry.unchecked
            && self.writer.schema.purpose == Purpose::Check
        {
            let name = &self.sources[part.source].name;
            part.refuse(format!("{name}:{}: {cause}", entry.line));
        }
    }
}

fn stopped(error: &Error) -> Record {
    Record::unanswered(error.kind(), error.to_string())
}
