//! The 729 variables of every lane, and propagation over them.
//!
//! Propagation works on one *chute* at a time: three rows or three columns, which cross three
//! boxes. A line and a box share a *piece* of three cells.
//!
//! ```text
//!              box 0     box 1     box 2
//!   line 0   │ · · · │ │ · · · │ │ · · · │     A digit takes one piece in each line and one in
//!   line 1   │ · · · │ │ · · · │ │ · · · │     each box, so it has only six ways to lie in a
//!   line 2   │ · · · │ │ · · · │ │ · · · │     chute. Pieces on no such way lose the digit.
//! ```
//!
//! That one deduction covers a placed digit's peers and both kinds of locked candidate. Counting
//! each cell's candidates afterwards gives the naked and hidden singles.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lanes::{LaneSet, Lanes, boxed};

/// One vector for each digit of a cell.
pub type Digits<S> = [Lanes<S>; 9];

/// One vector for each piece of a chute, by line and box.
type Pieces<S> = [[Lanes<S>; 3]; 3];

pub struct Board<S: Simd> {
    /// `x[cell][digit - 1]`: the lanes in which that variable can still be 1.
    pub x: Box<[Digits<S>; 81]>,
    /// The lanes in which each cell has two or more candidates.
    pub open: Box<[Lanes<S>; 81]>,
}

/// Where propagation has left the lanes. A lane in none of these sets is still making progress.
pub struct Progress<S: Simd> {
    pub dead: Lanes<S>,
    pub solved: Lanes<S>,
    pub stuck: Lanes<S>,
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Lanes::<S>::none(simd);
        Self { x: boxed([none; 9]), open: boxed(none) }
    }

    /// Sweeps rows and columns in turn, and reports on the `busy` lanes.
    #[inline(always)]
    pub fn propagate(&mut self, simd: S, busy: Lanes<S>) -> Progress<S> {
        let mut dead = Lanes::<S>::none(simd);
        let mut changed = dead;
        let mut earlier = dead;
        for _ in 0..2 {
            earlier = sweep::<S, 9, 1>(simd, self, &mut dead);
            changed = sweep::<S, 1, 9>(simd, self, &mut dead);
        }
        let open = super::lanes::union::<S>(&self.open[..]);
        let live = busy & !dead;
        let stuck = !(changed | earlier);
        Progress { dead: busy & dead, solved: live & !(changed | earlier) & !open, stuck: live & stuck & open }
    }

    /// Stores a cell's candidates, and returns the lanes in which it has any.
    #[inline(always)]
    pub fn set(&mut self, cell: usize, x: Digits<S>) -> Lanes<S> {
        let (mut one, mut two) = (x[0] | x[1], x[0] & x[1]);
        for &x in &x[2..] {
            two |= one & x;
            one |= x;
        }
        (self.x[cell], self.open[cell]) = (x, two);
        one
    }
}

/// Propagates in the three chutes whose lines are `LINE` cells apart and run in steps of `STEP`.
/// Returns the lanes in which a cell was settled.
#[simd]
fn sweep<S: Simd, const LINE: usize, const STEP: usize>(
    simd: S,
    board: &mut Board<S>,
    dead: &mut Lanes<S>,
) -> Lanes<S> {
    let none = Lanes::<S>::none(simd);
    let (mut changed, mut alive) = (none, !*dead);
    let mut usable = [[[none; 3]; 3]; 9];
    for chute in 0..3 {
        let piece = |line: usize, r#box: usize| {
            let first = (3 * chute + line) * LINE + 3 * r#box * STEP;
            [first, first + STEP, first + 2 * STEP]
        };
        for (digit, usable) in usable.iter_mut().enumerate() {
            let (mut possible, mut placed) = ([[none; 3]; 3], [[none; 3]; 3]);
            for line in 0..3 {
                for r#box in 0..3 {
                    for cell in piece(line, r#box) {
                        possible[line][r#box] |= board.x[cell][digit];
                        placed[line][r#box] |= board.x[cell][digit] & !board.open[cell];
                    }
                }
            }
            *usable = usable_pieces::<S>(&possible, &placed);
            alive &= usable[0][0] | usable[0][1] | usable[0][2];
        }
        for line in 0..3 {
            for r#box in 0..3 {
                let cells = piece(line, r#box);
                let mut needed = [none; 9];
                for digit in 0..9 {
                    let [a, b] = others(r#box);
                    needed[digit] = !(usable[digit][line][a] | usable[digit][line][b]);
                }
                for (place, cell) in cells.into_iter().enumerate() {
                    let [a, b] = others(place);
                    let (mut x, mut hidden, mut taken) = (board.x[cell], [none; 9], none);
                    for digit in 0..9 {
                        hidden[digit] = needed[digit] & !(board.x[cells[a]][digit] | board.x[cells[b]][digit]);
                        taken |= hidden[digit];
                    }
                    for digit in 0..9 {
                        x[digit] &= usable[digit][line][r#box] & (hidden[digit] | !taken);
                    }
                    let was_open = board.open[cell];
                    alive &= board.set(cell, x) & !(taken & board.open[cell]);
                    changed |= was_open ^ board.open[cell];
                }
            }
        }
    }
    *dead = !alive;
    changed
}

/// The pieces that lie on one of a digit's ways through the chute.
#[inline(always)]
fn usable_pieces<S: Simd>(possible: &Pieces<S>, placed: &Pieces<S>) -> Pieces<S> {
    let mut free = *possible;
    for line in 0..3 {
        for r#box in 0..3 {
            let ([k, l], [a, b]) = (others(line), others(r#box));
            free[line][r#box] &= !(placed[line][a] | placed[line][b]) & !(placed[k][r#box] | placed[l][r#box]);
        }
    }
    let mut usable = free;
    for line in 0..3 {
        for r#box in 0..3 {
            let ([k, l], [a, b]) = (others(line), others(r#box));
            usable[line][r#box] &= (free[k][a] & free[l][b]) | (free[k][b] & free[l][a]);
        }
    }
    usable
}

/// The other two of 0, 1 and 2.
#[inline(always)]
const fn others(i: usize) -> [usize; 2] {
    [(i + 1) % 3, (i + 2) % 3]
}
