//! Lines that may branch and loop. SudokuMaker saves such a line as several that share cells.

use itertools::Itertools;

use crate::puzzle::{Cell, Puzzle, Rule};

pub fn renbans(lines: &[Vec<Cell>]) -> Vec<Rule> {
    let whole_lines = joined(lines, |_, _| true);
    whole_lines.into_iter().map(Rule::Renban).collect()
}

/// A line is cut wherever it crosses into another region, and its pieces have one sum. If
/// `pools_visits`, the pieces of a line that lie in one region count as one.
pub fn region_sums(lines: &[Vec<Cell>], layout: &Puzzle, pools_visits: bool) -> Vec<Rule> {
    let region = |cell: &Cell| layout.region(*cell);
    let share_a_region = |a: &Cell, b: &Cell| region(a) == region(b);
    let all_pieces = joined(lines, share_a_region);
    let mut rules = Vec::new();
    for mut cells in joined(lines, |_, _| true) {
        let pieces = if pools_visits {
            cells.sort_by_key(region);
            cells.chunk_by(share_a_region).map(Vec::from).collect_vec()
        } else {
            let own = all_pieces.iter().filter(|piece| cells.contains(&piece[0]));
            own.cloned().collect()
        };
        let is_plain = |line: &&Vec<Cell>| {
            line.chunk_by(share_a_region).eq(&pieces)
                && line.iter().all(|cell| region(cell).is_some())
        };
        match lines.iter().find(is_plain) {
            Some(line) => rules.push(Rule::RegionSum(line.clone())),
            None if pieces.len() > 1 => rules.push(Rule::EqualSums(pieces)),
            None => {}
        }
    }
    rules
}

/// The sets of cells that are connected by those steps along the lines that `joins` accepts.
fn joined(lines: &[Vec<Cell>], joins: impl Fn(&Cell, &Cell) -> bool) -> Vec<Vec<Cell>> {
    let cells = lines.iter().flatten().unique();
    let mut sets = cells.map(|&cell| vec![cell]).collect_vec();
    let steps = lines.iter().flat_map(|line| line.array_windows()).unique();
    for step in steps.filter(|[from, to]| joins(from, to)) {
        let is_touched = |set: &Vec<Cell>| step.iter().any(|cell| set.contains(cell));
        if let Some([first, second]) = sets.iter().positions(is_touched).collect_array() {
            let merged = sets.remove(second);
            sets[first].extend(merged);
        }
    }
    sets
}
