//! How good a stated solution is.

use crate::puzzle::{Grid, Puzzle, Violation};
use crate::{Answer, Verdict};

/// The marks for one stated solution. Only the puzzle's empty cells count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// Whether it solves the puzzle. All its cells are then right, even if there are other solutions.
    pub is_right: bool,
    /// The puzzle's empty cells.
    pub cells: u16,
    /// Those of them that it has right.
    pub right_cells: u16,
}

impl Score {
    /// The marks for a solution that is missing, or cannot be read.
    #[inline]
    pub fn zero(puzzle: &Puzzle) -> Self {
        Self {
            is_right: false,
            cells: (puzzle.givens.digits().len() - puzzle.count_givens()) as u16,
            right_cells: 0,
        }
    }
}

/// Marks a stated solution against the puzzle's answer, and says what is wrong with it, if anything.
#[inline]
pub fn score(stated: &Grid, puzzle: &Puzzle, answer: &Answer) -> (Score, Option<String>) {
    let mut score = Score::zero(puzzle);
    let fault = judge(stated, puzzle, answer).err();
    score.is_right = fault.is_none();
    score.right_cells = match &answer.solution {
        _ if score.is_right => score.cells,
        Some(solution) if solution.size() == stated.size() => {
            let blanks = puzzle.givens.blanks();
            blanks
                .filter(|&cell| stated[cell] == solution[cell])
                .count() as u16
        }
        _ => 0,
    };
    (score, fault)
}

#[inline]
fn judge(stated: &Grid, puzzle: &Puzzle, answer: &Answer) -> Result<(), String> {
    if answer.solution.as_ref() == Some(stated) {
        return Ok(());
    }
    let outcome = puzzle.verify(stated);
    // An unfinished grid can have a wrong cell that clashes with nothing yet.
    if let (Err(Violation::Unfilled(_)), Some(solution)) = (&outcome, &answer.solution)
        && answer.verdict() == Verdict::Unique
        && let Some(cell) = stated.filled().find(|&cell| stated[cell] != solution[cell])
    {
        return Err(format!("{cell} holds the wrong digit"));
    }
    outcome.map_err(|violation| violation.to_string())
}
