//! XY-wings and XYZ-wings: whatever the pivot holds, one of the three cells holds the same digit.

use crate::tools::classic::{Cells, count, each, is_single, peers, seeing_all};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Deduction, Finds, Reason};
use crate::tools::logic::scale::Technique;

/// `size` is the number of the pivot's digits.
pub fn find(technique: Technique, size: usize, board: &Board, finds: &mut Finds) {
    let twos = board.cells_where(|marks| count(marks) == 2);
    for pivot in each(board.cells_where(|marks| count(marks) == size)) {
        let marks = board.marks(pivot);
        let mut pincers =
            each(twos & peers(pivot)).filter(|&cell| count(board.marks(cell) & marks) == size - 1);
        while let Some(first) = pincers.next() {
            for second in pincers.clone() {
                let digit = board.marks(first) & board.marks(second);
                let others = board.marks(first) ^ board.marks(second);
                if !is_single(digit) || others != marks & !digit {
                    continue;
                }
                let holders = 1 << first | 1 << second | Cells::from(marks & digit != 0) << pivot;
                let lost = board.among(seeing_all(holders), digit);
                finds.offer(Deduction::removing(
                    technique,
                    lost,
                    Reason::Wing([pivot, first, second]),
                ));
            }
        }
    }
}
