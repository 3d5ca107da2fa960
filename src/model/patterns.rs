//! The constraints of each pattern that a variant's rules come to.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::build::Builder;
use super::{Name, Sense, Var};
use crate::error::{Error, MOST_TERMS};
use crate::model::pattern::{Digits, Machine, Pattern, members};
use crate::puzzle::{Cell, Digit};

impl Builder {
    pub fn add_pattern(&mut self, word: &'static str, pattern: &Pattern) -> Result<(), Error> {
        let name = self.fresh(word);
        let x = self.x();
        match pattern {
            Pattern::Allowed(cell, digits) => {
                self.exactly_one(name.cell(*cell), members(*digits).map(|d| x(*cell, d)))
            }
            Pattern::Distinct(cells) => self.distinct(name, cells),
            Pattern::Relation(pair, table) => self.relate(name, *pair, table),
            Pattern::Cage(cells, sum) => {
                self.one_set(name, cells, &sets_with_sum(self.size, cells.len(), *sum)?)
            }
            Pattern::Sets(cells, sets) => self.one_set(name, cells, sets),
            Pattern::Sum(terms, total) => self.path(name, &Machine::sum(terms, *total, self.size)?),
            Pattern::Machine(machine) => self.path(name, machine),
        }
    }

    /// For each digit d: `Σ x[cell][d] ≤ 1`, or `= 1` if there are as many cells as digits.
    fn distinct(&mut self, name: Name, cells: &[Cell]) -> Result<(), Error> {
        let x = self.x();
        let is_house = cells.len() == usize::from(self.size);
        let sense = if is_house {
            Sense::ExactlyOne
        } else {
            Sense::AtMostOne
        };
        for d in 1..=self.size {
            self.constrain(name.digit(d), sense, cells.iter().map(|&cell| x(cell, d)))?;
        }
        Ok(())
    }

    /// For each digit d: `x[a][d] + Σ x[b][e] ≤ 1` over the digits e that may not stand with d,
    /// and likewise from b.
    fn relate(&mut self, name: Name, [a, b]: [Cell; 2], table: &[Digits]) -> Result<(), Error> {
        let digits = 1..=self.size;
        let x = self.x();
        let clash = |first: Digit, second: Digit| table[usize::from(first)] >> second & 1 == 0;
        for d in digits.clone() {
            let barred_in_b = digits.clone().filter(|&e| clash(d, e)).collect_vec();
            let barred_in_a = digits.clone().filter(|&e| clash(e, d)).collect_vec();
            for (this, other, barred) in [(a, b, barred_in_b), (b, a, barred_in_a)] {
                if !barred.is_empty() {
                    let vars = barred.into_iter().map(|e| x(other, e)).chain([x(this, d)]);
                    self.constrain(name.cell(this).digit(d), Sense::AtMostOne, vars)?;
                }
            }
        }
        Ok(())
    }

    /// One variable `y[k]` per set, exactly one of them, and for each digit d:
    /// `Σ x[cell][d] + Σ y[k] = 1` over the cells and over the sets without d.
    fn one_set(&mut self, name: Name, cells: &[Cell], sets: &[Digits]) -> Result<(), Error> {
        let x = self.x();
        let y = (1..=sets.len() as u32)
            .map(|k| self.helper(name.and('k', k)))
            .collect_vec();
        self.exactly_one(name, y.iter().copied())?;
        for d in 1..=self.size {
            let without = sets.iter().positions(|set| set >> d & 1 == 0).map(|k| y[k]);
            self.exactly_one(
                name.digit(d),
                cells.iter().map(|&cell| x(cell, d)).chain(without),
            )?;
        }
        Ok(())
    }

    /// One variable for each state and digit in each layer. One unit flows through them.
    fn path(&mut self, name: Name, machine: &Machine) -> Result<(), Error> {
        let x = self.x();
        let mut arriving: BTreeMap<u32, Vec<Var>> = BTreeMap::new();
        for ((layer, &cell), i) in machine.layers.iter().zip(&machine.cells).zip(1_u32..) {
            let name = name.and('i', i);
            let mut arrived = std::mem::take(&mut arriving);
            let mut leaving: BTreeMap<u32, Vec<Var>> = BTreeMap::new();
            let mut by_digit = vec![Vec::new(); self.size.into()];
            for step in layer {
                for d in members(step.digits) {
                    let var = self.helper(name.and('s', step.from + 1).digit(d));
                    leaving.entry(step.from).or_default().push(var);
                    arriving.entry(step.to).or_default().push(var);
                    by_digit[usize::from(d - 1)].push(var);
                }
            }
            if i == 1 {
                self.exactly_one(name, leaving.remove(&0).unwrap_or_default())?;
            }
            for (state, steps) in leaving {
                let before = arrived.remove(&state).unwrap_or_default();
                self.equate(name.and('s', state + 1), before, steps)?;
            }
            for (d, steps) in (1..).zip(by_digit) {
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

/// Every set of `count` digits up to `largest` that adds up to `sum`.
fn sets_with_sum(largest: Digit, count: usize, sum: u32) -> Result<Vec<Digits>, Error> {
    let top = u64::from(largest);
    let k = count as u64;
    if k > top || !(k * (k + 1) / 2..=k * (2 * top + 1 - k) / 2).contains(&sum.into()) {
        return Ok(Vec::new());
    }
    if count == 0 {
        return Ok(vec![0]);
    }
    let mut sets = Vec::new();
    for last in (1..=largest).filter(|&last| u32::from(last) <= sum) {
        let smaller = sets_with_sum(last - 1, count - 1, sum - u32::from(last))?;
        sets.extend(smaller.into_iter().map(|set| set | 1 << last));
        if sets.len() * usize::from(largest) > MOST_TERMS {
            return Err(Error::TooLarge);
        }
    }
    Ok(sets)
}
