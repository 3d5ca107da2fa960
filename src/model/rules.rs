//! The constraints of each variant rule, made from four patterns: distinct cells, a relation between two
//! cells, a choice of digit sets (`digit_sets`), and a sum (`sums`).

use itertools::Itertools;

use super::Sense;
use super::build::Builder;
use super::digit_sets::sets_with_sum;
use crate::Error;
use crate::puzzle::{BoxShape, Cell, Digit, GridRule, Mark, Rule};

impl Builder {
    pub fn add_rule(&mut self, rule: &Rule, boxes: Option<BoxShape>) -> Result<(), Error> {
        let n = self.size;
        match rule {
            Rule::Grid(rule) => self.add_grid_rule(*rule, boxes),
            Rule::Candidates(cell, digits) => {
                let name = self.fresh("candidates").cell(*cell);
                let x = self.x();
                self.exactly_one(name, digits.iter().map(|&d| x(*cell, d)))
            }
            Rule::Region(cells) => self.distinct("region", cells.iter().copied()),
            Rule::Cage(cells, sum) => {
                self.one_digit_set("cage", cells, &sets_with_sum(n, cells.len(), *sum)?)
            }
            Rule::Renban(cells) => {
                let digits = (1..=n).collect_vec();
                self.one_digit_set(
                    "renban",
                    cells,
                    &digits.windows(cells.len()).map(<[_]>::to_vec).collect_vec(),
                )
            }
            Rule::LittleKiller(cells, sum) => self.sum(
                "little_killer",
                cells.iter().map(|&c| (c, 1)),
                (*sum).into(),
            ),
            Rule::Arrow { circle, shaft } => {
                let places = circle
                    .iter()
                    .rev()
                    .zip(0..)
                    .map(|(&cell, place)| (cell, -(10_i64.pow(place))));
                self.sum(
                    "arrow",
                    places.chain(shaft.iter().map(|&cell| (cell, 1))),
                    0,
                )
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
            Rule::Unmarked(pair, mark) => {
                self.relate("no_mark", [*pair], |a, b| !fits(*mark, a, b))
            }
        }
    }

    fn add_grid_rule(&mut self, rule: GridRule, boxes: Option<BoxShape>) -> Result<(), Error> {
        let n = self.size;
        match (rule, boxes) {
            (GridRule::Diagonal, _) => {
                self.distinct("diagonal", (0..n).map(|i| Cell::new(i, i)))?;
                self.distinct("diagonal", (0..n).map(|i| Cell::new(i, n - 1 - i)))
            }
            (GridRule::Windoku, Some(boxes)) => {
                let starts = |length: u8| (1..n - length).step_by(usize::from(length) + 1);
                starts(boxes.rows())
                    .cartesian_product(starts(boxes.columns()))
                    .try_for_each(|(top, left)| {
                        let first_box = (0..n).map(|place| boxes.cell(0, place));
                        self.distinct(
                            "window",
                            first_box.map(|cell| Cell::new(top + cell.row, left + cell.column)),
                        )
                    })
            }
            (GridRule::Disjoint, Some(boxes)) => (0..n).try_for_each(|place| {
                self.distinct("disjoint", (0..n).map(|number| boxes.cell(number, place)))
            }),
            (GridRule::Windoku | GridRule::Disjoint, None) => {
                unreachable!("the parser asks for boxes first")
            }
            (GridRule::AntiKnight, _) => moves(n, &[(1, -2), (1, 2), (2, -1), (2, 1)])
                .try_for_each(|pair| self.distinct("knight", pair)),
            // Any two cells of a 2×2 square are a king's move apart, and one constraint for four is stronger.
            (GridRule::AntiKing, _) => Cell::all(n - 1).try_for_each(|corner| {
                self.distinct(
                    "king",
                    Cell::all(2).map(|c| Cell::new(corner.row + c.row, corner.column + c.column)),
                )
            }),
            (GridRule::NonConsecutive, _) => {
                self.relate("non_consecutive", moves(n, &[(0, 1), (1, 0)]), |a, b| {
                    a.abs_diff(b) != 1
                })
            }
        }
    }

    /// For each digit d: `Σ x[cell][d] ≤ 1`, or `= 1` if there are as many cells as digits.
    fn distinct(
        &mut self,
        word: &'static str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Error> {
        let name = self.fresh(word);
        let x = self.x();
        let cells = Vec::from_iter(cells);
        let sense = if cells.len() == usize::from(self.size) {
            Sense::ExactlyOne
        } else {
            Sense::AtMostOne
        };
        (1..=self.size).try_for_each(|d| {
            self.constrain(name.digit(d), sense, cells.iter().map(|&cell| x(cell, d)))
        })
    }

    /// For each pair and digit d: `x[a][d] + Σ x[b][e] ≤ 1` over the digits e that may not stand
    /// with d, and likewise from b.
    fn relate(
        &mut self,
        word: &'static str,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        allowed: impl Fn(Digit, Digit) -> bool,
    ) -> Result<(), Error> {
        let n = self.size;
        let x = self.x();
        for [a, b] in pairs {
            let name = self.fresh(word);
            for (d, (this, other)) in (1..=n).cartesian_product([(a, b), (b, a)]) {
                let barred = (1..=n).filter(|&e| {
                    if this == a {
                        !allowed(d, e)
                    } else {
                        !allowed(e, d)
                    }
                });
                let vars = barred
                    .map(|e| x(other, e))
                    .chain([x(this, d)])
                    .collect_vec();
                if vars.len() > 1 {
                    self.constrain(name.cell(this).digit(d), Sense::AtMostOne, vars)?;
                }
            }
        }
        Ok(())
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
