//! Constraints with one candidate left.

use std::ops::Range;

use crate::tools::classic::{BOXES, Constraint, HOUSES, cells_of, is_single};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Deduction, Finds, Reason};
use crate::tools::logic::scale::Technique;

/// A hidden single is rated so many tenths higher in a line than in a box.
const IN_A_LINE: usize = 3;

pub fn last_cells(board: &Board, finds: &mut Finds) {
    for house in HOUSES {
        let empty = board.empty & cells_of(house);
        if empty != 0 && empty & (empty - 1) == 0 {
            let marks = board.marks(empty.trailing_zeros() as usize);
            let constraint = Constraint::of_digit(house, marks.trailing_zeros() as usize);
            finds.offer(single(Technique::LastCell, constraint, board));
        }
    }
}

pub fn hidden(houses: Range<usize>, board: &Board, finds: &mut Finds) {
    let extra = if houses == BOXES { 0 } else { IN_A_LINE };
    for constraint in Constraint::of_houses(houses) {
        if is_single(board.left(constraint)) {
            finds.offer(single(Technique::HiddenSingle, constraint, board).plus(extra));
        }
    }
}

pub fn naked(board: &Board, finds: &mut Finds) {
    for constraint in Constraint::of_cells() {
        if is_single(board.left(constraint)) {
            finds.offer(single(Technique::NakedSingle, constraint, board));
        }
    }
}

#[inline]
fn single(technique: Technique, constraint: Constraint, board: &Board) -> Deduction {
    let candidate = constraint.first(board.left(constraint));
    Deduction::placing(technique, candidate, Reason::Single(constraint))
}
