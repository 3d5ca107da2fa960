//! Pointing and claiming: all that is left of one constraint lies in another.

use std::ops::Range;

use crate::tools::classic::{BOXES, Candidate, Constraint, Nine, count};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Deduction, Finds, Reason};
use crate::tools::logic::scale::Technique;

pub fn find(technique: Technique, houses: Range<usize>, board: &Board, finds: &mut Finds) {
    for (base, cover) in pairs(houses, board) {
        let outside = board.options(cover).filter(|&option| !is_in(option, base));
        finds.offer(Deduction::removing(
            technique,
            outside.collect(),
            Reason::Locked(base, cover),
        ));
    }
}

/// Pointing that leaves a hidden single in another box. The scale also has direct claiming, but each
/// single that it would find is found here first.
pub fn direct(board: &Board, finds: &mut Finds) {
    for (base, cover) in pairs(BOXES, board) {
        for lost in board.options(cover).filter(|&option| !is_in(option, base)) {
            let neighbour = lost.homes()[kind(base)].0;
            let mut rest = board
                .options(neighbour)
                .filter(|&option| !is_in(option, cover));
            if let (Some(single), None) = (rest.next(), rest.next()) {
                let reason = Reason::Direct(Box::new(Reason::Locked(base, cover)), neighbour);
                finds.offer(Deduction::placing(
                    Technique::DirectPointing,
                    single,
                    reason,
                ));
            }
        }
    }
}

/// Each constraint of these houses that lies inside a larger one, and that one.
fn pairs(houses: Range<usize>, board: &Board) -> impl Iterator<Item = (Constraint, Constraint)> {
    Constraint::of_houses(houses).filter_map(|base| {
        let left = board.left(base);
        let is_box = kind(base) == 1;
        // A box's places make three rows of three, and a line's places three boxes.
        let cover = match (is_within(left, 0o007, 3), is_box) {
            (true, true) => 2,
            (true, false) => 1,
            (false, true) if is_within(left, 0o111, 1) => 3,
            (false, _) => return None,
        };
        let cover = base.first(left).homes()[cover].0;
        (count(board.left(cover)) > count(left)).then_some((base, cover))
    })
}

/// Whether some places all lie in the pattern, or in it moved by one or two steps.
fn is_within(places: Nine, pattern: Nine, step: u32) -> bool {
    let fits = |steps: u32| places & !(pattern << (steps * step)) == 0;
    (places != 0) & (fits(0) | fits(1) | fits(2))
}

/// The place of this constraint among the four constraints of each of its candidates.
fn kind(constraint: Constraint) -> usize {
    constraint.index() / 81
}

fn is_in(candidate: Candidate, constraint: Constraint) -> bool {
    candidate.homes()[kind(constraint)].0 == constraint
}
