//! The way through for many classic puzzles at once, in the lanes of the vector kernel.

use super::Solver;
use super::route::Kernel;
use crate::Error;
use crate::answer::{Answer, Goal, Stage};
use crate::puzzle::{Grid, Puzzle};
use crate::solve::kernel::{self, Outcome};

/// Screening counts no further than this, so that one puzzle cannot hold up a whole batch.
pub(super) const SCREEN_LIMIT: u64 = 1000;

impl Solver {
    /// The quick half of solving a batch, on this thread. It gives one item for each
    /// puzzle, which is `None` where the puzzle has to go on to [`finish`](Self::finish).
    ///
    /// It takes microseconds a puzzle, and is at full speed from a few thousand puzzles on.
    pub fn screen<'a, P>(
        &self,
        puzzles: P,
    ) -> impl Iterator<Item = Option<Result<Answer, Error>>> + use<'a, P>
    where
        P: IntoIterator<Item = &'a Puzzle, IntoIter: Clone>,
    {
        let puzzles = puzzles.into_iter();
        let mut classic = Vec::with_capacity(puzzles.size_hint().1.unwrap_or(0));
        classic.extend(puzzles.clone().filter_map(Puzzle::as_classic));
        // All classic puzzles have the same route.
        let first = puzzles.clone().find(|puzzle| puzzle.as_classic().is_some());
        let outcomes = match (
            first.and_then(|puzzle| self.route(puzzle).kernel),
            self.goal,
        ) {
            (None, _) => Vec::new(),
            (Some(Kernel::Presolve), _) => kernel::presolve(self.cpu, &classic),
            (Some(Kernel::Search), Goal::Count(_)) => {
                kernel::count(self.cpu, &classic, self.goal.limit().min(SCREEN_LIMIT))
            }
            (Some(Kernel::Search), _) => kernel::solve(self.cpu, &classic, self.goal.limit()),
        };
        let mut outcomes = outcomes.into_iter();
        let solver = *self;
        puzzles.map(
            #[inline(always)]
            move |puzzle| {
                let outcome = puzzle.as_classic().and_then(|_| outcomes.next())?;
                let cut_short = outcome.count >= SCREEN_LIMIT && solver.goal.limit() > SCREEN_LIMIT;
                (!outcome.unfinished && !cut_short).then(|| solver.answer(puzzle, &outcome))
            },
        )
    }

    /// Decodes and verifies what the kernel found.
    #[inline]
    pub(super) fn answer(&self, puzzle: &Puzzle, outcome: &Outcome) -> Result<Answer, Error> {
        let wanted = outcome.count > 0 && !matches!(self.goal, Goal::Count(_));
        let solution = wanted.then(|| Grid::classic(outcome.solution));
        if let Some(solution) = &solution {
            puzzle.verify(solution)?;
        }
        Ok(Answer {
            count: outcome.count.min(self.goal.limit()),
            at_limit: outcome.count >= self.goal.limit(),
            solution,
            rival: None,
            solved_by: if outcome.guessed || !self.presolve {
                Stage::Search
            } else {
                Stage::Presolve
            },
            effort: None,
        })
    }
}
