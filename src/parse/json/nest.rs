//! The lists and objects that are open around the value being read. Entries wait in them, because
//! a later key may hold their solutions, or a rule.

use std::collections::HashMap;
use std::iter::zip;

use super::record::is_count;
use crate::parse::cursor::Line;
use crate::parse::entry::{Entry, Original};
use crate::parse::error::ParseError;
use crate::parse::record::Out;

/// Entries wait for a later key no further than this, so that memory stays flat.
const MOST_HELD: usize = 4096;

pub const NO_PUZZLE: &str = "this holds no puzzle";
const UNREAD_CELLS: &str =
    "the 81 values that end here may be cells; write a grid as a string, or as a list of numbers";

/// What a value is read for.
#[derive(Clone, Default)]
pub enum Sought {
    #[default]
    Puzzles,
    Answers,
    /// It is a rule if it is switched on.
    Rule(String),
    /// It stands beside a named puzzle, so only rules and answers are looked for in it.
    Notes,
}

#[derive(Default)]
pub struct Collection {
    pub is_object: bool,
    /// The line that it starts on.
    pub line: u64,
    pub sought: Sought,
    /// The key whose value comes next.
    pub key: Option<String>,
    /// The error for its puzzles, if it has a rule.
    pub rule: Option<ParseError>,
    /// Whether it stands under a key such as `puzzle`, and so has to hold one.
    pub is_named: bool,
    /// Its text, if originals are wanted and it may be one record.
    pub text: Option<Vec<u8>>,
    /// Whether it has a key such as `puzzle`, and whether any of its values has.
    pub is_picked: bool,
    pub has_named_entries: bool,
    /// Whether a puzzle has been found in it. Until then its entries are only errors for items
    /// without one, which are dropped if none comes.
    pub has_puzzles: bool,
    /// Whether a puzzle stood alone in it, so that its solution may be under a later key.
    pub has_bare_puzzles: bool,
    pub entries: Out,
    pub answers: Option<Out>,
    /// The keys of its entries and of its answers, where each has one.
    keys: Vec<String>,
    answer_keys: Vec<String>,
    /// Its values, with a list of nine counting as nine, as a row of cells would.
    pub values: usize,
}

/// The source itself, which is like a list, and then each collection inside the one before.
pub struct Nest(pub Vec<Collection>);

impl Default for Nest {
    fn default() -> Self {
        Self(vec![Collection::default()])
    }
}

impl Nest {
    pub fn depth(&self) -> usize {
        self.0.len() - 1
    }

    pub fn top(&mut self) -> &mut Collection {
        self.0.last_mut().expect("the source itself stays open")
    }

    /// Closes the innermost collection, and gives its entries their answers or its rule.
    pub fn leave(&mut self, at: Line) {
        let mut inner = self.0.pop().expect("a collection is open");
        let outer = self.top();
        if !inner.has_puzzles {
            // An object without puzzles may hold the rules or the answers for those beside it.
            if outer.is_object {
                outer.rule = outer.rule.take().or(inner.rule);
                outer.answers = outer.answers.take().or(inner.answers);
            }
            let is_row = inner.values == 9 && !inner.is_object;
            outer.values += 8 * usize::from(is_row);
            let cause = match inner.sought {
                Sought::Puzzles if inner.values == 81 => Some(UNREAD_CELLS),
                _ => inner.is_named.then_some(NO_PUZZLE),
            };
            let mut fault = Out::from_iter(cause.map(|cause| Entry::invalid(at.error(cause))));
            return outer.add(&mut fault, false, &inner.sought, at, inner.text.as_deref());
        }
        inner.claim_entries();
        inner.pair_answers();
        if let Some(rule) = inner.rule.take() {
            invalidate(&mut inner.entries, &rule);
            // Puzzles that have been passed on cannot be called back, but the rule is reported.
            if inner.entries.is_empty() {
                inner.entries.push_back(Entry::invalid(rule));
            }
        }
        match inner.sought {
            Sought::Answers => outer.answer_keys = inner.keys,
            _ => outer.keys = inner.keys,
        }
        outer.has_bare_puzzles |= inner.has_bare_puzzles;
        outer.add(&mut inner.entries, true, &inner.sought, at, None);
    }

    /// Gives up all that is open, at a fault on this line. The puzzles before it are passed on,
    /// except that of the broken record itself, whose rules may have been lost.
    pub fn abandon(&mut self, line: u64, out: &mut Out) {
        for open in &mut self.0[1..] {
            if open.is_object && open.entries.len() == 1 && (open.is_picked || open.line == line) {
                open.entries.clear();
            }
        }
        self.flush(out);
        self.0.truncate(1);
    }

    /// Passes on the entries that need wait no longer.
    #[inline]
    pub fn release(&mut self, waits_for_answers: bool, out: &mut Out) {
        let is_in_object = self.0.iter().any(|open| open.is_object);
        let top = self.top();
        let awaits_answers = waits_for_answers && top.has_bare_puzzles;
        if !is_in_object || top.entries.len() >= MOST_HELD && !awaits_answers {
            self.flush(out);
        }
    }

    #[inline]
    pub fn flush(&mut self, out: &mut Out) {
        let is_for_puzzles = |open: &&Collection| matches!(open.sought, Sought::Puzzles);
        let count = self.0.iter().take_while(is_for_puzzles).count();
        let Some(innermost) = self.0[..count].iter().rposition(|open| open.has_puzzles) else {
            return;
        };
        let mut rule = None;
        for open in &mut self.0[..=innermost] {
            rule = rule.or(open.rule.clone());
            if let Some(rule) = &rule {
                invalidate(&mut open.entries, rule);
            }
            move_all(&mut open.entries, out);
            open.has_puzzles = true;
        }
    }
}

impl Collection {
    /// Takes the entries of its next value, whose original is `text`. A value that `had_puzzles`
    /// may have passed them on already.
    #[inline]
    pub fn add(
        &mut self,
        entries: &mut Out,
        had_puzzles: bool,
        sought: &Sought,
        at: Line,
        text: Option<&[u8]>,
    ) {
        let key = self.key.take();
        self.values += 1;
        let has_puzzles = had_puzzles || !entries.is_empty();
        // pandas writes a column as an object whose keys are numbers.
        let is_item = key.as_ref().is_none_or(|key| is_count(key.as_bytes()));
        if !had_puzzles && entries.len() == 1 && self.keys.len() < MOST_HELD {
            self.keys.extend(key);
        }
        if !has_puzzles && is_item && (self.has_puzzles || self.entries.len() < MOST_HELD) {
            entries.push_back(Entry::invalid(
                at.error("this item holds no puzzle, though others beside it do"),
            ));
        }
        if let Some(text) = text {
            let original = || {
                Box::new(Original::Json {
                    text: text.into(),
                    is_part: false,
                })
            };
            entries
                .iter_mut()
                .for_each(|entry| entry.original = Some(original()));
        }
        // The source itself starts on no line, and is no document.
        entries
            .iter_mut()
            .for_each(|entry| entry.is_listed |= self.line > 0);
        match (sought, &self.sought) {
            (Sought::Rule(_) | Sought::Notes, _) => entries.clear(),
            (Sought::Answers, Sought::Puzzles | Sought::Notes) => {
                self.answers = Some(std::mem::take(entries))
            }
            _ => {
                self.has_puzzles |= has_puzzles;
                move_all(entries, &mut self.entries);
            }
        }
    }

    /// Takes note of a key such as `puzzle`. The unnamed grids beside it are no puzzles.
    pub fn pick(&mut self) {
        self.is_picked = true;
        if !self.has_named_entries {
            self.entries.clear();
            self.has_puzzles = false;
        }
    }

    /// An object with one puzzle, however deep, is that puzzle's record.
    fn claim_entries(&mut self) {
        let is_only = self.entries.len() == 1;
        for entry in self.entries.iter_mut().filter(|_| self.is_object) {
            if let Some(Original::Json { text, is_part }) = entry.original.as_deref_mut() {
                let whole = self.text.take().filter(|_| is_only);
                *is_part = whole.is_none();
                entry.is_listed = whole.is_none();
                whole.into_iter().for_each(|whole| *text = whole);
            }
        }
    }

    fn pair_answers(&mut self) {
        let Some(answers) = self.answers.take() else {
            return;
        };
        let is_matched = answers.len() == self.entries.len();
        let mut answers = Vec::from(answers);
        // Under the same keys, answers may come in another order than their puzzles.
        let mut keyed: HashMap<_, _> = zip(&self.answer_keys, answers.iter().cloned()).collect();
        let ordered = Vec::from_iter(self.keys.iter().map_while(|key| keyed.remove(key)));
        if ordered.len() == answers.len() {
            answers = ordered;
        }
        let mut answers = answers.into_iter().filter(|_| is_matched);
        for entry in &mut self.entries {
            let grid = answers
                .next()
                .map(|answer| answer.puzzle.map(|grid| grid.givens));
            let unmatched = || Err(entry.error("there is not one solution for each puzzle"));
            entry.solution = Some(Box::new(grid.unwrap_or_else(unmatched)));
        }
    }
}

/// There is mostly one entry, and then this is quicker than `append`.
#[inline]
fn move_all(from: &mut Out, to: &mut Out) {
    while let Some(entry) = from.pop_front() {
        to.push_back(entry);
    }
}

fn invalidate(entries: &mut Out, rule: &ParseError) {
    entries
        .iter_mut()
        .for_each(|entry| entry.puzzle = Err(rule.clone()));
}
