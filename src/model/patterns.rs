//! Constraints for allowed digits, for distinct cells, and for a relation between two cells.

use itertools::Itertools;

use super::Sense;
use super::build::Builder;
use crate::Error;
use crate::puzzle::{Cell, Digit};

impl Builder {
    /// `Σ x[cell][d] = 1` over these digits.
    pub fn allow(
        &mut self,
        word: &'static str,
        cell: Cell,
        digits: impl Iterator<Item = Digit>,
    ) -> Result<(), Error> {
        let name = self.fresh(word).cell(cell);
        let x = self.x();
        self.exactly_one(name, digits.map(|d| x(cell, d)))
    }

    /// For each digit d: `Σ x[cell][d] ≤ 1`, or `= 1` if there are as many cells as digits.
    pub fn distinct(
        &mut self,
        word: &'static str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Error> {
        let name = self.fresh(word);
        let x = self.x();
        let cells = Vec::from_iter(cells);
        let sense = if cells.len() == usize::from(self.size) {
            Sense::ExactlyOne
        } else {
            Sense::AtMostOne
        };
        for d in 1..=self.size {
            self.constrain(name.digit(d), sense, cells.iter().map(|&cell| x(cell, d)))?;
        }
        Ok(())
    }

    /// For each pair and digit d: `x[a][d] + Σ x[b][e] ≤ 1` over the digits e that may not stand
    /// with d, and likewise from b.
    pub fn relate(
        &mut self,
        word: &'static str,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allowed: impl Fn(Digit, Digit) -> bool,
    ) -> Result<(), Error> {
        let digits = 1..=self.size;
        let x = self.x();
        for [a, b] in pairs {
            let name = self.fresh(word);
            for d in digits.clone() {
                let barred_in_b = digits.clone().filter(|&e| !allowed(d, e)).collect_vec();
                let barred_in_a = digits.clone().filter(|&e| !allowed(e, d)).collect_vec();
                for (this, other, barred) in [(a, b, barred_in_b), (b, a, barred_in_a)] {
                    if !barred.is_empty() {
                        let vars = barred.into_iter().map(|e| x(other, e)).chain([x(this, d)]);
                        self.constrain(name.cell(this).digit(d), Sense::AtMostOne, vars)?;
                    }
                }
            }
        }
        Ok(())
    }
}
