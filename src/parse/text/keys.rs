//! Rules in the keys of text that is not JSON: `diagonal: true`, `'cages': [`, `type="killer"`.

use crate::parse::cursor::Line;
use crate::parse::record::{Field, Role, names_a_variant, role};
use crate::parse::{ParseError, ParseOptions};

/// The error for the first key on the line that holds a rule.
#[inline]
pub fn unread_rule(line: &Line, options: &ParseOptions) -> Option<ParseError> {
    let text = &line.text[..];
    memchr::memchr2_iter(b':', b'=', text).find_map(|at| {
        let before = text[..at].trim_ascii_end();
        let before = before.strip_suffix(b"'").unwrap_or(before);
        let name = before
            .rsplit(|&c| !c.is_ascii_alphabetic() && c != b'_')
            .next()?;
        // In prose, other names for rules are too common: `Rules: fill in the grid`.
        let role = match name.len() {
            4..=20 => role(name, options),
            _ => return None,
        };
        let value = value(&text[at + 1..]);
        let is_key = role == Role::Type || names_a_variant(name) && is_setting(value);
        is_key.then(|| Field::new(name, role, line.with(value)).unread_rule(options))?
    })
}

/// The first word. A list, here or in the lines below, counts as switched on unless it is empty.
fn value(rest: &[u8]) -> &[u8] {
    match rest.trim_ascii() {
        [b'[', b']', ..] | [b'{', b'}', ..] => b"false",
        [] | [b'[' | b'{', ..] => b"true",
        rest => rest.split(|c| b" ,".contains(c)).next().unwrap_or(rest),
    }
}

/// Whether the value is a switch or data, and not the rest of a sentence.
fn is_setting(value: &[u8]) -> bool {
    let word = String::from_utf8_lossy(value).to_lowercase();
    let word = word.trim_matches(['"', '\'', '}', '/', '>']);
    ["true", "yes", "on"].contains(&word) || !word.starts_with(|c: char| c.is_alphabetic())
}
