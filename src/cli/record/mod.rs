//! One puzzle's result, in the terms that every format needs.

use serde_json::Value;
use sudoku_ilp::parse::ParseError;
use sudoku_ilp::solve::{Effort, Stage};
use sudoku_ilp::{Answer, Error, Grid, Puzzle, Verdict};

use super::Picture;
use super::message::cure;
use crate::seen::Form;
use crate::tally::Score;

/// The exit status that a record calls for. The highest of a run wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    Failed,
    BadInput,
    NoVerdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unique,
    Multiple,
    Solved,
    Integral,
    Fractional,
    /// The command does not ask how many solutions there are.
    Read,
    Unsolvable,
    Invalid,
    Timeout,
}

impl Status {
    /// In the order of the variants.
    pub const WORDS: [&str; 9] = [
        "unique",
        "multiple",
        "solved",
        "integral",
        "fractional",
        "read",
        "unsolvable",
        "invalid",
        "timeout",
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

impl From<Verdict> for Status {
    #[inline]
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique => Self::Unique,
            Verdict::Multiple => Self::Multiple,
            Verdict::Solved => Self::Solved,
            Verdict::Unsolvable => Self::Unsolvable,
        }
    }
}

/// In the order of [`Stage`]'s variants.
pub const STAGES: [&str; 3] = ["presolve", "microlp", "search"];

pub fn stage_word(stage: Stage) -> &'static str {
    STAGES[stage as usize]
}

/// What a command has to say about one puzzle.
pub trait Reply {
    /// The command's own JSON keys and CSV columns, after the common ones.
    const COLUMNS: &[&str] = &[];

    /// Whether it can have a `solution`.
    const SOLVES: bool = true;

    /// Whether it shows a puzzle for someone to solve.
    const OFFERS_PUZZLE: bool = false;

    /// Whether it only picks out records, and adds nothing to them.
    const FILTERS: bool = false;

    fn status(&self) -> Status;

    /// Appends the record in the `line` format, without a line break.
    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>);

    /// The record in the `grid` format.
    fn picture(&self, puzzle: &Puzzle) -> Picture;

    /// The record on a page.
    fn pictures(&self, puzzle: &Puzzle) -> Vec<Picture> {
        vec![self.picture(puzzle)]
    }

    /// Appends the picture as text, after the place where the puzzle stands.
    fn draw(&self, puzzle: &Puzzle, styled: bool, out: &mut Vec<u8>) {
        self.picture(puzzle).draw(puzzle, styled, out);
    }

    fn answer(&self) -> Option<&Answer> {
        None
    }

    fn solution(&self) -> Option<&Grid> {
        self.answer()?.solution.as_ref()
    }

    /// The work done on a model that reached a solver.
    #[inline]
    fn effort(&self) -> Option<&Effort> {
        let answer = self
            .answer()
            .filter(|answer| answer.solved_by != Stage::Presolve)?;
        answer.effort.as_deref()
    }

    fn exit(&self) -> Exit {
        Exit::Success
    }

    /// How good the stated solution is, if one was looked at.
    fn score(&self) -> Option<Score> {
        None
    }

    /// Its canonical form, if only the first record of each is wanted.
    fn form(&self) -> Option<Form> {
        None
    }

    /// What the user must be told besides the record.
    fn remark(&self, _puzzle: &Puzzle) -> Option<String> {
        None
    }

    /// One value for each of [`COLUMNS`](Self::COLUMNS).
    fn values(&self) -> Vec<Value> {
        Vec::new()
    }
}

/// What became of one entry of the input.
pub enum Record<'a, R> {
    Replied(&'a Puzzle, &'a R),
    Stopped(&'a Puzzle, &'a Error),
    Invalid(&'a ParseError),
}

impl<'a, R: Reply> Record<'a, R> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, reply: &'a Result<R, Error>) -> Self {
        match reply {
            Ok(reply) => Self::Replied(puzzle, reply),
            Err(error) => Self::Stopped(puzzle, error),
        }
    }

    #[inline]
    pub fn status(&self) -> Status {
        match self {
            Self::Replied(_, reply) => reply.status(),
            Self::Invalid(_)
            | Self::Stopped(
                _,
                Error::TooLarge | Error::NotClassic(_) | Error::Progress(_) | Error::Undrawable(_),
            ) => Status::Invalid,
            Self::Stopped(_, Error::Unsolvable | Error::Clash(_)) => Status::Unsolvable,
            Self::Stopped(_, Error::Ambiguous) => Status::Multiple,
            Self::Stopped(..) => Status::Timeout,
        }
    }

    #[inline]
    pub fn exit(&self) -> Exit {
        match self {
            Self::Replied(_, reply) => reply.exit(),
            _ if self.status() == Status::Invalid => Exit::BadInput,
            _ if self.status() == Status::Timeout => Exit::NoVerdict,
            _ => Exit::Failed,
        }
    }

    /// Whether a word of `--only` describes it.
    pub fn is(&self, word: &str) -> bool {
        match word {
            "pass" => self.exit() == Exit::Success,
            "fail" => self.exit() != Exit::Success,
            _ => self.status().word() == word,
        }
    }

    /// Appends it in the `line` format.
    #[inline]
    pub fn line(&self, out: &mut Vec<u8>) {
        match self {
            Self::Replied(puzzle, reply) => reply.line(puzzle, out),
            _ => out.extend(self.status().word().as_bytes()),
        }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        match *self {
            Self::Replied(puzzle, _) | Self::Stopped(puzzle, _) => Some(puzzle),
            Self::Invalid(_) => None,
        }
    }

    #[inline]
    pub fn answer(&self) -> Option<&Answer> {
        if let Self::Replied(_, reply) = self {
            reply.answer()
        } else {
            None
        }
    }

    #[inline]
    pub fn remark(&self) -> Option<String> {
        match self {
            Self::Replied(puzzle, reply) => reply.remark(puzzle),
            Self::Stopped(_, error) => Some(error.to_string()),
            Self::Invalid(error) => Some(format!("{error}{}", cure(error))),
        }
    }
}
