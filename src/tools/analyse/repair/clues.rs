//! The clues whose removal gives a broken variant a solution.

use crate::puzzle::{Puzzle, Rule};
use crate::tools::trials::Trials;
use crate::{Error, Goal};

/// Cages, lines or other rules without which a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// The rules to take out.
    pub clues: Vec<Rule>,
    /// Whether that leaves exactly one solution.
    pub unique: bool,
}

/// Finds each clue whose removal alone leaves a solution. If there is none and `must_find` is set,
/// finds one set of clues that all have to go.
pub(super) fn removals(
    puzzle: &Puzzle,
    must_find: bool,
    trials: &Trials,
) -> Result<Vec<Removal>, Error> {
    let try_without = |places: &[usize]| {
        let count = trials.solve(&puzzle.without(places), Goal::Unique)?.count;
        let clues = places.iter().map(|&place| puzzle.rules[place].clone());
        Ok::<_, Error>((count > 0).then(|| Removal {
            clues: clues.collect(),
            unique: count == 1,
        }))
    };
    let mut removals = Vec::new();
    for clue in puzzle.clues() {
        removals.extend(try_without(&[clue])?);
    }
    removals.sort_by_key(|removal| !removal.unique);
    if !removals.is_empty() || !must_find {
        return Ok(removals);
    }

    // Take all out, and put back each one that still leaves a solution.
    let mut out: Vec<usize> = puzzle.clues().collect();
    for clue in puzzle.clues() {
        let rest: Vec<usize> = out.iter().copied().filter(|&other| other != clue).collect();
        if trials.any_solution(&puzzle.without(&rest))?.is_some() {
            out = rest;
        }
    }
    Ok(try_without(&out)?.into_iter().collect())
}
