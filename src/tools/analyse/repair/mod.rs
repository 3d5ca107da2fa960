//! The smallest changes that make a puzzle proper: `mend` for one with no solution, and `complete`
//! for one with several.

mod clues;
mod complete;
mod edits;
mod mend;

pub use clues::Removal;
pub use edits::{Edit, Repair};

use crate::puzzle::{BLANK, Puzzle};
use crate::tools::trials::Trials;
use crate::{Error, Goal, Solver, Verdict};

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
