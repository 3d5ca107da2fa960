//! The smallest changes that make a puzzle proper: `mend` for one with no solution, and `complete`
//! for one with several.

mod clues;
mod complete;
mod mend;

use std::iter::zip;

use itertools::Itertools;

use crate::puzzle::{BLANK, Cell, Digit, Puzzle, Rule};
use crate::tools::trials::Trials;
use crate::{Error, Goal, Solver, Verdict};

/// A change to one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    /// The cell.
    pub cell: Cell,
    /// Its given, or [`BLANK`].
    pub from: Digit,
    /// What it should hold, or [`BLANK`].
    pub to: Digit,
}

/// Edits that together leave a puzzle with a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The edits, in reading order.
    pub edits: Vec<Edit>,
    /// Whether they leave exactly one solution.
    pub unique: bool,
}

/// Cages, lines or other rules without which a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removal {
    /// The rules to take out.
    pub clues: Vec<Rule>,
    /// Whether that leaves exactly one solution.
    pub unique: bool,
}

/// The ways to mend a puzzle with the fewest edits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// The verdict on the puzzle as it stands.
    pub verdict: Verdict,
    /// Equally small repairs, best first. Empty if the puzzle is proper, or if its rules
    /// contradict each other whatever the givens are.
    pub alternatives: Vec<Repair>,
    /// Whether it is proved that fewer edits will not do.
    pub least: bool,
    /// For an unsolvable variant, clues to take out instead, best first.
    pub removals: Vec<Removal>,
}

impl Repairs {
    /// The result for a proper puzzle.
    pub fn none_needed() -> Self {
        Self {
            verdict: Verdict::Unique,
            alternatives: Vec::new(),
            least: true,
            removals: Vec::new(),
        }
    }
}

/// Finds givens to change or drop in an unsolvable puzzle, or to add to an ambiguous one.
pub fn repair(puzzle: &Puzzle, solver: &Solver) -> Result<Repairs, Error> {
    let trials = Trials::new(solver);
    let verdict = trials.solve(puzzle, Goal::Unique)?.verdict();
    let (mut alternatives, least) = match verdict {
        Verdict::Unsolvable => mend::mend(puzzle, &trials)?,
        Verdict::Multiple => complete::complete(puzzle, &trials)?,
        Verdict::Unique | Verdict::Solved => return Ok(Repairs::none_needed()),
    };
    // A wrong digit is a likelier slip than a digit that does not belong at all.
    let blanks = |repair: &Repair| repair.edits.iter().filter(|edit| edit.to == BLANK).count();
    alternatives.sort_by_key(|repair| (!repair.unique, blanks(repair)));
    let removals = match verdict {
        Verdict::Unsolvable => clues::removals(puzzle, alternatives.is_empty(), &trials)?,
        _ => Vec::new(),
    };
    Ok(Repairs {
        removals,
        verdict,
        alternatives,
        least,
    })
}

/// New contents for some cells.
type Changes = Vec<(Cell, Digit)>;

/// Makes each list of changes to the puzzle, and keeps the lists that leave a solution.
fn try_each(
    puzzle: &Puzzle,
    lists: impl IntoIterator<Item = Changes>,
    trials: &Trials,
) -> Result<Vec<Repair>, Error> {
    let edit = |(cell, to)| Edit {
        cell,
        from: puzzle.givens[cell],
        to,
    };
    // A classic puzzle takes a hundred bytes, and any other may take a megabyte.
    let batch = if puzzle.rules.is_empty() { 4096 } else { 1 };
    let mut repairs = Vec::new();
    for lists in &lists.into_iter().chunks(batch) {
        let lists = lists.collect_vec();
        let changed = lists.iter().map(|list| puzzle.with(list.iter().copied()));
        let counts = trials.count_each(&changed.collect_vec(), 2)?;
        for (list, count) in zip(lists, counts).filter(|&(_, count)| count > 0) {
            repairs.push(Repair {
                edits: list.into_iter().map(edit).collect(),
                unique: count == 1,
            });
        }
    }
    Ok(repairs)
}
