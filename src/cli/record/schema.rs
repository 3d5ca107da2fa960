//! What all the records of a run have in common.

/// What a command is for. That settles how its input is read, and which fields its records have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It solves each grid as it stands.
    Solve,
    /// It also judges stated solutions. Puzzles pass or fail, and the run ends with totals.
    Check,
    /// It says something about the printed puzzle, and gives no solution away.
    Describe,
    /// It writes a puzzle for someone to solve. Only such records state a variant's rules and box.
    Offer,
    /// It passes on the first record of each canonical form, and adds nothing to it.
    Dedupe,
}

impl Purpose {
    /// Whether records have a solution. Such a command also counts a player's digits as givens, where
    /// the others work on the printed puzzle.
    #[inline]
    pub fn solves(self) -> bool {
        matches!(self, Self::Solve | Self::Check)
    }

    /// Whether a record stands for a puzzle, and so must keep its rules.
    pub fn offers_puzzle(self) -> bool {
        matches!(self, Self::Offer | Self::Dedupe)
    }
}

#[derive(Clone, Copy)]
pub struct Schema {
    pub purpose: Purpose,
    /// The command's own JSON keys and CSV columns, after the common ones.
    pub columns: &'static [&'static str],
    /// Whether the options give every puzzle rules or an unusual box, so that CSV has columns for them.
    pub has_variant: bool,
}
