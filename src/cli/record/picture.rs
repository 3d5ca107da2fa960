//! What a record shows of a grid, in the terminal or on a page.

use sudoku_ilp::print::{Card, Marks};
use sudoku_ilp::puzzle::{Cell, Digit};
use sudoku_ilp::{Grid, Puzzle};

pub struct Picture {
    pub headline: String,
    pub grid: Grid,
    /// Cells that cannot be right.
    pub wrong: Vec<Cell>,
    /// Cells that the notes speak of.
    pub marked: Vec<Cell>,
    pub notes: Vec<String>,
    /// For a page: the digits that an empty cell may hold, each with a weight that sets its size.
    pub pencil: Vec<(Cell, Digit, f32)>,
    /// For the terminal: pencil marks, which make the columns wider.
    pub marks: Option<Box<Marks>>,
    /// The puzzle that is shown, if it is not the one that was read.
    pub puzzle: Option<Box<Puzzle>>,
}

/// A picture that is ready for a page, with its answer if that goes at the back.
pub struct Leaf {
    pub card: Card,
    pub answer: Option<Card>,
}

impl Picture {
    pub fn new(headline: impl Into<String>, grid: &Grid) -> Self {
        Self {
            headline: headline.into(),
            grid: grid.clone(),
            wrong: Vec::new(),
            marked: Vec::new(),
            notes: Vec::new(),
            pencil: Vec::new(),
            marks: None,
            puzzle: None,
        }
    }
}
