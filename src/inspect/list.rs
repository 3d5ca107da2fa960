//! Every solution of a puzzle, in an order that is the same on every machine.

use crate::puzzle::{Classic, Grid, Puzzle};
use crate::solve::Deadline;
use crate::{Answer, Error, Goal, Solver, Stage, kernel};

/// The most solutions held at once.
const PAGE: u64 = 20_000;

impl Solver {
    /// Shows `visit` each verified solution, up to `limit` of them or until it returns `false`.
    pub fn list(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        mut visit: impl FnMut(&Grid) -> bool,
    ) -> Result<Answer, Error> {
        let solver = self.for_many(Goal::Count(limit));
        let deadline = self.deadline();
        if !self.is_quick_on(puzzle) {
            return solver.solve_model(puzzle, deadline, visit);
        }
        let mut answer = Answer {
            count: 0,
            at_limit: false,
            solution: None,
            solved_by: Stage::Search,
            effort: None,
        };
        // Lanes find solutions in no fixed order. So split the puzzle until a part's solutions fit
        // on a page, and sort each page.
        let mut parts = vec![puzzle.clone()];
        while let Some(part) = parts.pop() {
            let Some(page) = solver.page(&part, deadline)? else {
                let cell = part
                    .givens
                    .blanks()
                    .next()
                    .expect("a full grid has at most one solution");
                parts.extend(
                    part.givens
                        .range()
                        .rev()
                        .map(|digit| part.with([(cell, digit)])),
                );
                continue;
            };
            for grid in page.into_iter().map(Grid::classic) {
                puzzle.verify(&grid)?;
                answer.count += 1;
                if !visit(&grid) || answer.count >= limit {
                    return Ok(Answer {
                        at_limit: true,
                        ..answer
                    });
                }
            }
        }
        Ok(answer)
    }

    /// All solutions of a classic puzzle in ascending order, unless they are too many.
    fn page(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Option<Vec<Classic>>, Error> {
        let count = self.count_each(std::slice::from_ref(puzzle), PAGE, deadline)?[0];
        let mut page = Vec::new();
        if let Some(givens) = puzzle.as_classic().filter(|_| (1..PAGE).contains(&count)) {
            kernel::enumerate(self.cpu, givens, count, deadline, Some(&mut page))?;
        }
        page.sort_unstable();
        Ok((count < PAGE).then_some(page))
    }
}
