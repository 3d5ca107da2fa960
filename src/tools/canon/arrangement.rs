//! Some rows in order, with as much of the columns' order and the digits' names as they settle.
//!
//! Columns that are blank so far are *free* to change places within their stack. They stand first
//! in it, since a blank is least. Likewise the stacks that are wholly free stand first.
//!
//! A row is one vector, so that reordering it or renaming its digits is one shuffle.
//!
//! ```text
//!   lane     0 1 2 3   4 5 6 7   8 9 10 11   12 … 15
//!   column   1 2 3 ·   4 5 6 ·   7 8  9  ·    ·    ·
//! ```
//!
//! To sort a stack, each lane gets a byte `ggnnnnpp`: its group, which is 0 if it is free and
//! otherwise its place; the name of its digit; and its place, to show where it came from.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::puzzle::{BLANK, Digit};
use crate::tools::classic::{ALL, Nine, bits, count};

/// A line's digits, and then blanks.
pub type Line = [Digit; 16];

/// The rows of a grid, and then its columns.
pub type Lines = [Line; 18];

const NAME: u8 = 0b0011_1100;
const PLACE: u8 = 0b0000_0011;

/// The value of a digit that has not been renamed yet. It sorts last, because its new name will be
/// higher than all those so far.
const NEW: u8 = NAME;

/// The column that an unused lane points to. Every line is blank there.
const NO_COLUMN: u8 = 15;

#[derive(Clone, Copy)]
pub struct Arrangement<S: Simd> {
    columns: u8x16<S>,
    /// Each lane's group and place.
    tags: u8x16<S>,
    /// For each digit, and for a blank.
    names: u8x16<S>,
    named: u8,
    free_stacks: u8,
    /// 0 if it takes the grid's rows, and 9 if it takes its columns for rows.
    pub first_line: u8,
    used: Nine,
    /// The lines that may come next.
    pub next: Nine,
}

/// A vector with a value for each lane's stack and place.
#[inline(always)]
fn lanes<S: Simd>(simd: S, value: impl Fn(u8, u8) -> u8) -> u8x16<S> {
    u8x16::from_fn(
        simd,
        #[inline(always)]
        |lane| value(lane as u8 / 4, lane as u8 % 4),
    )
}

impl<S: Simd> Arrangement<S> {
    #[inline(always)]
    pub fn new(simd: S, first_line: u8) -> Self {
        Self {
            columns: lanes(simd, |stack, place| {
                if stack.max(place) < 3 {
                    3 * stack + place
                } else {
                    NO_COLUMN
                }
            }),
            tags: lanes(simd, |_, place| place),
            names: u8x16::from_fn(simd, |digit| {
                if digit == usize::from(BLANK) {
                    BLANK
                } else {
                    NEW
                }
            }),
            named: 0,
            free_stacks: 3,
            first_line,
            used: 0,
            next: ALL,
        }
    }

    /// The arrangement of a full grid once its top line has been chosen, with the columns in this
    /// order and the second line settled.
    #[inline(always)]
    pub fn after_full(simd: S, [top, second]: [u8; 2], digits: &Line, columns: [u8; 9]) -> Self {
        let mut start = Self::new(simd, top / 9 * 9);
        let order = u8x16::from_fn(simd, |at| *columns.get(at).unwrap_or(&NO_COLUMN));
        start.columns = order.swizzle_dyn(start.columns);
        start.tags = lanes(simd, |_, place| place << 6 | place);
        start.free_stacks = 0;
        start.name(digits, 0x777);
        start.used = 1 << (top % 9);
        start.next = 1 << (second % 9);
        start
    }

    /// The smallest value that this line can have, if it is taken as the next row.
    #[inline(always)]
    pub fn value(&self, line: &Line) -> u128 {
        let names = self.sorted_in_stacks(line) & NAME;
        let [a, b, c] = self
            .sorted_stacks(names)
            .map(|stack| u128::from(stack >> 8));
        a << 64 | b << 32 | c
    }

    /// Writes out a row from its value.
    #[inline(always)]
    pub fn spell(&self, value: u128, row: &mut [Digit]) {
        let mut named = self.named;
        let names = value.to_be_bytes();
        for (column, digit) in row.iter_mut().enumerate().take(9) {
            let name = names[5 + column + column / 3];
            named += u8::from(name == NEW);
            *digit = named.min(name >> 2);
        }
    }

    /// Adds each way to give the line its least value. They differ in the order of new digits.
    #[inline(always)]
    pub fn extend(mut self, number: usize, line: &Line, out: &mut Vec<Self>) {
        let simd = self.columns.token();
        self.used |= 1 << number;
        let rest_of_band = 0o7 << (number / 3 * 3) & !self.used;
        self.next = if rest_of_band == 0 {
            ALL & !self.used
        } else {
            rest_of_band
        };

        let sorted = self.sorted_in_stacks(line);
        self.columns = self
            .columns
            .swizzle_dyn(sorted & PLACE | lanes(simd, |stack, _| 4 * stack));
        let mut keys = sorted & !PLACE;
        let mut stack_ties = [false; 2];
        if self.free_stacks > 1 {
            let [a, b, c] = self.sorted_stacks(sorted & NAME);
            let starts = u8x16::from_fn(simd, |lane| [a as u8, b as u8, c as u8, 12][lane / 4]);
            let order = starts | lanes(simd, |_, place| place);
            self.columns = self.columns.swizzle_dyn(order);
            keys = keys.swizzle_dyn(order);
            let is_tie = |x: u32, y: u32| x >> 8 == y >> 8 && x >> 8 != 0;
            stack_ties = [is_tie(a, b), is_tie(b, c) && self.free_stacks == 3];
        }
        let is_free = keys.simd_eq(0);
        self.tags = is_free.select(self.tags, lanes(simd, |_, place| place << 6 | place));
        self.free_stacks = count((is_free.to_bitmask() >> 2) as Nine & 0x111) as u8;

        let first = out.len();
        out.push(self);
        let new_and_free = keys.simd_eq(NEW).to_bitmask() as Nine;
        let ties = new_and_free & new_and_free >> 1;
        if ties != 0 {
            for stack in 0..3 {
                let tied = [0, 1].map(|place| ties >> (4 * stack + place) & 1 == 1);
                permute(
                    out,
                    first,
                    tied,
                    #[inline(always)]
                    |a, b| {
                        lanes(simd, |at, place| {
                            4 * at
                                + if at == stack {
                                    swapped(place, a, b)
                                } else {
                                    place
                                }
                        })
                    },
                );
            }
        }
        permute(
            out,
            first,
            stack_ties,
            #[inline(always)]
            |a, b| lanes(simd, |stack, place| 4 * swapped(stack, a, b) + place),
        );
        let new = (keys & NAME).simd_eq(NEW).to_bitmask() as Nine;
        for arrangement in &mut out[first..] {
            arrangement.name(line, new);
        }
    }

    /// Gives the next names to the line's digits in these lanes.
    #[inline(always)]
    fn name(&mut self, line: &Line, new: Nine) {
        let simd = self.columns.token();
        let digits = self.digits(line);
        let every_digit = u8x16::from_fn(simd, |digit| digit as u8);
        for lane in bits(new) {
            self.named += 1;
            let digit = digits.swizzle_dyn(u8x16::splat(simd, lane as u8));
            self.names = digit
                .simd_eq(every_digit)
                .select(u8x16::splat(simd, self.named << 2), self.names);
        }
    }

    #[inline(always)]
    fn digits(&self, line: &Line) -> u8x16<S> {
        u8x16::from_slice(self.columns.token(), line).swizzle_dyn(self.columns)
    }

    #[inline(always)]
    fn sorted_in_stacks(&self, line: &Line) -> u8x16<S> {
        let simd = self.columns.token();
        let keys = self.names.swizzle_dyn(self.digits(line)) | self.tags;
        let a = keys.swizzle_dyn(lanes(simd, |stack, _| 4 * stack));
        let b = keys.swizzle_dyn(lanes(simd, |stack, _| 4 * stack + 1));
        let c = keys.swizzle_dyn(lanes(simd, |stack, _| 4 * stack + 2));
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        let middle = a ^ b ^ c ^ low ^ high;
        let places = lanes(simd, |_, place| place);
        let upper = places.simd_eq(2).select(high, places);
        places
            .simd_eq(0)
            .select(low, places.simd_eq(1).select(middle, upper))
    }

    /// Each stack's three names and the lane where it starts, with the free stacks in order.
    #[inline(always)]
    fn sorted_stacks(&self, names: u8x16<S>) -> [u32; 3] {
        let starts = lanes(
            names.token(),
            |stack, place| if place == 3 { 4 * stack } else { 0 },
        );
        let bytes: [u8; 16] = (names | starts).into();
        let [a, b, c] =
            from_fn(|stack| u32::from_be_bytes(from_fn(|place| bytes[4 * stack + place])));
        if self.free_stacks < 2 {
            return [a, b, c];
        }
        let (low, high) = (a.min(b), a.max(b));
        match self.free_stacks {
            2 => [low, high, c],
            _ => [low.min(c), low.max(c).min(high), high.max(c)],
        }
    }
}

#[inline(always)]
fn swapped(at: u8, a: u8, b: u8) -> u8 {
    if at == a {
        b
    } else if at == b {
        a
    } else {
        at
    }
}

/// Adds the other orders of three columns or stacks, of which the first two or the last two may be
/// tied. Each arrangement from `first` on is copied for every such order. `swap` gives the shuffle
/// that exchanges two of the three.
#[inline(always)]
fn permute<S: Simd>(
    out: &mut Vec<Arrangement<S>>,
    first: usize,
    tied: [bool; 2],
    swap: impl Fn(u8, u8) -> u8x16<S>,
) {
    if tied[0] {
        add_copies(out, first..out.len(), swap(0, 1));
    }
    if tied[1] {
        let originals = first..out.len();
        add_copies(out, originals.clone(), swap(1, 2));
        if tied[0] {
            add_copies(out, originals, swap(0, 2));
        }
    }
}

#[inline(always)]
fn add_copies<S: Simd>(
    out: &mut Vec<Arrangement<S>>,
    originals: std::ops::Range<usize>,
    shuffle: u8x16<S>,
) {
    for at in originals {
        let mut copy = out[at];
        copy.columns = copy.columns.swizzle_dyn(shuffle);
        out.push(copy);
    }
}
