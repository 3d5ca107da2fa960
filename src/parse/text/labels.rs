//! Grids that stand below their puzzle under a label, such as `Solution:` or `[State]`.

use std::ops::Range;

use crate::parse::cells::words::words;
use crate::parse::entry::Entry;
use crate::parse::error::ParseError;
use crate::parse::names::Role;
use crate::parse::options::ParseOptions;
use crate::parse::record::Found;
use crate::parse::series::Out;
use crate::puzzle::{BLANK, Grid};

const STRAY: &str = "this is labelled as an answer, but does not stand directly under its puzzle, \
                     so the two are not compared";

/// A label stands within so many bytes of the start of its line.
const LONGEST_LABEL: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Label {
    Solution,
    /// A sentence that speaks of a solution. A grid with blanks under it is still a puzzle.
    Mention,
    Progress,
    /// The section of an `.sdk` file that holds the player's grid. It may come before the puzzle.
    State,
}

#[derive(Default)]
pub struct Labels {
    /// The label that the next grid stands under.
    pub next: Option<Label>,
    /// Whether the last entry can still be given an answer.
    pub is_open: bool,
    /// The puzzles since the last labelled answer, and whether there has been one.
    unanswered: usize,
    has_answers: bool,
    /// The grid of a `[State]` section that came before its puzzle.
    pub early_state: Option<Box<Result<Grid, ParseError>>>,
}

impl Labels {
    /// Gives a labelled grid to the puzzle above. Any other grid is handed back.
    pub fn attach(&mut self, label: Label, mut grid: Found, out: &mut Out) -> Option<Found> {
        let label = match label {
            Label::Mention if !grid.is_full => return Some(grid),
            Label::Mention => Label::Solution,
            label => label,
        };
        let above = out.back_mut().filter(|_| self.is_open);
        let Some(above) = above.filter(|above| self.belongs(label, &grid, above)) else {
            if label == Label::State {
                self.early_state = Some(Box::new(grid.grid()));
                return None;
            }
            if label == Label::Solution && grid.is_full {
                grid.entry.unchecked = Some(STRAY);
                // The next answer must not be taken for that of this one.
                self.unanswered += 1;
            }
            return Some(grid);
        };
        let grid = Some(Box::new(grid.grid()));
        if label == Label::Solution {
            above.solution = grid;
            self.unanswered = 0;
            self.has_answers = true;
        } else {
            above.progress = grid;
        }
        None
    }

    /// Whether a labelled grid can be that of the puzzle above. A player's grid must not contradict
    /// a given. An answer must repeat every given, unless it is full and follows a single puzzle.
    fn belongs(&self, label: Label, grid: &Found, above: &Entry) -> bool {
        let agrees = |may_be_blank: bool| match (&grid.entry.puzzle, &above.puzzle) {
            (Ok(later), Ok(puzzle)) if later.givens.size() == puzzle.givens.size() => {
                puzzle.givens.filled().all(|cell| {
                    let digit = later.givens[cell];
                    digit == puzzle.givens[cell] || may_be_blank && digit == BLANK
                })
            }
            _ => false,
        };
        let is_free = |place: Option<&Result<Grid, ParseError>>| {
            place.is_none_or(|taken| taken.as_ref().is_err_and(ParseError::is_missing_answer))
        };
        match label {
            Label::Solution | Label::Mention => {
                is_free(above.solution.as_deref())
                    && (grid.is_full && self.unanswered == 1 || agrees(false))
            }
            Label::Progress => above.progress.is_none() && agrees(true),
            Label::State => above.progress.is_none(),
        }
    }

    /// Takes note of a line without a grid. A label waits for its grid through fences, headers and
    /// the like. It has none to wait for if a value follows it, as in `progress: 40`.
    pub fn note_line(&mut self, text: &[u8], options: &ParseOptions) {
        let label = of(text, options);
        let value = text
            .splitn(2, |&byte| byte == b':')
            .nth(1)
            .unwrap_or_default();
        if label.is_some() {
            self.next = label.filter(|_| !value.iter().any(u8::is_ascii_alphanumeric));
        } else if self.next.is_some() && names_a_puzzle(text, options) {
            self.next = None;
        }
    }

    /// Notes that so many entries have been added.
    #[inline]
    pub fn note_entries(&mut self, count: usize) {
        self.unanswered += count;
        self.is_open |= count > 0;
    }

    pub fn is_pending(&self) -> bool {
        self.next.is_some() || self.early_state.is_some()
    }

    /// Releases the last entry when the writer falls silent. After an instant, that needs the text
    /// to have shown that puzzles come without answers. After a short silence, it is enough that no
    /// answer has been announced.
    pub fn pause(&mut self, is_past_instant: bool, is_long: bool) {
        let will_come = self.next.is_some() || self.has_answers && self.unanswered == 1;
        let may_come = will_come || self.has_answers || self.unanswered <= 1;
        self.is_open &= !is_long && if is_past_instant { will_come } else { may_come };
    }
}

/// The label at the start of a line. A word before a delimiter is a field, and no label.
#[inline]
pub fn of(text: &[u8], options: &ParseOptions) -> Option<Label> {
    let start = &text[..text.len().min(LONGEST_LABEL)];
    start.iter().any(u8::is_ascii_alphabetic).then_some(())?;
    let mut names =
        words(start, 0).filter(|word| !matches!(text.get(word.end), Some(b',' | b';' | b'\t')));
    // Digits after a label are its number, or the start of its grid.
    let is_lettered = |word: &Range<usize>| start[word.clone()].iter().any(u8::is_ascii_alphabetic);
    let is_short = || words(start, 0).filter(is_lettered).count() <= 2;
    names.find_map(|word| match role(&start[word], options) {
        Role::Solution if is_short() => Some(Label::Solution),
        Role::Solution => Some(Label::Mention),
        Role::Progress if is_short() => Some(Label::Progress),
        _ => None,
    })
}

fn names_a_puzzle(text: &[u8], options: &ParseOptions) -> bool {
    words(text, 0).any(|word| role(&text[word], options) == Role::Puzzle)
}

/// The role of a word, which Markdown may have made bold.
fn role(word: &[u8], options: &ParseOptions) -> Role {
    options.grid_role(word.trim_prefix(b"**").trim_suffix(b"**"))
}

/// The word in a line such as `[Puzzle]`.
#[inline]
pub fn section(text: &[u8]) -> Option<&[u8]> {
    let name = text.trim_ascii().strip_circumfix(b"[", b"]")?;
    (!name.is_empty() && name.iter().all(u8::is_ascii_alphabetic)).then_some(name)
}
