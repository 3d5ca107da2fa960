//! Builds the least form of a puzzle, row by row.

use fearless_simd::{dispatch, prelude::*, u8x16};
use fearless_simd_macros::simd;

use super::arrangement::{Arrangement, Lines};
use super::full;
use crate::Error;
use crate::puzzle::{BLANK, Classic, Grid, Puzzle};
use crate::solve::Cpu;
use crate::tools::classic::{Nine, bits};

/// The room that is reserved for arrangements. Most puzzles need no more, and the allocator is
/// quickest for a block this small.
const ROOM: usize = 15;

/// The smallest grid, with a blank below 1, that a classic puzzle can be turned into: by
/// transposing it, reordering its bands and stacks and the lines within them, and renaming digits.
///
/// Two puzzles have the same form exactly if one is the other in disguise. Givens must not clash.
pub fn canon(puzzle: &Puzzle) -> Result<Grid, Error> {
    let givens = puzzle.classic()?;
    let form = dispatch!(Cpu::Best.level(), simd => least_form(simd, givens));
    form.map(Grid::classic)
        .ok_or_else(|| Error::Clash(puzzle.clashes()[0].to_string()))
}

#[simd]
fn least_form<S: Simd>(simd: S, givens: &Classic) -> Option<Classic> {
    let mut lines: Lines = [[BLANK; 16]; 18];
    for (row, digits) in givens.as_chunks::<9>().0.iter().enumerate() {
        lines[row][..9].copy_from_slice(digits);
        for (column, &digit) in digits.iter().enumerate() {
            lines[9 + column][row] = digit;
        }
    }
    if has_clash(simd, &lines) {
        return None;
    }
    let mut form: Classic = [BLANK; 81];
    let mut best = Vec::with_capacity(ROOM);
    let mut done = 0;
    if givens.contains(&BLANK) {
        best.extend([Arrangement::new(simd, 0), Arrangement::new(simd, 9)]);
    } else {
        full::starts(simd, &lines, &mut best);
        form[..9].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);
        done = 1;
    }

    let blanks = Blanks::new(&lines);
    let mut next = Vec::with_capacity(ROOM);
    let mut tries: Vec<(u128, u32, u8)> = Vec::with_capacity(2 * ROOM);
    for row in &mut form.as_chunks_mut::<9>().0[done..] {
        let mut least = u128::MAX;
        for (arrangement, number) in best.iter().zip(0..) {
            let first_line = usize::from(arrangement.first_line);
            for line in bits(blanks.worth_trying(first_line, arrangement.next)) {
                let value = arrangement.value(&lines[first_line + line]);
                least = least.min(value);
                tries.push((value, number, line as u8));
            }
        }
        best[0].spell(least, row);
        for (value, number, line) in tries.drain(..) {
            if value == least {
                let arrangement = best[number as usize];
                arrangement.extend(
                    line.into(),
                    &lines[usize::from(arrangement.first_line + line)],
                    &mut next,
                );
            }
        }
        std::mem::swap(&mut best, &mut next);
        next.clear();
    }
    Some(form)
}

/// Compares each row with those below it, whole and moved within the stacks; and likewise the columns.
#[inline(always)]
fn has_clash<S: Simd>(simd: S, lines: &Lines) -> bool {
    let turn = u8x16::from_fn(simd, |at| (at / 3 * 3 + (at + 1) % 3).min(15) as u8);
    let none = u8x16::splat(simd, BLANK);
    let mut repeated = none;
    for (number, line) in lines.iter().enumerate() {
        let line = u8x16::from_slice(simd, line);
        let once = line.swizzle_dyn(turn);
        let twice = once.swizzle_dyn(turn);
        for (later, other) in (number + 1..).zip(&lines[number + 1..number / 9 * 9 + 9]) {
            let other = u8x16::from_slice(simd, other);
            let mut is_equal = other.simd_eq(line);
            if later / 3 == number / 3 && number < 9 {
                is_equal = is_equal | other.simd_eq(once) | other.simd_eq(twice);
            }
            repeated |= is_equal.select(other, none);
        }
    }
    !repeated.simd_eq(none).all_true()
}

/// The empty rows, and the empty columns. Trying them in every order would only repeat the work.
struct Blanks([Nine; 2]);

impl Blanks {
    fn new(lines: &Lines) -> Self {
        let is_blank = |line: usize| Nine::from(lines[line] == [BLANK; 16]) << (line % 9);
        Self([0, 9].map(|first| (first..first + 9).map(is_blank).sum()))
    }

    /// The lines that may come next. Of several empty lines that would give the same result, only
    /// the first is kept.
    #[inline]
    fn worth_trying(&self, first_line: usize, mut lines: Nine) -> Nine {
        let blank = self.0[first_line / 9] & lines;
        if blank == 0 {
            return lines;
        }
        let mut has_empty_band = false;
        for band in [0o007, 0o070, 0o700] {
            let alike = blank & band;
            let is_repeat = alike == band && std::mem::replace(&mut has_empty_band, true);
            lines &= if is_repeat {
                !band
            } else {
                !(alike & alike.wrapping_sub(1))
            };
        }
        lines
    }
}
