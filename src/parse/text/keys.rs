//! Rules in text that is not JSON: `diagonal: true`, `type="killer"`, `thermo r1c1 r1c2`.

use crate::parse::cells::words::words;
use crate::parse::cursor::Line;
use crate::parse::error::ParseError;
use crate::parse::names::{self, Role, unread_rule};
use crate::parse::options::ParseOptions;
use crate::parse::stated::{Stated, assignments, box_shape, stated};

const BAD_BOX: &str = "`box=` takes rows and columns, as in box=3x2";
const BAD_RULES: &str = "`rules=` takes some of diagonal, windoku, disjoint, anti-knight, anti-king \
    and non-consecutive, with commas and no spaces between them";

/// The error for the first key on the line that holds a rule.
#[inline]
pub fn rule_on(line: Line, options: &ParseOptions) -> Option<ParseError> {
    memchr::memchr2_iter(b':', b'=', line.text).find_map(|at| {
        let before = line.text[..at]
            .trim_ascii_end()
            .trim_suffix(b"'")
            .trim_suffix(b"\"");
        let name = before
            .rsplit(|&c| !c.is_ascii_alphabetic() && !b"_-".contains(&c))
            .next()?;
        let role = (name.len() >= 4).then(|| options.role(name))?;
        let value = value(&line.text[at + 1..]);
        // A sentence may follow any word, as in `Rules: fill in the grid`. Then only the name of a
        // variant counts, and only after a word such as `type`.
        let role = match role {
            Role::Rule if names::variant(name).is_none() => Role::Type,
            Role::Rule if is_setting(value) => Role::Rule,
            Role::Type => Role::Type,
            _ => return None,
        };
        options
            .is_unread_rule(role, value)
            .then(|| unread_rule(name, line.with(value)))
    })
}

/// The same for a line whose `rules=` and `box=` apply to a grid. `options` are the options for that line.
#[inline]
pub fn rule_beside_grid(line: Line, options: &ParseOptions) -> Option<ParseError> {
    misstated(line, options).or_else(|| rule_on(line, options))
}

/// The error for a `rules=` or `box=` that the `options` for its line have not taken.
#[inline]
fn misstated(line: Line, options: &ParseOptions) -> Option<ParseError> {
    assignments(line.text).find_map(|(name, value)| {
        let is_unread = || value.ends_with(b",") || options.is_unread_rule(Role::Rule, value);
        let cause = match stated(name)? {
            Stated::Box if box_shape(value).is_none() => BAD_BOX,
            Stated::Rules if is_unread() => BAD_RULES,
            _ => return None,
        };
        Some(line.error_at(line.text.subslice_range(value)?.into(), cause))
    })
}

/// The error for a line that is the name of a clue and then its cells.
pub fn clue_on(line: Line, options: &ParseOptions) -> Option<ParseError> {
    let is_cell = |word: &std::ops::Range<usize>| names::names_a_cell(&line.text[word.clone()]);
    let first_cell =
        names::names_a_cell(line.text).then(|| words(line.text, 0).find(is_cell))??;
    let name = line.text[..first_cell.start].trim_ascii();
    let is_short = words(name, 0).count() <= 3;
    let is_clue = matches!(options.role(name), Role::Rule | Role::Clues);
    (is_short && is_clue).then(|| unread_rule(name, line))
}

/// A quoted text, or the first word. A list, here or in the lines below, counts as switched on
/// unless it is empty.
fn value(rest: &[u8]) -> &[u8] {
    let rest = rest.trim_ascii();
    let until = |text: &'_ [u8], ends: &[u8]| {
        text.iter()
            .position(|byte| ends.contains(byte))
            .unwrap_or(text.len())
    };
    match rest {
        [b'[', b']', ..] | [b'{', b'}', ..] => b"false",
        [] | [b'[' | b'{', ..] => b"true",
        [quote @ (b'"' | b'\''), inside @ ..] => &inside[..until(inside, &[*quote])],
        _ => &rest[..until(rest, b" ,&}>")],
    }
}

/// Whether the value is a switch or data, and not the rest of a sentence.
fn is_setting(value: &[u8]) -> bool {
    let is_switch = ["true", "yes", "on"]
        .iter()
        .any(|word| value.eq_ignore_ascii_case(word.as_bytes()));
    is_switch || !value.first().is_some_and(u8::is_ascii_alphabetic)
}
