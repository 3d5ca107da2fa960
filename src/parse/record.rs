//! From the grids of one line, row or object to entries: which is a puzzle, and which its answer.

use std::collections::VecDeque;

use super::cursor::Line;
use super::entry::{Entry, Original};
use super::error::{Fault, ParseError, Setting};
use super::options::ParseOptions;
use crate::puzzle::{BLANK, Grid, Puzzle};

/// Beside a whole grid, fewer cells than this are an id or a time stamp, which fits 64 bits.
const SHORTEST_FRAGMENT: usize = 21;

const UNANSWERED: &str = "this puzzle has a stated solution, but those above it have none to check";

/// The entries that have been read.
pub type Out = VecDeque<Entry>;

/// A grid, or something that is nearly one.
pub struct Found {
    pub entry: Entry,
    pub cells: usize,
    /// Whether it has no blanks.
    pub is_full: bool,
    /// Whether it has a `.` for a blank, and so cannot be a number.
    pub has_dots: bool,
    /// Whether it is a link or the like, which is complete in itself.
    pub is_coded: bool,
}

impl Found {
    #[inline]
    pub fn whole(line: u64, puzzle: Puzzle) -> Self {
        let digits = puzzle.givens.digits();
        let (cells, is_full) = (digits.len(), !digits.contains(&BLANK));
        Self::new(Entry::new(line, Ok(puzzle)), cells, is_full)
    }

    pub fn broken(error: ParseError, cells: usize, is_full: bool) -> Self {
        Self::new(Entry::invalid(error), cells, is_full)
    }

    #[inline]
    pub fn new(entry: Entry, cells: usize, is_full: bool) -> Self {
        Self {
            entry,
            cells,
            is_full,
            has_dots: false,
            is_coded: false,
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.entry.puzzle.is_ok()
    }

    pub fn into_grid(self) -> Result<Grid, ParseError> {
        self.entry.puzzle.map(|puzzle| puzzle.givens)
    }

    /// Whether it is a full grid that can be the solution of an earlier one in its record.
    pub fn answers(&self, earlier: &Self) -> bool {
        self.is_full
            && match (&self.entry.puzzle, &earlier.entry.puzzle) {
                (Ok(_), Ok(_)) => self.cells == earlier.cells,
                _ => true,
            }
    }

    fn is_region_map(&self) -> bool {
        let error = self.entry.puzzle.as_ref().err();
        error.is_some_and(|error| error.kind() == Fault::RegionMap)
    }
}

/// Leaves out what stands in a record beside its grids and is too short for one. The pieces of a
/// broken line get one entry between them, and none of them is taken for a small grid.
#[inline]
pub fn drop_figures(grids: &mut Vec<Found>) {
    if grids.len() < 2 {
        return;
    }
    let is_fragment =
        |grid: &Found| !grid.is_whole() && (grid.has_dots || grid.cells >= SHORTEST_FRAGMENT);
    let whole = grids.iter().filter(|grid| grid.is_whole());
    let largest = whole.map(|grid| grid.cells).max().unwrap_or(0);
    if largest >= 81 || largest > 0 && !grids.iter().any(is_fragment) {
        // A small grid with blanks beside a larger one is a puzzle of its own, unless it is a number.
        let is_kept = |grid: &Found| {
            grid.cells == largest || grid.has_dots || grid.cells >= SHORTEST_FRAGMENT
        };
        return grids.retain(is_kept);
    }
    let broken = grids.iter().filter(|grid| !grid.is_whole());
    let longest = broken.map(|grid| grid.cells).max().unwrap_or(0);
    let mut is_first = true;
    grids.retain(|grid| {
        let is_longest = grid.cells == longest && !grid.is_whole();
        is_longest && std::mem::take(&mut is_first) || grid.cells > 81 / 2 && !grid.is_whole()
    });
}

/// What the records so far have shown: whether puzzles come with answers.
#[derive(Default)]
pub struct Pairing {
    has_answers: bool,
    pub has_bare_puzzles: bool,
}

impl Pairing {
    /// Whether a puzzle with no answer would lack one.
    #[inline]
    pub fn wants_answer(&self, options: &ParseOptions) -> bool {
        self.has_answers || options.solution_column.is_some()
    }

    /// Adds the entries of one record. A full grid is the answer to the puzzle before it, or to the
    /// one after it if it comes first. Every other grid is a puzzle.
    #[inline]
    pub fn pair(&mut self, grids: &mut Vec<Found>, options: &ParseOptions, out: &mut Out) {
        if grids.len() == 1 {
            return self.add(grids.swap_remove(0), options, out);
        }
        if let Some(map) = grids.iter().position(Found::is_region_map) {
            out.push_back(grids.swap_remove(map).entry);
            return grids.clear();
        }
        if matches!(&grids[..], [first, second, ..] if first.is_full && !second.is_full) {
            grids.swap(0, 1);
        }
        // A game that has been saved twice is one puzzle.
        grids.dedup_by(|later, game| {
            later.is_coded && later.is_whole() && later.entry.puzzle == game.entry.puzzle
        });
        let is_list_of_full_grids = grids.len() > 2 && grids.iter().all(|grid| grid.is_full);
        let mut grids = grids.drain(..).peekable();
        while let Some(mut puzzle) = grids.next() {
            while let Some(answer) =
                grids.next_if(|later| later.answers(&puzzle) && !is_list_of_full_grids)
            {
                let mut answer = answer.into_grid();
                if puzzle
                    .entry
                    .solution
                    .as_deref()
                    .is_some_and(|earlier| *earlier != answer)
                {
                    let error = puzzle
                        .entry
                        .error("several answers are stated, and they differ");
                    answer = Err(error.cured_by(Setting::SolutionColumn));
                }
                puzzle.entry.solution = Some(Box::new(answer));
            }
            self.add(puzzle, options, out);
        }
    }

    /// Adds a puzzle, and holds it to what the records before it have shown.
    #[inline]
    fn add(&mut self, puzzle: Found, options: &ParseOptions, out: &mut Out) {
        let mut entry = puzzle.entry;
        if entry.puzzle.is_err() || puzzle.is_coded && !self.wants_answer(options) {
            // It says nothing about its neighbours.
        } else if entry.solution.is_some() {
            entry.unchecked = std::mem::take(&mut self.has_bare_puzzles).then_some(UNANSWERED);
            self.has_answers = true;
        } else if self.has_answers && puzzle.is_full {
            entry.puzzle =
                Err(entry.error("this is a solution, and its puzzle is missing or broken"));
        } else if self.wants_answer(options) {
            let missing = match &options.solution_column {
                Some(name) => entry.error(&format!("this record has no `{name}`")),
                None => no_answer(Line::new(entry.line, b"")),
            };
            entry.solution = Some(Box::new(Err(missing)));
        } else {
            self.has_bare_puzzles = true;
        }
        out.push_back(entry);
    }
}

/// The error for a place that should hold a solution.
pub fn no_answer(place: Line) -> ParseError {
    place
        .error("it is missing, or is no grid")
        .of_kind(Fault::NoAnswer)
}

/// Gives the entries from `first` on their original text, if that is wanted.
#[inline]
pub fn keep(out: &mut Out, first: usize, options: &ParseOptions, original: impl Fn() -> Original) {
    if options.originals {
        for entry in out.range_mut(first..) {
            entry.original = Some(Box::new(original()));
        }
    }
}
