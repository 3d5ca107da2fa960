//! Each variant rule as a setter would state it, checked on a finished grid.

use itertools::Itertools;

use crate::puzzle::{BoxShape, Cell, Grid, GridRule, Mark, Rule};

pub(super) fn holds(rule: &Rule, grid: &Grid, boxes: Option<BoxShape>) -> bool {
    let read = |cells: &[Cell]| {
        cells
            .iter()
            .map(|&cell| i64::from(grid[cell]))
            .collect_vec()
    };
    let sum = |cells: &[Cell]| read(cells).iter().sum::<i64>();
    let distinct = |cells: &[Cell]| read(cells).iter().all_unique();
    let mut pairs = grid.cells().array_combinations::<2>();
    match rule {
        Rule::Grid(GridRule::NonConsecutive) => {
            pairs.all(|[a, b]| distance(a, b) != (0, 1) || grid[a].abs_diff(grid[b]) != 1)
        }
        Rule::Grid(_) => pairs.all(|[a, b]| {
            grid[a] != grid[b] || keeps_apart(rule, a, b, grid.size(), boxes).is_none()
        }),
        Rule::Candidates(cell, digits) => digits.contains(&grid[*cell]),
        Rule::Region(cells) => distinct(cells),
        Rule::Cage(cells, total) => distinct(cells) && sum(cells) == i64::from(*total),
        Rule::LittleKiller(cells, total) => sum(cells) == i64::from(*total),
        Rule::Arrow { circle, shaft } => {
            read(circle)
                .iter()
                .fold(0, |number, digit| number * 10 + digit)
                == sum(shaft)
        }
        Rule::Thermometer(line) => read(line).is_sorted_by(|a, b| a < b),
        Rule::Palindrome(line) => read(line).iter().eq(read(line).iter().rev()),
        Rule::Whispers(line, gap) => read(line)
            .iter()
            .tuple_windows()
            .all(|(a, b)| (a - b).abs() >= i64::from(*gap)),
        Rule::Renban(line) => read(line)
            .iter()
            .sorted()
            .tuple_windows()
            .all(|(a, b)| a + 1 == *b),
        Rule::Marked(pair, mark) => shows(*mark, &read(pair)),
        Rule::Unmarked(pair, mark) => !shows(*mark, &read(pair)),
    }
}

/// If the rule forbids the two cells to be equal, what they share.
pub(super) fn keeps_apart(
    rule: &Rule,
    a: Cell,
    b: Cell,
    size: u8,
    boxes: Option<BoxShape>,
) -> Option<&'static str> {
    let both = |test: &dyn Fn(Cell) -> bool| test(a) && test(b);
    let (apart, house) = match rule {
        Rule::Grid(GridRule::Diagonal) => (
            both(&|cell| cell.row == cell.column)
                || both(&|cell| cell.row + cell.column + 1 == size),
            "diagonal",
        ),
        Rule::Grid(GridRule::Windoku) => (
            window(a, boxes?, size)? == window(b, boxes?, size)?,
            "window",
        ),
        Rule::Grid(GridRule::Disjoint) => {
            let height = boxes?.rows();
            let width = boxes?.columns();
            (
                a.row % height == b.row % height && a.column % width == b.column % width,
                "place of two boxes",
            )
        }
        Rule::Grid(GridRule::AntiKnight) => (distance(a, b) == (1, 2), "knight's move"),
        Rule::Grid(GridRule::AntiKing) => (distance(a, b).1 == 1, "king's move"),
        Rule::Region(cells) => (both(&|cell| cells.contains(&cell)), "region"),
        Rule::Cage(cells, _) => (both(&|cell| cells.contains(&cell)), "cage"),
        _ => return None,
    };
    apart.then_some(house)
}

/// The shorter and the longer leg of the way from one cell to another.
fn distance(a: Cell, b: Cell) -> (u8, u8) {
    let down = a.row.abs_diff(b.row);
    let across = a.column.abs_diff(b.column);
    (down.min(across), down.max(across))
}

/// Which windoku window holds the cell. A line of cells runs around each window.
fn window(cell: Cell, boxes: BoxShape, size: u8) -> Option<(u8, u8)> {
    let along = |at: u8, length: u8| {
        let number = at / (length + 1);
        (!at.is_multiple_of(length + 1) && (number + 1) * (length + 1) < size).then_some(number)
    };
    along(cell.row, boxes.rows()).zip(along(cell.column, boxes.columns()))
}

fn shows(mark: Mark, pair: &[i64]) -> bool {
    [(pair[0], pair[1]), (pair[1], pair[0])]
        .into_iter()
        .any(|(a, b)| match mark {
            Mark::Difference(difference) => a - b == i64::from(difference),
            Mark::Ratio(ratio) => a == b * i64::from(ratio),
            Mark::Sum(sum) => a + b == i64::from(sum),
        })
}
