//! Sets of digits.

use crate::puzzle::Digit;
use crate::puzzle::bits::set_bits;

/// A set of digits, with bit d for digit d.
pub type Digits = u32;

pub fn set(digits: impl IntoIterator<Item = Digit>) -> Digits {
    digits.into_iter().fold(0, |set, digit| set | 1 << digit)
}

#[inline]
pub fn members(set: Digits) -> impl Iterator<Item = Digit> {
    set_bits!(set).map(|bit| bit as Digit)
}
