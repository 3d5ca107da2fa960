//! A set of canonical forms, each held whole in under 100 bytes.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::least::canon;
use crate::{Error, Puzzle};

/// A canonical form, packed with each row as a decimal number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form([u32; 9]);

impl Form {
    /// The form of a classic puzzle whose givens do not clash.
    pub fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        let form = canon(puzzle)?;
        let (rows, _) = form.digits().as_chunks::<9>();
        let append = |number: u32, &digit: &u8| 10 * number + u32::from(digit);
        Ok(Self(std::array::from_fn(|row| {
            rows[row].iter().fold(0, append)
        })))
    }
}

/// Distinct forms, numbered in the order in which they first came.
#[derive(Debug, Default)]
pub struct Forms {
    /// A hash table of whole forms would be half empty, and copied whenever it grew. So the forms
    /// are in a list, and the table holds only their numbers.
    list: Vec<Form>,
    numbers: HashTable<u32>,
}

impl Forms {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Adds the form. If it has come before, gives the number that it got then.
    pub fn insert(&mut self, form: Form) -> Option<usize> {
        let next = u32::try_from(self.count()).expect("memory runs out before four billion forms");
        let at = |&number: &u32| self.list[number as usize];
        let entry = self.numbers.entry(
            FxBuildHasher.hash_one(form),
            |number| at(number) == form,
            |number| FxBuildHasher.hash_one(at(number)),
        );
        let number = *entry.or_insert(next).get();
        if number == next {
            self.list.push(form);
        }
        (number != next).then_some(number as usize)
    }
}
