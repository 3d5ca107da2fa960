//! A puzzle's patterns, arranged for search: who sees whom, and which filters watch each cell.

use itertools::Itertools;

use super::Style;
use super::band::Band;
use super::derive::{Equation, derive};
use super::filter::Filter;
use super::sets::Sets;
use super::sum::Sum;
use crate::Error;
use crate::model::pattern::{self, Digits, Pattern, set};
use crate::puzzle::{Cell, Puzzle, Rule};

pub struct Plan {
    pub size: u8,
    pub every_digit: Digits,
    /// For each cell, its digits at the start.
    pub allowed: Vec<Digits>,
    /// The cells that differ from it, as a set and as a list.
    pub sees: Sets,
    pub peers: Vec<Vec<usize>>,
    /// The filters that it is in.
    pub watchers: Sets,
    /// The cheapest first.
    pub filters: Vec<Filter>,
}

impl Plan {
    pub fn new(puzzle: &Puzzle, style: Style) -> Result<Self, Error> {
        let size = puzzle.givens.size();
        let count = usize::from(size).pow(2);
        let every_digit = set(1..=size);
        let given = |&digit: &u8| if digit == 0 { every_digit } else { 1 << digit };
        let mut plan = Self {
            size,
            every_digit,
            allowed: puzzle.givens.digits().iter().map(given).collect(),
            sees: Sets::new(count, count),
            peers: Vec::new(),
            watchers: Sets::new(0, 0),
            filters: Vec::new(),
        };
        let [rows, columns, boxes, regions] = houses(puzzle);
        for house in [&rows, &columns, &boxes].into_iter().flatten() {
            plan.distinct(house.clone());
        }
        if let Some(shape) = puzzle.boxes {
            let bands = rows.chunks(shape.rows().into());
            let stacks = columns.chunks(shape.columns().into());
            plan.filters
                .extend(bands.chain(stacks).filter_map(Band::new).map(Filter::Band));
        }
        let mut sums = Vec::new();
        for (_, pattern) in pattern::of(puzzle)? {
            sums.extend(plan.add(pattern));
        }
        if !sums.is_empty() {
            let regions = if boxes.is_empty() { &regions } else { &boxes };
            let mut derived = derive(size.into(), &[&rows, &columns, regions], &sums, style);
            derived.retain(|equation| !sums.contains(equation));
            sums.extend(derived);
        }
        for (terms, total) in sums {
            let sum = Sum::new(terms, total, &plan);
            plan.filters.push(Filter::Sum(sum));
        }

        plan.peers = (0..count).map(|cell| plan.sees.list(cell)).collect();
        plan.filters.sort_by_cached_key(Filter::cost);
        plan.watchers = Sets::new(count, plan.filters.len());
        for (index, filter) in plan.filters.iter().enumerate() {
            filter
                .cells()
                .iter()
                .for_each(|&cell| plan.watchers.insert(cell, index));
        }
        Ok(plan)
    }

    /// A sum is handed back, since it is cut into groups only when all distinct cells are known.
    fn add(&mut self, pattern: Pattern) -> Option<Equation> {
        let size = self.size;
        let indices = |cells: &[Cell]| cells.iter().map(|cell| cell.index(size)).collect_vec();
        match pattern {
            Pattern::Allowed(cell, digits) => self.allowed[cell.index(size)] &= digits,
            Pattern::Distinct(cells) => self.distinct(indices(&cells)),
            Pattern::Relation(pair, table) => {
                let pair = pair.map(|cell| cell.index(size));
                if table
                    .iter()
                    .zip(0..)
                    .all(|(partners, digit)| partners >> digit & 1 == 0)
                {
                    self.distinct(pair.to_vec());
                }
                self.filters.push(Filter::Relation(pair, table));
            }
            Pattern::Sets(cells, sets) => {
                self.distinct(indices(&cells));
                self.filters.push(Filter::Sets(indices(&cells), sets));
            }
            Pattern::Machine(machine) => {
                let last = machine.layers.iter().flatten().map(|step| step.to).max();
                let width = last.unwrap_or(0) as usize + 1;
                self.filters
                    .push(Filter::Machine(indices(&machine.cells), machine, width));
            }
            Pattern::Cage(cells, sum) => {
                self.distinct(indices(&cells));
                let terms = indices(&cells).into_iter().sorted().map(|cell| (cell, 1));
                return Some((terms.collect(), sum.into()));
            }
            Pattern::Sum(terms, total) => {
                let terms = terms
                    .iter()
                    .map(|&(cell, weight)| (cell.index(size), weight));
                return Some((terms.collect(), total));
            }
        }
        None
    }

    fn distinct(&mut self, cells: Vec<usize>) {
        for &a in &cells {
            for &b in cells.iter().filter(|&&b| b != a) {
                self.sees.insert(a, b);
            }
        }
        if cells.len() == usize::from(self.size) {
            self.filters.push(Filter::House(cells));
        }
    }

    pub fn houses(&self) -> impl Iterator<Item = &[usize]> {
        let houses = self
            .filters
            .iter()
            .filter(|filter| matches!(filter, Filter::House(_)));
        houses.map(Filter::cells)
    }

    /// Whether the terms have one weight, and distinct cells.
    pub fn are_a_group(&self, terms: &[(usize, i64)]) -> bool {
        terms
            .iter()
            .array_combinations()
            .all(|[a, b]| a.1 == b.1 && self.differ(a.0, b.0))
    }

    pub fn differ(&self, a: usize, b: usize) -> bool {
        self.sees.contains(a, b)
    }
}

/// The rows, the columns, the boxes, and the regions of a jigsaw.
fn houses(puzzle: &Puzzle) -> [Vec<Vec<usize>>; 4] {
    let size = puzzle.givens.size();
    let family = |cell: &dyn Fn(u8, u8) -> Cell| {
        let house = |number| {
            (0..size)
                .map(|place| cell(number, place).index(size))
                .collect()
        };
        (0..size).map(house).collect_vec()
    };
    let region = |rule: &Rule| match rule {
        Rule::Region(cells) => Some(cells.iter().map(|cell| cell.index(size)).collect()),
        _ => None,
    };
    [
        family(&Cell::new),
        family(&|column, row| Cell::new(row, column)),
        puzzle.boxes.map_or(Vec::new(), |boxes| {
            family(&|number, place| boxes.cell(number, place))
        }),
        puzzle
            .rules
            .iter()
            .filter_map(region)
            .take(size.into())
            .collect(),
    ]
}
