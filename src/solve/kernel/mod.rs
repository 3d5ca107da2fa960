//! The classic model's fast path: one vector for each 0-1 variable, and one bit for each puzzle.
//!
//! ```text
//!                    lane 0   lane 1   lane 2   …   lane 511
//!   x[r1c1][1]         1        0        1             0      ← one vector register
//!   x[r1c1][2]         1        0        0             1
//!       ⋮
//!   x[r9c9][9]         0        1        1             1
//!                      ↑
//!                      one puzzle: 1 where the variable can still be 1
//! ```
//!
//! A deduction is then a few bitwise operations for all lanes, with no branch and no shuffle.
//! Work goes in *rounds*: `pool` fills idle lanes, `board` propagates, and lanes that are stuck
//! `choose` a cell. `probe` and `search` differ only in what they do with that cell.
//!
//! A lane's course depends on nothing but its puzzle, so results are the same for every batch,
//! thread count and vector width. A search may also *fork* into idle lanes, which changes the order
//! in which it finds solutions. So [`solve`] runs a forked puzzle again, without forks, unless it
//! had exactly one solution or none.

mod board;
mod choose;
mod cpu;
mod lanes;
mod pairs;
mod pool;
mod probe;
mod search;
mod stack;
#[cfg(test)]
mod tests;
mod transpose;

use std::iter::zip;

pub use cpu::Cpu;
use fearless_simd::dispatch;
use itertools::Itertools;
pub(crate) use pairs::Placement;

use crate::Error;
use crate::deadline::Deadline;
use crate::puzzle::{BLANK, Classic};

/// What the kernel found out about one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Solutions found. Lanes that finish together can take this past the limit.
    pub count: u64,
    /// The first of them.
    pub solution: Classic,
    /// The kernel gave up, and `count` proves nothing.
    pub unfinished: bool,
    pub guessed: bool,
    forked: bool,
}

const NOTHING: Outcome = Outcome {
    count: 0,
    solution: [BLANK; 81],
    unfinished: false,
    guessed: false,
    forked: false,
};

/// How a search is run.
#[derive(Clone, Copy)]
struct Plan<'a> {
    limit: u64,
    forks: bool,
    /// Whether the first solution is wanted, and not only the number.
    delivers: bool,
    /// For each puzzle, a variable that has to be 0; or nothing.
    excluded: &'a [Placement],
    /// Give up at the deadline, and not after a number of guesses.
    patient: bool,
    deadline: Deadline,
}

impl Plan<'_> {
    fn quick(limit: u64) -> Self {
        Self {
            limit,
            forks: true,
            delivers: true,
            excluded: &[],
            patient: false,
            deadline: Deadline::NEVER,
        }
    }
}

/// Propagates and probes. A puzzle that needs a guess is left unfinished.
pub(crate) fn presolve(cpu: Cpu, puzzles: &[&Classic]) -> Vec<Outcome> {
    let mut outcomes = vec![NOTHING; puzzles.len()];
    dispatch!(cpu.level(), simd => probe::probe(simd, puzzles, &mut outcomes));
    outcomes
}

/// Calls `visit` with the index of each pair of variables that cannot both be 1, as far as
/// propagation shows. A pair may be one variable twice, but not two digits for one cell.
pub(crate) fn refute(
    cpu: Cpu,
    possible: &[bool; 729],
    pairs: &[[Placement; 2]],
    visit: impl FnMut(usize),
) {
    dispatch!(cpu.level(), simd => pairs::probe_pairs(simd, possible, pairs, visit));
}

/// Searches for up to `limit` solutions of each puzzle.
pub(crate) fn solve(cpu: Cpu, puzzles: &[&Classic], limit: u64) -> Vec<Outcome> {
    let mut outcomes = run(cpu, puzzles, Plan::quick(limit), None);
    let is_doubtful =
        |outcome: &Outcome| outcome.forked && (outcome.count > 1 || outcome.unfinished);
    let doubtful = outcomes.iter().positions(is_doubtful).collect_vec();
    let again = doubtful.iter().map(|&i| puzzles[i]).collect_vec();
    let unforked = Plan {
        forks: false,
        ..Plan::quick(limit)
    };
    for (i, outcome) in zip(doubtful, run(cpu, &again, unforked, None)) {
        outcomes[i] = outcome;
    }
    outcomes
}

/// Like [`solve`], for callers that do not look at the solution.
pub(crate) fn count(cpu: Cpu, puzzles: &[&Classic], limit: u64) -> Vec<Outcome> {
    let plan = Plan {
        delivers: false,
        ..Plan::quick(limit)
    };
    run(cpu, puzzles, plan, None)
}

/// Looks for a solution of each puzzle without its excluded placement, which is in a blank cell.
pub(crate) fn differ(cpu: Cpu, puzzles: &[&Classic], excluded: &[Placement]) -> Vec<Outcome> {
    let plan = Plan {
        delivers: false,
        excluded,
        ..Plan::quick(1)
    };
    run(cpu, puzzles, plan, None)
}

/// Counts for as long as it takes, and adds each solution to `solutions` if given.
pub(crate) fn enumerate(
    cpu: Cpu,
    puzzle: &Classic,
    limit: u64,
    deadline: Deadline,
    solutions: Option<&mut Vec<Classic>>,
) -> Result<Outcome, Error> {
    let plan = Plan {
        patient: true,
        deadline,
        ..Plan::quick(limit)
    };
    match run(cpu, &[puzzle], plan, solutions)[0] {
        outcome if outcome.unfinished => Err(Error::Timeout.after(outcome.count)),
        outcome => Ok(outcome),
    }
}

fn run(
    cpu: Cpu,
    puzzles: &[&Classic],
    plan: Plan,
    solutions: Option<&mut Vec<Classic>>,
) -> Vec<Outcome> {
    let mut outcomes = vec![NOTHING; puzzles.len()];
    if !puzzles.is_empty() {
        dispatch!(cpu.level(), simd => search::search(simd, puzzles, &mut outcomes, plan, solutions));
    }
    outcomes
}
