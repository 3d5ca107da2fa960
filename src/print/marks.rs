//! A grid with pencil marks, as a step of a hint needs them. Its columns are as wide as their marks.

use std::iter::{repeat_n, zip};

use itertools::Itertools;

use super::boxed::{Boxed, Look};
use super::frame::{Frame, WIDTH};
use crate::puzzle::{BLANK, Cell, Digit};

/// The pencil marks of a drawing, and what a step does to them.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The candidates of some empty cells, shown as `(136)`, or as `{136}` in a marked cell.
    pub candidates: Vec<(Cell, Vec<Digit>)>,
    /// The digit to write in, shown as `>3`.
    pub place: Option<(Cell, Digit)>,
    /// The candidates to cross out, shown as `x6`.
    pub eliminate: Vec<(Cell, Digit)>,
}

/// The characters of one cell, each with its look unless it is plain.
type Symbols = Vec<(char, Option<Look>)>;

impl Boxed<'_> {
    /// A drawing with pencil marks, in which a marked digit is shown as `*4*`. `paint` appends each
    /// symbol that has a look.
    pub fn with_marks(&self, marks: &Marks, paint: impl Fn(Look, char, &mut String)) -> String {
        let size = usize::from(self.grid.size());
        let cells = self.grid.cells().map(|cell| self.symbols(cell, marks));
        let cells = cells.collect_vec();
        let mut widths = vec![WIDTH; size];
        for (column, symbols) in zip((0..size).cycle(), &cells) {
            widths[column] = widths[column].max(symbols.len());
        }

        let frame = Frame::with_widths(self.puzzle, &widths);
        let mut text = String::new();
        let mut done = 0;
        for ((&place, &width), symbols) in zip(&frame.places, widths.iter().cycle()).zip(cells) {
            let room = width - symbols.len();
            text += &frame.text[done..place + room / 2];
            for (symbol, look) in symbols {
                match look {
                    Some(look) => paint(look, symbol, &mut text),
                    None => text.push(symbol),
                }
            }
            text.extend(repeat_n(' ', room.div_ceil(2)));
            done = place + width;
        }
        text + &frame.text[done..]
    }

    fn symbols(&self, cell: Cell, marks: &Marks) -> Symbols {
        let flanked = |[left, right]: [char; 2], digit: Digit, look: Look| {
            Vec::from([left, self.symbol(digit), right].map(|symbol| (symbol, Some(look))))
        };
        let candidates = marks.candidates.iter().find(|(at, _)| *at == cell);
        match (self.grid[cell], candidates, marks.place) {
            (BLANK, Some((_, digits)), _) => self.candidates(cell, digits, marks),
            (BLANK, _, Some((at, digit))) if at == cell => flanked(['>', ' '], digit, Look::Placed),
            (BLANK, ..) => vec![('.', None)],
            (digit, ..) if self.wrong.contains(&cell) => flanked(['!', '!'], digit, Look::Wrong),
            (digit, ..) if self.marked.contains(&cell) => flanked(['*', '*'], digit, Look::Marked),
            (digit, ..) if self.puzzle.givens[cell] == BLANK => {
                vec![(self.symbol(digit), Some(Look::Filled))]
            }
            (digit, ..) => vec![(self.symbol(digit), Some(Look::Given))],
        }
    }

    fn candidates(&self, cell: Cell, digits: &[Digit], marks: &Marks) -> Symbols {
        let ([left, right], usual) = match self.marked.contains(&cell) {
            true => (['{', '}'], Some(Look::Marked)),
            false => (['(', ')'], None),
        };
        let mut symbols = vec![(left, usual)];
        for &digit in digits {
            let (sign, look) = match (cell, digit) {
                mark if marks.place == Some(mark) => (Some('>'), Some(Look::Placed)),
                mark if marks.eliminate.contains(&mark) => (Some('x'), Some(Look::Wrong)),
                _ => (None, usual),
            };
            symbols.extend(sign.map(|sign| (sign, look)));
            symbols.push((self.symbol(digit), look));
        }
        symbols.push((right, usual));
        symbols
    }

    fn symbol(&self, digit: Digit) -> char {
        self.puzzle.alphabet.symbol(digit).into()
    }
}
