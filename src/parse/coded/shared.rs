//! What the readers of f-puzzles and SudokuMaker have in common.

use itertools::Itertools;

use super::object::Read;
use crate::puzzle::{BoxShape, Cell, Digit, Puzzle, Rule};

/// A puzzle, with what else its code says.
pub struct Decoded {
    pub puzzle: Puzzle,
    /// A digit or a blank for each cell, as a player has filled them in.
    pub entered: Vec<Digit>,
    /// The text of the stated solution.
    pub solution: Option<String>,
}

impl From<Puzzle> for Decoded {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            entered: Vec::new(),
            solution: None,
        }
    }
}

/// The pieces of a jigsaw from each cell's number, unless they are the usual boxes in any order.
pub fn jigsaw(mut members: Vec<(u8, Cell)>, size: u8) -> Option<Vec<Rule>> {
    members.sort_unstable();
    let pieces = members.chunk_by(|a, b| a.0 == b.0);
    let pieces = pieces
        .map(|piece| piece.iter().map(|member| member.1).collect_vec())
        .collect_vec();
    let usual = |cell: &Cell| usual_region(*cell, size);
    let is_box =
        |piece: &Vec<Cell>| piece.len() == usize::from(size) && piece.iter().map(usual).all_equal();
    let is_regular = pieces.len() == usize::from(size) && pieces.iter().all(is_box);
    (!is_regular).then(|| pieces.into_iter().map(Rule::Region).collect())
}

/// The number of the cell's box. A size without boxes has its rows for regions.
pub fn usual_region(cell: Cell, size: u8) -> u8 {
    BoxShape::squarest(size.into()).map_or(cell.row, |boxes| boxes.number(cell))
}

/// An arrow for each line. Editors start a line inside its circle, and that cell is not added.
pub fn arrows(circle: &[Cell], lines: Vec<Vec<Cell>>) -> Read<Vec<Rule>> {
    let mut arrows = Vec::new();
    for line in lines {
        match &line[..] {
            [start, ..] if !circle.contains(start) => {
                return Err(format!(
                    "the line from {start} does not start in its circle"
                ));
            }
            [] | [_] => {}
            [_, shaft @ ..] => arrows.push(Rule::Arrow {
                circle: circle.into(),
                shaft: shaft.into(),
            }),
        }
    }
    Ok(arrows)
}
