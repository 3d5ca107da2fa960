//! Depth-first search that reads a puzzle's patterns directly, and builds no model.
//!
//! Each cell has a mask of digits, and a guess copies the masks. The next guess is in the cell with
//! the most failures so far for its number of digits.

mod band;
mod board;
mod derive;
mod filter;
mod plan;
mod sets;
mod sum;
mod table;

use board::{Board, is_single};
use plan::Plan;

use crate::Error;
use crate::deadline::Deadline;
use crate::pattern::Digits;
use crate::puzzle::{Digit, Grid, Puzzle};

/// Proof that the guesses so far admit no solution.
struct Failure;

/// The clock is read once in so many guesses.
const GUESSES_A_GLANCE: u64 = 64;

/// Failures count half as much after so many more, since they belong to a part that is done.
const HALF_LIFE: u64 = 128;

/// A fork between two places, against one between two digits.
const PLACE_WORTH: f32 = 0.9;

pub(crate) struct Direct {
    plan: Plan,
    board: Board,
    /// For each guess that stands, its cell, its digit and its share of the tree; and the masks
    /// from before it.
    stack: Vec<(usize, Digits, f64)>,
    /// The share of the tree below the board, if each fork halves it, and the share that is done.
    share: f64,
    pub progress: f64,
    saved: Vec<Digits>,
    failures: Vec<f32>,
    /// Whether the board is a dead end, or a solution that has been given out.
    is_spent: bool,
    dead_ends: u64,
    pub guesses: u64,
}

impl Direct {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        let plan = Plan::new(puzzle)?;
        let mut board = Board::new(&plan);
        let is_spent = board.start(&plan).is_err();
        Ok(Self {
            failures: plan.tightness(),
            plan,
            board,
            stack: Vec::new(),
            share: 1.0,
            progress: 0.0,
            saved: Vec::new(),
            is_spent,
            dead_ends: 0,
            guesses: 0,
        })
    }

    /// The next solution. After [`Error::OverBudget`], another call goes on from where it stopped.
    pub fn next(&mut self, work: u64, deadline: Deadline) -> Result<Option<Grid>, Error> {
        let limit = self.board.work.saturating_add(work);
        loop {
            if self.is_spent && !self.backtrack() {
                return Ok(None);
            }
            let Some((cell, digit)) = self.choose() else {
                self.is_spent = true;
                return Ok(Some(self.grid()));
            };
            if self.board.work > limit {
                return Err(Error::OverBudget);
            }
            if self.guesses.is_multiple_of(GUESSES_A_GLANCE) {
                deadline.check()?;
            }
            self.guesses += 1;
            self.share /= 2.0;
            self.stack.push((cell, digit, self.share));
            self.saved.extend(&self.board.masks);
            self.try_digits(cell, digit);
        }
    }

    /// Undoes guesses until the opposite of one can stand. Returns whether one can.
    fn backtrack(&mut self) -> bool {
        while self.is_spent
            && let Some((cell, digit, share)) = self.stack.pop()
        {
            let start = self.saved.len() - self.board.masks.len();
            self.board.masks.copy_from_slice(&self.saved[start..]);
            self.saved.truncate(start);
            self.progress += self.share;
            self.share = share;
            self.try_digits(cell, !digit);
        }
        !self.is_spent
    }

    fn try_digits(&mut self, cell: usize, digits: Digits) {
        self.is_spent = self.board.assume(&self.plan, cell, digits).is_err();
        if !self.is_spent {
            return;
        }
        self.failures[cell] += 1.0;
        if let Some(filter) = self.board.culprit {
            for &cell in self.plan.filters[filter].cells() {
                self.failures[cell] += 1.0;
            }
        }
        self.dead_ends += 1;
        if self.dead_ends.is_multiple_of(HALF_LIFE) {
            self.failures
                .iter_mut()
                .for_each(|failures| *failures /= 2.0);
        }
    }

    /// A cell and a digit to try in it, unless the grid is full.
    fn choose(&self) -> Option<(usize, Digits)> {
        let masks = &self.board.masks;
        let mut best = None;
        let mut most = -1.0;
        for (cell, &mask) in masks
            .iter()
            .enumerate()
            .filter(|&(_, &mask)| !is_single(mask))
        {
            let score = self.failures[cell] / (mask.count_ones() - 1) as f32;
            if score > most {
                most = score;
                best = Some((cell, mask));
            }
        }
        let (cell, mask) = best?;
        let by_place = (mask.count_ones() > 2)
            .then(|| self.choose_place(most))
            .flatten();
        Some(by_place.unwrap_or((cell, 1 << mask.trailing_zeros())))
    }

    /// A digit with two places in a house is as good a fork as a cell with two digits.
    fn choose_place(&self, mut most: f32) -> Option<(usize, Digits)> {
        let masks = &self.board.masks;
        let mut best = None;
        for house in self.plan.houses() {
            let mut more_than = [0; 3];
            for &cell in house {
                more_than[2] |= more_than[1] & masks[cell];
                more_than[1] |= more_than[0] & masks[cell];
                more_than[0] |= masks[cell];
            }
            for &cell in house {
                let digits = masks[cell] & more_than[1] & !more_than[2];
                let score = self.failures[cell] * PLACE_WORTH;
                if digits != 0 && score > most {
                    most = score;
                    best = Some((cell, 1 << digits.trailing_zeros()));
                }
            }
        }
        best
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.plan.size);
        for (digit, mask) in grid.digits_mut().iter_mut().zip(&self.board.masks) {
            *digit = mask.trailing_zeros() as Digit;
        }
        grid
    }
}
