//! Probes in pairs: every lane has the same puzzle, and sets two of its variables to 1.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::LaneBoard;
use super::lanes::{LaneSet, Lanes, boxed, union};

/// A variable, as its cell times nine plus its digit less one.
pub type Placement = usize;

/// Calls `refuted` with the index of each pair whose propagation ends in a contradiction.
#[simd]
pub fn probe_pairs<S: Simd>(
    simd: S,
    possible: &[bool; 729],
    pairs: &[[Placement; 2]],
    mut refuted: impl FnMut(usize),
) {
    let none = Lanes::<S>::none(simd);
    let mut board = LaneBoard::new(simd);
    let mut taken = boxed::<_, 81>([none; 9]);
    for (round, pairs) in pairs.chunks(Lanes::<S>::COUNT).enumerate() {
        let mut busy = none;
        for (lane, pair) in pairs.iter().enumerate() {
            let bit = 1 << (lane % 64);
            busy[lane / 64] |= bit;
            for &placement in pair {
                taken.as_flattened_mut()[placement][lane / 64] |= bit;
            }
        }
        for (cell, taken) in taken.iter_mut().enumerate() {
            let free = !union::<S>(taken);
            let mut x = std::mem::replace(taken, [none; 9]);
            for (x, &is_possible) in x.iter_mut().zip(&possible[9 * cell..]) {
                *x = if is_possible { *x | free } else { none };
            }
            board.set(cell, x);
        }
        // A lane that has come to rest is not looked at again, so its neighbours cannot matter.
        let mut dead = none;
        while busy.any() {
            let progress = board.propagate(simd, busy, 1);
            dead |= progress.dead;
            busy &= !(progress.dead | progress.solved | progress.stuck);
        }
        dead.for_each(|lane| refuted(round * Lanes::<S>::COUNT + lane));
    }
}
