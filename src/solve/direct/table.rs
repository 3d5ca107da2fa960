//! The sets of a grid's digits, by their number and then their sum.

use std::sync::OnceLock;

use itertools::Itertools;

use crate::model::pattern::{Digits, set};
use crate::puzzle::SIZES;

pub struct SetTable(Vec<Vec<Vec<Digits>>>);

impl SetTable {
    pub fn of(size: u8) -> &'static Self {
        const COUNT: usize = *SIZES.end() + 1;
        static TABLES: [OnceLock<SetTable>; COUNT] = [const { OnceLock::new() }; COUNT];
        // The more digits there are, the more sets of each length, so larger grids list only
        // shorter sets.
        let longest = match size {
            ..=10 => usize::from(size),
            11..=16 => 4,
            _ => 3,
        };
        let by_sum = |count: usize| {
            let mut sets = vec![Vec::new(); count * usize::from(size) + 1];
            for digits in (1..=size).combinations(count) {
                sets[digits
                    .iter()
                    .map(|&digit| usize::from(digit))
                    .sum::<usize>()]
                .push(set(digits));
            }
            sets
        };
        TABLES[usize::from(size)].get_or_init(|| Self((0..=longest).map(by_sum).collect()))
    }

    #[inline]
    pub fn with(&self, count: usize, sum: i64) -> &[Digits] {
        &self.0[count][sum as usize]
    }

    pub fn longest(&self) -> usize {
        self.0.len() - 1
    }
}
