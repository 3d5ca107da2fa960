//! A step of a hint on a labelled grid, with the pencil marks that it needs.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use sudoku_ilp::Grid;
use sudoku_ilp::print::Look;
use sudoku_ilp::puzzle::{BLANK, Cell, Digit};
use sudoku_ilp::tools::logic::Step;

use super::grid::style;

const PLACED: Style = AnsiColor::Green.on_default().bold().invert();

/// What stands in a cell, piece by piece.
type Pieces = Vec<(char, Style)>;

/// What a picture has to show besides the digits.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    Mistakes(&'a [Cell]),
    Step(&'a Step),
}

pub fn draw(givens: &Grid, grid: &Grid, focus: Focus, styled: bool) -> String {
    let cells = grid
        .cells()
        .map(|cell| pieces(cell, givens, grid, focus))
        .collect_vec();
    let widest = |column: usize| {
        cells
            .iter()
            .skip(column)
            .step_by(9)
            .map(Vec::len)
            .fold(3, usize::max)
    };
    let widths = (0..9).map(widest).collect_vec();
    let line = |label: &str, [left, middle, right]: [char; 3], cell: &dyn Fn(usize) -> String| {
        let stack = |first: usize| String::from_iter((first..first + 3).map(cell));
        let stacks = [0, 3, 6].map(stack).join(&middle.to_string());
        format!("{}\n", format!("{label:3}{left}{stacks}{right}").trim_end())
    };
    let rule = |joints| line("", joints, &|column| "─".repeat(widths[column]));

    let mut text = line("", [' '; 3], &|column| {
        format!("{:^1$}", format!("c{}", column + 1), widths[column])
    });
    for (row, cells) in cells.chunks(9).enumerate() {
        match row {
            0 => text += &rule(['┌', '┬', '┐']),
            3 | 6 => text += &rule(['├', '┼', '┤']),
            _ => {}
        }
        text += &line(&format!("r{}", row + 1), ['│'; 3], &|column| {
            centred(&cells[column], widths[column], styled)
        });
    }
    text + &rule(['└', '┴', '┘'])
}

fn pieces(cell: Cell, givens: &Grid, grid: &Grid, focus: Focus) -> Pieces {
    let digit = grid[cell];
    let own = if givens[cell] == BLANK {
        Look::Filled
    } else {
        Look::Given
    };
    match focus {
        Focus::Mistakes(cells) if cells.contains(&cell) => {
            flanked(['!', '!'], digit, style(Look::Wrong))
        }
        Focus::Step(step) if digit == BLANK => empty_cell(cell, step),
        Focus::Step(step) if step.cells.contains(&cell) => {
            flanked(['*', '*'], digit, style(Look::Marked))
        }
        _ if digit == BLANK => vec![('.', Style::new())],
        _ => vec![(symbol(digit), style(own))],
    }
}

fn empty_cell(cell: Cell, step: &Step) -> Pieces {
    let Some((_, digits)) = step.candidates.iter().find(|(at, _)| *at == cell) else {
        return match step.place {
            Some((at, digit)) if at == cell => flanked(['>', ' '], digit, PLACED),
            _ => vec![('.', Style::new())],
        };
    };
    let ([left, right], usual) = match step.cells.contains(&cell) {
        true => (['{', '}'], style(Look::Marked)),
        false => (['(', ')'], Style::new()),
    };
    let mut pieces = vec![(left, usual)];
    for &digit in digits {
        let (sign, style) = match (cell, digit) {
            it if step.place == Some(it) => (Some('>'), PLACED),
            it if step.eliminate.contains(&it) => (Some('x'), style(Look::Wrong)),
            _ => (None, usual),
        };
        pieces.extend(sign.into_iter().chain([symbol(digit)]).map(|c| (c, style)));
    }
    pieces.push((right, usual));
    pieces
}

fn flanked([left, right]: [char; 2], digit: Digit, style: Style) -> Pieces {
    [left, symbol(digit), right].map(|c| (c, style)).into()
}

fn symbol(digit: Digit) -> char {
    char::from(b'0' + digit)
}

fn centred(pieces: &Pieces, width: usize, styled: bool) -> String {
    let room = width - pieces.len();
    let mut text = " ".repeat(room / 2);
    for &(symbol, style) in pieces {
        let style = if styled { style } else { Style::new() };
        write!(text, "{style}{symbol}{style:#}").expect("writing to memory cannot fail");
    }
    text + &" ".repeat(room.div_ceil(2))
}

/// How to read the pictures of these steps.
pub fn legend(steps: &[Step], mistakes: &[Cell]) -> String {
    let any = |test: fn(&Step) -> bool| steps.iter().any(test);
    let lines = [
        (
            true,
            "r5c2   row 5, column 2; it sees the other cells of its row, column and box",
        ),
        (
            any(|step| step.cells.iter().any(|&cell| step.grid[cell] != BLANK)),
            "*4*    a digit that the step uses",
        ),
        (
            any(|step| !step.candidates.is_empty()),
            "(136)  an empty cell's candidates: the digits that it can still hold\n\
          {136}  the same, in a cell that the step uses",
        ),
        (
            any(|step| !step.eliminate.is_empty()),
            "x6     a candidate to cross out",
        ),
        (
            any(|step| step.place.is_some()),
            ">3     the digit to write in",
        ),
        (
            !mistakes.is_empty(),
            "!2!    a digit of yours that is wrong",
        ),
        (
            any(|step| step.text.contains("Suppose")),
            "Then   what follows, once you cross out all that the lines above rule out",
        ),
    ];
    lines
        .iter()
        .filter(|line| line.0)
        .flat_map(|line| [line.1, "\n"])
        .collect()
}
