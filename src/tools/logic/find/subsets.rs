//! Naked subsets, hidden subsets and fish, which are one deduction: if all that is left of k
//! constraints lies in k others, those have no room for anything else.
//!
//! It happens in a *plane*: nine constraints whose first members all lie in one other constraint,
//! their second members in another, and so on.

use std::array::from_fn;

use crate::tools::classic::{
    ALL, COLUMNS, Constraint, Nine, ROWS, bits, cell_in, count, is_single,
};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Deduction, Finds, Reason};
use crate::tools::logic::scale::Technique;

#[derive(Clone, Copy)]
pub enum Plane {
    /// The cells of a house, across its digits.
    Naked,
    /// The digits of a house, across its cells.
    Hidden,
    /// One digit's rows across its columns, or its columns across its rows.
    Fish,
}

impl Plane {
    #[inline]
    fn each(self) -> impl Iterator<Item = [Constraint; 9]> {
        let count = if matches!(self, Self::Fish) { 18 } else { 27 };
        (0..count).map(move |number| match self {
            Self::Naked => from_fn(|place| Constraint::of_cell(cell_in(number, place))),
            Self::Hidden => from_fn(|digit| Constraint::of_digit(number, digit)),
            Self::Fish => {
                let lines = if number < 9 { ROWS } else { COLUMNS };
                from_fn(|line| Constraint::of_digit(lines.start + line, number % 9))
            }
        })
    }
}

pub fn find(technique: Technique, kind: Plane, size: usize, board: &Board, finds: &mut Finds) {
    for plane in kind.each() {
        let sets = plane.map(|constraint| board.left(constraint));
        // A subset that takes more than half of the open sets has a smaller subset of the other
        // kind as its complement, and that is found first.
        if sets.iter().filter(|&&set| set != 0).count() < 2 * size {
            continue;
        }
        for_each_subset(&sets, size, &mut |chosen, union| {
            let lost = bits(ALL & !chosen).flat_map(|at| plane[at].members(sets[at] & union));
            let lost = Vec::from_iter(lost);
            if !lost.is_empty() {
                finds.offer(Deduction::removing(technique, lost, reason(&plane, chosen)));
            }
        });
    }
}

/// The hidden subsets that leave another digit of their house a single place.
pub fn direct(technique: Technique, size: usize, board: &Board, finds: &mut Finds) {
    for plane in Plane::Hidden.each() {
        let sets = plane.map(|constraint| board.left(constraint));
        for_each_subset(&sets, size, &mut |chosen, union| {
            for at in bits(ALL & !chosen).filter(|&at| is_single(sets[at] & !union)) {
                let single = plane[at].first(sets[at] & !union);
                let reason = Reason::Direct(Box::new(reason(&plane, chosen)), plane[at]);
                finds.offer(Deduction::placing(technique, single, reason));
            }
        });
    }
}

fn reason(plane: &[Constraint; 9], chosen: Nine) -> Reason {
    Reason::Subset(bits(chosen).map(|at| plane[at]).collect())
}

/// Visits each choice of so many sets that have as many members between them, and those members.
#[inline]
pub fn for_each_subset(sets: &[Nine; 9], size: usize, visit: &mut dyn FnMut(Nine, Nine)) {
    let is_small = |at: usize| Nine::from((2..=size).contains(&count(sets[at]))) << at;
    let small = (0..9).fold(0, |small, at| small | is_small(at));
    if count(small) >= size {
        extend(sets, size, small, (0, 0), visit);
    }
}

fn extend(
    sets: &[Nine; 9],
    size: usize,
    mut rest: Nine,
    (chosen, union): (Nine, Nine),
    visit: &mut dyn FnMut(Nine, Nine),
) {
    let missing = size - count(chosen);
    while count(rest) >= missing {
        let at = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        let wider = union | sets[at];
        if count(wider) > size {
            continue;
        } else if missing == 1 {
            visit(chosen | 1 << at, wider);
        } else {
            extend(sets, size, rest, (chosen | 1 << at, wider), visit);
        }
    }
}
