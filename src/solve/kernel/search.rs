//! Branch and bound: every lane runs its own depth-first search.
//!
//! When no puzzle is waiting, a lane that branches *forks*: it gives one branch to a vacant lane
//! instead of saving it. That is how one hard puzzle, or the last few of a batch, use all lanes.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::PASSES;
use super::choose::{Choice, choose};
use super::lanes::{LaneSet, Lanes, Number, reset, step};
use super::pool::{Pool, unload};
use super::stack::{Moves, Stack, advance};
use super::{Outcome, Placement};
use crate::deadline::Deadline;
use crate::puzzle::Classic;

/// How a search is run.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub limit: u64,
    pub forks: bool,
    /// Whether the first solution is wanted, and not only the number.
    pub delivers: bool,
    /// For each puzzle, a variable that has to be 0; or nothing.
    pub excluded: &'a [Placement],
    /// Give up at the deadline, and not after a number of guesses.
    pub patient: bool,
    pub deadline: Deadline,
}

impl Settings<'_> {
    pub fn quick(limit: u64) -> Self {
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

/// A lane gives up after 2^12 guesses without a solution. The hardest known proper puzzles need
/// fewer; what needs more is thrashing, and a clause-learning solver does better.
const GUESS_BITS: usize = 12;

#[simd]
pub fn search<S: Simd>(
    simd: S,
    puzzles: &[&Classic],
    outcomes: &mut [Outcome],
    settings: Settings,
    mut solutions: Option<&mut Vec<Classic>>,
) {
    let none = Lanes::<S>::none(simd);
    let mut pool = Pool::new(simd, puzzles, outcomes);
    let mut stack = Stack::new(simd);
    let mut guesses: Number<S, GUESS_BITS> = [none; GUESS_BITS];
    // The lanes that have guessed, and those whose puzzle other lanes may have too.
    let mut guessed = none;
    let mut shared = none;
    let mut choice = [none; 81];
    for round in 0_usize.. {
        let fresh = pool.exchange(simd);
        if !pool.busy.any() {
            break;
        }
        if !settings.excluded.is_empty() {
            let x = pool.board.x.as_flattened_mut();
            fresh.for_each(|lane| {
                x[settings.excluded[pool.owners[lane]]][lane / 64] &= !(1 << (lane % 64))
            });
        }
        guessed &= !fresh;
        shared &= !fresh;
        reset::<S>(&mut guesses, fresh);

        // In a long count most guesses are near a solution, and have few consequences.
        let passes = if settings.patient { PASSES - 1 } else { PASSES };
        let progress = pool.board.propagate(simd, pool.busy, passes);

        let first = progress.solved.filter(|lane| {
            let outcome = &mut pool.outcomes[pool.owners[lane]];
            outcome.count += 1;
            outcome.count == 1
        });
        if let Some(solutions) = &mut solutions {
            pool.hold(simd, progress.solved);
            unload(simd, &mut pool, |_, solution| solutions.push(*solution));
        } else if settings.delivers {
            pool.hold(simd, first);
        }
        reset::<S>(&mut guesses, progress.solved);

        let mut spent = step::<S, GUESS_BITS>(&mut guesses, progress.stuck, none);
        if settings.patient {
            spent = if settings.deadline.has_passed() {
                pool.busy
            } else {
                none
            };
        }
        spent.for_each(|lane| pool.outcomes[pool.owners[lane]].unfinished = true);
        let first_guess = progress.stuck & !guessed;
        first_guess.for_each(|lane| pool.outcomes[pool.owners[lane]].guessed = true);
        guessed |= progress.stuck;

        let is_over = |lane: usize| {
            let outcome = &pool.outcomes[pool.owners[lane]];
            // Lanes that share a puzzle find its solutions in no fixed order. So after a fork, the
            // first solution is used only if there is no second.
            let least = if outcome.forked && settings.delivers {
                2
            } else {
                1
            };
            outcome.unfinished || outcome.count >= settings.limit.max(least)
        };
        let backtracks = progress.dead | progress.solved;
        let exhausted = backtracks & !stack.occupied();
        let mut ended = ((progress.solved | spent) & (shared | !exhausted)).filter(is_over);
        // When one lane finishes a puzzle, the other lanes that share that puzzle stop too.
        if (ended & shared).any() {
            ended |= (shared & pool.busy).filter(is_over);
        }
        pool.busy &= !(exhausted | ended);
        stack.clear(ended);

        let take = progress.stuck & pool.busy;
        let pop = backtracks & pool.busy;
        if take.any() {
            for (choice, &open) in choice.iter_mut().zip(&*pool.board.open) {
                *choice = open & take;
            }
            choose(simd, &pool.board, &mut choice);
        }
        let mut parents = none;
        let mut children = none;
        if settings.forks && pool.is_drained() && take.any() {
            (parents, children) = fork(simd, &mut pool, &mut choice, &mut guesses, take, round);
            guessed |= children;
            shared |= parents | children;
        }
        if (take | pop).any() {
            let moves = Moves {
                take,
                refuse: children,
                push: take & !parents,
                pop,
            };
            advance(simd, &mut stack, &mut pool.board, &choice, moves);
        }
    }
}

/// Copies each `willing` lane into the lane a fixed distance on, if that is vacant. The distance
/// changes every round. Returns the parents and the children.
#[simd]
fn fork<S: Simd>(
    simd: S,
    pool: &mut Pool<S>,
    choice: &mut Choice<S>,
    guesses: &mut [Lanes<S>],
    willing: Lanes<S>,
    round: usize,
) -> (Lanes<S>, Lanes<S>) {
    let words = round / 3 % Lanes::<S>::LEN;
    let bits = 1 + (round * 37 % 63) as u32;
    let bytes = S::u8s::from_fn(simd, |byte| ((byte + 8 * words) % S::u8s::LEN) as u8);
    let children = shifted::<S>(willing, bytes, bits) & pool.vacant();
    let mut parents = Lanes::<S>::none(simd);
    if !children.any() {
        return (parents, children);
    }
    children.for_each(|child| {
        let word = (child / 64 + words) % Lanes::<S>::LEN;
        let bit = (child + bits as usize) % 64;
        parents[word] |= 1 << bit;
        pool.owners[child] = pool.owners[64 * word + bit];
        pool.outcomes[pool.owners[child]].forked = true;
    });
    for state in [pool.board.x.as_flattened_mut(), choice, guesses] {
        for lanes in state {
            *lanes = children.blend(shifted::<S>(*lanes, bytes, bits), *lanes);
        }
    }
    pool.busy |= children;
    (parents, children)
}

/// Rearranges the bytes, then rotates each word right.
#[inline(always)]
fn shifted<S: Simd>(lanes: Lanes<S>, bytes: S::u8s, bits: u32) -> Lanes<S> {
    let moved = lanes.swizzle_dyn(bytes);
    (moved >> bits) | (moved << (64 - bits))
}
