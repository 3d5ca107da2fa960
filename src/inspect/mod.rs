//! Questions beyond "what is the solution?", answered by solving many related puzzles or by
//! changing what the ILP asks for.

mod check;
mod complete;
mod list;
mod relax;
mod repair;

pub use check::Review;
pub use relax::Relaxation;
pub use repair::{Edit, Repair, Repairs};

use crate::solve::Deadline;
use crate::{Error, Goal, Puzzle, Solver};

impl Solver {
    /// The number of solutions of each puzzle, up to `limit`, all by one deadline.
    fn count_each(
        &self,
        puzzles: &[Puzzle],
        limit: u64,
        deadline: Deadline,
    ) -> Result<Vec<u64>, Error> {
        deadline.check()?;
        let counter = self.for_many(Goal::Count(limit));
        let answers = counter.screen(puzzles).zip(puzzles);
        answers
            .map(|(answer, puzzle)| {
                Ok(answer
                    .unwrap_or_else(|| counter.finish_by(puzzle, deadline))?
                    .count)
            })
            .collect()
    }

    /// Whether related puzzles are cheap enough to try by the thousand.
    fn is_quick_on(&self, puzzle: &Puzzle) -> bool {
        puzzle.as_classic().is_some() && self.method != crate::Method::Microlp
    }
}
