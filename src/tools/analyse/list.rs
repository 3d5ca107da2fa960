//! Every solution of a puzzle, in an order that is the same on every machine.

use crate::puzzle::{Classic, Grid, Puzzle};
use crate::solve::Stage;
use crate::solve::kernel;
use crate::tools::trials::Trials;
use crate::{Answer, Error, Goal, Solver};

/// The most solutions held at once.
const PAGE: u64 = 20_000;

/// Shows `visit` each verified solution, up to `limit` of them or until it returns `false`.
pub fn list(
    puzzle: &Puzzle,
    solver: &Solver,
    limit: u64,
    mut visit: impl FnMut(&Grid) -> bool,
) -> Result<Answer, Error> {
    let trials = Trials::new(solver);
    if !trials.are_quick(puzzle) {
        return trials.visit(puzzle, limit, visit);
    }
    // Lanes find solutions in no fixed order. So split the puzzle until a part's solutions fit on
    // a page, and sort each page.
    let mut answer = Answer::new(Stage::Search);
    let counter = solver.for_many(Goal::Count(limit));
    let mut request = counter.request(puzzle, &mut visit);
    let mut parts = vec![puzzle.clone()];
    while let Some(part) = parts.pop() {
        let Some(page) = page(&part, &trials).map_err(|error| error.after(answer.count))? else {
            parts.extend(split(&part).rev());
            continue;
        };
        for grid in page.into_iter().map(Grid::classic) {
            request.accept(grid, &mut answer)?;
            if answer.at_limit {
                return Ok(answer);
            }
        }
    }
    Ok(answer)
}

/// The puzzle with each digit in its first blank.
fn split(puzzle: &Puzzle) -> impl DoubleEndedIterator<Item = Puzzle> {
    let first = puzzle.givens.blanks().next();
    let cell = first.expect("a full grid has at most one solution");
    puzzle
        .givens
        .range()
        .map(move |digit| puzzle.with([(cell, digit)]))
}

/// All solutions of a classic puzzle in ascending order, unless they are too many.
fn page(puzzle: &Puzzle, trials: &Trials) -> Result<Option<Vec<Classic>>, Error> {
    let count = trials.count_each(std::slice::from_ref(puzzle), PAGE)?[0];
    let mut page = Vec::new();
    if let Some(givens) = puzzle.as_classic()
        && (1..PAGE).contains(&count)
    {
        kernel::enumerate(
            trials.solver.cpu,
            givens,
            count,
            trials.deadline,
            Some(&mut page),
        )?;
    }
    page.sort_unstable();
    Ok((count < PAGE).then_some(page))
}
