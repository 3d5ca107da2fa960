//! Questions beyond "what is the solution?", answered by solving many related puzzles or by
//! changing what the ILP asks for.

mod candidates;
mod check;
mod list;
mod relax;
mod repair;

pub use candidates::{Candidates, candidates};
pub use check::{Review, check};
pub use list::list;
pub use relax::{Relaxation, relax};
pub use repair::{Edit, Removal, Repair, Repairs, repair};

use crate::deadline::Deadline;
use crate::{Answer, Error, Goal, Grid, Puzzle, Solver};

/// The many solves that one question takes, which share its time.
pub(crate) struct Trials<'a> {
    pub solver: &'a Solver,
    deadline: Deadline,
}

impl<'a> Trials<'a> {
    pub fn new(solver: &'a Solver) -> Self {
        Self {
            solver,
            deadline: solver.deadline(),
        }
    }

    pub fn solve(&self, puzzle: &Puzzle, goal: Goal) -> Result<Answer, Error> {
        self.solver.for_many(goal).solve_by(puzzle, self.deadline)
    }

    pub fn any_solution(&self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
        Ok(self.solve(puzzle, Goal::First)?.solution)
    }

    fn count_each(&self, puzzles: &[Puzzle], limit: u64) -> Result<Vec<u64>, Error> {
        self.solver.count_each(puzzles, limit, self.deadline)
    }

    /// Shows `visit` the solutions of the puzzle's own model, for as long as it returns `true`.
    fn visit(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        mut visit: impl FnMut(&Grid) -> bool,
    ) -> Result<Answer, Error> {
        let solver = self.solver.for_many(Goal::Count(limit));
        solver.follow(puzzle, solver.route(puzzle), self.deadline, &mut visit)
    }

    /// Whether puzzles like this one are cheap enough to try by the thousand.
    fn are_quick(&self, puzzle: &Puzzle) -> bool {
        self.solver.for_many(Goal::First).route(puzzle).is_quick()
    }
}
