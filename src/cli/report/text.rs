//! Keeps users' text harmless, and words numbers and lists.

use std::fmt::Display;

use itertools::Itertools;

/// Whether a terminal would obey the character instead of showing it.
pub fn is_hazard(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with each such character spelled out, as in `\u{1b}`.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    text.chars().for_each(|c| {
        if is_hazard(c) {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
    });
    safe
}

/// `1 file`, or `12,000 files`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!(
        "{} {noun}{}",
        indicatif::HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

pub fn spaced(items: &[impl Display]) -> String {
    items.iter().join(" ")
}
