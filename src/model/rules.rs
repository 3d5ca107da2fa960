//! Each variant rule as a few patterns: those of `patterns`, a choice of `digit_sets`, or `sums`.

use itertools::Itertools;
use std::collections::HashSet;

use super::build::Builder;
use super::digit_sets::sets_with_sum;
use crate::Error;
use crate::puzzle::{BoxShape, Cell, Digit, GridRule, Mark, Puzzle, Rule, Slope};

/// Moves down and across. Those that lead up are the same pairs from their other end.
const SIDES: [(u8, i8); 2] = [(0, 1), (1, 0)];
const KNIGHT: [(u8, i8); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

impl Builder {
    pub fn add_rule(&mut self, rule: &Rule, puzzle: &Puzzle) -> Result<(), Error> {
        let n = self.size;
        match rule {
            Rule::Grid(rule) => self.add_grid_rule(*rule, puzzle.boxes),
            Rule::Diagonal(slope) => self.diagonal(*slope),
            Rule::Candidates(cell, digits) => {
                self.allow("candidates", *cell, digits.iter().copied())
            }
            Rule::Odd(cell) => self.allow("odd", *cell, (1..=n).step_by(2)),
            Rule::Even(cell) => self.allow("even", *cell, (2..=n).step_by(2)),
            Rule::Region(cells) | Rule::ExtraRegion(cells) => {
                self.distinct("region", cells.iter().copied())
            }
            Rule::Cage(cells, None) => self.distinct("cage", cells.iter().copied()),
            Rule::Cage(cells, Some(sum)) => {
                self.one_digit_set("cage", cells, &sets_with_sum(n, cells.len(), *sum)?)
            }
            Rule::Renban(cells) => {
                let digits = (1..=n).collect_vec();
                let runs = digits.windows(cells.len()).map(<[_]>::to_vec);
                self.one_digit_set("renban", cells, &runs.collect_vec())
            }
            Rule::LittleKiller(cells, sum) => {
                let terms = cells.iter().map(|&cell| (cell, 1));
                self.sum("little_killer", terms, (*sum).into())
            }
            Rule::Arrow { circle, shaft } => {
                let places = circle.iter().rev().zip(0..);
                let number = places.map(|(&cell, place)| (cell, -(10_i64.pow(place))));
                let shaft = shaft.iter().map(|&cell| (cell, 1));
                self.sum("arrow", number.chain(shaft), 0)
            }
            Rule::Thermometer(line) => self.relate("thermometer", steps(line), |a, b| a < b),
            Rule::Whispers(line, gap) => {
                self.relate("whispers", steps(line), |a, b| a.abs_diff(b) >= *gap)
            }
            Rule::Palindrome(line) => {
                let ends = line.iter().zip(line.iter().rev()).take(line.len() / 2);
                self.relate("palindrome", ends.map(|(&a, &b)| [a, b]), |a, b| a == b)
            }
            Rule::Marked(pair, mark) => self.relate("mark", [*pair], |a, b| fits(*mark, a, b)),
            Rule::Negative(mark) => {
                let marked = marked_like(*mark, &puzzle.rules);
                let unmarked = moves(n, &SIDES).filter(|pair| !marked.contains(pair));
                self.relate("no_mark", unmarked, |a, b| !fits(*mark, a, b))
            }
        }
    }

    fn add_grid_rule(&mut self, rule: GridRule, boxes: Option<BoxShape>) -> Result<(), Error> {
        let n = self.size;
        let boxes = || boxes.expect("a puzzle with such a rule is only built with boxes");
        match rule {
            GridRule::Diagonal => {
                self.diagonal(Slope::Falling)?;
                self.diagonal(Slope::Rising)
            }
            GridRule::Windoku => {
                let boxes = boxes();
                let starts = |length: u8| (1..n - length).step_by(usize::from(length) + 1);
                let mut corners = starts(boxes.rows()).cartesian_product(starts(boxes.columns()));
                corners.try_for_each(|(top, left)| {
                    let first_box = (0..n).map(|place| boxes.cell(0, place));
                    self.distinct("window", moved(first_box, Cell::new(top, left)))
                })
            }
            GridRule::Disjoint => (0..n).try_for_each(|place| {
                self.distinct("disjoint", (0..n).map(|number| boxes().cell(number, place)))
            }),
            GridRule::AntiKnight => {
                moves(n, &KNIGHT).try_for_each(|pair| self.distinct("knight", pair))
            }
            // Any two cells of a 2×2 square are a king's move apart, and one constraint for all
            // four is stronger than six for the pairs.
            GridRule::AntiKing => Cell::all(n - 1)
                .try_for_each(|corner| self.distinct("king", moved(Cell::all(2), corner))),
            GridRule::NonConsecutive => self.relate("non_consecutive", moves(n, &SIDES), |a, b| {
                a.abs_diff(b) != 1
            }),
        }
    }

    fn diagonal(&mut self, slope: Slope) -> Result<(), Error> {
        let last = self.size - 1;
        let cell = |row| match slope {
            Slope::Falling => Cell::new(row, row),
            Slope::Rising => Cell::new(row, last - row),
        };
        self.distinct("diagonal", (0..=last).map(cell))
    }
}

fn fits(mark: Mark, a: Digit, b: Digit) -> bool {
    match mark {
        Mark::Difference(difference) => a.abs_diff(b) == difference,
        Mark::Ratio(ratio) => a.min(b).checked_mul(ratio) == Some(a.max(b)),
        Mark::Sum(sum) => a + b == sum,
    }
}

fn steps(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}

/// Every pair of cells that one of these moves, down and across, joins.
fn moves(n: u8, moves: &[(u8, i8)]) -> impl Iterator<Item = [Cell; 2]> {
    Cell::all(n)
        .cartesian_product(moves)
        .filter_map(move |(from, &(down, across))| {
            let to = Cell::new(from.row + down, from.column.checked_add_signed(across)?);
            (to.row < n && to.column < n).then_some([from, to])
        })
}

/// The cells of a shape, with its top left corner moved to this one.
fn moved(shape: impl Iterator<Item = Cell>, corner: Cell) -> impl Iterator<Item = Cell> {
    shape.map(move |cell| Cell::new(corner.row + cell.row, corner.column + cell.column))
}

/// The pairs, each in reading order, that have a mark of the same kind as this one.
fn marked_like(mark: Mark, rules: &[Rule]) -> HashSet<[Cell; 2]> {
    let is_sum = |mark| matches!(mark, Mark::Sum(_));
    let pair = |rule: &Rule| match *rule {
        Rule::Marked([a, b], other) if is_sum(other) == is_sum(mark) => Some([a.min(b), a.max(b)]),
        _ => None,
    };
    rules.iter().filter_map(pair).collect()
}
