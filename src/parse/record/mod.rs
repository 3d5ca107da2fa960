//! From the grids of one line, row or object to entries: which is a puzzle, and which its answer.

mod fields;
mod names;

pub use fields::{Field, read_answer, read_fields, read_value};
pub use names::{Role, names_a_variant, role};

use super::cells::REGION_MAP;
use super::cursor::Line;
use super::{Entry, ParseError, ParseOptions, Setting};
use crate::puzzle::{BLANK, Grid, Puzzle};

/// A grid, or something that is nearly one.
pub struct Found {
    pub entry: Entry,
    pub cells: usize,
    /// Whether it has no blanks.
    pub is_full: bool,
    /// Whether it is a link or the like, which is complete in itself.
    pub is_coded: bool,
}

impl Found {
    #[inline]
    pub fn whole(line: u64, puzzle: Puzzle) -> Self {
        let digits = puzzle.givens.digits();
        Self {
            cells: digits.len(),
            is_full: !digits.contains(&BLANK),
            is_coded: false,
            entry: Entry::new(line, Ok(puzzle)),
        }
    }

    pub fn broken(error: ParseError, cells: usize, is_full: bool) -> Self {
        Self {
            entry: Entry::invalid(error),
            cells,
            is_full,
            is_coded: false,
        }
    }

    pub fn coded(entry: Entry) -> Self {
        let puzzle = entry.puzzle.as_ref();
        Self {
            cells: puzzle.map_or(81, |puzzle| puzzle.givens.digits().len()),
            is_full: false,
            is_coded: true,
            entry,
        }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.entry.puzzle.is_ok()
    }

    /// Drops what stands beside the grids of a record and is too short for one: ids and statistics.
    /// Where the record has no whole grid, only its longest stretch is reported.
    #[inline]
    pub fn drop_figures(found: &mut Vec<Self>) {
        /// This many cells may be what is left of a puzzle or of its answer, if that is missing.
        const FRAGMENT: usize = 20;

        let whole = found.iter().filter(|grid| grid.is_whole());
        let largest = whole.map(|grid| (grid.cells, !grid.is_full)).max();
        let longest = found.iter().map(|grid| grid.cells).max().unwrap_or(0);
        found.retain(|grid| match largest {
            None => grid.cells == longest || grid.cells > 2 * FRAGMENT,
            Some((cells, has_blanks)) => {
                let is_missing_part = grid.cells >= FRAGMENT && grid.is_full == has_blanks;
                2 * grid.cells > cells || is_missing_part
            }
        });
    }

    /// Whether this grid is the stated solution of an earlier one.
    fn answers(&self, earlier: &Self, is_list: bool, options: &ParseOptions) -> bool {
        let (Ok(later), Ok(puzzle)) = (&self.entry.puzzle, &earlier.entry.puzzle) else {
            return self.is_full || self.is_region_map();
        };
        let givens = &puzzle.givens;
        // In a list, a puzzle that comes again counts again. A game that is saved again does not.
        let is_repeat = is_list && !self.is_coded && later == puzzle;
        let differs = |&cell: &_| later.givens[cell] != givens[cell];
        // A player may have miscopied a given, which is then named.
        let slips = if options.progress && options.solutions {
            givens.filled().count() / 4
        } else {
            0
        };
        let agrees =
            || later.rules == puzzle.rules && givens.filled().filter(differs).nth(slips).is_none();
        later.givens.size() == givens.size() && !is_repeat && (self.is_full || agrees())
    }

    fn is_region_map(&self) -> bool {
        (self.entry.puzzle.as_ref()).is_err_and(|error| error.cause() == REGION_MAP)
    }

    pub fn into_grid(self) -> Result<Grid, ParseError> {
        self.entry.puzzle.map(|puzzle| puzzle.givens)
    }
}

/// What the records so far have shown: whether puzzles come with answers.
#[derive(Clone, Copy, Default)]
pub struct Pairing {
    has_answers: bool,
    pub has_bare_puzzles: bool,
}

impl Pairing {
    /// Whether a puzzle with no answer beside it would be a fault.
    #[inline]
    pub fn wants_answer(&self, options: &ParseOptions) -> bool {
        self.has_answers || options.solutions && options.solution_column.is_some()
    }

    /// A later grid is the stated solution if it is full or agrees with all the givens, and
    /// otherwise the next puzzle. Of a full grid and one with blanks, the second is the puzzle.
    #[inline]
    pub fn pair(
        &mut self,
        mut found: Vec<Found>,
        is_list: bool,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) {
        if matches!(&found[..], [first, second, ..] if first.is_full && !second.is_full) {
            found.swap(0, 1);
        }
        let mut grids = found.into_iter().peekable();
        while let Some(mut puzzle) = grids.next() {
            let mut answer: Option<Result<Grid, ParseError>> = None;
            while let Some(later) = grids.next_if(|later| later.answers(&puzzle, is_list, options))
            {
                if later.is_region_map() {
                    puzzle.entry.puzzle = later.entry.puzzle;
                    continue;
                }
                let is_full = later.is_full;
                let grid = later.into_grid();
                answer = Some(match answer {
                    // Of a player's grid and the solution, the first is wanted.
                    Some(Ok(earlier))
                        if options.progress && earlier.digits().contains(&BLANK) == is_full =>
                    {
                        if is_full {
                            Ok(earlier)
                        } else {
                            grid
                        }
                    }
                    Some(earlier) if earlier != grid => {
                        let error =
                            fault(&puzzle.entry, "several answers are stated, and they differ");
                        Err(error.cured_by(Setting::SolutionColumn))
                    }
                    _ => grid,
                });
            }
            self.add(puzzle, answer, options, out);
        }
    }

    /// Adds the puzzle with its answer, and holds it to what the records before it have shown.
    #[inline]
    pub fn add(
        &mut self,
        puzzle: Found,
        mut answer: Option<Result<Grid, ParseError>>,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) {
        let mut entry = puzzle.entry;
        if answer.is_some() {
            if options.solutions && !options.progress && self.has_bare_puzzles {
                out.push(Entry::invalid(fault(&entry, UNCHECKED)));
            }
            self.has_bare_puzzles = false;
            self.has_answers |= entry.puzzle.is_ok();
        } else if self.has_answers && puzzle.is_full && entry.puzzle.is_ok() {
            let cause = "this is a solution, and its puzzle is missing or broken";
            entry.puzzle = Err(fault(&entry, cause));
        } else if self.wants_answer(options) && options.solutions && entry.solution.is_none() {
            let cause = options
                .solution_column
                .as_ref()
                .map(|name| format!("this record has no `{name}`"));
            answer = Some(Err(fault(&entry, cause.as_deref().unwrap_or(MISSING))));
        } else {
            self.has_bare_puzzles |= entry.puzzle.is_ok() && !puzzle.is_coded;
        }
        let is_missing = matches!(&answer, Some(Err(error)) if error.cause() == MISSING);
        let is_outranked = options.progress && (is_missing || entry.solution.is_some());
        if options.solutions && answer.is_some() && !is_outranked {
            entry.solution = answer.map(Box::new);
        }
        out.push(entry);
    }
}

/// The cause of an entry that speaks of other records, and has no text of its own.
pub const UNCHECKED: &str =
    "this puzzle has a stated solution, but those above it have none to check";

pub const MISSING: &str = "it is missing, or is no grid";

/// An error about an entry as a whole.
pub fn fault(entry: &Entry, cause: &str) -> ParseError {
    let text = entry.puzzle.as_ref().map(ToString::to_string);
    let line = Line {
        number: entry.line,
        offset: 0,
        text: text.unwrap_or_default().into_bytes().into(),
    };
    line.error(cause)
}
