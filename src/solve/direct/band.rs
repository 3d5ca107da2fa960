//! The lines of a band cross its boxes in *segments*. A digit that a line or a box has in only one
//! segment must be there, so it leaves the rest of both.

use super::board::{Failure, MaskBoard};
use super::layout::Layout;
use crate::model::pattern::Digits;

/// A band with more lines than this gets no filter.
const MOST: usize = 5;

pub struct Band {
    /// Line by line.
    pub cells: Vec<usize>,
    /// The number of lines, which is also the number of boxes.
    side: usize,
}

impl Band {
    /// Takes the rows, or the columns, that pass through the same boxes.
    pub fn new(lines: &[Vec<usize>]) -> Option<Self> {
        (lines.len() <= MOST).then(|| Self {
            cells: lines.concat(),
            side: lines.len(),
        })
    }

    #[expect(
        clippy::needless_range_loop,
        reason = "each index reads several tables"
    )]
    pub fn run(&self, layout: &Layout, board: &mut MaskBoard) -> Result<(), Failure> {
        let side = self.side;
        let length = usize::from(layout.size) / side;
        let segment = |line: usize, at: usize| &self.cells[(line * side + at) * length..][..length];

        let mut digits = [[0; MOST]; MOST];
        let mut lines = [Repeats::default(); MOST];
        let mut boxes = [Repeats::default(); MOST];
        for line in 0..side {
            for at in 0..side {
                digits[line][at] = board.union(segment(line, at));
                lines[line].add(digits[line][at]);
                boxes[at].add(digits[line][at]);
            }
        }
        let held =
            |line: usize, at: usize| digits[line][at] & !(lines[line].twice & boxes[at].twice);

        let mut held_in_line = [0; MOST];
        let mut held_in_box = [0; MOST];
        for line in 0..side {
            for at in 0..side {
                held_in_line[line] |= held(line, at);
                held_in_box[at] |= held(line, at);
            }
        }
        for line in 0..side {
            for at in 0..side {
                let elsewhere = (held_in_line[line] | held_in_box[at]) & !held(line, at);
                if digits[line][at] & elsewhere != 0 {
                    for &cell in segment(line, at) {
                        board.keep(layout, cell, !elsewhere)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// The digits that have been seen at least once, and at least twice.
#[derive(Clone, Copy, Default)]
struct Repeats {
    once: Digits,
    twice: Digits,
}

impl Repeats {
    fn add(&mut self, digits: Digits) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}
