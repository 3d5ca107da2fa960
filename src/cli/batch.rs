//! Answers a stream of puzzles on all threads, and writes the records in input order.
//!
//! One task reads a chunk of puzzles and screens it, so that the chunk stays in one core's cache.
//! Each puzzle that screening leaves open becomes a task of its own, so slow puzzles spread over
//! the threads and stream out as they are done. The main thread writes, and starts a new chunk
//! only when it has written one, which is what keeps memory flat.

use std::sync::mpsc::{Sender, channel, sync_channel};

use anyhow::Result;

use super::commands::Question;
use super::input::Chunk;
use super::job::{Job, Part, Shared};
use super::workers::Pending;
use crate::report::{Format, Record};

/// The most puzzles under way at once.
const IN_FLIGHT: usize = 32_768;

/// Large chunks keep the kernel's lanes full, and small ones share the last of the work fairly.
const LARGEST_CHUNK: usize = 8192;
const SMALLEST_CHUNK: usize = 1024;

/// A chunk's records, in order.
type Parts = Pending<Vec<Pending<Part>>>;

pub fn answer_all<Q: Question>(job: &mut Job<Q>) -> Result<()> {
    keep_freed_memory();
    let shared = job.shared;
    let (announce, announced) = channel();
    // Reading tasks whose chunk has not been written, and whether more input seems to be at hand.
    let mut under_way = 0;
    let mut keep_reading = false;
    loop {
        let parts = if under_way > 0 {
            under_way -= 1;
            let parts = announced.recv()?;
            keep_reading &= Option::is_some(&parts);
            parts
        } else {
            // Only this thread waits for input, and only when every answer so far has been written.
            job.output.flush()?;
            let size = if keep_reading && shared.workers.jobs() == 1 {
                shared.largest_chunk()
            } else {
                SMALLEST_CHUNK
            };
            let Some(chunk) = shared.reader().next(size, true) else {
                return Ok(());
            };
            keep_reading = chunk.is_full;
            Some(Pending::Deferred(Box::new(move || shared.screen(chunk))))
        };
        while keep_reading && under_way < shared.window() {
            let announce = announce.clone();
            shared
                .workers
                .spawn(move || shared.read_and_screen(&announce));
            under_way += 1;
        }
        let Some(parts): Option<Parts> = parts else {
            continue;
        };
        for part in parts.wait(|| job.output.flush())? {
            let part = part.wait(|| job.output.flush())?;
            job.write(part)?;
        }
    }
}

/// glibc gives a chunk's buffers back to the system, and faulting them in again for the next chunk
/// costs a third of the time on easy puzzles. It stops doing so for all blocks up to the size of
/// the largest that has been freed: see M_MMAP_THRESHOLD in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

impl<Q: Question> Shared<Q> {
    /// Two chunks for each thread, so that none waits while its last one is being written.
    fn window(&self) -> usize {
        if self.workers.are_threads() {
            (2 * self.workers.jobs()).min(IN_FLIGHT / SMALLEST_CHUNK)
        } else {
            0
        }
    }

    /// A grid takes ten times the memory of a line.
    fn largest_chunk(&self) -> usize {
        if self.printer.format == Format::Grid {
            SMALLEST_CHUNK
        } else {
            LARGEST_CHUNK
        }
    }

    /// Announces the next chunk, or that none is at hand, before another task can read.
    fn read_and_screen(&'static self, announce: &Sender<Option<Parts>>) {
        let mut reader = self.reader();
        let jobs = self.workers.jobs();
        let share = reader.puzzles_left().unwrap_or(usize::MAX).min(IN_FLIGHT) / (2 * jobs);
        let chunk = reader.next(share.clamp(SMALLEST_CHUNK, self.largest_chunk()), false);
        let (sender, receiver) = sync_channel(1);
        // Nobody listens once the output has been closed.
        let _ = announce.send(chunk.is_some().then_some(Pending::Running(receiver)));
        drop(reader);
        let _ = chunk.map(|chunk| sender.send(self.screen(chunk)));
    }

    fn screen(&'static self, chunk: Chunk) -> Vec<Pending<Part>> {
        let screener = self.question.screener();
        let puzzles = chunk
            .entries
            .iter()
            .filter_map(|entry| entry.puzzle.as_ref().ok());
        let mut answers = screener.as_ref().map(|solver| solver.screen(puzzles));
        let mut parts = Vec::new();
        let mut done = 0;
        for (segment, entries) in chunk.segments() {
            let mut part = self.part(segment.source, entries.len());
            for entry in entries {
                done += 1;
                let puzzle = match &entry.puzzle {
                    Ok(puzzle) => puzzle,
                    Err(error) => {
                        self.add(&mut part, entry.line, &Record::<Q::Reply>::Invalid(error));
                        continue;
                    }
                };
                let answer = answers.as_mut().and_then(Iterator::next).flatten();
                if let Some(reply) = answer.and_then(|answer| {
                    answer
                        .map(|answer| self.question.quick(entry, answer))
                        .transpose()
                }) {
                    self.add(&mut part, entry.line, &Record::new(puzzle, &reply));
                    continue;
                }
                if !part.text.is_empty() {
                    part.text.shrink_to_fit();
                    parts.push(Pending::Ready(std::mem::replace(
                        &mut part,
                        self.part(segment.source, 0),
                    )));
                }
                let source = segment.source;
                let entry = entry.clone();
                let progress = chunk.progress(done);
                parts.push(self.workers.spawn(move || {
                    let mut part = self.part(source, 1);
                    if let Ok(puzzle) = &entry.puzzle {
                        self.add(
                            &mut part,
                            entry.line,
                            &Record::new(puzzle, &self.question.slow(&entry, puzzle)),
                        );
                    }
                    Part { progress, ..part }
                }));
            }
            part.add_fault(segment.fault.as_deref());
            part.progress = chunk.progress(done);
            parts.push(Pending::Ready(part));
        }
        parts
    }
}
