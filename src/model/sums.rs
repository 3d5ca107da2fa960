//! Constraints for a weighted sum whose digits may repeat: arrows and little killers.
//!
//! The sum is a path through partial sums. Each step adds one cell's digit and has a variable:
//!
//! ```text
//!        cell 1        cell 2
//!   0 ─┬── +1 ──► 1 ─── +3 ──┬─► 4
//!      ├── +2 ──► 2 ─── +2 ──┤
//!      └── +3 ──► 3 ─── +1 ──┘
//! ```

use std::collections::BTreeMap;

use itertools::Itertools;

use super::build::Builder;
use super::{Name, Var};
use crate::Error;
use crate::puzzle::Cell;

impl Builder {
    /// `Σ weight · digit = total`.
    pub fn sum(
        &mut self,
        word: &'static str,
        terms: impl Iterator<Item = (Cell, i64)>,
        total: i64,
    ) -> Result<(), Error> {
        let name = self.fresh(word);
        let x = self.x();
        let n = self.size;
        let terms = terms.collect_vec();
        // For each partial sum so far, the steps that arrive at it.
        let mut arriving = BTreeMap::from([(0, Vec::new())]);
        for (i, &(cell, weight)) in terms.iter().enumerate() {
            let name = name.and('i', i as u32 + 1);
            let extremes = terms[i + 1..]
                .iter()
                .map(|&(_, weight)| (weight, weight * i64::from(n)));
            let (least, most) = extremes.fold((0, 0), |(least, most), (a, b)| {
                (least + a.min(b), most + a.max(b))
            });
            let mut by_digit = vec![Vec::new(); n.into()];
            for ((partial, steps_in), s) in std::mem::take(&mut arriving).into_iter().zip(1_u32..) {
                let mut steps_out = Vec::new();
                for d in 1..=n {
                    let next = partial + weight * i64::from(d);
                    if (least..=most).contains(&(total - next)) {
                        let step = self.helper(name.and('s', s).digit(d));
                        steps_out.push(step);
                        by_digit[usize::from(d - 1)].push(step);
                        arriving.entry(next).or_insert_with(Vec::new).push(step);
                    }
                }
                match i {
                    0 => self.exactly_one(name, steps_out)?,
                    _ => self.equate(name.and('s', s), steps_in, steps_out)?,
                }
            }
            for (d, steps) in (1..=n).zip(by_digit) {
                self.equate(name.digit(d), vec![x(cell, d)], steps)?;
            }
        }
        Ok(())
    }

    /// `Σ left = Σ right ≤ 1`, through a variable that is 1 when both sums are 0.
    fn equate(&mut self, name: Name, left: Vec<Var>, right: Vec<Var>) -> Result<(), Error> {
        let neither = self.helper(name);
        self.exactly_one(name.and('e', 1_u8), left.into_iter().chain([neither]))?;
        self.exactly_one(name.and('e', 2_u8), right.into_iter().chain([neither]))
    }
}
