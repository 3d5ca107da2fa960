//! The techniques, in the order in which they are tried.

mod locked;
mod singles;

use super::board::Board;
use super::deduction::Finds;
use super::scale::Technique::{self, *};
use super::terms::{BOXES, LINES};

type Finder = fn(&Board, &mut Finds);

/// Each finder, after the easiest technique that it looks for.
#[rustfmt::skip]
const LADDER: [(Technique, Finder); 8] = [
    (LastCell,           singles::last_cells),
    (HiddenSingle,       |b, f| singles::hidden(BOXES, b, f)),
    (HiddenSingle,       |b, f| singles::hidden(LINES, b, f)),
    (DirectPointing,     |b, f| locked::direct(DirectPointing, BOXES, b, f)),
    (DirectClaiming,     |b, f| locked::direct(DirectClaiming, LINES, b, f)),
    (NakedSingle,        singles::naked),
    (Pointing,           |b, f| locked::find(Pointing, BOXES, b, f)),
    (Claiming,           |b, f| locked::find(Claiming, LINES, b, f)),
];

/// Replaces the finds with those of the first technique that has any. It stops short of a technique
/// that is not `worth_trying`.
#[inline]
pub fn easiest(board: &Board, finds: &mut Finds, worth_trying: impl Fn(Technique) -> bool) {
    finds.deductions.clear();
    for (technique, finder) in LADDER {
        if !finds.deductions.is_empty() || !worth_trying(technique) {
            return;
        }
        finder(board, finds);
    }
}
