//! A grid on one line: 81 characters for a classic one.

use std::fmt;

use crate::puzzle::{Alphabet, Grid, Puzzle};

/// The grid on one line, in the symbols that its puzzle was written in.
pub fn line(puzzle: &Puzzle, grid: &Grid) -> String {
    puzzle.alphabet().spell(grid)
}

impl Alphabet {
    /// Appends the grid to `text`, one symbol a cell.
    #[inline]
    pub fn write(self, grid: &Grid, text: &mut Vec<u8>) {
        let symbol = |&digit| self.symbol(digit);
        match grid.as_classic() {
            // The same, with a length that the compiler knows.
            Some(digits) => text.extend(&std::array::from_fn::<_, 81, _>(|cell| {
                symbol(&digits[cell])
            })),
            None => text.extend(grid.digits().iter().map(symbol)),
        }
    }

    /// The grid on one line.
    pub fn spell(self, grid: &Grid) -> String {
        grid.digits()
            .iter()
            .map(|&digit| char::from(self.symbol(digit)))
            .collect()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Alphabet::default().spell(self))
    }
}

/// The givens on one line.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&line(self, self.givens()))
    }
}
