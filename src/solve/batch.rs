//! Many puzzles on all cores.

use rayon::prelude::*;

use super::Solver;
use crate::{Answer, Error, Puzzle};

impl Solver {
    /// Answers many puzzles, in order, on the threads of the current [rayon](https://docs.rs/rayon) pool.
    pub fn solve_batch(&self, puzzles: &[Puzzle]) -> Vec<Result<Answer, Error>> {
        // Enough puzzles to keep the lanes full, and few enough to stay in the cache.
        const CHUNK: usize = 4096;
        // The answers are written into a list that already has their places, which spares a copy of
        // each.
        let places = rayon::iter::repeat_n(Err(Error::Timeout), puzzles.len());
        let mut answers = Vec::from_par_iter(places);
        let chunks = answers.par_chunks_mut(CHUNK).zip(puzzles.par_chunks(CHUNK));
        chunks.for_each(|(answers, puzzles)| {
            let screened = Vec::from_iter(self.screen(puzzles));
            let each = (answers, puzzles, screened).into_par_iter();
            each.for_each(|(answer, puzzle, screened)| {
                *answer = self.conclude(puzzle, screened, self.deadline());
            });
        });
        answers
    }
}
