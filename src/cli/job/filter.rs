//! Which records are written. A record that is dropped still counts, and its message is still given.

use sudoku_ilp::tools::canon::{Form, Forms};

use crate::console::Tally;
use crate::record::{Exit, Record, Status};
use crate::text::counted;

/// More grids than this would scroll the first ones off a terminal.
const MOST_GRIDS: u64 = 10;

/// The words of `--only`. With none, every record is kept.
pub struct Only(pub Vec<String>);

impl Only {
    #[inline]
    pub fn keeps(&self, status: Status, exit: Exit) -> bool {
        let judgement = if exit == Exit::Success {
            "pass"
        } else {
            "fail"
        };
        self.0.is_empty()
            || self
                .0
                .iter()
                .any(|word| word == judgement || word == status.word())
    }
}

/// A filter that depends on the records before, and so has to see them all in order.
pub trait Filter {
    fn keeps(&mut self, record: &Record) -> bool;

    /// What there is to say after the run about the records that it has dropped.
    fn report(&self, tally: &Tally) -> Option<String>;
}

/// Keeps a long run of failures from filling a terminal.
#[derive(Default)]
pub struct FirstFew {
    seen: u64,
}

impl Filter for FirstFew {
    fn keeps(&mut self, _: &Record) -> bool {
        self.seen += 1;
        self.seen <= MOST_GRIDS
    }

    fn report(&self, _: &Tally) -> Option<String> {
        let more = counted(self.seen.saturating_sub(MOST_GRIDS), "more puzzle");
        (self.seen > MOST_GRIDS)
            .then(|| format!("{more} failed; to list them all, add --only fail --format line"))
    }
}

/// Keeps the first record of each canonical form, and every record that has none.
#[derive(Default)]
pub struct FirstOfEach {
    forms: Forms,
    /// How many of the first forms are those of `--against`.
    excluded: usize,
    /// The records that were dropped for a form of this input, and for one of `--against`.
    repeats: u64,
    shared: u64,
}

impl FirstOfEach {
    /// Adds the forms of a set to keep apart from. These have to come before any record.
    pub fn exclude(&mut self, forms: Vec<Form>) {
        for form in forms {
            self.forms.insert(form);
        }
        self.excluded = self.forms.count();
    }
}

impl Filter for FirstOfEach {
    fn keeps(&mut self, record: &Record) -> bool {
        let earlier = record.form.and_then(|form| self.forms.insert(form));
        match earlier {
            Some(number) if number < self.excluded => self.shared += 1,
            Some(_) => self.repeats += 1,
            None => {}
        }
        earlier.is_none()
    }

    /// As in `kept 10 puzzles; dropped 2 duplicates, and 1 puzzle that --against has`.
    fn report(&self, tally: &Tally) -> Option<String> {
        let kept = counted(self.forms.count() - self.excluded, "puzzle");
        let repeats = counted(self.repeats, "duplicate");
        let mut text = format!("kept {kept}; dropped {repeats}");
        if self.excluded > 0 {
            let shared = counted(self.shared, "puzzle");
            text += &format!(", and {shared} that --against has");
        }
        let others = tally.puzzles() - tally.with(Status::Read);
        if others > 0 {
            let others = counted(others, "record");
            text += &format!("; passed on {others} that could not be compared");
        }
        Some(text)
    }
}

#[test]
fn the_first_ten_records_stay_and_the_rest_are_counted() {
    let record = Record::new(Status::Multiple, Exit::Failed, crate::record::View::Grid);
    let mut filter = FirstFew::default();
    let kept = Vec::from_iter((0..21).filter(|_| filter.keeps(&record)));
    assert_eq!(kept, Vec::from_iter(0..10));
    let report = filter.report(&Tally::default()).unwrap();
    assert!(report.starts_with("11 more puzzles"));
}
