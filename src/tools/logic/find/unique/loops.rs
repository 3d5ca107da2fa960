//! Unique rectangles and loops: cells that share two digits, with two or none in every house.

use super::for_each_escape;
use crate::tools::classic::{Cells, Nine, cells_of, count, each, houses_of};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Escape, Finds};
use crate::tools::logic::scale::Technique;

/// A loop so far. Its cells take turns in two colours, one for each way to fill them.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: Cells,
    /// The houses that have a cell of each colour.
    houses: [u32; 2],
    /// How many cells have extra digits, and which those are.
    holders: usize,
    extra: Nine,
}

pub fn loops(board: &Board, finds: &mut Finds) {
    let mut done = 0;
    for start in each(board.cells_where(|marks| count(marks) == 2)) {
        let pair = board.marks(start);
        let pool = board.cells_where(|marks| marks & pair == pair) & !done;
        grow(Loop::default(), (start, 0), pair, pool, board, finds);
        done |= 1 << start;
    }
}

/// Adds a cell in a colour, and then each partner for a house that has only one.
fn grow(
    mut so_far: Loop,
    (cell, colour): (usize, usize),
    pair: Nine,
    pool: Cells,
    board: &Board,
    finds: &mut Finds,
) {
    let houses = houses_of(cell)
        .iter()
        .fold(0, |houses, house| houses | 1 << house);
    let extra = board.marks(cell) & !pair;
    so_far.holders += usize::from(extra != 0);
    so_far.extra |= extra;
    let is_useless = so_far.holders > 2 && count(so_far.extra) > 1;
    if is_useless || so_far.houses[colour] & houses != 0 {
        return;
    }
    so_far.cells |= 1 << cell;
    so_far.houses[colour] |= houses;
    let lonely = so_far.houses[0] ^ so_far.houses[1];
    if lonely == 0 {
        return offer(so_far.cells, pair, board, finds);
    }
    let house = lonely.trailing_zeros() as usize;
    let lacking = (so_far.houses[0] >> house & 1) as usize;
    for partner in each(pool & cells_of(house) & !so_far.cells) {
        grow(so_far, (partner, lacking), pair, pool, board, finds);
    }
}

fn offer(cells: Cells, pair: Nine, board: &Board, finds: &mut Finds) {
    let (technique, for_length) = match cells.count_ones() {
        4 => (Technique::UniqueRectangle, 0),
        6 => (Technique::UniqueLoop, 0),
        8 => (Technique::UniqueLoop, 1),
        _ => (Technique::UniqueLoop, 4),
    };
    let extras = board.among(cells, !pair);
    for_each_escape(technique, cells, &extras, board, |deduction, escape| {
        let for_subset = match escape {
            Escape::Subset(house, _, digits) => {
                let size = count(digits);
                let open = (board.empty & cells_of(house)).count_ones() as usize;
                // The scale reads a large naked subset as the hidden one in the rest of the house.
                match 2 * size <= open {
                    true => size - 1,
                    false if digits & pair == 0 => open - size - 2,
                    false => return,
                }
            }
            _ => 0,
        };
        finds.offer(deduction.plus(for_length + for_subset));
    });
}
