//! The canonical forms that have come so far, whole and at under 100 bytes each.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use sudoku_ilp::{Error, Puzzle};

use crate::report::text::counted;
use crate::report::{Printed, Status};
use crate::tally::Tally;

/// A canonical form, with each row as a decimal number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Form([u32; 9]);

impl Form {
    pub fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        let form = sudoku_ilp::tools::canon::canon(puzzle)?;
        let number = |row: &[u8]| {
            row.iter()
                .fold(0, |number, &digit| 10 * number + u32::from(digit))
        };
        Ok(Self(std::array::from_fn(|row| {
            number(&form.digits()[9 * row..][..9])
        })))
    }
}

#[derive(Default)]
pub struct Seen {
    /// A list, since a table of whole forms would be half empty, and copied whenever it grew.
    forms: Vec<Form>,
    places: HashTable<u32>,
    /// How many of the first are those of another set.
    excluded: usize,
    repeats: u64,
    shared: u64,
}

impl Seen {
    /// The form's place in the list, and whether it is new.
    fn insert(&mut self, form: Form) -> (usize, bool) {
        let count = self.forms.len();
        let at = |&place: &u32| self.forms[place as usize];
        let entry = self.places.entry(
            FxBuildHasher.hash_one(form),
            |place| at(place) == form,
            |place| FxBuildHasher.hash_one(at(place)),
        );
        let next = u32::try_from(count).expect("memory runs out before four billion forms");
        let place = *entry.or_insert(next).get() as usize;
        self.forms.extend((place == count).then_some(form));
        (place, place == count)
    }

    /// Adds the forms of a set to keep apart from. These come before all others.
    pub fn exclude(&mut self, forms: Vec<Form>) {
        for form in forms {
            self.insert(form);
        }
        self.excluded = self.forms.len();
    }

    /// Drops the records whose form has come before. Each has a span of the text, or else a leaf.
    pub fn sift(&mut self, records: &[(Form, Range<usize>)], printed: &mut Printed) {
        let mut kept = Vec::with_capacity(printed.text.len());
        let mut start = 0;
        let mut are_new = Vec::new();
        for (form, span) in records {
            let (index, is_new) = self.insert(*form);
            are_new.push(is_new);
            if !is_new {
                self.shared += u64::from(index < self.excluded);
                self.repeats += u64::from(index >= self.excluded);
                kept.extend(&printed.text[start..span.start]);
                start = span.end;
            }
        }
        kept.extend(&printed.text[start..]);
        printed.text = kept;
        let mut are_new = are_new.into_iter();
        printed.leaves.retain(|_| are_new.next() == Some(true));
    }

    /// `kept 10 puzzles; dropped 2 duplicates, and 1 puzzle that --against has`
    pub fn summary(&self, tally: &Tally) -> String {
        let kept = counted(self.forms.len() - self.excluded, "puzzle");
        let mut text = format!(
            "kept {kept}; dropped {}",
            counted(self.repeats, "duplicate")
        );
        if self.excluded > 0 {
            text += &format!(
                ", and {} that --against has",
                counted(self.shared, "puzzle")
            );
        }
        let others = tally.puzzles() - tally.with(Status::Read);
        if others > 0 {
            text += &format!(
                "; passed on {} that could not be compared",
                counted(others, "record")
            );
        }
        text
    }
}
