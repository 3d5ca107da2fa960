//! A grid on one line: 81 characters for a classic one.

use std::fmt;

use itertools::Itertools;

use crate::puzzle::{Alphabet, Grid, GridRule, Puzzle};

/// The grid on one line, in the symbols that its puzzle was written in.
pub fn line(puzzle: &Puzzle, grid: &Grid) -> String {
    puzzle.alphabet().spell(grid)
}

/// The givens on one line, followed by their [`settings`].
pub fn puzzle_line(puzzle: &Puzzle) -> String {
    line(puzzle, puzzle.givens()) + &settings(puzzle)
}

/// What has to follow a puzzle's cells for it to be read back the same, as in
/// ` rules=diagonal box=3x2`. For a classic puzzle that is nothing.
#[inline]
pub fn settings(puzzle: &Puzzle) -> String {
    let mut text = String::new();
    if puzzle.grid_rules().next().is_some() {
        text += " rules=";
        text += &puzzle.grid_rules().map(GridRule::name).join(",");
    }
    if let Some(boxes) = puzzle.unusual_boxes() {
        text += &format!(" box={boxes}");
    }
    text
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
        let mut text = Vec::with_capacity(grid.digits().len());
        self.write(grid, &mut text);
        String::from_utf8(text).expect("every symbol is ASCII")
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
