//! The result of one lane.

use crate::puzzle::{BLANK, Classic};

/// What the kernel found out about one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// Solutions found. Lanes that finish together can take this past the limit.
    pub count: u64,
    /// The first of them.
    pub solution: Classic,
    /// The kernel gave up, and `count` proves nothing.
    pub unfinished: bool,
    pub guessed: bool,
    pub(super) forked: bool,
}

pub const NOTHING: Outcome = Outcome {
    count: 0,
    solution: [BLANK; 81],
    unfinished: false,
    guessed: false,
    forked: false,
};
