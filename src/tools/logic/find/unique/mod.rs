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
use crate::tools::classic::{
    Candidate, Cells, Constraint, Nine, bits, cell_in, cells_of, cells_with, count, each,
    houses_of, is_single, seeing_all,
};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Deduction, Escape, Reason};
use crate::tools::logic::scale::Technique;

/// The extra candidates of a pattern, of which one is true.
struct Extras<'a> {
    list: &'a [Candidate],
    holders: Cells,
    digits: Nine,
    board: &'a Board,
}

/// What an escape crosses out.
type Use = (Escape, Vec<Candidate>);

/// Visits each use of the pattern in these cells: types 1 to 4, in the usual numbering.
fn for_each_escape(
    technique: Technique,
    cells: Cells,
    list: &[Candidate],
    board: &Board,
    mut visit: impl FnMut(Deduction, Escape),
) {
    let extras = Extras {
        list,
        holders: cells_with(list.iter().copied()),
        digits: list.iter().fold(0, |all, extra| all | 1 << extra.digit()),
        board,
    };
    for (escape, lost) in extras.uses() {
        if !lost.is_empty() {
            let reason = Reason::Deadly {
                cells,
                extras: list.to_vec(),
                escape,
            };
            visit(Deduction::removing(technique, lost, reason), escape);
        }
    }
}

impl Extras<'_> {
    fn uses(&self) -> Vec<Use> {
        let Self {
            holders,
            digits,
            board,
            ..
        } = *self;
        if holders.is_power_of_two() {
            return vec![(Escape::OneCell, board.among(holders, !digits))];
        }
        let mut uses = Vec::new();
        if is_single(digits) {
            uses.push((Escape::OneDigit, board.among(seeing_all(holders), digits)));
        }
        for house in houses_of(self.list[0].cell()) {
            if holders & !cells_of(house) == 0 {
                self.add_locked(house, &mut uses);
                self.add_subsets(house, &mut uses);
            }
        }
        uses
    }

    /// Type 4. If a digit of the pattern has no places in a house but the two cells with extra
    /// candidates, one of them holds that digit and the other an extra.
    fn add_locked(&self, house: usize, uses: &mut Vec<Use>) {
        let Some([a, b]) = each(self.holders).collect_array() else {
            return;
        };
        for digit in bits(self.board.marks(a) & self.board.marks(b) & !self.digits) {
            let constraint = Constraint::of_digit(house, digit);
            if count(self.board.left(constraint)) == 2 {
                let mut lost = self.board.among(self.holders, !(1 << digit));
                lost.retain(|candidate| !self.list.contains(candidate));
                uses.push((Escape::Locked(constraint), lost));
            }
        }
    }

    /// Type 3. The cells with extra candidates act as one cell that has those candidates, and can
    /// be part of a naked subset.
    fn add_subsets(&self, house: usize, uses: &mut Vec<Use>) {
        let rest = cells_of(house) & self.board.empty & !self.holders;
        let first: Cells = 1 << self.list[0].cell();
        let sets = std::array::from_fn(|place| match cell_in(house, place) {
            cell if first >> cell & 1 == 1 => self.digits,
            cell if rest >> cell & 1 == 1 => self.board.marks(cell),
            _ => 0,
        });
        for size in count(self.digits).max(2)..=rest.count_ones() as usize {
            for_each_subset(&sets, size, &mut |chosen, union| {
                let cells: Cells = bits(chosen).map(|place| 1 << cell_in(house, place)).sum();
                if cells & first != 0 {
                    let lost = self.board.among(rest & !cells, union);
                    uses.push((Escape::Subset(house, cells & rest, union), lost));
                }
            });
        }
    }
}
