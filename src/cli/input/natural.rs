//! The order of file names in which `p2` comes before `p10`.
//!
//! It compares keys, which makes it a total order on any bytes. Sorting panics on one that is not.

use std::cmp::Ordering;
use std::ffi::OsStr;

pub fn order(a: &OsStr, b: &OsStr) -> Ordering {
    key(a).cmp(key(b)).then_with(|| a.cmp(b))
}

/// Each byte for itself, but a number as a `0`, its length and its digits.
fn key(name: &OsStr) -> impl Iterator<Item = (u8, usize, &[u8])> {
    let are_digits = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
    name.as_encoded_bytes().chunk_by(are_digits).map(|part| {
        let zeros = part.iter().take_while(|&&byte| byte == b'0').count();
        let first = if part[0].is_ascii_digit() {
            b'0'
        } else {
            part[0]
        };
        (first, part.len() - zeros, &part[zeros..])
    })
}
