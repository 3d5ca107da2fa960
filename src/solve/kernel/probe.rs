//! Presolve: every lane propagates and probes its own puzzle, and keeps only what it proves.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Outcome;
use super::board::{Digits, LaneBoard, PASSES};
use super::choose::{Choice, choose, decide};
use super::lanes::{LaneSet, Lanes, boxed, union};
use super::pool::Pool;
use crate::puzzle::Classic;

struct Probes<S: Simd> {
    /// The board as it was before the probe: all that has been proved.
    proved: Box<[Digits<S>; 81]>,
    /// The variables that a probe has set to 1 without a contradiction.
    harmless: Box<[Digits<S>; 81]>,
    /// The cell being probed.
    cell: Choice<S>,
}

#[simd]
pub fn probe<S: Simd>(simd: S, puzzles: &[&Classic], outcomes: &mut [Outcome]) {
    let none = Lanes::<S>::none(simd);
    let mut pool = Pool::new(simd, puzzles, outcomes);
    let mut probes = None;
    let mut probing = none;
    // A tour probes every open variable once. These are the lanes that have fixed a variable during
    // their current tour.
    let mut gained = none;
    let mut new_tour = none;
    loop {
        new_tour |= pool.exchange(simd);
        if !pool.busy.any() {
            return;
        }
        let progress = pool.board.propagate(simd, pool.busy, PASSES);

        let solved = progress.solved & !probing;
        solved.for_each(|lane| pool.outcomes[pool.owners[lane]].count = 1);
        pool.hold(simd, solved);
        pool.busy &= !(solved | (progress.dead & !probing));

        let failed = progress.dead & probing;
        let survived = (progress.solved | progress.stuck) & probing;
        let ready = progress.stuck | survived;
        if !(failed | ready).any() {
            continue;
        }
        let probes = probes.get_or_insert_with(|| Probes {
            proved: boxed([none; 9]),
            harmless: boxed([none; 9]),
            cell: [none; 81],
        });
        let mut choice = end_probes(simd, probes, &mut pool.board, failed, survived, new_tour);
        gained = (gained & !new_tour) | failed;
        new_tour = none;
        for cell in &mut choice {
            *cell &= ready;
        }
        let starting = union::<S>(&choice);
        choose(simd, &pool.board, &mut choice);
        start_probes(simd, probes, &mut pool.board, &choice, starting);
        probing = (probing & !(failed | survived)) | starting;

        // If a whole tour has fixed no variable, probing can do no more, and the puzzle needs a
        // guess.
        let toured = ready & !starting;
        (toured & !gained).for_each(|lane| pool.outcomes[pool.owners[lane]].unfinished = true);
        pool.busy &= !(toured & !gained);
        new_tour |= toured;
    }
}

/// Returns to the proved board, without the probed variable where the probe `failed`. Gives the
/// cells that still have a variable to probe.
#[simd]
fn end_probes<S: Simd>(
    simd: S,
    probes: &mut Probes<S>,
    board: &mut LaneBoard<S>,
    failed: Lanes<S>,
    survived: Lanes<S>,
    new_tour: Lanes<S>,
) -> Choice<S> {
    let mut remaining = [Lanes::<S>::none(simd); 81];
    for (cell, remaining) in remaining.iter_mut().enumerate() {
        let mut x = board.x[cell];
        let harmless = &mut probes.harmless[cell];
        for digit in 0..9 {
            harmless[digit] =
                (harmless[digit] & !new_tour) | (x[digit] & survived & !board.open[cell]);
            x[digit] = (failed | survived).blend(probes.proved[cell][digit], x[digit]);
        }
        let untried = without::<S>(x, harmless);
        let refused = probes.cell[cell] & failed;
        board.set(
            cell,
            decide::<S>(x, &untried, Lanes::<S>::none(simd), refused),
        );
        *remaining = board.open[cell] & union::<S>(&untried);
    }
    remaining
}

#[simd]
fn start_probes<S: Simd>(
    simd: S,
    probes: &mut Probes<S>,
    board: &mut LaneBoard<S>,
    choice: &Choice<S>,
    starting: Lanes<S>,
) {
    for (cell, &chosen) in choice.iter().enumerate() {
        let x = board.x[cell];
        for (proved, x) in probes.proved[cell].iter_mut().zip(x) {
            *proved = starting.blend(x, *proved);
        }
        probes.cell[cell] = starting.blend(chosen, probes.cell[cell]);
        let untried = without::<S>(x, &probes.harmless[cell]);
        board.set(
            cell,
            decide::<S>(x, &untried, chosen, Lanes::<S>::none(simd)),
        );
    }
}

#[inline(always)]
fn without<S: Simd>(mut x: Digits<S>, dropped: &Digits<S>) -> Digits<S> {
    for (x, &dropped) in x.iter_mut().zip(dropped) {
        *x &= !dropped;
    }
    x
}
