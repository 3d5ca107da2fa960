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

// The loops count lines, boxes and digits, as the drawing does, and unroll completely.
#![allow(clippy::needless_range_loop)]

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::lanes::{LaneSet, Lanes, boxed, majority, union};

/// Passes over rows and columns in a round. With fewer, too much time goes to the rest of the round;
/// with more, too many lanes have finished and are waiting for it.
pub const PASSES: usize = 3;

/// One vector for each digit of a cell.
pub type Digits<S> = [Lanes<S>; 9];

/// One vector for each piece of a chute, by line and box.
type Pieces<S> = [[Lanes<S>; 3]; 3];

/// What the first half of a chute's propagation tells the second about one piece.
#[derive(Clone, Copy)]
struct Piece<S: Simd> {
    /// The digit can lie in this piece.
    usable: Digits<S>,
    /// The digits that must be in the piece and have only one cell there. Each is a hidden single.
    forced: Digits<S>,
}

pub struct LaneBoard<S: Simd> {
    /// `x[cell][digit - 1]`: the lanes in which that variable can still be 1.
    pub x: Box<[Digits<S>; 81]>,
    /// The lanes in which each cell has two or more candidates.
    pub open: Box<[Lanes<S>; 81]>,
    /// The cells that hold one and the same digit in every lane for good, and so need no work.
    pub is_fixed: [bool; 81],
    pieces: Box<[[Piece<S>; 3]; 3]>,
}

/// Where propagation has left the lanes. A lane in none of these sets is still making progress.
pub struct Progress<S: Simd> {
    pub dead: Lanes<S>,
    pub solved: Lanes<S>,
    pub stuck: Lanes<S>,
}

impl<S: Simd> LaneBoard<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Lanes::<S>::none(simd);
        Self {
            x: boxed([none; 9]),
            open: boxed(none),
            is_fixed: [false; 81],
            pieces: boxed(
                [Piece {
                    usable: [none; 9],
                    forced: [none; 9],
                }; 3],
            ),
        }
    }

    /// Sweeps rows and columns in turn, and reports on the `busy` lanes.
    #[inline(always)]
    pub fn propagate(&mut self, simd: S, busy: Lanes<S>, passes: usize) -> Progress<S> {
        let mut dead = Lanes::<S>::none(simd);
        let mut changed = dead;
        for _ in 0..passes {
            changed =
                sweep::<S, 9, 1>(simd, self, &mut dead) | sweep::<S, 1, 9>(simd, self, &mut dead);
        }
        let at_rest = busy & !dead & !changed;
        let open = union::<S>(&self.open[..]);
        Progress {
            dead: busy & dead,
            solved: at_rest & !open,
            stuck: at_rest & open,
        }
    }

    /// Stores a cell's candidates.
    #[inline(always)]
    pub fn set(&mut self, cell: usize, x: Digits<S>) {
        self.x[cell] = x;
        self.open[cell] = at_least::<S>(&x).two;
    }
}

/// Propagates in the three chutes whose lines are `LINE` cells apart and run in steps of `STEP`.
/// Returns the lanes in which a cell was settled.
#[simd]
fn sweep<S: Simd, const LINE: usize, const STEP: usize>(
    simd: S,
    board: &mut LaneBoard<S>,
    dead: &mut Lanes<S>,
) -> Lanes<S> {
    let none = Lanes::<S>::none(simd);
    let mut changed = none;
    let mut alive = !*dead;
    let x = &mut *board.x;
    let open = &mut *board.open;
    let pieces = &mut *board.pieces;
    for chute in 0..3 {
        let cell = |line: usize, r#box: usize, place: usize| {
            (3 * chute + line) * LINE + (3 * r#box + place) * STEP
        };

        // Digit by digit: which pieces can have it, and which must.
        for digit in 0..9 {
            let mut possible = [[none; 3]; 3];
            let mut twice = [[none; 3]; 3];
            let mut placed = [[none; 3]; 3];
            for line in 0..3 {
                for r#box in 0..3 {
                    let a = cell(line, r#box, 0);
                    let b = cell(line, r#box, 1);
                    let c = cell(line, r#box, 2);
                    let xa = x[a][digit];
                    let xb = x[b][digit];
                    let xc = x[c][digit];
                    possible[line][r#box] = xa | xb | xc;
                    twice[line][r#box] = majority::<S>(xa, xb, xc);
                    placed[line][r#box] = (xa & !open[a]) | (xb & !open[b]) | (xc & !open[c]);
                }
            }
            let usable = usable_pieces::<S>(&possible, &placed);
            alive &= union::<S>(&usable[0]);
            for line in 0..3 {
                for r#box in 0..3 {
                    let [a, b] = others(r#box);
                    let piece = &mut pieces[line][r#box];
                    piece.usable[digit] = usable[line][r#box];
                    piece.forced[digit] = !(usable[line][a] | usable[line][b] | twice[line][r#box]);
                }
            }
        }

        // Cell by cell: keep a forced digit if there is one, and otherwise the usable ones.
        for (line, pieces) in pieces.iter().enumerate() {
            for (r#box, Piece { usable, forced }) in pieces.iter().enumerate() {
                for place in 0..3 {
                    let cell = cell(line, r#box, place);
                    if board.is_fixed[cell] {
                        continue;
                    }
                    let mut digits = x[cell];
                    let mut is_forced = none;
                    for digit in 0..9 {
                        is_forced |= digits[digit] & forced[digit];
                    }
                    for digit in 0..9 {
                        digits[digit] &= is_forced.blend(forced[digit], usable[digit]);
                    }
                    let AtLeast { one, two } = at_least::<S>(&digits);
                    alive &= one & !(is_forced & two);
                    changed |= open[cell] ^ two;
                    x[cell] = digits;
                    open[cell] = two;
                }
            }
        }
    }
    *dead = !alive;
    changed
}

struct AtLeast<S: Simd> {
    one: Lanes<S>,
    two: Lanes<S>,
}

/// Finds the lanes in which a cell has at least one candidate, and at least two. It takes the
/// digits three at a time.
#[inline(always)]
fn at_least<S: Simd>(&[a, b, c, d, e, f, g, h, i]: &Digits<S>) -> AtLeast<S> {
    let low = a | b | c;
    let middle = d | e | f;
    let high = g | h | i;
    let within_three = majority::<S>(a, b, c) | majority::<S>(d, e, f) | majority::<S>(g, h, i);
    AtLeast {
        one: low | middle | high,
        two: within_three | majority::<S>(low, middle, high),
    }
}

/// The pieces that lie on one of a digit's ways through the chute.
#[inline(always)]
fn usable_pieces<S: Simd>(possible: &Pieces<S>, placed: &Pieces<S>) -> Pieces<S> {
    let mut free = *possible;
    for line in 0..3 {
        for r#box in 0..3 {
            let [k, l] = others(line);
            let [a, b] = others(r#box);
            free[line][r#box] &=
                !(placed[line][a] | placed[line][b]) & !(placed[k][r#box] | placed[l][r#box]);
        }
    }
    let mut usable = free;
    for line in 0..3 {
        for r#box in 0..3 {
            let [k, l] = others(line);
            let [a, b] = others(r#box);
            usable[line][r#box] &= (free[k][a] & free[l][b]) | (free[k][b] & free[l][a]);
        }
    }
    usable
}

/// The other two of 0, 1 and 2.
#[inline(always)]
pub const fn others(i: usize) -> [usize; 2] {
    [(i + 1) % 3, (i + 2) % 3]
}
