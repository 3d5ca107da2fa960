//! The lists and objects that are open around the value being read. Entries wait in them, because
//! a later key may hold their solutions, or a rule.

use crate::parse::cursor::Line;
use crate::parse::record::{Role, fault};
use crate::parse::{Entry, Original, ParseError, Parser};

/// Entries wait for a later rule no further than this, so that memory stays flat.
const MOST_HELD: usize = 4096;

/// A collection this short has too few entries to have passed any on.
const LONGEST_RECORD: usize = 16 * MOST_HELD;

const UNREAD_CELLS: &str =
    "the 81 values that end here may be cells; write a grid as a string, or as a list of numbers";

/// The source itself, which is like a list, and then each collection inside the one before.
pub struct Nest {
    open: Vec<Collection>,
    /// Whether a held puzzle stood alone, so that its solution may be under a later key.
    pub awaits_answers: bool,
}

#[derive(Default)]
pub struct Collection {
    pub is_object: bool,
    /// The key whose value comes next.
    pub key: Option<(Vec<u8>, Role)>,
    /// The column of its items, if they start their lines.
    pub indent: Option<usize>,
    rule: Option<ParseError>,
    /// What to report if it turns out to hold no puzzle.
    if_empty: Option<ParseError>,
    entries: Vec<Entry>,
    /// Whether it has had a puzzle. Until then, its entries are only the siblings of one to come.
    has_puzzles: bool,
    answers: Option<Vec<Entry>>,
    /// Whether a `puzzle` key has picked its one puzzle, or column of puzzles.
    is_picked: bool,
    /// How many of its values are said to hold puzzles. If several are, all of them are read.
    named: usize,
    /// Its values, with a list of nine counting as nine, as a row of cells would.
    cells: usize,
    /// Its text, if originals are wanted and it may be one record.
    text: Option<Vec<u8>>,
}

impl Nest {
    pub fn new() -> Self {
        Self {
            open: vec![Collection::default()],
            awaits_answers: false,
        }
    }

    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    pub fn top(&mut self) -> &mut Collection {
        self.open.last_mut().expect("the source itself stays open")
    }

    pub fn enter(&mut self, is_object: bool, if_empty: Option<ParseError>) {
        self.open.push(Collection {
            is_object,
            if_empty,
            ..Collection::default()
        });
    }

    /// Closes the innermost collection, and gives its entries their answers or its rule.
    pub fn leave(&mut self, at: &Line) {
        let mut inner = self.open.pop().expect("a collection is open");
        if !inner.has_puzzles {
            if inner.cells == 9 && !inner.is_object {
                self.top().cells += 8;
            }
            let unread = (inner.cells == 81).then(|| at.error(UNREAD_CELLS));
            inner.entries = Vec::from_iter(unread.or(inner.if_empty).map(Entry::invalid));
            self.top().add(&mut inner.entries, false, at);
            return self.top().own_last(inner.text.as_deref());
        }
        inner.claim_entries();
        if let Some(answers) = inner.answers.take() {
            let is_matched = answers.len() == inner.entries.len();
            let mut answers = answers.into_iter().filter(|_| is_matched);
            for entry in &mut inner.entries {
                let grid = answers
                    .next()
                    .map(|answer| answer.puzzle.map(|grid| grid.givens));
                let unmatched = || Err(fault(entry, "there is not one solution for each puzzle"));
                entry.solution = Some(Box::new(grid.unwrap_or_else(unmatched)));
            }
        }
        if let Some(rule) = inner.rule {
            invalidate(&mut inner.entries, &rule);
            // Puzzles that have been passed on cannot be called back, but the rule is reported.
            if inner.entries.is_empty() {
                inner.entries.push(Entry::invalid(rule));
            }
        }
        self.top().add(&mut inner.entries, true, at);
    }

    /// Gives up all that is open. Returns whether that was more than one record.
    pub fn abandon(&mut self, out: &mut Vec<Entry>) -> bool {
        let inner = self.open[1..].iter().filter(|open| open.has_puzzles);
        // A grid or two are the broken record's own, and its rules may have been lost.
        let is_more = inner
            .clone()
            .any(|open| !open.is_object || open.entries.len() > 2);
        if is_more {
            self.flush(out);
        }
        self.open.truncate(1);
        is_more
    }

    /// Passes on the entries that need wait no longer.
    #[inline]
    pub fn release(&mut self, out: &mut Vec<Entry>) {
        let is_in_object = self.open.iter().any(|open| open.is_object);
        self.awaits_answers &= is_in_object;
        if !is_in_object || !self.awaits_answers && self.top().entries.len() >= MOST_HELD {
            self.flush(out);
        }
    }

    #[inline]
    pub fn flush(&mut self, out: &mut Vec<Entry>) {
        let Some(innermost) = self.open.iter().rposition(|open| open.has_puzzles) else {
            return;
        };
        let mut rule = None;
        for open in &mut self.open[..=innermost] {
            rule = rule.or(open.rule.clone());
            if let Some(rule) = &rule {
                invalidate(&mut open.entries, rule);
            }
            out.append(&mut open.entries);
            open.has_puzzles = true;
            if open.is_picked || open.role() == Role::Solution {
                break;
            }
        }
    }

    /// Whether puzzles in the next value are of any use.
    pub fn wants_value(&self, wants_answers: bool) -> bool {
        self.open.iter().all(|open| match open.role() {
            Role::Solution => wants_answers,
            Role::Rule | Role::Type | Role::Region => false,
            Role::Puzzle | Role::Other => !open.is_picked,
        })
    }
}

impl Collection {
    pub fn role(&self) -> Role {
        self.key.as_ref().map_or(Role::Other, |key| key.1)
    }

    /// Takes a value that holds a rule. But `"diagonal": [puzzles]` speaks only of its own.
    pub fn add_rule(&mut self, rule: ParseError, value: &Line) {
        let mut own = Parser::default().starting_at(value).parse(&value.text);
        let is_puzzle = |entry: &Entry| {
            let puzzle = entry.puzzle.as_ref();
            puzzle.is_ok_and(|puzzle| {
                puzzle.givens.filled().count() > 3 && puzzle.clashes().is_empty()
            })
        };
        if value.text.starts_with(b"[") && !own.is_empty() && own.iter().all(is_puzzle) {
            invalidate(&mut own, &rule);
            self.add(&mut own, true, value);
        } else {
            self.rule.get_or_insert(rule);
        }
    }

    pub fn remember(&mut self, text: Option<&[u8]>) {
        self.text = text
            .filter(|text| text.len() <= LONGEST_RECORD)
            .map(Vec::from);
    }

    /// Gives the text of the last value to the entry that says it holds no puzzle, if there is one.
    #[inline]
    pub fn own_last(&mut self, text: Option<&[u8]>) {
        if let Some((entry, text)) = self.entries.last_mut().zip(text) {
            entry
                .original
                .get_or_insert_with(|| Box::new(Original::json(text)));
        }
    }

    /// An object with one puzzle, however deep, is that puzzle's record.
    fn claim_entries(&mut self) {
        match (&mut self.entries[..], &self.text) {
            _ if !self.is_object => {}
            ([only], Some(text)) => only.original = Some(Box::new(Original::json(text))),
            (entries, _) => {
                for original in entries
                    .iter_mut()
                    .filter_map(|entry| entry.original.as_deref_mut())
                {
                    if let Original::Json { is_part, .. } = original {
                        *is_part = true;
                    }
                }
            }
        }
    }

    pub fn meet_named_puzzles(&mut self) {
        self.named += 1;
        self.is_picked = false;
    }

    /// Takes what the next value has given. One that `had_puzzles` may have passed them on already.
    #[inline]
    pub fn add(&mut self, entries: &mut Vec<Entry>, had_puzzles: bool, at: &Line) {
        let (name, role) = self.key.take().unwrap_or((Vec::new(), Role::Other));
        self.cells += 1;
        if role == Role::Solution {
            self.answers = Some(std::mem::take(entries));
        } else if had_puzzles || !entries.is_empty() {
            if role == Role::Puzzle && !name.ends_with(b"s") && self.named == 1 {
                self.is_picked = true;
                self.entries.clear();
            }
            self.has_puzzles = true;
            self.entries.append(entries);
        // pandas writes a column as an object whose keys are numbers.
        } else if name.iter().all(u8::is_ascii_digit)
            && (self.has_puzzles || self.entries.len() < MOST_HELD)
        {
            let error = at.error("this item holds no puzzle, though others beside it do");
            self.entries.push(Entry::invalid(error));
        }
    }
}

fn invalidate(entries: &mut [Entry], rule: &ParseError) {
    for entry in entries {
        entry.puzzle = Err(rule.clone());
    }
}
