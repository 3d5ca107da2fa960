//! The fewest givens to add to an ambiguous puzzle.

use itertools::Itertools;

use super::Repair;
use crate::puzzle::{BLANK, Cell, Digit, Puzzle};
use crate::solve::Deadline;
use crate::{Error, Goal, Solver};

/// The most pairs of new givens that are tried one by one: about a tenth of a second.
const MOST_PAIRS: usize = 50_000;

impl Solver {
    /// Repairs that leave one solution, and whether they are proved to be the smallest.
    pub(super) fn complete(
        &self,
        puzzle: &Puzzle,
        deadline: Deadline,
    ) -> Result<(Vec<Repair>, bool), Error> {
        let mut fewest = 1;
        if self.is_quick_on(puzzle) {
            let guesses = puzzle
                .givens
                .blanks()
                .cartesian_product(puzzle.givens.range());
            let possible = self.try_each(puzzle, guesses.map(|guess| vec![guess]), deadline)?;
            if possible.iter().any(|repair| repair.unique) {
                return Ok((only_unique(possible), true));
            }
            fewest = 2;
            // A cell that can only hold one digit tells no solutions apart.
            let by_cell = possible
                .iter()
                .map(|repair| (repair.edits[0].cell, repair.edits[0].to))
                .collect_vec();
            let telling = by_cell
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|digits| digits.len() > 1)
                .collect_vec()
                .concat();
            if telling.len().pow(2) / 2 <= MOST_PAIRS {
                let pairs = telling
                    .into_iter()
                    .combinations(2)
                    .filter(|pair| pair[0].0 != pair[1].0);
                let repairs = only_unique(self.try_each(puzzle, pairs, deadline)?);
                if !repairs.is_empty() {
                    return Ok((repairs, true));
                }
                fewest = 3;
            }
        }
        let added = self.pin_down(puzzle, deadline)?;
        let least = added.len() == fewest;
        Ok((self.try_each(puzzle, [added].into_iter(), deadline)?, least))
    }

    /// Givens that make the puzzle proper, none of which can be spared.
    fn pin_down(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<Vec<(Cell, Digit)>, Error> {
        let target = self
            .for_many(Goal::First)
            .solve_by(puzzle, deadline)?
            .solution;
        let target = target.expect("an ambiguous puzzle has a solution");
        let rival = |puzzle: &Puzzle| {
            let mut rival = None;
            self.for_many(Goal::Count(2))
                .solve_model(puzzle, deadline, |grid| {
                    rival = (*grid != target).then(|| grid.clone());
                    rival.is_none()
                })?;
            Ok::<_, Error>(rival)
        };
        let mut proper = puzzle.clone();
        while let Some(rival) = rival(&proper)? {
            // The middle one, so that the new givens do not all crowd into the top rows.
            let differing = rival
                .cells()
                .filter(|&cell| rival[cell] != target[cell])
                .collect_vec();
            let cell = differing[differing.len() / 2];
            proper.givens[cell] = target[cell];
        }
        let added = |proper: &Puzzle| {
            puzzle
                .givens
                .blanks()
                .filter(|&cell| proper.givens[cell] != BLANK)
                .collect_vec()
        };
        for cell in added(&proper) {
            let lighter = proper.with([(cell, BLANK)]);
            if rival(&lighter)?.is_none() {
                proper = lighter;
            }
        }
        Ok(added(&proper)
            .into_iter()
            .map(|cell| (cell, target[cell]))
            .collect())
    }
}

fn only_unique(mut repairs: Vec<Repair>) -> Vec<Repair> {
    repairs.retain(|repair| repair.unique);
    repairs
}
