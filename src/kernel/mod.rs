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
//! thread count and vector width. Forks are the exception, and [`solve`] makes up for them.

mod board;
mod choose;
mod cpu;
mod lanes;
mod pool;
mod probe;
mod search;
mod stack;
#[cfg(test)]
mod tests;
mod transpose;

pub use cpu::Cpu;
use fearless_simd::dispatch;

use crate::puzzle::{BLANK, Classic};
use crate::solve::Deadline;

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
struct Plan {
    limit: u64,
    forks: bool,
    /// Give up at the deadline, and not after a number of guesses.
    patient: bool,
    deadline: Deadline,
}

/// Propagates and probes. A puzzle that needs a guess is left unfinished.
pub(crate) fn presolve(cpu: Cpu, puzzles: &[&Classic]) -> Vec<Outcome> {
    let mut outcomes = vec![NOTHING; puzzles.len()];
    dispatch!(cpu.level(), simd => probe::probe(simd, puzzles, &mut outcomes));
    outcomes
}

/// Searches for up to `limit` solutions of each puzzle.
pub(crate) fn solve(cpu: Cpu, puzzles: &[&Classic], limit: u64) -> Vec<Outcome> {
    let plan = Plan {
        limit,
        forks: true,
        patient: false,
        deadline: Deadline::NEVER,
    };
    let mut outcomes = run(cpu, puzzles, plan, None);
    // Forks change which solution comes first, so they are trusted only where there is no choice.
    let is_doubtful =
        |outcome: &Outcome| outcome.forked && (outcome.count > 1 || outcome.unfinished);
    let doubtful = Vec::from_iter((0..puzzles.len()).filter(|&i| is_doubtful(&outcomes[i])));
    let again = Vec::from_iter(doubtful.iter().map(|&i| puzzles[i]));
    for (i, outcome) in doubtful.into_iter().zip(run(
        cpu,
        &again,
        Plan {
            forks: false,
            ..plan
        },
        None,
    )) {
        outcomes[i] = outcome;
    }
    outcomes
}

/// Like [`solve`], for callers that do not look at the solution.
pub(crate) fn count(cpu: Cpu, puzzles: &[&Classic], limit: u64) -> Vec<Outcome> {
    run(
        cpu,
        puzzles,
        Plan {
            limit,
            forks: true,
            patient: false,
            deadline: Deadline::NEVER,
        },
        None,
    )
}

/// Counts for as long as it takes, and adds each solution to `solutions` if given.
pub(crate) fn enumerate(
    cpu: Cpu,
    puzzle: &Classic,
    limit: u64,
    deadline: Deadline,
    solutions: Option<&mut Vec<Classic>>,
) -> Outcome {
    run(
        cpu,
        &[puzzle],
        Plan {
            limit,
            forks: true,
            patient: true,
            deadline,
        },
        solutions,
    )[0]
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
