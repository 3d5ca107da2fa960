//! Questions beyond "what is the solution?". Most are answered by solving many related puzzles, or
//! by changing what the ILP asks for. `logic` and `canon` work on the `classic` grid themselves.

mod candidates;
mod canon;
mod check;
mod classic;
mod generate;
mod list;
mod logic;
mod relax;
mod repair;

pub use candidates::{Candidates, candidates};
pub use canon::canon;
pub use check::{Review, check};
pub use generate::{Generated, Generator, Symmetry, minimise};
pub use list::list;
pub use logic::{Difficulty, Hint, Level, Rating, Reach, Step, Technique, hint, rate, rate_up_to};

pub use relax::{Relaxation, relax};
pub use repair::{Edit, Removal, Repair, Repairs, repair};

use crate::deadline::Deadline;
use crate::{Answer, Error, Goal, Grid, Puzzle, Solver};

/// The many solves that one question takes, which share its time.
struct Trials<'a> {
    solver: &'a Solver,
    deadline: Deadline,
}

impl<'a> Trials<'a> {
    fn new(solver: &'a Solver) -> Self {
        Self {
            solver,
            deadline: solver.deadline(),
        }
    }

    fn solve(&self, puzzle: &Puzzle, goal: Goal) -> Result<Answer, Error> {
        self.solver.for_many(goal).solve_by(puzzle, self.deadline)
    }

    fn any_solution(&self, puzzle: &Puzzle) -> Result<Option<Grid>, Error> {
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
