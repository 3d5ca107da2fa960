//! What a text cannot say for itself.

use std::borrow::Cow;

use itertools::Itertools;

use super::line;
use crate::puzzle::{Alphabet, BoxShape, GridRule, Puzzle, Rule};

/// How to read a text.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The shape of a plain grid's boxes, which also settles its size. By default the squarest,
    /// wider than tall.
    pub boxes: Option<BoxShape>,
    /// The symbols of plain grids larger than 9×9. By default they are recognised.
    pub alphabet: Option<Alphabet>,
    /// Variant rules for every puzzle, besides its own.
    pub rules: Vec<GridRule>,
    /// The column of a table, or the key of a JSON record, that holds the puzzle.
    pub puzzle_column: Option<String>,
    /// The column or key that holds the solution.
    pub solution_column: Option<String>,
    /// Whether to keep a long JSON column of puzzles in memory until its column of solutions comes.
    /// Every other stated solution is always read.
    pub solutions: bool,
    /// Whether to keep a copy of the text that each entry came from.
    pub originals: bool,
}

impl ParseOptions {
    pub(super) fn grid_rules(&self) -> impl Iterator<Item = Rule> {
        self.rules.iter().copied().map(Rule::Grid)
    }

    /// These options, with the `rules` and the `box` that a record has among its names and values.
    /// A list with an unknown rule is not taken, and so is reported like any other unread rule.
    #[inline]
    pub(super) fn with_stated<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a [u8], &'a [u8])>,
    ) -> Cow<'_, Self> {
        let mut options = Cow::Borrowed(self);
        for (name, value) in pairs {
            match stated(name) {
                Some(Stated::Box) if let Some(boxes) = box_shape(value) => {
                    options.to_mut().boxes = Some(boxes)
                }
                Some(Stated::Rules) if let Some(rules) = grid_rules(value) => {
                    let all = options.rules.iter().copied().chain(rules);
                    options.to_mut().rules = all.unique().collect();
                }
                _ => {}
            }
        }
        options
    }

    /// The same for a line with words such as `rules=diagonal` and `box=3x2`.
    #[inline]
    pub(super) fn for_line(&self, text: &[u8]) -> Cow<'_, Self> {
        self.with_stated(assignments(text))
    }

    /// The puzzle, if the text is exactly an 81-character line. Such a line cannot spell anything
    /// that the builder would refuse.
    #[inline(always)]
    pub(super) fn classic(&self, text: &[u8]) -> Option<Puzzle> {
        let boxes = self.boxes.unwrap_or(BoxShape::CLASSIC);
        let givens = line::classic(text).filter(|_| boxes.size() == 9)?;
        let mut puzzle = Puzzle::new(givens, Some(boxes));
        if !self.rules.is_empty() {
            puzzle.rules = self.grid_rules().collect();
        }
        Some(puzzle)
    }
}

/// What a record may state for itself.
pub enum Stated {
    Rules,
    Box,
}

/// What stands under this name. `--append` adds `_2` to a name that is taken.
#[inline]
pub fn stated(name: &[u8]) -> Option<Stated> {
    let is = |known: &str| {
        name.trim_suffix(b"_2")
            .eq_ignore_ascii_case(known.as_bytes())
    };
    match name.first()? {
        b'r' | b'R' if is("rules") => Some(Stated::Rules),
        b'b' | b'B' if is("box") || is("boxes") => Some(Stated::Box),
        _ => None,
    }
}

/// The name and the value of each `name=value` on a line.
#[inline]
pub fn assignments(text: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    memchr::memchr_iter(b'=', text).filter_map(|at| {
        let name = text[..at]
            .rsplit(|byte| b" \t\"',;".contains(byte))
            .next()?;
        let value = text[at + 1..]
            .split(|byte| b" \t\"';".contains(byte))
            .next()?;
        Some((name, value))
    })
}

/// The shape that a value gives as two numbers, as in `3x2` or `[3, 2]`.
pub fn box_shape(value: &[u8]) -> Option<BoxShape> {
    let numbers = value
        .split(|byte| !byte.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    let number = |digits: &[u8]| str::from_utf8(digits).ok()?.parse().ok();
    let (rows, columns) = numbers.map(number).collect_tuple()?;
    BoxShape::new(rows?, columns?)
}

/// The rules that a list names, if all its words are their names. Other fields may follow them.
fn grid_rules(list: &[u8]) -> Option<Vec<GridRule>> {
    let list = String::from_utf8_lossy(list)
        .to_lowercase()
        .replace('-', "");
    let words = list.split([',', ' ', '[', ']', '"', '\n', '\r', '\t']);
    let names = words.filter(|word| word.starts_with(char::is_alphabetic));
    let rule = |name: &str| {
        GridRule::ALL
            .into_iter()
            .find(|rule| rule.name().replace('-', "") == name)
    };
    names.map(rule).collect()
}
