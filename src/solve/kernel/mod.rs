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

pub(super) mod board;
mod choose;
mod cpu;
pub(super) mod lanes;
mod outcome;
mod pairs;
mod pool;
mod probe;
mod search;
mod stack;
#[cfg(test)]
mod tests;
pub(super) mod transpose;

use std::iter::zip;

pub use cpu::Cpu;
use fearless_simd::dispatch;
use itertools::Itertools;
use outcome::NOTHING;
pub(crate) use outcome::Outcome;
pub(crate) use pairs::Placement;
use search::Settings;

use crate::Error;
use crate::deadline::Deadline;
use crate::puzzle::Classic;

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
    pairs: impl Iterator<Item = [Placement; 2]>,
    visit: impl FnMut(usize),
) {
    dispatch!(cpu.level(), simd => pairs::probe_pairs(simd, possible, pairs, visit));
}

/// Searches for up to `limit` solutions of each puzzle.
pub(crate) fn solve(cpu: Cpu, puzzles: &[&Classic], limit: u64) -> Vec<Outcome> {
    let mut outcomes = run(cpu, puzzles, Settings::quick(limit), None);
    let is_doubtful =
        |outcome: &Outcome| outcome.forked && (outcome.count > 1 || outcome.unfinished);
    let doubtful = outcomes.iter().positions(is_doubtful).collect_vec();
    let again = doubtful.iter().map(|&i| puzzles[i]).collect_vec();
    let unforked = Settings {
        forks: false,
        ..Settings::quick(limit)
    };
    for (i, outcome) in zip(doubtful, run(cpu, &again, unforked, None)) {
        outcomes[i] = outcome;
    }
    outcomes
}

/// Like [`solve`], for callers that do not look at the solution.
pub(crate) fn count(cpu: Cpu, puzzles: &[&Classic], limit: u64) -> Vec<Outcome> {
    let settings = Settings {
        delivers: false,
        ..Settings::quick(limit)
    };
    run(cpu, puzzles, settings, None)
}

/// Looks for a solution of each puzzle without its excluded placement, which is in a blank cell.
pub(crate) fn differ(cpu: Cpu, puzzles: &[&Classic], excluded: &[Placement]) -> Vec<Outcome> {
    let settings = Settings {
        delivers: false,
        excluded,
        ..Settings::quick(1)
    };
    run(cpu, puzzles, settings, None)
}

/// Counts for as long as it takes, and adds each solution to `solutions` if given.
pub(crate) fn enumerate(
    cpu: Cpu,
    puzzle: &Classic,
    limit: u64,
    deadline: Deadline,
    solutions: Option<&mut Vec<Classic>>,
) -> Result<Outcome, Error> {
    let settings = Settings {
        patient: true,
        deadline,
        ..Settings::quick(limit)
    };
    match run(cpu, &[puzzle], settings, solutions)[0] {
        outcome if outcome.unfinished => Err(Error::Timeout.after(outcome.count)),
        outcome => Ok(outcome),
    }
}

fn run(
    cpu: Cpu,
    puzzles: &[&Classic],
    settings: Settings,
    solutions: Option<&mut Vec<Classic>>,
) -> Vec<Outcome> {
    let mut outcomes = vec![NOTHING; puzzles.len()];
    if !puzzles.is_empty() {
        dispatch!(cpu.level(), simd => search::search(simd, puzzles, &mut outcomes, settings, solutions));
    }
    outcomes
}
