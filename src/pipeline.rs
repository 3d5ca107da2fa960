//! The plain pipeline: how `--no-presolve` solves a puzzle.
//!
//! ```text
//! 81 characters ─parse→ Puzzle ─model→ Model ─ilp→ Assignment ─decode→ Grid ─print→ text
//! ```

use std::time::Instant;

use crate::Error;
use crate::answer::{Answer, Effort, Goal, Stage, Visit};
use crate::ilp::{Ilp, Limits};
use crate::model::{Model, Solutions};
use crate::puzzle::Puzzle;

/// Takes a puzzle from the parser, and has microlp find grids for the printer until the goal is met.
pub fn solve(puzzle: &Puzzle, goal: Goal, limits: Limits) -> Result<Answer, Error> {
    let start = Instant::now();

    let model = Model::build(puzzle, limits.deadline)?;
    let mut microlp = Ilp::new(&model, limits);
    let answer = gather(puzzle, &model, &mut microlp, goal, &mut |_| true)?;

    let mut effort = Effort::new(model.size());
    microlp.meter.add_to(&mut effort);
    Ok(answer.with(effort, start))
}

/// Solves, decodes and verifies until the goal is met. Presolved models go through this loop too.
pub(crate) fn gather(
    puzzle: &Puzzle,
    model: &Model,
    solver: &mut dyn Solutions,
    goal: Goal,
    visit: Visit,
) -> Result<Answer, Error> {
    let mut answer = Answer::new(Stage::Microlp);
    while !answer.at_limit {
        let next = solver.next_solution();
        let Some(assignment) = next.map_err(|error| error.after(answer.count))? else {
            break;
        };
        let grid = model.decode(&assignment);
        puzzle.verify(&grid)?;
        answer.add(grid, goal, visit);
    }
    Ok(answer)
}
