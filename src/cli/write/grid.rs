//! The `grid` format: a boxed grid under its source.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use sudoku_ilp::print::{Boxed, Look};
use sudoku_ilp::puzzle::{Cell, Digit};
use sudoku_ilp::{Grid, Puzzle};

/// What a record shows of a puzzle.
pub struct Picture {
    pub headline: String,
    pub grid: Grid,
    /// Cells that cannot be right.
    pub wrong: Vec<Cell>,
    /// Cells that the notes speak of.
    pub marked: Vec<Cell>,
    pub notes: Vec<String>,
    /// The digits that an empty cell may hold, each with a weight; and the same in words, for text.
    pub pencil: Vec<(Cell, Digit, f32)>,
    pub pencil_notes: Vec<String>,
    /// The puzzle that is shown, if it is not the one that was read.
    pub puzzle: Option<Puzzle>,
}

impl Picture {
    pub fn new(headline: impl Into<String>, grid: &Grid) -> Self {
        Self {
            headline: headline.into(),
            grid: grid.clone(),
            wrong: Vec::new(),
            marked: Vec::new(),
            notes: Vec::new(),
            pencil: Vec::new(),
            pencil_notes: Vec::new(),
            puzzle: None,
        }
    }

    /// Appends the headline, the grid, and the notes below it.
    pub fn draw(&self, puzzle: &Puzzle, styled: bool, out: &mut Vec<u8>) {
        let mut boxed = Boxed::new(self.puzzle.as_ref().unwrap_or(puzzle), &self.grid);
        boxed.wrong = &self.wrong;
        boxed.marked = &self.marked;
        write_line(&self.headline, out);
        match styled {
            true => out.extend(boxed.painted(paint).as_bytes()),
            false => boxed.write(out),
        }
        self.notes
            .iter()
            .chain(&self.pencil_notes)
            .for_each(|note| write_line(note, out));
    }
}

fn write_line(text: &str, out: &mut Vec<u8>) {
    out.extend(text.as_bytes());
    out.push(b'\n');
}

/// Basic colours only, since those follow the terminal's light or dark theme.
pub fn style(look: Look) -> Style {
    match look {
        Look::Given => Style::new().bold(),
        Look::Filled => AnsiColor::Cyan.on_default(),
        Look::Wrong => AnsiColor::Red.on_default().bold().invert(),
        Look::Marked => AnsiColor::Magenta.on_default().bold().underline(),
    }
}

fn paint(look: Look, symbol: char, text: &mut String) {
    let style = style(look);
    write!(text, "{style}{symbol}{style:#}").expect("writing to memory cannot fail");
}
