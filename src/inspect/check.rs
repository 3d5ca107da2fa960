//! Is a puzzle proper, and if not, where?

use itertools::Itertools;

use crate::puzzle::{BLANK, Cell, Digit, Grid, Puzzle, Rule};
use crate::solve::Deadline;
use crate::{Answer, Error, Goal, Solver, Verdict};

/// What a setter wants to know about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The verdict, and a solution.
    pub answer: Answer,
    /// Every cell in which two solutions differ.
    pub varying: Vec<Cell>,
    /// If asked for: each given of a proper puzzle that could be left out, were it the only one.
    pub redundant: Vec<Cell>,
}

/// The review of a puzzle that needs no further solves.
impl From<Answer> for Review {
    fn from(answer: Answer) -> Self {
        Self {
            answer,
            varying: Vec::new(),
            redundant: Vec::new(),
        }
    }
}

impl Solver {
    /// Solves a puzzle, and finds the cells that vary. With `minimal`, also finds the givens that
    /// a proper puzzle does not need.
    pub fn check(&self, puzzle: &Puzzle, minimal: bool) -> Result<Review, Error> {
        let deadline = self.deadline();
        let mut review = Review::from(self.for_many(Goal::Unique).solve_by(puzzle, deadline)?);
        match (review.answer.verdict(), &review.answer.solution) {
            (Verdict::Multiple, Some(solution)) => {
                review.varying = self.varying(puzzle, solution, deadline)?
            }
            (Verdict::Unique, _) if minimal => {
                let lighter = puzzle
                    .givens
                    .filled()
                    .map(|cell| puzzle.with([(cell, BLANK)]))
                    .collect_vec();
                let counts = puzzle
                    .givens
                    .filled()
                    .zip(self.count_each(&lighter, 2, deadline)?);
                review.redundant = counts
                    .filter(|&(_, count)| count == 1)
                    .map(|(cell, _)| cell)
                    .collect();
            }
            _ => {}
        }
        Ok(review)
    }

    fn varying(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        deadline: Deadline,
    ) -> Result<Vec<Cell>, Error> {
        let others = |cell: Cell| {
            solution
                .range()
                .filter(move |&digit| digit != solution[cell])
        };
        if self.is_quick_on(puzzle) {
            let guesses: Vec<(Cell, Digit)> = puzzle
                .givens
                .blanks()
                .flat_map(|cell| others(cell).map(move |digit| (cell, digit)))
                .collect();
            let counts = self.count_each(
                &guesses
                    .iter()
                    .map(|&guess| puzzle.with([guess]))
                    .collect_vec(),
                1,
                deadline,
            )?;
            return Ok(guesses
                .iter()
                .zip(counts)
                .filter(|&(_, count)| count > 0)
                .map(|(guess, _)| guess.0)
                .dedup()
                .collect());
        }
        // Solves are dear here, so let each solution vouch for all the cells in which it differs.
        let mut rivals: Vec<Grid> = Vec::new();
        let varies =
            |rivals: &[Grid], cell: Cell| rivals.iter().any(|rival| rival[cell] != solution[cell]);
        for cell in puzzle.givens.blanks() {
            if !varies(&rivals, cell) {
                let mut contrary = puzzle.clone();
                contrary
                    .rules
                    .push(Rule::Candidates(cell, others(cell).collect()));
                rivals.extend(
                    self.for_many(Goal::First)
                        .solve_by(&contrary, deadline)?
                        .solution,
                );
            }
        }
        Ok(puzzle
            .givens
            .blanks()
            .filter(|&cell| varies(&rivals, cell))
            .collect())
    }
}
