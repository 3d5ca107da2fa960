//! The grid in the value of a field, which may be a line, a block of rows, or a coded object.

use itertools::Itertools;

use super::block::Block;
use super::{keys, scan};
use crate::parse::cells::likeness::{FEWEST, is_rounded};
use crate::parse::cells::words::folded;
use crate::parse::coded;
use crate::parse::cursor::Line;
use crate::parse::options::ParseOptions;
use crate::parse::record::{Found, invalidate};

#[inline(always)]
pub fn grid_in(value: Line, options: &ParseOptions) -> Option<Found> {
    match options.classic(value.text) {
        Some(puzzle) => Some(Found::whole(value.number, puzzle)),
        None if value.text.len() < FEWEST && !is_rounded(value.text) => None,
        None => coded::in_text(value, options).or_else(|| in_lines(value, options)),
    }
}

fn in_lines(value: Line, options: &ParseOptions) -> Option<Found> {
    let text = folded(value.text);
    let mut cursor = value.with(&text).cursor();
    let lines = std::iter::from_fn(|| cursor.line());
    let lines = lines.filter(|line| !line.text.is_empty()).collect_vec();
    let mut grids = match Block::new(&lines, options) {
        Some(block) => Vec::from_iter(block.grids().into_iter().flat_map(|grids| grids.1)),
        None => Vec::from_iter(lines.iter().flat_map(|&line| scan::grids(line, options))),
    };
    let rule_on = |&line: &Line| keys::rule_beside_grid(line, &options.for_line(line.text));
    if let Some(rule) = grids.first().and_then(|_| lines.iter().find_map(rule_on)) {
        invalidate(grids.iter_mut().filter(|grid| !grid.is_coded), &rule);
    }
    if grids.iter().filter(|grid| grid.is_whole()).count() > 1 {
        let error = value.error("this field holds more than one grid");
        return Some(Found::broken(error));
    }
    // A fault comes first, since the whole grid beside it may be only a part.
    let mut grid = grids.into_iter().min_by_key(Found::is_whole)?;
    grid.entry.line = value.number;
    Some(grid)
}
