//! Links that carry plain digits, where only the address says that the puzzle is a variant.

use std::ops::Range;

use memchr::memmem;

use super::object::Read;
use super::shared::Decoded;
use crate::parse::names;
use crate::parse::options::ParseOptions;
use crate::puzzle::{GridRule, Rule};

/// Where the text has such a link, and its puzzle.
pub fn read(text: &[u8], options: &ParseOptions) -> Option<(Range<usize>, Read<Decoded>)> {
    let start = memmem::find(text, b"://").or_else(|| memmem::find(text, b"www."))?;
    let link = text[start..]
        .split(|byte| b" \t\"'<>".contains(byte))
        .next()?;
    let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let cells = link
        .split(|byte| !is_cell(byte))
        .find(|run| run.len() >= 81)?;
    // A setting such as `symmetry=diagonal` names no variant, so only the page is looked at.
    let page = link.split(|byte| b"?#".contains(byte)).next()?;
    let variant = names::variant(page)?;

    let rule = GridRule::ALL
        .into_iter()
        .find(|rule| rule.name().replace('-', "") == variant);
    let decoded = match rule.map(Rule::Grid).zip(options.classic(cells)) {
        Some((rule, mut puzzle)) => {
            puzzle.rules.retain(|other| *other != rule);
            puzzle.rules.push(rule);
            Ok(puzzle.into())
        }
        None => Err(format!(
            "this link is to a {variant} puzzle, and cannot be read; convert it to f-puzzles"
        )),
    };
    Some((start..start + link.len(), decoded))
}
