//! The canonical form: the smallest string among all the disguises of a puzzle.
//!
//! It is built row by row. An `arrangement` is a start that has given the smallest rows so far, and
//! each is tried with every row that may come next. A `full` grid has a quicker way to start.

mod arrangement;
mod full;

use std::array::from_fn;

use arrangement::Arrangement;

use crate::Error;
use crate::logic::terms::{HOUSES, Nine, bits, cell_in};
use crate::puzzle::{BLANK, Classic, Digit, Grid, Puzzle};

/// The rows of a grid, and then its columns.
type Lines = [[Digit; 9]; 18];

/// The smallest grid, with a blank below 1, that a classic puzzle can be turned into: by
/// transposing it, reordering its bands and stacks and the lines within them, and renaming digits.
///
/// Two puzzles have the same form exactly if one is the other in disguise. Givens must not clash.
pub fn canon(puzzle: &Puzzle) -> Result<Grid, Error> {
    let givens = puzzle.classic()?;
    if has_clash(givens) {
        return Err(Error::Clash(puzzle.clashes()[0].to_string()));
    }
    let mut lines: Lines = [[BLANK; 9]; 18];
    lines[..9].as_flattened_mut().copy_from_slice(givens);
    for (column, line) in lines[9..].iter_mut().enumerate() {
        *line = from_fn(|row| givens[9 * row + column]);
    }
    let mut form: Classic = [BLANK; 81];
    let mut best = Vec::with_capacity(64);
    let mut done = 0;
    if givens.contains(&BLANK) {
        best.extend([0, 9].map(Arrangement::new));
    } else {
        full::starts(&lines, &mut best);
        form[..9].copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9]);
        done = 1;
    }

    let blanks = Blanks::new(&lines);
    let mut winners = Vec::with_capacity(64);
    for row in form.chunks_exact_mut(9).skip(done) {
        let mut least = u64::MAX;
        for arrangement in &best {
            for line in bits(blanks.worth_trying(arrangement)) {
                let value = arrangement.value(&lines[arrangement.first_line() + line]);
                if value < least {
                    least = value;
                    winners.clear();
                }
                if value == least {
                    winners.push((*arrangement, line));
                }
            }
        }
        winners[0].0.spell(least, row);
        best.clear();
        for (arrangement, line) in winners.drain(..) {
            arrangement.extend(line, &lines[arrangement.first_line() + line], &mut best);
        }
    }
    Ok(Grid::classic(form))
}

/// Adding the digits' bits in a house gives their union only if none comes twice.
fn has_clash(givens: &Classic) -> bool {
    let bits: [Nine; 81] = givens.map(|digit| (1 << (digit % 16)) & !1);
    let mut excess = 0;
    for house in HOUSES {
        let members: [Nine; 9] = from_fn(|place| bits[cell_in(house, place)]);
        excess |= members.iter().sum::<Nine>() ^ members.iter().fold(0, |union, bit| union | bit);
    }
    excess != 0
}

/// The empty rows, and the empty columns. Trying them in every order would only repeat the work.
struct Blanks([Nine; 2]);

impl Blanks {
    fn new(lines: &Lines) -> Self {
        let is_blank = |line: usize| Nine::from(lines[line] == [BLANK; 9]) << (line % 9);
        Self([0, 9].map(|first| (first..first + 9).map(is_blank).sum()))
    }

    /// The lines that may come next, but of those that are alike only the first.
    #[inline]
    fn worth_trying(&self, arrangement: &Arrangement) -> Nine {
        let mut lines = arrangement.next_lines();
        let blank = self.0[arrangement.first_line() / 9] & lines;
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
