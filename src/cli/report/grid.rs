//! The `grid` format: a boxed grid under its source.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use sudoku_ilp::print::{Boxed, Look};
use sudoku_ilp::{Cell, Grid, Puzzle};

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

    /// The grid, and the notes below it.
    pub fn draw(&self, puzzle: &Puzzle, styled: bool) -> String {
        let mut boxed = Boxed::new(puzzle, &self.grid);
        boxed.wrong = &self.wrong;
        boxed.marked = &self.marked;
        let mut text = if styled {
            boxed.painted(paint)
        } else {
            boxed.to_string()
        };
        for note in &self.notes {
            text.extend([note, "\n"]);
        }
        text
    }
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
