//! Which cells see each other, and which filters watch each cell.

use itertools::Itertools;

use super::sets::Sets;
use crate::model::pattern::{Digits, set};

pub struct Layout {
    pub size: u8,
    pub every_digit: Digits,
    /// For each cell, the cells that differ from it, as a set and as a list.
    pub sees: Sets,
    pub peers: Vec<Vec<usize>>,
    /// For each cell, the filters that it is in.
    pub watchers: Sets,
    /// The sets of distinct cells that hold every digit.
    pub houses: Vec<Vec<usize>>,
}

impl Layout {
    /// A grid in which no cell sees another yet.
    pub fn new(size: u8) -> Self {
        let count = usize::from(size).pow(2);
        Self {
            size,
            every_digit: set(1..=size),
            sees: Sets::new(count, count),
            peers: Vec::new(),
            watchers: Sets::new(0, 0),
            houses: Vec::new(),
        }
    }

    /// Whether the terms have one weight, and distinct cells.
    pub fn are_a_group(&self, terms: &[(usize, i64)]) -> bool {
        terms
            .iter()
            .array_combinations()
            .all(|[a, b]| a.1 == b.1 && self.differ(a.0, b.0))
    }

    pub fn differ(&self, a: usize, b: usize) -> bool {
        self.sees.contains(a, b)
    }
}
