//! Picks, in every lane at once, the cell whose candidates are most worth trying.
//!
//! Fewest candidates comes first, as far as two, three, or more. Among equals, a cell scores for
//! the two pieces that it lies in (see `board`): one point for each open cell that the piece
//! shares a line or a box with, and two for each settled cell inside it. A guess there reaches far,
//! and its digits have few other places nearby. On the hardest puzzles this needs half the guesses
//! of counting the open cells in the cell's houses.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::{Digits, LaneBoard, others};
use super::lanes::{LaneSet, Lanes, Number, add, add_bits, majority};

/// For each cell, the lanes that have chosen it.
pub type Choice<S> = [Lanes<S>; 81];

/// Narrows each lane's `choice` of open cells to the best one.
#[simd]
pub fn choose<S: Simd>(simd: S, board: &LaneBoard<S>, choice: &mut Choice<S>) {
    let none = Lanes::<S>::none(simd);
    let mut down = [[[none; 5]; 9]; 3];
    for (stack, scores) in down.iter_mut().enumerate() {
        piece_scores::<S, 1, 9>(simd, &board.open[3 * stack..], scores);
    }
    let mut across = [[none; 5]; 9];
    let mut best = [none; 9];
    for (band, choice) in choice.as_chunks_mut::<27>().0.iter_mut().enumerate() {
        piece_scores::<S, 9, 1>(simd, &board.open[27 * band..], &mut across);
        for (i, choice) in choice.iter_mut().enumerate() {
            let [s0, s1, s2, s3, s4, s5] =
                add::<S, 6>(simd, &across[i / 3], &down[i % 9 / 3][i % 3 * 3 + band]);
            let [over_two, over_three] = crowding::<S>(&board.x[27 * band + i]);
            let rank = [s0, s1, s2, s3, s4, s5, !over_three, !over_two, !none];
            // From the lowest bit up, each bit in which the ranks differ overrules those before.
            let mut better = none;
            for (&rank, &best) in rank.iter().zip(&best) {
                better = majority::<S>(rank, !best, better);
            }
            *choice &= better;
            for (rank, best) in rank.into_iter().zip(&mut best) {
                *best = choice.blend(rank, *best);
            }
        }
    }
    // A cell was marked if it was better than all before it, so the last marked cell is the best.
    let mut chosen = none;
    for cell in choice.iter_mut().rev() {
        *cell &= !chosen;
        chosen |= *cell;
    }
}

/// Scores the pieces, by line and then box, of the chute that starts at `open[0]`.
#[inline(always)]
fn piece_scores<S: Simd, const LINE: usize, const STEP: usize>(
    simd: S,
    open: &[Lanes<S>],
    scores: &mut [Number<S, 5>; 9],
) {
    let none = Lanes::<S>::none(simd);
    let mut count = [[[none; 2]; 3]; 3];
    for (line, count) in count.iter_mut().enumerate() {
        for (r#box, count) in count.iter_mut().enumerate() {
            let first = line * LINE + 3 * r#box * STEP;
            *count = add_bits::<S>(open[first], open[first + STEP], open[first + 2 * STEP]);
        }
    }
    for line in 0..3 {
        for r#box in 0..3 {
            let [k, l] = others(line);
            let [a, b] = others(r#box);
            let [ones, twos] = count[line][r#box];
            let in_line = add::<S, 3>(simd, &count[line][a], &count[line][b]);
            let in_box = add::<S, 3>(simd, &count[k][r#box], &count[l][r#box]);
            let twice_settled = [none, !ones, !twos];
            scores[3 * line + r#box] =
                add::<S, 5>(simd, &add::<S, 4>(simd, &in_line, &in_box), &twice_settled);
        }
    }
}

/// The lanes in which a cell has more than two candidates, and more than three.
#[inline(always)]
fn crowding<S: Simd>(&[a, b, c, d, e, f, g, h, i]: &Digits<S>) -> [Lanes<S>; 2] {
    let low = add_bits::<S>(a, b, c);
    let middle = add_bits::<S>(d, e, f);
    let high = add_bits::<S>(g, h, i);
    let [one, two] = add_bits::<S>(low[0], middle[0], high[0]);
    let [another_two, four] = add_bits::<S>(low[1], middle[1], high[1]);
    let over_three = four | (two & another_two);
    [over_three | (one & (two | another_two)), over_three]
}

/// In the lanes of `take`, keeps only the first of the cell's `eligible` digits. In those of
/// `refuse`, drops it.
#[inline(always)]
pub fn decide<S: Simd>(
    mut x: Digits<S>,
    eligible: &Digits<S>,
    take: Lanes<S>,
    refuse: Lanes<S>,
) -> Digits<S> {
    let mut undecided = take | refuse;
    for (x, &eligible) in x.iter_mut().zip(eligible) {
        *x &= !(undecided & eligible).blend(refuse, take);
        undecided &= !eligible;
    }
    x
}
