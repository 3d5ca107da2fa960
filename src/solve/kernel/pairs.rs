//! Probes in pairs: every lane has the same puzzle, and sets two of its variables to 1.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::LaneBoard;
use super::lanes::{LaneSet, Lanes, MAX_LANES, boxed};

/// A variable, as its cell times nine plus its digit less one.
pub type Placement = usize;

/// Calls `refuted` with the index of each pair whose propagation ends in a contradiction.
#[simd]
pub fn probe_pairs<S: Simd>(
    simd: S,
    possible: &[bool; 729],
    pairs: impl Iterator<Item = [Placement; 2]>,
    mut refuted: impl FnMut(usize),
) {
    let none = Lanes::<S>::none(simd);
    let mut board = LaneBoard::new(simd);
    let mut open_cells = Vec::new();
    for (cell, possible) in possible.as_chunks::<9>().0.iter().enumerate() {
        let digits = Vec::from_iter((0..9).filter(|&digit| possible[digit]));
        match digits[..] {
            [only] => (board.x[cell][only], board.is_fixed[cell]) = (!none, true),
            _ => open_cells.push((cell, digits)),
        }
    }
    let mut taken = boxed::<_, 81>([none; 9]);
    let mut waiting = pairs.enumerate();
    let mut owners = [0; MAX_LANES];
    let mut busy = none;
    loop {
        // Most pairs come to rest in a few passes, so their lanes do not wait for the others.
        let fresh = (!busy).filter(|lane| {
            let Some((index, pair)) = waiting.next() else {
                return false;
            };
            owners[lane] = index;
            for placement in pair {
                taken.as_flattened_mut()[placement][lane / 64] |= 1 << (lane % 64);
            }
            true
        });
        busy |= fresh;
        if !busy.any() {
            return;
        }
        for (cell, digits) in &open_cells {
            let (x, taken) = (&mut board.x[*cell], &mut taken[*cell]);
            let free = digits.iter().fold(
                fresh,
                #[inline(always)]
                |free, &digit| free & !taken[digit],
            );
            for &digit in digits {
                x[digit] = (x[digit] & !fresh) | free | std::mem::replace(&mut taken[digit], none);
            }
            board.open[*cell] = fresh.blend(free, board.open[*cell]);
        }
        let progress = board.propagate(simd, busy, 1);
        progress.dead.for_each(|lane| refuted(owners[lane]));
        busy &= !(progress.dead | progress.solved | progress.stuck);
    }
}
