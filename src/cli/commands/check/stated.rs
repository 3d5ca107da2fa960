//! What is right and wrong about the solution that is stated beside a puzzle.

use sudoku_ilp::parse::ParseError;
use sudoku_ilp::puzzle::Violation;
use sudoku_ilp::{Answer, Grid, Puzzle, Verdict};

use crate::report::cure;
use crate::tally::Score;

pub struct Stated {
    /// Why it is wrong, if it is.
    pub fault: Option<String>,
    /// Its grid, if that is wrong and of the puzzle's size.
    pub wrong: Option<Box<Grid>>,
    pub score: Score,
}

impl Stated {
    #[inline]
    pub fn new(stated: &Result<Grid, ParseError>, puzzle: &Puzzle, answer: &Answer) -> Self {
        let fault = match stated {
            Ok(grid) => judge(grid, puzzle, answer).err(),
            Err(error) => Some(format!("{}{}", error.cause(), cure(error))),
        };
        let givens = puzzle.givens();
        let wrong = stated
            .as_ref()
            .ok()
            .filter(|grid| fault.is_some() && grid.size() == givens.size());

        // Only empty cells count. A valid answer is wholly right, even if there are others.
        let cells = givens.digits().len() - puzzle.count_givens();
        let right_cells = match wrong.zip(answer.solution.as_ref()) {
            Some((grid, solution)) => givens
                .blanks()
                .filter(|&cell| grid[cell] == solution[cell])
                .count(),
            None if fault.is_none() => cells,
            None => 0,
        };
        let score = Score {
            answers: 1,
            right_answers: fault.is_none().into(),
            cells: cells as u64,
            right_cells: right_cells as u64,
        };
        Self {
            fault,
            wrong: wrong.cloned().map(Box::new),
            score,
        }
    }
}

/// Nothing, or what is wrong with a stated solution.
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
