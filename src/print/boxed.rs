//! A grid with a line wherever two regions meet.

use std::fmt;
use std::iter::repeat_n;

use crate::puzzle::{BLANK, Cell, Grid, Puzzle, SIZES};

/// By the lines that meet there: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [char; 16] = [
    ' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼',
];

/// A grid drawn in its puzzle's boxes. It displays as plain text, with givens as `[5]`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Boxed<'a> {
    puzzle: &'a Puzzle,
    grid: &'a Grid,
    /// Cells that cannot be right, shown as `!5!`.
    pub wrong: &'a [Cell],
    /// Cells of interest, shown as `(5)`.
    pub marked: &'a [Cell],
}

/// The kinds of cell that a drawing sets apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Filled in by the setter.
    Given,
    /// Any other cell.
    Filled,
    /// One of [`Boxed::wrong`].
    Wrong,
    /// One of [`Boxed::marked`].
    Marked,
}

/// Appends one symbol in the colours for its look.
type Paint<'a> = &'a dyn Fn(Look, char, &mut String);

impl<'a> Boxed<'a> {
    /// The grid has to be of the puzzle's size.
    pub fn new(puzzle: &'a Puzzle, grid: &'a Grid) -> Self {
        Self {
            puzzle,
            grid,
            wrong: &[],
            marked: &[],
        }
    }

    /// A narrower drawing, in which `paint` appends each symbol and sets it apart by colour.
    pub fn painted(&self, paint: impl Fn(Look, char, &mut String)) -> String {
        self.draw(Some(&paint))
    }

    fn draw(&self, paint: Option<Paint>) -> String {
        let walls = Walls::new(self.puzzle);
        let mut text = String::with_capacity(20 * walls.size * walls.size);
        walls.draw_floor(0, paint.is_some(), &mut text);
        for row in 1..=walls.size {
            walls.draw_wall(row, 0, false, &mut text);
            for column in 1..=walls.size {
                self.draw_cell(Cell::new(row as u8 - 1, column as u8 - 1), paint, &mut text);
                walls.draw_wall(row, column, paint.is_some(), &mut text);
            }
            text.push('\n');
            walls.draw_floor(row, paint.is_some(), &mut text);
        }
        text
    }

    fn draw_cell(&self, cell: Cell, paint: Option<Paint>, text: &mut String) {
        let symbol = char::from(self.puzzle.alphabet().symbol(self.grid[cell]));
        let (look, [left, right]) = match self.puzzle.givens()[cell] {
            _ if self.wrong.contains(&cell) => (Look::Wrong, ['!', '!']),
            _ if self.marked.contains(&cell) => (Look::Marked, ['(', ')']),
            BLANK => (Look::Filled, [' ', ' ']),
            _ => (Look::Given, ['[', ']']),
        };
        if let Some(paint) = paint {
            text.push(' ');
            paint(look, symbol, text);
        } else {
            text.extend([left, symbol, right]);
        }
    }
}

impl fmt::Display for Boxed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.draw(None))
    }
}

const WITH_MARGINS: usize = *SIZES.end() + 2;

/// Each cell's region, with rows and columns counted from 1 inside a margin that belongs to none.
struct Walls {
    size: usize,
    regions: [[Option<Option<usize>>; WITH_MARGINS]; WITH_MARGINS],
    /// Whether some row has a wall after each column, so that every row needs room for one.
    has_room: [bool; WITH_MARGINS],
}

impl Walls {
    fn new(puzzle: &Puzzle) -> Self {
        let size = usize::from(puzzle.givens().size());
        let mut walls = Self {
            size,
            regions: [[None; WITH_MARGINS]; WITH_MARGINS],
            has_room: [false; WITH_MARGINS],
        };
        for cell in puzzle.givens().cells() {
            let row = &mut walls.regions[usize::from(cell.row) + 1];
            row[usize::from(cell.column) + 1] = Some(puzzle.region(cell));
        }
        for column in 0..=size {
            walls.has_room[column] = (1..=size).any(|row| walls.after(row, column));
        }
        walls
    }

    fn after(&self, row: usize, column: usize) -> bool {
        self.regions[row][column] != self.regions[row][column + 1]
    }

    fn under(&self, row: usize, column: usize) -> bool {
        self.regions[row][column] != self.regions[row + 1][column]
    }

    fn draw_wall(&self, row: usize, column: usize, is_narrow: bool, text: &mut String) {
        if self.has_room[column] {
            text.extend(is_narrow.then_some(' '));
            text.push(if self.after(row, column) { '│' } else { ' ' });
        }
    }

    /// Draws the line under a row, if it has any.
    fn draw_floor(&self, row: usize, is_narrow: bool, text: &mut String) {
        if !(1..=self.size).any(|column| self.under(row, column)) {
            return;
        }
        text.push(self.joint(row, 0));
        for column in 1..=self.size {
            let has_room = self.has_room[column];
            let stroke = if self.under(row, column) { '─' } else { ' ' };
            let width = if is_narrow && !has_room { 2 } else { 3 };
            text.extend(repeat_n(stroke, width));
            text.extend(has_room.then(|| self.joint(row, column)));
        }
        text.push('\n');
    }

    /// What stands at the bottom right corner of a cell.
    fn joint(&self, row: usize, column: usize) -> char {
        let up = usize::from(self.after(row, column));
        let down = usize::from(self.after(row + 1, column));
        let left = usize::from(self.under(row, column));
        let right = usize::from(self.under(row, column + 1));
        JOINTS[up + 2 * down + 4 * left + 8 * right]
    }
}
