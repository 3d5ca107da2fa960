//! Deductions that rest on the puzzle having one solution.
//!
//! A *deadly pattern* is some cells with two digits each, which could be filled in two ways if in
//! any. So one of the *extra* candidates that those cells have is true.

mod grave;
mod loops;

pub use grave::grave;
pub use loops::loops;

use itertools::Itertools;

use super::subsets::for_each_subset;
use crate::questions::classic::{
    Candidate, Cells, Constraint, Nine, bits, cell_in, cells_of, cells_with, count, each,
    houses_of, is_single, seeing_all,
};
use crate::questions::logic::board::Board;
use crate::questions::logic::deduction::{Deduction, Escape, Reason};
use crate::questions::logic::scale::Technique;

/// Visits each use of the pattern in these cells: types 1 to 4, in the usual numbering.
fn for_each_escape(
    technique: Technique,
    cells: Cells,
    extras: &[Candidate],
    board: &Board,
    mut visit: impl FnMut(Deduction, Escape),
) {
    let mut offer = |lost: Vec<Candidate>, escape| {
        if !lost.is_empty() {
            let extras = extras.to_vec();
            visit(
                Deduction::removing(
                    technique,
                    lost,
                    Reason::Deadly {
                        cells,
                        extras,
                        escape,
                    },
                ),
                escape,
            );
        }
    };
    let holders = cells_with(extras.iter().copied());
    let digits: Nine = extras
        .iter()
        .fold(0, |digits, extra| digits | 1 << extra.digit());
    if holders.is_power_of_two() {
        return offer(board.among(holders, !digits), Escape::OneCell);
    }
    if is_single(digits) {
        offer(board.among(seeing_all(holders), digits), Escape::OneDigit);
    }
    let houses = houses_of(extras[0].cell());
    for house in houses
        .into_iter()
        .filter(|&house| holders & !cells_of(house) == 0)
    {
        if let Some([a, b]) = each(holders).collect_array() {
            let is_extra = |candidate: &Candidate| extras.contains(candidate);
            for digit in bits(board.marks(a) & board.marks(b) & !digits) {
                let constraint = Constraint::of_digit(house, digit);
                if count(board.left(constraint)) == 2 {
                    let mut lost = board.among(holders, !(1 << digit));
                    lost.retain(|candidate| !is_extra(candidate));
                    offer(lost, Escape::Locked(constraint));
                }
            }
        }
        // The holders count as one cell, which has the extra digits.
        let rest = cells_of(house) & board.empty & !holders;
        let mut sets: [Nine; 9] = std::array::from_fn(|place| board.marks(cell_in(house, place)));
        let places = (0..9)
            .filter(|&place| holders >> cell_in(house, place) & 1 == 1)
            .collect_vec();
        places.iter().for_each(|&place| sets[place] = 0);
        sets[places[0]] = digits;
        for size in count(digits).max(2)..=rest.count_ones() as usize {
            for_each_subset(&sets, size, &mut |chosen, union| {
                if chosen >> places[0] & 1 == 1 {
                    let others = rest
                        & bits(chosen)
                            .fold(0, |cells: Cells, place| cells | 1 << cell_in(house, place));
                    offer(
                        board.among(rest & !others, union),
                        Escape::Subset(house, others, union),
                    );
                }
            });
        }
    }
}
