//! The outcome of a record in a word, and the exit status of a run.

use strum::{EnumCount, IntoStaticStr, VariantArray};
use sudoku_ilp::solve::Stage;
use sudoku_ilp::{ErrorKind, Verdict};

/// The exit status that a record calls for. The highest of a run wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success,
    Failed,
    BadInput,
    NoVerdict,
}

#[derive(Clone, Copy, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    /// A solver has failed.
    Failure,
}

impl Status {
    pub fn word(self) -> &'static str {
        self.into()
    }

    /// The status and the exit status of a puzzle that ended in an error.
    pub fn of_error(kind: ErrorKind) -> (Self, Exit) {
        match kind {
            ErrorKind::Input => (Self::Invalid, Exit::BadInput),
            ErrorKind::Unsolvable => (Self::Unsolvable, Exit::Failed),
            ErrorKind::Ambiguous => (Self::Multiple, Exit::Failed),
            ErrorKind::Timeout => (Self::Timeout, Exit::NoVerdict),
            ErrorKind::SolverFailure => (Self::Failure, Exit::NoVerdict),
        }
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

/// The names of the stages, in the order of [`Stage`]'s variants.
pub const STAGES: [&str; 3] = ["presolve", "microlp", "search"];

pub fn stage_word(stage: Stage) -> &'static str {
    STAGES[stage as usize]
}
