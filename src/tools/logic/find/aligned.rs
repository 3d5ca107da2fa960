//! Aligned exclusion: two or three cells cannot hold all the digits of a cell that sees them all.

use std::iter::zip;

use crate::tools::classic::{Candidate, Cells, Nine, bits, count, each, peers};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Deduction, Finds, Reason};
use crate::tools::logic::scale::Technique;

pub fn find(technique: Technique, size: usize, board: &Board, finds: &mut Finds) {
    let small = board.cells_where(|marks| count(marks) <= size);
    let mut try_group = |cells: &[usize], excluders: Cells| {
        // The scale counts a triplet only if one of its cells is an excluder of another.
        let is_linked = |&cell: &usize| {
            small >> cell & 1 == 1 && cells.iter().any(|&other| peers(cell) >> other & 1 == 1)
        };
        if size == 3 && !cells.iter().any(is_linked) {
            return;
        }
        let digits = cells.iter().fold(0, |all, &cell| all | board.marks(cell));
        let usable = each(excluders).filter(|&cell| board.marks(cell) & !digits == 0);
        let excluders: Cells = usable.fold(0, |cells, cell| cells | 1 << cell);
        // With only one excluder, a subset or a wing would already have found the same elimination.
        if excluders.count_ones() < 2 {
            return;
        }
        let lost = unsupported(cells, excluders, board);
        if !lost.is_empty() {
            let cells = cells.to_vec();
            finds.offer(Deduction::removing(
                technique,
                lost,
                Reason::Aligned { cells, excluders },
            ));
        }
    };
    for_each_group(&mut Vec::new(), size, board.empty, small, &mut try_group);
}

/// Visits each way to add cells from `rest` that leaves two or more excluders in sight of all.
fn for_each_group(
    cells: &mut Vec<usize>,
    size: usize,
    rest: Cells,
    excluders: Cells,
    visit: &mut impl FnMut(&[usize], Cells),
) {
    if cells.len() == size {
        return visit(cells, excluders);
    }
    let mut sees_one = 0;
    let mut sees_two = 0;
    for excluder in each(excluders) {
        sees_two |= sees_one & peers(excluder);
        sees_one |= peers(excluder);
    }
    for cell in each(rest & sees_two) {
        cells.push(cell);
        for_each_group(
            cells,
            size,
            rest >> cell >> 1 << cell << 1,
            excluders & peers(cell),
            visit,
        );
        cells.pop();
    }
}

/// The candidates of the cells that are in no way of filling them.
fn unsupported(cells: &[usize], excluders: Cells, board: &Board) -> Vec<Candidate> {
    let mut supported = [0; 3];
    for (at, &cell) in cells.iter().enumerate() {
        supported[at] = 1 << board.answer(cell).digit();
    }
    let mut lost = Vec::new();
    for (at, &cell) in cells.iter().enumerate() {
        for digit in bits(board.marks(cell) & !supported[at]) {
            let candidate = Candidate::new(cell, digit);
            let mut ways = fillings(cells, candidate, board);
            match ways.find(|filling| obstacle(&filling[..cells.len()], excluders, board).is_none())
            {
                Some(filling) => zip(&mut supported, filling)
                    .for_each(|(digits, chosen)| *digits |= 1 << chosen.digit()),
                None => lost.push(candidate),
            }
        }
    }
    lost
}

/// The ways to fill the cells that use this candidate, and repeat no digit in a house. With two
/// cells, the second stands twice.
pub fn fillings(
    cells: &[usize],
    fixed: Candidate,
    board: &Board,
) -> impl Iterator<Item = [Candidate; 3]> {
    let options = move |at: usize| {
        let cell = cells[at.min(cells.len() - 1)];
        let digits = if cell == fixed.cell() {
            1 << fixed.digit()
        } else {
            board.marks(cell)
        };
        bits(digits).map(move |digit| Candidate::new(cell, digit))
    };
    options(0).flat_map(move |a| {
        options(1)
            .filter(move |&b| !a.excludes(b))
            .flat_map(move |b| {
                let thirds = options(2).filter(move |&c| !a.excludes(c) && !b.excludes(c));
                thirds.map(move |c| [a, b, c])
            })
    })
}

/// An excluder that the filling leaves no digit for.
pub fn obstacle(filling: &[Candidate], excluders: Cells, board: &Board) -> Option<usize> {
    let used: Nine = filling
        .iter()
        .fold(0, |used, chosen| used | 1 << chosen.digit());
    each(excluders).find(|&cell| board.marks(cell) & !used == 0)
}
