//! The digits that each cell holds in some solution.

use std::iter::zip;

use itertools::Itertools;

use crate::model::pattern::{Digits, members};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rule};
use crate::tools::trials::Trials;
use crate::{Answer, Error, Goal, Solver, Verdict};

/// Listing up to this many solutions is quicker than a solve for each digit of each cell.
const FEW: u64 = 300;

/// What a puzzle still allows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidates {
    /// The verdict, and a solution.
    pub answer: Answer,
    /// For each cell, row by row, its digits in ascending order. Empty if there is no solution.
    pub cells: Vec<Vec<Digit>>,
}

/// The candidates of the answer's one solution, which are all there are unless it has several.
impl From<Answer> for Candidates {
    fn from(answer: Answer) -> Self {
        let digits = answer.solution.iter().flat_map(Grid::digits);
        let cells = digits.map(|&digit| vec![digit]).collect();
        Self { answer, cells }
    }
}

/// Finds every digit that some solution has in each cell.
pub fn candidates(puzzle: &Puzzle, solver: &Solver) -> Result<Candidates, Error> {
    let trials = Trials::new(solver);
    let answer = trials.solve(puzzle, Goal::Unique)?;
    let Some(solution) = answer
        .solution
        .as_ref()
        .filter(|_| answer.verdict() == Verdict::Multiple)
    else {
        return Ok(answer.into());
    };
    let seen = explore(puzzle, solution, u32::MAX, &trials)?;
    let cells = seen.into_iter().map(|set| members(set).collect()).collect();
    Ok(Candidates { answer, cells })
}

/// For each cell, all the digits that it can hold, or at least `enough` of them.
pub(super) fn explore(
    puzzle: &Puzzle,
    solution: &Grid,
    enough: u32,
    trials: &Trials,
) -> Result<Vec<Digits>, Error> {
    let size = solution.size();
    let mut seen: Vec<Digits> = solution.digits().iter().map(|digit| 1 << digit).collect();
    let unseen = |seen: &[Digits], cell: Cell| {
        let known = seen[cell.index(size)];
        solution
            .range()
            .filter(move |digit| known >> digit & 1 == 0)
    };
    if trials.are_quick(puzzle) {
        let guesses_in = |cell| unseen(&seen, cell).map(move |digit| (cell, digit));
        let guesses = puzzle.givens.blanks().flat_map(guesses_in).collect_vec();
        let guessed = guesses.iter().map(|&guess| puzzle.with([guess]));
        let counts = trials.count_each(&guessed.collect_vec(), 1)?;
        for ((cell, digit), count) in zip(guesses, counts) {
            seen[cell.index(size)] |= Digits::from(count > 0) << digit;
        }
        return Ok(seen);
    }
    // Outside the kernel a solve is costly. So each solution that is found settles a digit in every
    // cell, and a puzzle with few solutions has them all listed.
    let vouch = |seen: &mut [Digits], grid: &Grid| {
        zip(seen, grid.digits()).for_each(|(seen, digit)| *seen |= 1 << digit)
    };
    let listed = trials.visit(puzzle, FEW, |grid| {
        vouch(&mut seen, grid);
        true
    });
    if !listed.map_err(Error::uncounted)?.at_limit {
        return Ok(seen);
    }
    for cell in puzzle.givens.blanks() {
        while seen[cell.index(size)].count_ones() < enough {
            let mut contrary = puzzle.clone();
            contrary
                .rules
                .push(Rule::Candidates(cell, unseen(&seen, cell).collect()));
            let Some(rival) = trials.any_solution(&contrary)? else {
                break;
            };
            vouch(&mut seen, &rival);
        }
    }
    Ok(seen)
}
