//! Each rule as its patterns.

use std::iter::zip;

use super::grid::fits;
use super::{Pattern, Patterns, set};
use crate::Error;
use crate::puzzle::{Cell, Rule};

impl Patterns<'_> {
    pub(super) fn add_rule(&mut self, rule: &Rule) -> Result<(), Error> {
        let n = self.size;
        match rule {
            Rule::Grid(rule) => self.add_grid_rule(*rule),
            Rule::Diagonal(slope) => self.diagonal(*slope),
            Rule::Negative(mark) => self.negative(*mark),
            Rule::Candidates(cell, digits) => self.allow(*cell, |digit| digits.contains(&digit)),
            Rule::Odd(cell) => self.allow(*cell, |digit| digit % 2 == 1),
            Rule::Even(cell) => self.allow(*cell, |digit| digit % 2 == 0),
            Rule::Region(cells) | Rule::ExtraRegion(cells) | Rule::Cage(cells, None) => {
                self.distinct(cells.clone())
            }
            Rule::Cage(cells, Some(sum)) => self.add(Pattern::Cage(cells.clone(), *sum)),
            Rule::Renban(cells) => {
                let length = cells.len().min(usize::from(n) + 1) as u8;
                let runs = (length..=n).map(|last| set(last + 1 - length..=last));
                self.add(Pattern::Sets(cells.clone(), runs.collect()))
            }
            Rule::LittleKiller(cells, sum) => self.sum(weighted(cells, 1), (*sum).into()),
            Rule::Arrow { circle, shaft } => {
                let places = zip(circle.iter().rev(), 0..);
                let number = places.map(|(&cell, place)| (cell, -(10_i64.pow(place))));
                self.sum(number.chain(weighted(shaft, 1)), 0)
            }
            Rule::Thermometer(line) => self.relate(steps(line), |a, b| a < b),
            Rule::Whispers(line, gap) => self.relate(steps(line), |a, b| a.abs_diff(b) >= *gap),
            Rule::Palindrome(line) => self.relate(ends(line), |a, b| a == b),
            Rule::Marked(pair, mark) => self.relate([*pair], |a, b| fits(*mark, a, b)),
        }
    }
}

fn weighted(cells: &[Cell], weight: i64) -> impl Iterator<Item = (Cell, i64)> {
    cells.iter().map(move |&cell| (cell, weight))
}

fn steps(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    line.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The pairs that are equally far from the two ends.
fn ends(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    zip(line, line.iter().rev())
        .take(line.len() / 2)
        .map(|(&a, &b)| [a, b])
}
