//! A random full grid: row by row, each cell takes any digit that still allows a solution.
//!
//! The result does not depend on how a solver works, so a seed outlives changes to the solvers.

use super::random::Random;
use crate::Error;
use crate::puzzle::{Classic, Grid, Puzzle};
use crate::tools::classic::{ALL, Nine, count, houses_of, nth};
use crate::tools::trials::Trials;

/// Plain backtracking, since an empty classic grid hardly ever leads it far astray.
pub fn classic(random: &mut Random) -> Classic {
    let mut grid = [0; 81];
    let mut used: [Nine; 27] = [0; 27];
    let mut untried = [ALL; 81];
    let mut cell = 0;
    while cell < 81 {
        let houses = houses_of(cell);
        let free = houses
            .iter()
            .fold(untried[cell], |free, &house| free & !used[house]);
        let is_stuck = free == 0;
        if is_stuck {
            untried[cell] = ALL;
            cell -= 1;
        } else {
            let digit = nth(free, random.below(count(free)));
            untried[cell] &= !(1 << digit);
            grid[cell] = digit as u8 + 1;
        }
        // Adds the cell's digit to its houses if it has just been placed, and removes it if it is
        // being taken back.
        for house in houses_of(cell) {
            used[house] ^= 1 << (grid[cell] - 1);
        }
        cell += usize::from(!is_stuck);
    }
    grid
}

/// A solution of any puzzle without givens.
pub fn any(empty: &Puzzle, random: &mut Random, trials: &Trials) -> Result<Grid, Error> {
    let mut puzzle = empty.clone();
    let mut witness = trials.any_solution(empty)?.ok_or(Error::Unsolvable)?;
    for cell in empty.givens.cells() {
        let mut digits = Vec::from_iter(empty.givens.range());
        random.shuffle(&mut digits);
        for digit in digits {
            puzzle.givens[cell] = digit;
            if witness[cell] == digit {
                break;
            } else if let Some(solution) = trials.any_solution(&puzzle)? {
                witness = solution;
                break;
            }
        }
    }
    Ok(witness)
}
