//! How many puzzles to read at a time.

use super::{Chunk, Reader};
use crate::runner::{BATCHES_PER_THREAD, Items, Jobs};

/// The most puzzles under way at once, unless there are too many threads for that.
const IN_FLIGHT: usize = 32_768;

/// Large chunks keep the kernel's lanes full. Small ones give the first answers soon, and share
/// the last of the work fairly.
const LARGEST: usize = 8192;
const SMALLEST: usize = 1024;

pub struct Chunks {
    reader: Reader,
    jobs: Jobs,
    largest: usize,
    was_full: bool,
}

impl Chunks {
    /// Chunks are kept small if their records `are_bulky`, that is, if they take about ten times
    /// the memory or the time of a plain line.
    pub fn new(reader: Reader, jobs: Jobs, are_bulky: bool) -> Self {
        Self {
            reader,
            jobs,
            largest: if are_bulky { SMALLEST } else { LARGEST },
            was_full: false,
        }
    }

    fn size(&self) -> usize {
        match self.was_full.then(|| self.jobs.threads()) {
            None => SMALLEST,
            Some(1) => self.largest,
            Some(threads) => {
                let left = self.reader.puzzles_left().unwrap_or(usize::MAX);
                let share = left.min(IN_FLIGHT) / (BATCHES_PER_THREAD * threads);
                share.clamp(SMALLEST, self.largest)
            }
        }
    }
}

impl Items for Chunks {
    type Batch = Chunk;

    fn next(&mut self, wait: bool) -> Option<Chunk> {
        let chunk = self.reader.next(self.size(), wait);
        self.was_full = chunk.as_ref().is_some_and(|chunk| chunk.is_full);
        chunk
    }

    fn is_flowing(&self) -> bool {
        self.was_full
    }
}
