//! Constraints for cells that together hold one of several sets of digits: cages and renban lines.

use itertools::Itertools;

use super::build::{Builder, MAX_TERMS};
use crate::Error;
use crate::puzzle::{Cell, Digit};

impl Builder {
    /// One variable `y[k]` per set, exactly one of them, and for each digit d:
    /// `Σ x[cell][d] + Σ y[k] = 1` over the cells and over the sets without d.
    pub fn one_digit_set(
        &mut self,
        word: &'static str,
        cells: &[Cell],
        sets: &[Vec<Digit>],
    ) -> Result<(), Error> {
        let name = self.fresh(word);
        let x = self.x();
        let y = sets
            .iter()
            .zip(1_u32..)
            .map(|(_, k)| self.helper(name.and('k', k)))
            .collect_vec();
        self.exactly_one(name, y.iter().copied())?;
        (1..=self.size).try_for_each(|d| {
            let without = y
                .iter()
                .zip(sets)
                .filter(|(_, set)| !set.contains(&d))
                .map(|(&y, _)| y);
            self.exactly_one(
                name.digit(d),
                cells.iter().map(|&cell| x(cell, d)).chain(without),
            )
        })
    }
}

/// Every set of `count` digits up to `largest` that adds up to `sum`.
pub(super) fn sets_with_sum(
    largest: Digit,
    count: usize,
    sum: u32,
) -> Result<Vec<Vec<Digit>>, Error> {
    let top = u64::from(largest);
    let k = count as u64;
    if k > top || !(k * (k + 1) / 2..=k * (2 * top + 1 - k) / 2).contains(&sum.into()) {
        return Ok(Vec::new());
    }
    if count == 0 {
        return Ok(vec![Vec::new()]);
    }
    let mut sets = Vec::new();
    for last in (1..=largest).filter(|&last| u32::from(last) <= sum) {
        for mut set in sets_with_sum(last - 1, count - 1, sum - u32::from(last))? {
            set.push(last);
            sets.push(set);
        }
        if sets.len() * usize::from(largest) > MAX_TERMS {
            return Err(Error::TooLarge);
        }
    }
    Ok(sets)
}
