//! The `grid` format: a boxed grid under its source.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use sudoku_ilp::{BLANK, Cell, Grid, Puzzle};

/// What a record shows of a puzzle.
pub struct Picture {
    pub headline: String,
    pub grid: Grid,
    /// Cells that cannot be right.
    pub wrong: Vec<Cell>,
    /// Cells that the notes speak of.
    pub marked: Vec<Cell>,
    pub notes: Vec<String>,
}

/// How a kind of cell is set apart: by style, or else by the characters on its two sides.
/// Basic colours only, since those follow the terminal's light or dark theme.
#[derive(Clone, Copy)]
struct Look(Style, [char; 2]);

const GIVEN: Look = Look(Style::new().bold(), ['[', ']']);
const FILLED: Look = Look(AnsiColor::Cyan.on_default(), [' ', ' ']);
const WRONG: Look = Look(AnsiColor::Red.on_default().bold().invert(), ['!', '!']);
const MARKED: Look = Look(
    AnsiColor::Magenta.on_default().bold().underline(),
    ['(', ')'],
);

/// By the lines that meet there: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [char; 16] = [
    ' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼',
];

impl Picture {
    pub fn new(headline: impl Into<String>, grid: &Grid) -> Self {
        Self {
            headline: headline.into(),
            grid: grid.clone(),
            wrong: Vec::new(),
            marked: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Draws the grid with a line wherever two regions meet, and the notes below it.
    pub fn draw(&self, puzzle: &Puzzle, styled: bool) -> String {
        let size = usize::from(self.grid.size());
        // Regions by row and column, counted from 1 inside a margin that belongs to none.
        let mut regions = [[None; 27]; 27];
        for cell in self.grid.cells() {
            regions[usize::from(cell.row) + 1][usize::from(cell.column) + 1] =
                Some(puzzle.region(cell));
        }
        let wall_after =
            |row: usize, column: usize| regions[row][column] != regions[row][column + 1];
        let floor_under =
            |row: usize, column: usize| regions[row][column] != regions[row + 1][column];
        let walled =
            Vec::from_iter((0..=size).map(|column| (1..=size).any(|row| wall_after(row, column))));

        let mut text = String::with_capacity(20 * size * size);
        for row in 0..=size {
            if row > 0 {
                for (column, &walled) in walled.iter().enumerate() {
                    if column > 0 {
                        self.draw_cell(
                            puzzle,
                            Cell::new(row as u8 - 1, column as u8 - 1),
                            styled,
                            &mut text,
                        );
                    }
                    if walled {
                        text.extend((styled && column > 0).then_some(' '));
                        text.push(if wall_after(row, column) { '│' } else { ' ' });
                    }
                }
                text.push('\n');
            }
            if (1..=size).any(|column| floor_under(row, column)) {
                for (column, &walled) in walled.iter().enumerate() {
                    if column > 0 {
                        let width = if styled && !walled { 2 } else { 3 };
                        text.extend(std::iter::repeat_n(
                            if floor_under(row, column) { '─' } else { ' ' },
                            width,
                        ));
                    }
                    let arms = [
                        wall_after(row, column),
                        wall_after(row + 1, column),
                        floor_under(row, column),
                        floor_under(row, column + 1),
                    ];
                    text.extend(walled.then(|| {
                        JOINTS[arms
                            .iter()
                            .rfold(0, |joint, &arm| 2 * joint + usize::from(arm))]
                    }));
                }
                text.push('\n');
            }
        }
        self.notes.iter().for_each(|note| text.extend([note, "\n"]));
        text
    }

    fn draw_cell(&self, puzzle: &Puzzle, cell: Cell, styled: bool, text: &mut String) {
        let symbol = char::from(puzzle.alphabet().symbol(self.grid[cell]));
        let Look(style, [left, right]) = match puzzle.givens()[cell] {
            _ if self.wrong.contains(&cell) => WRONG,
            _ if self.marked.contains(&cell) => MARKED,
            BLANK => FILLED,
            _ => GIVEN,
        };
        if styled {
            write!(text, " {style}{symbol}{style:#}").expect("writing to memory cannot fail");
        } else {
            text.extend([left, symbol, right]);
        }
    }
}
