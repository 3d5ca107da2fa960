//! The `rules` and the `box` that a record states for itself.

use std::borrow::Cow;

use itertools::Itertools;

use super::options::ParseOptions;
use crate::puzzle::{BoxShape, GridRule};

impl ParseOptions {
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
