//! The plain pipeline: how `--no-presolve` solves a puzzle.
//!
//! ```text
//! 81 characters ─parse→ Puzzle ─model→ Model ─ilp→ Assignment ─decode→ Grid ─print→ text
//! ```

use std::time::Instant;

use crate::Error;
use crate::answer::{Answer, Effort, Goal, Stage};
use crate::ilp::{Ilp, Limits};
use crate::model::{Model, Solutions};
use crate::puzzle::Puzzle;

/// Takes a puzzle from the parser, and has microlp find grids for the printer until the goal is met.
pub fn solve(puzzle: &Puzzle, goal: Goal, limits: Limits) -> Result<Answer, Error> {
    let start = Instant::now();
    let mut answer = Answer::new(Stage::Microlp);

    let model = Model::build(puzzle, limits.deadline)?;
    let mut microlp = Ilp::new(&model, limits);
    while !answer.at_limit
        && let Some(assignment) = microlp.next_solution()?
    {
        let grid = model.decode(&assignment);
        puzzle.verify(&grid)?;
        answer.add(grid, goal);
    }

    let mut effort = Effort::new(model.size());
    effort.add_microlp(microlp.meter);
    Ok(answer.with(effort, start))
}
