//! How the form of a full grid can start.
//!
//! Any line can be made `123456789`, in 1,296 ways. But the second row then starts with `456` or
//! `457`, and that leaves few: each of its first three digits says which column has to stand where.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::arrangement::{Arrangement, Lines};
use crate::tools::classic::{ALL, Nine, bits};

/// Two lines of a band or a stack, as the top row and the second.
#[derive(Clone, Copy)]
struct Pair {
    lines: [u8; 2],
    /// For each column, the one in which the top line has the digit that the second has here.
    images: [u8; 16],
    /// The columns that can come first in a second row that starts with `456`, with `4571`, and
    /// with `457`.
    firsts: [Nine; 3],
}

/// Adds the arrangements of a top line that allow the least second row.
#[inline(always)]
pub fn starts<S: Simd>(simd: S, lines: &Lines, out: &mut Vec<Arrangement<S>>) {
    let mut pairs = [Pair {
        lines: [0; 2],
        images: [0; 16],
        firsts: [0; 3],
    }; 36];
    let mut possible = [0; 3];
    let mut columns = [[0; 16]; 18];
    for (columns, digits) in columns.iter_mut().zip(lines) {
        for column in 0..9 {
            columns[usize::from(digits[column] % 16)] = column as u8;
        }
    }
    for (number, pair) in (0..).zip(&mut pairs) {
        let top = number / 2;
        let second = MATES[usize::from(top)][usize::from(number % 2)];
        let places = u8x16::from_slice(simd, &columns[usize::from(top)]);
        let images = places.swizzle_dyn(u8x16::from_slice(simd, &lines[usize::from(second)]));
        *pair = Pair {
            lines: [top, second],
            images: images.into(),
            firsts: firsts(simd, images),
        };
        possible = [0, 1, 2].map(|rank| possible[rank] | pair.firsts[rank]);
    }
    let rank = possible.iter().position(|&firsts| firsts != 0).unwrap_or(2);

    let mut least = u64::MAX;
    let mut winners = Vec::with_capacity(64);
    for pair in &pairs {
        for first in bits(pair.firsts[rank]) {
            for order in pair.orders(first as u8, rank == 0) {
                let value = pair.second_row(order);
                if value < least {
                    least = value;
                    winners.clear();
                }
                if value == least {
                    winners.push((pair.lines, order));
                }
            }
        }
    }
    for (pair, order) in winners {
        out.push(Arrangement::after_full(
            simd,
            pair,
            &lines[usize::from(pair[0])],
            order,
        ));
    }
}

#[inline(always)]
fn firsts<S: Simd>(simd: S, images: u8x16<S>) -> [Nine; 3] {
    let stacks = u8x16::from_fn(simd, |column| column as u8 / 3).swizzle_dyn(images);
    let left = stacks.swizzle_dyn(u8x16::from_fn(simd, |column| MATES[column][0] % 16));
    let right = stacks.swizzle_dyn(u8x16::from_fn(simd, |column| MATES[column][1] % 16));
    let with_left = stacks.simd_eq(left).to_bitmask() as Nine & ALL;
    let with_right = stacks.simd_eq(right).to_bitmask() as Nine & ALL;
    let returns = images
        .swizzle_dyn(images)
        .simd_eq(u8x16::from_fn(simd, |column| column as u8));
    let with_one = with_left ^ with_right;
    [
        with_left & with_right,
        with_one & returns.to_bitmask() as Nine,
        with_one,
    ]
}

impl Pair {
    #[inline(always)]
    fn image(&self, column: u8) -> u8 {
        self.images[usize::from(column % 16)]
    }

    /// The two orders of the columns that start with this one, and may give the least second row.
    #[inline(always)]
    fn orders(&self, a: u8, is_456: bool) -> [[u8; 9]; 2] {
        let [x, y] = MATES[usize::from(a % 16)];
        if is_456 {
            return [[x, y], [y, x]].map(|[b, c]| {
                let [d, e, f] = [a, b, c].map(|column| self.image(column));
                [
                    a,
                    b,
                    c,
                    d,
                    e,
                    f,
                    self.image(d),
                    self.image(e),
                    self.image(f),
                ]
            });
        }
        let d = self.image(a);
        let [b, c] = std::hint::select_unpredictable(self.image(x) / 3 == d / 3, [x, y], [y, x]);
        let e = self.image(b);
        let f = e ^ MATES[usize::from(d % 16)][0] ^ MATES[usize::from(d % 16)][1];
        let g = self.image(c);
        let [h, i] = MATES[usize::from(g % 16)];
        [[a, b, c, d, e, f, g, h, i], [a, b, c, d, e, f, g, i, h]]
    }

    /// Its last six digits, at four bits each.
    #[inline(always)]
    fn second_row(&self, order: [u8; 9]) -> u64 {
        let places: u64 = (0..9)
            .map(|place| (place as u64) << (4 * order[place]))
            .sum();
        order[3..].iter().fold(0, |row, &column| {
            row << 4 | places >> (4 * self.image(column)) & 15
        })
    }
}

/// For each line, the other two of its band or stack.
const MATES: [[u8; 2]; 18] = {
    let mut mates = [[0; 2]; 18];
    let mut line = 0;
    while line < 18 {
        mates[line as usize] = [line / 3 * 3 + (line + 1) % 3, line / 3 * 3 + (line + 2) % 3];
        line += 1;
    }
    mates
};
