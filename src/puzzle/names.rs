//! What each rule is called, in a sentence and in an exported model.

use std::fmt;

use super::{Cell, GridRule, Rule, Slope};

impl Rule {
    /// One word that the names of its constraints start with.
    pub(crate) fn word(&self) -> &'static str {
        self.names().0
    }

    /// That word, its name in a sentence, and the cell where it starts.
    fn names(&self) -> (&'static str, &'static str, Option<&Cell>) {
        match self {
            Self::Grid(GridRule::Diagonal) => ("diagonal", "diagonal rule", None),
            Self::Grid(GridRule::Windoku) => ("window", "windoku rule", None),
            Self::Grid(GridRule::Disjoint) => ("disjoint", "disjoint rule", None),
            Self::Grid(GridRule::AntiKnight) => ("knight", "anti-knight rule", None),
            Self::Grid(GridRule::AntiKing) => ("king", "anti-king rule", None),
            Self::Grid(GridRule::NonConsecutive) => {
                ("non_consecutive", "non-consecutive rule", None)
            }
            Self::Negative(_) => ("no_mark", "negative rule", None),
            Self::Diagonal(Slope::Falling) => ("diagonal", "falling diagonal", None),
            Self::Diagonal(Slope::Rising) => ("diagonal", "rising diagonal", None),
            Self::Candidates(cell, _) => ("candidates", "candidates", Some(cell)),
            Self::Marked(pair, _) => ("mark", "mark", pair.first()),
            Self::Odd(cell) => ("odd", "odd cell", Some(cell)),
            Self::Even(cell) => ("even", "even cell", Some(cell)),
            Self::Region(cells) => ("region", "region", cells.first()),
            Self::ExtraRegion(cells) => ("region", "extra region", cells.first()),
            Self::Cage(cells, _) => ("cage", "cage", cells.first()),
            Self::LittleKiller(cells, _) => ("little_killer", "little killer", cells.first()),
            Self::Arrow { circle, .. } => ("arrow", "arrow", circle.first()),
            Self::Thermometer(line) => ("thermometer", "thermometer", line.first()),
            Self::Palindrome(line) => ("palindrome", "palindrome", line.first()),
            Self::Whispers(line, _) => ("whispers", "whispers line", line.first()),
            Self::Renban(line) => ("renban", "renban line", line.first()),
        }
    }
}

/// The rule's name and where it starts, as in `the cage at r1c1`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.names()) {
            (Self::Candidates(cell, _), _) => write!(f, "the candidates of {cell}"),
            (Self::Marked([a, b], _), _) => write!(f, "the mark between {a} and {b}"),
            (_, (_, name, Some(start))) => write!(f, "the {name} at {start}"),
            (_, (_, name, None)) => write!(f, "the {name}"),
        }
    }
}
