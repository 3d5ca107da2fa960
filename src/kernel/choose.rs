//! Picks, in every lane at once, the cell whose candidates are most worth trying.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::{Board, Digits};
use super::lanes::{LaneSet, Lanes, add, union};

/// For each cell, the lanes that have chosen it.
pub type Choice<S> = [Lanes<S>; 81];

/// Narrows each lane's `choice` to one cell: a cell with two candidates if there is one, and of
/// those the one whose houses hold the most open cells, two-candidate cells counted twice.
#[simd]
pub fn choose<S: Simd>(simd: S, board: &Board<S>, choice: &mut Choice<S>) {
    let none = Lanes::<S>::none(simd);
    let (mut pair, mut weight) = ([none; 81], [[none; 2]; 81]);
    for cell in 0..81 {
        let (mut one, mut two, mut three) = (none, none, none);
        for x in board.x[cell] {
            three |= two & x;
            two |= one & x;
            one |= x;
        }
        pair[cell] = two & !three;
        weight[cell] = [three, pair[cell]];
    }
    prefer::<S>(choice, &pair);

    let (mut across, mut down) = ([[none; 3]; 27], [[none; 3]; 27]);
    for i in 0..27 {
        let top = i / 9 * 27 + i % 9;
        across[i] = add::<S, 3>(simd, &add::<S, 3>(simd, &weight[3 * i], &weight[3 * i + 1]), &weight[3 * i + 2]);
        down[i] = add::<S, 3>(simd, &add::<S, 3>(simd, &weight[top], &weight[top + 9]), &weight[top + 18]);
    }
    let (mut rows, mut columns, mut boxes) = ([[none; 5]; 9], [[none; 5]; 9], [[none; 5]; 9]);
    for i in 0..9 {
        rows[i] = add::<S, 5>(simd, &add::<S, 4>(simd, &across[3 * i], &across[3 * i + 1]), &across[3 * i + 2]);
        boxes[i] = add::<S, 5>(simd, &add::<S, 4>(simd, &down[3 * i], &down[3 * i + 1]), &down[3 * i + 2]);
        columns[i] = add::<S, 5>(simd, &add::<S, 4>(simd, &down[i], &down[i + 9]), &down[i + 18]);
    }
    let mut score = [[none; 81]; 6];
    for i in 0..27 {
        let both = add::<S, 6>(simd, &rows[i / 3], &boxes[i / 9 * 3 + i % 3]);
        for cell in 3 * i..3 * i + 3 {
            let sum = add::<S, 6>(simd, &both, &columns[cell % 9]);
            for k in 0..6 {
                score[k][cell] = sum[k];
            }
        }
    }
    for bit in score.iter().rev() {
        prefer::<S>(choice, bit);
    }
    let mut chosen = none;
    for cell in choice {
        (*cell, chosen) = (*cell & !chosen, chosen | *cell);
    }
}

/// Drops the cells that lack a quality, in each lane where that leaves any.
#[inline(always)]
fn prefer<S: Simd>(choice: &mut Choice<S>, quality: &Choice<S>) {
    // Three running unions, because one would be a chain of 81 dependent operations.
    let mut found = [choice[0] & quality[0]; 3];
    for first in (0..81).step_by(3) {
        for i in 0..3 {
            found[i] |= choice[first + i] & quality[first + i];
        }
    }
    let found = union::<S>(&found);
    for cell in 0..81 {
        choice[cell] &= quality[cell] | !found;
    }
}

/// In the lanes of `take`, keeps only the first of the cell's `eligible` digits. In those of
/// `refuse`, drops it.
#[inline(always)]
pub fn decide<S: Simd>(mut x: Digits<S>, eligible: &Digits<S>, take: Lanes<S>, refuse: Lanes<S>) -> Digits<S> {
    let mut undecided = take | refuse;
    for (x, &eligible) in x.iter_mut().zip(eligible) {
        *x &= !(undecided & eligible).blend(refuse, take);
        undecided &= !eligible;
    }
    x
}
