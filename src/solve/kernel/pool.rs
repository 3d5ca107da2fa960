//! Moves puzzles into idle lanes, and solutions out of the lanes that found them.
//!
//! A grid travels as a record of 64 bytes, one digit to each half of a byte. Transposing the
//! records of all lanes gives four vectors for each cell: the bits of its digit.
//!
//! ```text
//!   byte         0   1  …  46  47  …  63
//!   low half     0   1  …  46  47  …  63     ← cell
//!   high half    ·   ·  …   ·  64  …  80
//! ```

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::Outcome;
use super::board::LaneBoard;
use super::lanes::{LaneSet, Lanes, MAX_LANES, boxed, union};
use super::transpose::transpose;
use crate::puzzle::Classic;

const RECORD_BITS: usize = 512;

/// The cell in the high half of a record's first byte.
const HIGH_CELL: usize = 81 - 64;

pub struct Pool<'a, S: Simd> {
    pub board: LaneBoard<S>,
    /// The lanes at work.
    pub busy: Lanes<S>,
    /// Which puzzle each lane has, or had last.
    pub owners: [usize; MAX_LANES],
    pub outcomes: &'a mut [Outcome],
    puzzles: &'a [&'a Classic],
    loaded: usize,
    /// Solutions on their way out, or puzzles on their way in.
    records: Box<[Lanes<S>; RECORD_BITS]>,
    /// The lanes whose solution is still in `records`.
    holding: Lanes<S>,
    /// Rounds that lanes have idled since the last exchange, summed over lanes.
    idled: usize,
}

impl<'a, S: Simd> Pool<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, puzzles: &'a [&'a Classic], outcomes: &'a mut [Outcome]) -> Self {
        let none = Lanes::<S>::none(simd);
        let board = LaneBoard::new(simd);
        let owners = [0; MAX_LANES];
        let records = boxed(none);
        Self {
            board,
            busy: none,
            owners,
            outcomes,
            puzzles,
            loaded: 0,
            records,
            holding: none,
            idled: 0,
        }
    }

    /// Unloads solutions and gives new puzzles to idle lanes. That is costly, so it waits until
    /// idle lanes have wasted as much time. Returns the lanes that took a puzzle.
    #[inline(always)]
    pub fn exchange(&mut self, simd: S) -> Lanes<S> {
        let wanted = if self.is_drained() {
            self.holding & !self.busy
        } else {
            !self.busy
        };
        self.idled += wanted.count();
        if self.idled < Lanes::<S>::COUNT / 4 && self.busy.any() {
            return Lanes::<S>::none(simd);
        }
        self.idled = 0;
        unload(simd, self, |outcome, solution| outcome.solution = *solution);
        load(simd, self)
    }

    /// Whether every puzzle has been given a lane.
    #[inline(always)]
    pub fn is_drained(&self) -> bool {
        self.loaded == self.puzzles.len()
    }

    /// The lanes that have neither work nor a solution to deliver.
    #[inline(always)]
    pub fn vacant(&self) -> Lanes<S> {
        !(self.busy | self.holding)
    }

    /// Keeps the grids of these solved lanes for the next exchange.
    #[inline(always)]
    pub fn hold(&mut self, simd: S, solved: Lanes<S>) {
        if solved.any() {
            encode(simd, self, solved);
        }
    }
}

/// Where the four bits of a cell's digit start in a record.
#[inline(always)]
fn position(cell: usize) -> usize {
    if cell < 64 {
        8 * cell
    } else {
        8 * (cell - HIGH_CELL) + 4
    }
}

#[simd]
fn encode<S: Simd>(_simd: S, pool: &mut Pool<S>, solved: Lanes<S>) {
    for cell in 0..81 {
        let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = pool.board.x[cell];
        let bits = [
            d1 | d3 | d5 | d7 | d9,
            d2 | d3 | d6 | d7,
            d4 | d5 | d6 | d7,
            d8 | d9,
        ];
        for (record, bit) in pool.records[position(cell)..][..4].iter_mut().zip(bits) {
            *record = solved.blend(bit, *record);
        }
    }
    pool.holding |= solved;
}

/// Hands over each solution that is being held.
#[simd]
pub fn unload<S: Simd>(
    simd: S,
    pool: &mut Pool<S>,
    mut deliver: impl FnMut(&mut Outcome, &Classic),
) {
    if !pool.holding.any() {
        return;
    }
    let lanes = Lanes::<S>::COUNT;
    let bytes = S::u8s::LEN;
    for square in pool.records.chunks_exact_mut(lanes) {
        transpose(simd, square);
    }
    pool.holding.for_each(
        #[inline(always)]
        |lane| {
            let mut solution = [0; 81];
            for part in 0..RECORD_BITS / lanes {
                let record = pool.records[part * lanes + lane];
                // The high halves go first: most are unused, and the low halves overwrite those.
                ((record >> 4).to_bytes() & 15)
                    .store_slice(&mut solution[HIGH_CELL + part * bytes..][..bytes]);
                (record.to_bytes() & 15).store_slice(&mut solution[part * bytes..][..bytes]);
            }
            deliver(&mut pool.outcomes[pool.owners[lane]], &solution);
        },
    );
    pool.holding = Lanes::<S>::none(simd);
}

#[simd]
fn load<S: Simd>(simd: S, pool: &mut Pool<S>) -> Lanes<S> {
    if pool.is_drained() {
        return Lanes::<S>::none(simd);
    }
    let lanes = Lanes::<S>::COUNT;
    let bytes = S::u8s::LEN;
    let fresh = (!pool.busy).filter(
        #[inline(always)]
        |lane| {
            let Some(puzzle) = pool.puzzles.get(pool.loaded) else {
                return false;
            };
            for part in 0..RECORD_BITS / lanes {
                let low: Lanes<S> =
                    S::u8s::from_slice(simd, &puzzle[part * bytes..][..bytes]).bitcast();
                let high: Lanes<S> =
                    S::u8s::from_slice(simd, &puzzle[HIGH_CELL + part * bytes..][..bytes])
                        .bitcast();
                pool.records[part * lanes + lane] = low | (high << 4);
            }
            pool.owners[lane] = pool.loaded;
            pool.loaded += 1;
            true
        },
    );
    for square in pool.records.chunks_exact_mut(lanes) {
        transpose(simd, square);
    }
    for cell in 0..81 {
        let bits = &pool.records[position(cell)..][..4];
        let blank = !union::<S>(bits);
        for (x, digit) in pool.board.x[cell].iter_mut().zip(1..) {
            let mut given = fresh;
            for (k, &bit) in bits.iter().enumerate() {
                given &= if digit >> k & 1 == 1 { bit } else { !bit };
            }
            *x = fresh.blend(given | blank, *x);
        }
        pool.board.open[cell] = fresh.blend(blank, pool.board.open[cell]);
    }
    pool.busy |= fresh;
    fresh
}
