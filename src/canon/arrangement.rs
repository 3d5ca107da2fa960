//! Some rows in order, with as much of the columns' order and the digits' names as they settle.
//!
//! Columns that are blank so far are *free* to change places within their stack. They stand first
//! in it, since a blank is least. Likewise the stacks that are wholly free stand first.

use crate::logic::terms::{ALL, Nine, bits};
use crate::puzzle::{BLANK, Digit};

/// What a digit without a name counts as. It will be named higher than all before it.
const NEW: u8 = 15;

/// The orders of three things.
pub const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 0, 2],
    [0, 2, 1],
    [2, 0, 1],
    [1, 2, 0],
    [2, 1, 0],
];

#[derive(Clone, Copy)]
pub struct Arrangement {
    stacks: [Stack; 3],
    /// For each digit, and for a blank.
    names: [u8; 16],
    named: u8,
    /// 0 if it takes the grid's rows, and 9 if it takes its columns for rows.
    first_line: u8,
    used: Nine,
    next: Nine,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    free: u8,
}

impl Arrangement {
    pub fn new(first_line: u8) -> Self {
        let mut names = [NEW; 16];
        names[usize::from(BLANK)] = BLANK;
        Self {
            stacks: [0, 3, 6].map(|first| Stack {
                columns: [first, first + 1, first + 2],
                free: 3,
            }),
            names,
            named: 0,
            first_line,
            used: 0,
            next: ALL,
        }
    }

    /// After a full top line with its columns in this order, and with one line to come next.
    #[inline]
    pub fn after_full(
        top: usize,
        digits: &[Digit; 9],
        columns: [[u8; 3]; 3],
        second: usize,
    ) -> Self {
        let mut arrangement = Self::new((top / 9 * 9) as u8);
        arrangement.stacks = columns.map(|columns| Stack { columns, free: 0 });
        for (&column, name) in columns.as_flattened().iter().zip(1..) {
            arrangement.names[usize::from(digits[usize::from(column)] % 16)] = name;
        }
        arrangement.named = 9;
        arrangement.used = 1 << (top % 9);
        arrangement.next = 1 << (second % 9);
        arrangement
    }

    pub fn first_line(&self) -> usize {
        self.first_line.into()
    }

    pub fn next_lines(&self) -> Nine {
        self.next
    }

    /// The least that a line can be made as the next row, at four bits a cell.
    #[inline]
    pub fn value(&self, line: &[Digit; 9]) -> u64 {
        let [a, b, c] = self.stacks.map(|stack| stack.least(self.keys(stack, line)));
        let [a, b, c] = sorted([a, b, c], self.free_stacks());
        u64::from(a) << 24 | u64::from(b) << 12 | u64::from(c)
    }

    /// Writes out a row from its value.
    pub fn spell(&self, value: u64, row: &mut [Digit]) {
        let mut named = self.named;
        for (digit, place) in row.iter_mut().zip((0..9).rev()) {
            let key = (value >> (4 * place)) as u8 % 16;
            named += u8::from(key == NEW);
            *digit = if key == NEW { named } else { key };
        }
    }

    /// Adds each way to give the line its least value. They differ in the order of new digits.
    #[inline]
    pub fn extend(mut self, number: usize, line: &[Digit; 9], out: &mut Vec<Self>) {
        self.used |= 1 << number;
        let rest_of_band = 0o7 << (number / 3 * 3) & !self.used;
        self.next = if rest_of_band == 0 {
            ALL & !self.used
        } else {
            rest_of_band
        };
        if self.stacks.iter().all(|stack| stack.free < 2) {
            return out.push(if self.named == 9 {
                self
            } else {
                self.named_by(line)
            });
        }
        let keys = self.stacks.map(|stack| self.keys(stack, line));
        let each = |at: usize| {
            let stack = self.stacks[at];
            bits(orders(keys[at], stack.free))
                .map(move |order| stack.reordered(ORDERS[order], keys[at]))
        };
        let values = [0, 1, 2].map(|at| self.stacks[at].least(keys[at]));
        for order in bits(orders(values, self.free_stacks())) {
            let [first, second, third] = ORDERS[order];
            for a in each(first) {
                for b in each(second) {
                    for c in each(third) {
                        out.push(
                            Self {
                                stacks: [a, b, c],
                                ..self
                            }
                            .named_by(line),
                        );
                    }
                }
            }
        }
    }

    #[inline]
    fn named_by(mut self, line: &[Digit; 9]) -> Self {
        for stack in self.stacks {
            for column in stack.columns {
                let name = &mut self.names[usize::from(line[usize::from(column)] % 16)];
                self.named += u8::from(*name == NEW);
                *name = self.named.min(*name);
            }
        }
        self
    }

    #[inline]
    fn keys(&self, stack: Stack, line: &[Digit; 9]) -> [u32; 3] {
        stack
            .columns
            .map(|column| self.names[usize::from(line[usize::from(column)] % 16)].into())
    }

    #[inline]
    fn free_stacks(&self) -> u8 {
        self.stacks
            .iter()
            .map(|stack| u8::from(stack.free == 3))
            .sum()
    }
}

impl Stack {
    #[inline]
    fn least(self, keys: [u32; 3]) -> u32 {
        let [a, b, c] = sorted(keys, self.free);
        a << 8 | b << 4 | c
    }

    #[inline]
    fn reordered(self, order: [usize; 3], keys: [u32; 3]) -> Self {
        let stays_free = |at: u8| u8::from((at < self.free) & (keys[usize::from(at)] == 0));
        Self {
            columns: order.map(|at| self.columns[at]),
            free: stays_free(0) + stays_free(1) + stays_free(2),
        }
    }
}

/// With the first `free` of them in ascending order.
#[inline]
fn sorted([a, b, c]: [u32; 3], free: u8) -> [u32; 3] {
    let exchange =
        |may: bool, a: u32, b: u32| std::hint::select_unpredictable(may & (b < a), (b, a), (a, b));
    let (a, b) = exchange(free > 1, a, b);
    let (b, c) = exchange(free > 2, b, c);
    let (a, b) = exchange(free > 2, a, b);
    [a, b, c]
}

/// The set of [`ORDERS`] that sort the first `free` keys. Blanks keep their order, as they stay free.
#[inline]
fn orders(keys: [u32; 3], free: u8) -> Nine {
    let may_precede = |a: usize, b: usize| {
        let is_movable = a.max(b) < usize::from(free);
        let is_tie_kept = (keys[a] == keys[b]) & ((keys[a] != 0) | (a < b));
        std::hint::select_unpredictable(is_movable, (keys[a] < keys[b]) | is_tie_kept, a < b)
    };
    let fits = |at: usize| {
        let [a, b, c] = ORDERS[at];
        Nine::from(may_precede(a, b) & may_precede(b, c) & may_precede(a, c)) << at
    };
    fits(0) | fits(1) | fits(2) | fits(3) | fits(4) | fits(5)
}
