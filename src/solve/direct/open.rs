//! The open cells of a sum, while it is being filtered.

use crate::model::pattern::Digits;

/// Bit k says that k over the least sum is possible.
pub type Sums = u128;

/// A group's cells that are still open.
#[derive(Clone, Copy)]
pub struct Open {
    /// Where they are in the scratch list of cells.
    pub start: usize,
    pub count: usize,
    pub weight: i64,
    pub digits: Digits,
    /// The digits that have no other place in one of its houses.
    pub needed: Digits,
    pub least: i64,
    pub most: i64,
    /// The sums that the group can contribute, and those that all the groups before it can.
    pub sums: Sums,
    pub before: Sums,
}

#[derive(Default)]
pub struct Scratch {
    pub groups: Vec<Open>,
    pub cells: Vec<usize>,
}

impl Open {
    pub fn narrow(&mut self, under: i64, over: i64) {
        let (up, down) = match self.weight {
            1 => (under, over),
            -1 => (over, under),
            2.. => (under / self.weight, over / self.weight),
            _ => (over / -self.weight, under / -self.weight),
        };
        let least = self.least.max(self.most - down);
        self.most = self.most.min(self.least + up);
        self.least = least;
    }

    /// How much more than its least the group adds, when its digits have this sum.
    #[inline]
    pub fn offset(&self, sum: i64) -> u32 {
        let end = if self.weight > 0 {
            self.least
        } else {
            self.most
        };
        ((sum - end) * self.weight) as u32
    }
}
