//! The kernel's parts against plain references, at every level that this processor has.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::lanes::{LaneSet, Lanes};
use super::pool::Pool;
use super::{Cpu, NOTHING, transpose};
use crate::{Model, Puzzle, oracle};

const LEVELS: [Cpu; 3] = [Cpu::Best, Cpu::Avx2, Cpu::Baseline];

fn bit<S: Simd>(lanes: Lanes<S>, lane: usize) -> bool {
    lanes[lane / 64] >> (lane % 64) & 1 == 1
}

#[test]
fn transposing_swaps_rows_and_columns() {
    fn check<S: Simd>(simd: S) {
        let mut rng = fastrand::Rng::with_seed(1);
        let n = Lanes::<S>::COUNT;
        let before: Vec<_> = (0..n)
            .map(|_| Lanes::<S>::from_fn(simd, |_| rng.u64(..)))
            .collect();
        let mut after = before.clone();
        transpose::transpose(simd, &mut after);
        assert!(
            (0..n * n).all(|i| bit::<S>(before[i / n], i % n) == bit::<S>(after[i % n], i / n))
        );
    }
    LEVELS
        .iter()
        .for_each(|cpu| dispatch!(cpu.level(), simd => check(simd)));
}

#[test]
fn propagation_leaves_the_same_variables_as_the_scalar_presolve() {
    fn check<S: Simd>(simd: S, puzzles: &[Puzzle]) {
        let givens: Vec<_> = puzzles
            .iter()
            .map(|puzzle| puzzle.as_classic().unwrap())
            .collect();
        let mut outcomes = vec![NOTHING; puzzles.len()];
        let mut pool = Pool::new(simd, &givens, &mut outcomes);
        let busy = pool.exchange(simd);
        let dead = pool.board.propagate(simd, busy, 60).dead;
        for (lane, puzzle) in puzzles.iter().enumerate() {
            let scalar = Model::new(puzzle).unwrap().propagated().ok().map(|model| {
                let fixed = model.fixed.filled().map(|cell| (cell, model.fixed[cell]));
                let possible = model
                    .placements()
                    .map(|(_, cell, digit)| (cell, digit))
                    .chain(fixed);
                let mut possible: Vec<_> = possible
                    .map(|(cell, digit)| cell.index(9) * 9 + digit as usize - 1)
                    .collect();
                possible.sort();
                possible
            });
            let vector = (0..729)
                .filter(|i| bit::<S>(pool.board.x[i / 9][i % 9], lane))
                .collect();
            assert_eq!(
                (!bit::<S>(dead, lane)).then_some(vector),
                scalar,
                "{puzzle}"
            );
        }
    }
    let puzzles: Vec<Puzzle> = oracle::assorted(128, 2)
        .iter()
        .map(|text| text.parse().unwrap())
        .collect();
    LEVELS
        .iter()
        .for_each(|cpu| dispatch!(cpu.level(), simd => check(simd, &puzzles)));
}
