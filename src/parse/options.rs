//! What a text cannot say for itself.

use super::line;
use crate::puzzle::{Alphabet, BoxShape, GridRule, Puzzle, Rule};

/// How to read a text.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The shape of a plain grid's boxes, which also settles its size. By default the squarest,
    /// wider than tall.
    pub boxes: Option<BoxShape>,
    /// The symbols of plain grids larger than 9×9. By default they are recognised.
    pub alphabet: Option<Alphabet>,
    /// Variant rules for every puzzle, besides its own.
    pub rules: Vec<GridRule>,
    /// The column of a table, or the key of a JSON record, that holds the puzzle.
    pub puzzle_column: Option<String>,
    /// The column or key that holds the solution.
    pub solution_column: Option<String>,
    /// Whether to keep a long JSON column of puzzles in memory until its column of solutions comes.
    /// Every other stated solution is always read.
    pub solutions: bool,
    /// Whether to keep a copy of the text that each entry came from.
    pub originals: bool,
}

impl ParseOptions {
    pub(super) fn grid_rules(&self) -> impl Iterator<Item = Rule> {
        self.rules.iter().copied().map(Rule::Grid)
    }

    /// The puzzle, if the text is exactly an 81-character line. Such a line cannot spell anything
    /// that the builder would refuse.
    #[inline(always)]
    pub(super) fn classic(&self, text: &[u8]) -> Option<Puzzle> {
        let boxes = self.boxes.unwrap_or(BoxShape::CLASSIC);
        let givens = line::classic(text).filter(|_| boxes.size() == 9)?;
        let mut puzzle = Puzzle::new(givens, Some(boxes));
        if !self.rules.is_empty() {
            puzzle.rules = self.grid_rules().collect();
        }
        Some(puzzle)
    }
}
