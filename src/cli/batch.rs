//! Answers a stream of puzzles on all threads, and writes the records in input order.
//!
//! A chunk of puzzles is screened as one task. Each puzzle that screening leaves open becomes a
//! task of its own, so slow puzzles spread over the threads and stream out as they are done.
//! Reading stops while enough chunks are under way, which is what keeps memory flat.

use std::collections::VecDeque;

use anyhow::Result;

use super::commands::Question;
use super::input::Chunk;
use super::job::{Job, Part, Shared};
use super::workers::Pending;
use crate::print::Record;

/// The most puzzles under way at once.
const IN_FLIGHT: usize = 32_768;

/// Large chunks keep the kernel's lanes full, and small ones share the last of the work fairly.
const LARGEST_CHUNK: usize = 8192;
const SMALLEST_CHUNK: usize = 1024;

pub fn answer_all<Q: Question>(job: &mut Job<Q>) -> Result<()> {
    keep_freed_memory();
    let shared = job.shared;
    let mut queue = VecDeque::new();
    let mut in_flight = 0;
    loop {
        let jobs = shared.workers.jobs();
        while in_flight < IN_FLIGHT && (jobs > 1 || queue.is_empty()) {
            let share = job.reader.puzzles_left().map_or(usize::MAX, |left| left / (2 * jobs - 1));
            let size = share.min(IN_FLIGHT / (2 * jobs)).clamp(SMALLEST_CHUNK, LARGEST_CHUNK);
            if queue.is_empty() {
                job.output.flush()?;
            }
            let Some(chunk) = job.reader.next(size, queue.is_empty()) else { break };
            let (weight, alone) = (chunk.weight.max(SMALLEST_CHUNK), queue.is_empty() && chunk.weight < size);
            let task = move || shared.screen(chunk);
            queue.push_back((
                weight,
                if alone { Pending::Deferred(Box::new(task)) } else { shared.workers.spawn(task) },
            ));
            in_flight += weight;
        }
        let Some((weight, parts)) = queue.pop_front() else { return Ok(()) };
        for part in parts.wait(|| job.output.flush())? {
            let part = part.wait(|| job.output.flush())?;
            job.write(part)?;
        }
        in_flight -= weight;
    }
}

/// glibc gives a chunk's buffers back to the system, and faulting them in again for the next chunk
/// costs a third of the time on easy puzzles. It stops doing so for all blocks up to the size of
/// the largest that has been freed: see M_MMAP_THRESHOLD in mallopt(3).
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

impl<Q: Question> Shared<Q> {
    fn screen(&'static self, chunk: Chunk) -> Vec<Pending<Part>> {
        let screener = self.question.screener();
        let puzzles = chunk.entries.iter().filter_map(|entry| entry.puzzle.as_ref().ok());
        let mut answers = screener.as_ref().map(|solver| solver.screen(puzzles));
        let (mut parts, mut done) = (Vec::new(), 0);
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
                if let Some(reply) =
                    answer.and_then(|answer| answer.map(|answer| self.question.quick(entry, answer)).transpose())
                {
                    self.add(&mut part, entry.line, &Record::new(puzzle, &reply));
                    continue;
                }
                if !part.text.is_empty() {
                    part.text.shrink_to_fit();
                    parts.push(Pending::Ready(std::mem::replace(&mut part, self.part(segment.source, 0))));
                }
                let (source, entry, progress) = (segment.source, entry.clone(), chunk.progress(done));
                parts.push(self.workers.spawn(move || {
                    let mut part = self.part(source, 1);
                    if let Ok(puzzle) = &entry.puzzle {
                        self.add(&mut part, entry.line, &Record::new(puzzle, &self.question.slow(&entry, puzzle)));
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
