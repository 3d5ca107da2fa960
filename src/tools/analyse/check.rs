//! Is a puzzle proper, and if not, where?

use std::iter::zip;

use itertools::Itertools;

use super::candidates::explore;
use crate::puzzle::{BLANK, Cell, Grid, Puzzle, Rule};
use crate::tools::trials::Trials;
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
    /// Likewise each cage, line, dot or other rule.
    pub redundant_clues: Vec<Rule>,
}

/// The review of a puzzle that needs no further solves.
impl From<Answer> for Review {
    fn from(answer: Answer) -> Self {
        Self {
            answer,
            varying: Vec::new(),
            redundant: Vec::new(),
            redundant_clues: Vec::new(),
        }
    }
}

/// Solves a puzzle, and finds the cells that vary. With `minimal`, also finds the givens and clues that a
/// proper puzzle does not need.
pub fn check(puzzle: &Puzzle, solver: &Solver, minimal: bool) -> Result<Review, Error> {
    let trials = Trials::new(solver);
    let mut review = Review::from(trials.solve(puzzle, Goal::Unique)?);
    match (review.answer.verdict(), &review.answer.solution) {
        (Verdict::Multiple, Some(solution)) => {
            let cells = zip(solution.cells(), explore(puzzle, solution, 2, &trials)?);
            let varying = cells.filter(|(_, digits)| digits.count_ones() > 1);
            review.varying = varying.map(|(cell, _)| cell).collect();
        }
        (Verdict::Unique, Some(solution)) if minimal => {
            review.redundant = redundant(puzzle, &trials)?;
            review.redundant_clues = redundant_clues(puzzle, solution, &trials)?;
        }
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

fn redundant_clues(puzzle: &Puzzle, solution: &Grid, trials: &Trials) -> Result<Vec<Rule>, Error> {
    let mut spared = Vec::new();
    for clue in puzzle.clues() {
        let lighter = puzzle.without(&[clue]);
        // Under a negative rule, a missing dot is a clue too. So the solution may not survive the
        // removal of a dot.
        if lighter.verify(solution).is_ok() && trials.solve(&lighter, Goal::Unique)?.count == 1 {
            spared.push(puzzle.rules[clue].clone());
        }
    }
    Ok(spared)
}
