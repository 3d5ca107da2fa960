//! Is a puzzle proper, and if not, where?

use std::iter::zip;

use itertools::Itertools;

use super::Trials;
use crate::puzzle::{BLANK, Cell, Digit, Grid, Puzzle, Rule};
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

/// Solves a puzzle, and finds the cells that vary. With `minimal`, also finds the givens that a
/// proper puzzle does not need.
pub fn check(puzzle: &Puzzle, solver: &Solver, minimal: bool) -> Result<Review, Error> {
    let trials = Trials::new(solver);
    let mut review = Review::from(trials.solve(puzzle, Goal::Unique)?);
    match (review.answer.verdict(), &review.answer.solution) {
        (Verdict::Multiple, Some(solution)) if trials.are_quick(puzzle) => {
            review.varying = varying_by_digits(puzzle, solution, &trials)?;
        }
        (Verdict::Multiple, Some(solution)) => {
            review.varying = varying_by_rivals(puzzle, solution, &trials)?;
        }
        (Verdict::Unique, _) if minimal => review.redundant = redundant(puzzle, &trials)?,
        _ => {}
    }
    Ok(review)
}

fn redundant(puzzle: &Puzzle, trials: &Trials) -> Result<Vec<Cell>, Error> {
    let givens = puzzle.givens.filled();
    let lighter = givens.clone().map(|cell| puzzle.with([(cell, BLANK)]));
    let counts = trials.count_each(&lighter.collect_vec(), 2)?;
    let spared = zip(givens, counts).filter(|&(_, count)| count == 1);
    Ok(spared.map(|(cell, _)| cell).collect())
}

/// Tries every other digit in every blank.
fn varying_by_digits(
    puzzle: &Puzzle,
    solution: &Grid,
    trials: &Trials,
) -> Result<Vec<Cell>, Error> {
    let guesses_in = |cell| others(solution, cell).map(move |digit| (cell, digit));
    let guesses = puzzle.givens.blanks().flat_map(guesses_in).collect_vec();
    let guessed = guesses.iter().map(|&guess| puzzle.with([guess]));
    let counts = trials.count_each(&guessed.collect_vec(), 1)?;
    let possible = zip(guesses, counts).filter(|&(_, count)| count > 0);
    Ok(possible.map(|((cell, _), _)| cell).dedup().collect())
}

/// Where solves are dear, each other solution vouches for all the cells in which it differs.
fn varying_by_rivals(
    puzzle: &Puzzle,
    solution: &Grid,
    trials: &Trials,
) -> Result<Vec<Cell>, Error> {
    let mut rivals: Vec<Grid> = Vec::new();
    let varies = |rivals: &[Grid], cell| rivals.iter().any(|rival| rival[cell] != solution[cell]);
    let blanks = puzzle.givens.blanks();
    for cell in blanks.clone() {
        if !varies(&rivals, cell) {
            let mut contrary = puzzle.clone();
            let digits = others(solution, cell).collect();
            contrary.rules.push(Rule::Candidates(cell, digits));
            rivals.extend(trials.any_solution(&contrary)?);
        }
    }
    Ok(blanks.filter(|&cell| varies(&rivals, cell)).collect())
}

/// The digits that the cell does not hold.
fn others(grid: &Grid, cell: Cell) -> impl Iterator<Item = Digit> {
    grid.range().filter(move |&digit| digit != grid[cell])
}
