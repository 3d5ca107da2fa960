//! The kinds of pattern, and the list of them that is made for one puzzle.

use itertools::Itertools;

use super::{Digits, Machine, set};
use crate::error::{Error, MOST_TERMS};
use crate::puzzle::{Cell, Digit, Puzzle};

pub enum Pattern {
    /// The cell holds one of these digits.
    Allowed(Cell, Digits),
    Distinct(Vec<Cell>),
    /// For each digit of the first cell, what the second may hold. The cells are not the same.
    Relation([Cell; 2], Vec<Digits>),
    /// Distinct cells with this sum.
    Cage(Vec<Cell>, u32),
    /// Distinct cells that together hold one of these sets.
    Sets(Vec<Cell>, Vec<Digits>),
    /// `Σ weight · digit = total`, over cells that each come once.
    Sum(Vec<(Cell, i64)>, i64),
    Machine(Machine),
}

pub struct Patterns<'a> {
    pub puzzle: &'a Puzzle,
    pub size: u8,
    pub word: &'static str,
    pub list: Vec<(&'static str, Pattern)>,
    pub terms: usize,
}

impl Patterns<'_> {
    pub fn add(&mut self, pattern: Pattern) -> Result<(), Error> {
        self.terms += match &pattern {
            Pattern::Allowed(..) => 1,
            Pattern::Distinct(cells) | Pattern::Cage(cells, _) => cells.len(),
            Pattern::Relation(_, list) | Pattern::Sets(_, list) => list.len(),
            Pattern::Sum(terms, _) => terms.len(),
            Pattern::Machine(machine) => machine.layers.iter().map(Vec::len).sum(),
        };
        self.list.push((self.word, pattern));
        if self.terms > MOST_TERMS {
            Err(Error::TooLarge)
        } else {
            Ok(())
        }
    }

    pub fn allow(&mut self, cell: Cell, is_allowed: impl Fn(Digit) -> bool) -> Result<(), Error> {
        self.add(Pattern::Allowed(
            cell,
            set((1..=self.size).filter(|&d| is_allowed(d))),
        ))
    }

    pub fn distinct(&mut self, cells: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        self.add(Pattern::Distinct(cells.into_iter().collect()))
    }

    pub fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        fit: impl Fn(Digit, Digit) -> bool,
    ) -> Result<(), Error> {
        let partners = |a| set((1..=self.size).filter(|&b| a > 0 && fit(a, b)));
        let table = (0..=self.size).map(partners).collect_vec();
        pairs.into_iter().try_for_each(|[a, b]| match a == b {
            true => self.allow(a, |digit| fit(digit, digit)),
            false => self.add(Pattern::Relation([a, b], table.clone())),
        })
    }

    /// A cell may come several times, as where a line crosses itself.
    pub fn sum(
        &mut self,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        total: i64,
    ) -> Result<(), Error> {
        let mut merged: Vec<(Cell, i64)> = Vec::new();
        for (cell, weight) in terms {
            match merged.iter_mut().find(|term| term.0 == cell) {
                Some(term) => term.1 += weight,
                None => merged.push((cell, weight)),
            }
        }
        merged.retain(|term| term.1 != 0);
        match merged[..] {
            [] => self.allow(Cell::new(0, 0), |_| total == 0),
            _ => self.add(Pattern::Sum(merged, total)),
        }
    }
}
