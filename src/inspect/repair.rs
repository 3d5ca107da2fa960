//! The smallest changes that give an unsolvable puzzle a solution.

use itertools::Itertools;

use crate::model::Model;
use crate::puzzle::{BLANK, Cell, Digit, Grid, Puzzle};
use crate::solve::{Deadline, Ilp};
use crate::{Effort, Error, Goal, Method, Solver, Verdict};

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
}

impl Repairs {
    /// The result for a proper puzzle.
    pub fn none_needed() -> Self {
        Self {
            verdict: Verdict::Unique,
            alternatives: Vec::new(),
            least: true,
        }
    }
}

impl Solver {
    /// Finds givens to change or drop in an unsolvable puzzle, or to add to an ambiguous one.
    pub fn repair(&self, puzzle: &Puzzle) -> Result<Repairs, Error> {
        let deadline = self.deadline();
        let verdict = self
            .for_many(Goal::Unique)
            .solve_by(puzzle, deadline)?
            .verdict();
        let (mut alternatives, least) = match verdict {
            Verdict::Unsolvable => self.mend(puzzle, deadline)?,
            Verdict::Multiple => self.complete(puzzle, deadline)?,
            Verdict::Unique | Verdict::Solved => return Ok(Repairs::none_needed()),
        };
        // A wrong digit is a likelier slip than a digit that does not belong at all.
        alternatives.sort_by_key(|repair| {
            (
                !repair.unique,
                repair.edits.iter().filter(|edit| edit.to == BLANK).count(),
            )
        });
        Ok(Repairs {
            verdict,
            alternatives,
            least,
        })
    }

    /// Makes each list of changes to the puzzle, and keeps the lists that leave a solution.
    pub(super) fn try_each(
        &self,
        puzzle: &Puzzle,
        changes: impl Iterator<Item = Vec<(Cell, Digit)>>,
        deadline: Deadline,
    ) -> Result<Vec<Repair>, Error> {
        // A classic puzzle takes a hundred bytes, and any other may take a megabyte.
        let batch = if puzzle.rules.is_empty() { 4096 } else { 1 };
        let mut repairs = Vec::new();
        for changes in &changes.chunks(batch) {
            let (changes, puzzles): (Vec<_>, Vec<_>) = changes
                .map(|list| (list.clone(), puzzle.with(list)))
                .unzip();
            for (list, count) in changes
                .into_iter()
                .zip(self.count_each(&puzzles, 2, deadline)?)
            {
                let edits = list.into_iter().map(|(cell, to)| Edit {
                    cell,
                    from: puzzle.givens[cell],
                    to,
                });
                repairs.extend((count > 0).then(|| Repair {
                    edits: edits.collect(),
                    unique: count == 1,
                }));
            }
        }
        Ok(repairs)
    }

    fn mend(&self, puzzle: &Puzzle, deadline: Deadline) -> Result<(Vec<Repair>, bool), Error> {
        // Trying every choice of givens to drop finds all the alternatives, while choices are few.
        let searched = if self.is_quick_on(puzzle) { 2 } else { 1 };
        for size in 1..=searched {
            let choices = puzzle
                .givens
                .filled()
                .map(|cell| (cell, BLANK))
                .combinations(size);
            let drops = self.try_each(puzzle, choices, deadline)?;
            if !drops.is_empty() {
                let retyped = drops
                    .iter()
                    .flat_map(|drop| retypings(&puzzle.givens, &drop.edits));
                return Ok((
                    [self.try_each(puzzle, retyped, deadline)?, drops].concat(),
                    true,
                ));
            }
        }
        let Some((grid, least)) = self.nearest_grid(puzzle, searched + 1, deadline)? else {
            return Ok((Vec::new(), true));
        };
        let wrong = puzzle
            .givens
            .filled()
            .filter(|&cell| grid[cell] != puzzle.givens[cell]);
        let changes = [
            wrong.clone().map(|cell| (cell, grid[cell])).collect(),
            wrong.map(|cell| (cell, BLANK)).collect(),
        ];
        Ok((self.try_each(puzzle, changes.into_iter(), deadline)?, least))
    }

    /// A grid that obeys the rules and keeps as many givens as it can, given that at least `fewest`
    /// have to go; and whether it is proved that none keeps more.
    fn nearest_grid(
        &self,
        puzzle: &Puzzle,
        fewest: usize,
        deadline: Deadline,
    ) -> Result<Option<(Grid, bool)>, Error> {
        let bare = puzzle.with(puzzle.givens.filled().map(|cell| (cell, BLANK)));
        let model = Model::new(&bare)?;
        // Search has no objective, so this is microlp's job whichever method was asked for.
        let optimiser = Self {
            goal: Goal::First,
            method: if self.method == Method::Search {
                Method::Auto
            } else {
                self.method
            },
            ..*self
        };
        let givens = model.encode(&puzzle.givens);
        if let Some(budget) = optimiser.microlp_budget(puzzle, &model) {
            let mut ilp = Ilp::maximising(&model, &givens, budget);
            ilp.require_zeros(&givens, fewest);
            let outcome = ilp.next(deadline, &mut Effort::default());
            if !optimiser.falls_back(&outcome) {
                return Ok(outcome?.map(|grid| (grid, true)));
            }
        }
        // Too hard to optimise: put back each given that still leaves a solution.
        let solver = self.for_many(Goal::First);
        let Some(mut grid) = solver.solve_by(&bare, deadline)?.solution else {
            return Ok(None);
        };
        let mut kept = bare;
        for cell in puzzle.givens.filled() {
            let more = kept.with([(cell, puzzle.givens[cell])]);
            if grid[cell] == puzzle.givens[cell] {
                kept = more;
            } else if let Some(solution) = solver.solve_by(&more, deadline)?.solution {
                kept = more;
                grid = solution;
            }
        }
        let least = kept.givens.filled().count() + fewest == givens.len();
        Ok(Some((grid, least)))
    }
}

/// Every way to give these cells other digits than they have.
fn retypings(givens: &Grid, edits: &[Edit]) -> impl Iterator<Item = Vec<(Cell, Digit)>> + use<> {
    let choices = |edit: &Edit| {
        givens
            .range()
            .filter(|&digit| digit != edit.from)
            .map(|digit| (edit.cell, digit))
            .collect_vec()
    };
    edits
        .iter()
        .map(choices)
        .collect_vec()
        .into_iter()
        .multi_cartesian_product()
}
