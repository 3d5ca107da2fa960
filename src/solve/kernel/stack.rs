//! A stack of saved boards for every lane, without a copy of any board.
//!
//! Candidates only vanish as a search goes deeper. So one small number per variable, the deepest
//! saved board in which it was possible, tells all the saved boards apart. A tenth number per cell
//! is the depth at which the cell was guessed.
//!
//! ```text
//!   depth 1:  1 4 7 9          digit   1 2 3 4 5 6 7 8 9   guessed
//!   depth 2:    4 7       →    level   1 0 0 2 0 0 2 0 1      2
//! ```

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::board::LaneBoard;
use super::choose::{Choice, decide};
use super::lanes::{LaneSet, Lanes, Number, boxed, reset, step, union};

/// Enough for a guess in every cell.
const DEPTH_BITS: usize = 7;

const GUESSED: usize = 9;

pub struct Stack<S: Simd> {
    depth: Number<S, DEPTH_BITS>,
    /// `levels[k][cell][digit]` is bit k of a level.
    levels: Vec<Box<[[Lanes<S>; 10]; 81]>>,
}

/// What each lane does next.
pub struct Moves<S: Simd> {
    /// Set the first candidate of the chosen cell to 1.
    pub take: Lanes<S>,
    /// Set it to 0.
    pub refuse: Lanes<S>,
    /// Save the board first.
    pub push: Lanes<S>,
    /// Go back to the last saved board, and set the variable that was taken there to 0.
    pub pop: Lanes<S>,
}

impl<S: Simd> Stack<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self {
            depth: [Lanes::<S>::none(simd); DEPTH_BITS],
            levels: Vec::new(),
        }
    }

    /// The lanes that have a saved board.
    #[inline(always)]
    pub fn occupied(&self) -> Lanes<S> {
        union::<S>(&self.depth)
    }

    #[inline(always)]
    pub fn clear(&mut self, lanes: Lanes<S>) {
        reset::<S>(&mut self.depth, lanes);
    }
}

/// Makes the moves of all lanes in one sweep.
#[simd]
pub fn advance<S: Simd>(
    simd: S,
    stack: &mut Stack<S>,
    board: &mut LaneBoard<S>,
    choice: &Choice<S>,
    moves: Moves<S>,
) {
    let none = Lanes::<S>::none(simd);
    let Moves {
        take,
        refuse,
        push,
        pop,
    } = moves;
    // Clearing a stack does not erase its saved levels, so this sweep erases them as it passes.
    let before = stack.depth;
    let occupied = stack.occupied();
    step::<S, DEPTH_BITS>(&mut stack.depth, push, pop);
    // This sweep is bound by the cache, so it keeps no more bits than the deepest lane needs.
    let mut bits = DEPTH_BITS;
    while bits > 0 && !(before[bits - 1] | stack.depth[bits - 1]).any() {
        bits -= 1;
    }
    stack.levels.resize_with(bits, || boxed([none; 10]));
    for (cell, &chosen) in choice.iter().enumerate() {
        let mut on_top = [pop; 10];
        for (levels, depth) in stack.levels.iter().zip(before) {
            for (on_top, &level) in on_top.iter_mut().zip(&levels[cell]) {
                *on_top &= !(level ^ depth);
            }
        }
        let mut x = board.x[cell];
        let mut moved = [none; 9];
        for digit in 0..9 {
            x[digit] = on_top[digit] | (x[digit] & !pop);
            moved[digit] = x[digit] & (push | pop);
        }
        for (levels, depth) in stack.levels.iter_mut().zip(stack.depth) {
            let levels = &mut levels[cell];
            for digit in 0..9 {
                levels[digit] = moved[digit].blend(depth, levels[digit] & occupied);
            }
            levels[GUESSED] =
                (chosen & push).blend(depth, levels[GUESSED] & occupied & !on_top[GUESSED]);
        }
        let refused = (chosen & refuse) | on_top[GUESSED];
        board.set(cell, decide::<S>(x, &x, chosen & take, refused));
    }
}
