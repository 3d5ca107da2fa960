//! How the form of a full grid can start.
//!
//! Any line can be made `123456789`, in 1,296 ways. But the second row then starts with `456` or
//! `457`, and that leaves few: each of its first three digits says which column has to stand where.

use std::array::from_fn;

use super::Lines;
use super::arrangement::{Arrangement, ORDERS};
use crate::logic::terms::{ALL, bits};

/// Adds arrangements of a top line, among which are all that allow the least second row.
pub fn starts(lines: &Lines, out: &mut Vec<Arrangement>) {
    let mut best = u8::MAX;
    for (top, digits) in lines.iter().enumerate() {
        let mut columns = [0; 16];
        for (column, &digit) in (0..).zip(digits) {
            columns[usize::from(digit % 16)] = column;
        }
        for second in mates(top as u8) {
            // For each column, the one in which the top line has the digit that the second has here.
            let images: [u8; 9] =
                from_fn(|column| columns[usize::from(lines[usize::from(second)][column] % 16)]);
            let image = |column: u8| images[usize::from(column)];
            let is_pure = image(0) / 3 == image(1) / 3 && image(1) / 3 == image(2) / 3;
            // The second row starts with `456`, with `4571`, or with more.
            let returning = (0..9)
                .map(|column| u16::from(image(image(column)) == column) << column)
                .sum();
            let firsts = match (is_pure, best) {
                (true, _) | (false, 2..) => ALL,
                (false, 1) => returning,
                (false, 0) => 0,
            };
            for a in bits(firsts).map(|column| column as u8) {
                let rank = if is_pure {
                    0
                } else {
                    2 - (returning >> a & 1) as u8
                };
                let [x, y] = mates(a);
                for [b, c] in [[x, y], [y, x]] {
                    if image(a) / 3 != image(b) / 3 || rank > best {
                        continue;
                    }
                    if rank < best {
                        best = rank;
                        out.clear();
                    }
                    let middle = [image(a), image(b), third(image(a), image(b))];
                    let mut add = |last| {
                        out.push(Arrangement::after_full(
                            top,
                            digits,
                            [[a, b, c], middle, last],
                            second.into(),
                        ))
                    };
                    if is_pure {
                        // The last stack is still free.
                        let rest = 9 - a / 3 * 3 - image(a) / 3 * 3;
                        ORDERS
                            .iter()
                            .for_each(|order| add(order.map(|at| rest + at as u8)));
                    } else {
                        let [x, y] = mates(image(c));
                        add([image(c), x, y]);
                        add([image(c), y, x]);
                    }
                }
            }
        }
    }
}

/// The other two lines of a band or a stack.
#[inline]
fn mates(line: u8) -> [u8; 2] {
    [1, 2].map(|step| line / 3 * 3 + (line + step) % 3)
}

#[inline]
fn third(a: u8, b: u8) -> u8 {
    a / 3 * 9 + 3 - a - b
}
