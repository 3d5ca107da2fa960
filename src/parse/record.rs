//! The grids of one line, row or object: which is a puzzle, which its answer, and which a figure.

use super::cursor::Line;
use super::entry::Entry;
use super::error::{Fault, ParseError, Setting};
use crate::puzzle::{BLANK, Grid, Puzzle};

/// Beside a whole grid, fewer cells than this are an id or a time stamp, which fits 64 bits.
const SHORTEST_FRAGMENT: usize = 21;

/// A grid, or something that is nearly one.
pub struct Found {
    /// It is boxed because it is large, and is moved several times.
    pub entry: Box<Entry>,
    pub cells: usize,
    /// Whether it has no blanks.
    pub is_full: bool,
    /// Whether it has a `.` for a blank, and so cannot be a number.
    pub has_dots: bool,
    /// Whether it is a link or the like, which states its own rules.
    pub is_coded: bool,
    /// Whether it stands under a name such as `puzzle`.
    pub is_named: bool,
    /// Whether it is a record of its own, which the grids beside it have no part in.
    pub is_record: bool,
    /// A hash of its key in a JSON object, by which an answer can find it.
    pub key: u64,
}

impl Found {
    #[inline]
    pub fn whole(line: u64, puzzle: Puzzle) -> Self {
        let digits = puzzle.givens.digits();
        let (cells, is_full) = (digits.len(), !digits.contains(&BLANK));
        Self::new(Entry::new(line, Ok(puzzle)), cells, is_full)
    }

    /// A fault that stands where a puzzle would.
    pub fn broken(error: ParseError) -> Self {
        Self::nearly(error, 81, false)
    }

    /// So many cells that make no grid.
    pub fn nearly(error: ParseError, cells: usize, is_full: bool) -> Self {
        Self::new(Entry::invalid(error), cells, is_full)
    }

    #[inline]
    pub fn new(entry: Entry, cells: usize, is_full: bool) -> Self {
        Self {
            entry: Box::new(entry),
            cells,
            is_full,
            has_dots: false,
            is_coded: false,
            is_named: false,
            is_record: false,
            key: 0,
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.entry.puzzle.is_ok()
    }

    pub fn grid(&self) -> Result<Grid, ParseError> {
        let puzzle = self.entry.puzzle.as_ref().map_err(Clone::clone)?;
        Ok(puzzle.givens.clone())
    }

    /// Takes a later grid of its record as its answer, if that is full and could be of its size.
    fn take_answer(&mut self, later: &Self) -> bool {
        let fits = self.cells == later.cells || !self.is_whole() || !later.is_whole();
        if !(later.is_full && fits) {
            return false;
        }
        let mut answer = later.grid();
        if let Some(earlier) = &self.entry.solution
            && **earlier != answer
        {
            let error = self
                .entry
                .error("several answers are stated, and they differ");
            answer = Err(error.cured_by(Setting::SolutionColumn));
        }
        self.entry.solution = Some(Box::new(answer));
        true
    }
}

/// Leaves out what stands in a record beside its grids and is too short for one. The pieces of a
/// broken line get one entry between them, and none of them is taken for a small grid.
#[inline]
pub fn drop_figures(grids: &mut Vec<Found>) {
    if grids.len() < 2 {
        return;
    }
    let own = grids.iter().filter(|grid| !grid.is_record);
    let longest = |is_whole: bool| {
        let alike = own.clone().filter(|grid| grid.is_whole() == is_whole);
        alike.map(|grid| grid.cells).max().unwrap_or(0)
    };
    let (whole, broken) = (longest(true), longest(false));
    let is_no_figure = |grid: &Found| grid.has_dots || grid.cells >= SHORTEST_FRAGMENT;
    let has_fragment = own
        .clone()
        .any(|grid| !grid.is_whole() && is_no_figure(grid));
    let mut is_first = true;
    grids.retain(|grid| match grid.cells {
        _ if grid.is_record => true,
        cells if whole >= 81 || whole > 0 && !has_fragment => cells == whole || is_no_figure(grid),
        _ if grid.is_whole() => false,
        cells => cells == broken && std::mem::take(&mut is_first) || cells > 81 / 2,
    });
}

/// Leaves the puzzles of a record. A full grid is the answer to the puzzle before it, or to the one
/// after it if it comes first. Every other grid is a puzzle.
#[inline]
pub fn pair(grids: &mut Vec<Found>) {
    if grids.len() < 2 {
        return;
    }
    let is_map = |grid: &Found| {
        let error = grid.entry.puzzle.as_ref().err();
        !grid.is_record && error.is_some_and(|error| error.kind() == Fault::RegionMap)
    };
    if let Some(place) = grids.iter().position(is_map)
        && let Err(map) = grids.remove(place).entry.puzzle
    {
        invalidate(grids.iter_mut(), &map);
    }
    let are_loose = |a: &Found, b: &Found| !a.is_record && !b.is_record;
    if matches!(&grids[..], [a, b, ..] if a.is_full && !b.is_full && are_loose(a, b)) {
        grids.swap(0, 1);
    }
    // A game that has been saved twice is one puzzle.
    let is_copy = |a: &Found, b: &Found| b.is_coded && b.entry.puzzle == a.entry.puzzle;
    let may_answer = grids.len() == 2 || !grids.iter().all(|grid| grid.is_full);
    grids.dedup_by(|later, puzzle| {
        are_loose(puzzle, later)
            && (is_copy(puzzle, later) || may_answer && puzzle.take_answer(later))
    });
}

/// Gives each grid the error for a rule that is not read, since a verdict without it would be wrong.
pub fn invalidate<'a>(grids: impl IntoIterator<Item = &'a mut Found>, rule: &ParseError) {
    for grid in grids {
        grid.entry.puzzle = Err(rule.clone());
    }
}

/// The error for a place that should hold a solution.
pub fn no_answer(place: Line) -> ParseError {
    let error = place.error("it is missing, or is no grid");
    error.of_kind(Fault::NoAnswer)
}
