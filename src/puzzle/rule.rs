//! The rules that a variant adds. This file only says what they are: `model::rules` turns each
//! into constraints, and `verify::rules` checks each on a finished grid.

use std::fmt;

use super::{Cell, Digit};

/// A rule that covers the whole grid, and so needs nothing but its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridRule {
    /// No digit repeats on either long diagonal.
    Diagonal,
    /// No digit repeats in the box-sized windows set one cell in from the edge and each other.
    Windoku,
    /// No digit takes the same place in two boxes.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells that share a side are not consecutive.
    NonConsecutive,
}

impl GridRule {
    /// Every such rule.
    pub const ALL: [Self; 6] = [
        Self::Diagonal,
        Self::Windoku,
        Self::Disjoint,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
    ];

    /// The rule's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Disjoint => "disjoint",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
        }
    }
}

/// What a dot or letter between two cells says of their digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    /// A white Kropki dot.
    Difference(u8),
    /// A black Kropki dot.
    Ratio(u8),
    /// An X or a V.
    Sum(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Grid(GridRule),
    /// The cell holds one of these digits: pencil marks, odd or even.
    Candidates(Cell, Vec<Digit>),
    /// No digit repeats: an irregular or extra region, one diagonal, a cage without a sum.
    Region(Vec<Cell>),
    /// No digit repeats, and the digits have this sum.
    Cage(Vec<Cell>, u32),
    /// The digits have this sum, and may repeat.
    LittleKiller(Vec<Cell>, u32),
    /// The digits on the shaft add up to the decimal number in the circle.
    Arrow {
        circle: Vec<Cell>,
        shaft: Vec<Cell>,
    },
    /// The digits rise from the first cell.
    Thermometer(Vec<Cell>),
    /// The line reads the same from both ends.
    Palindrome(Vec<Cell>),
    /// Neighbours on the line differ by at least this much.
    Whispers(Vec<Cell>, u8),
    /// The digits are consecutive, in any order.
    Renban(Vec<Cell>),
    /// The two digits fit the mark.
    Marked([Cell; 2], Mark),
    /// They do not: what the absence of a mark says under a negative rule.
    Unmarked([Cell; 2], Mark),
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, cells): (_, &[Cell]) = match self {
            Self::Grid(rule) => return write!(f, "the {} rule", rule.name()),
            Self::Candidates(cell, _) => return write!(f, "the candidates of {cell}"),
            Self::Marked([a, b], _) => return write!(f, "the mark between {a} and {b}"),
            Self::Unmarked([a, b], _) => return write!(f, "the negative rule between {a} and {b}"),
            Self::Region(cells) => ("region", cells),
            Self::Cage(cells, _) => ("cage", cells),
            Self::LittleKiller(cells, _) => ("little killer", cells),
            Self::Arrow { circle, .. } => ("arrow", circle),
            Self::Thermometer(cells) => ("thermometer", cells),
            Self::Palindrome(cells) => ("palindrome", cells),
            Self::Whispers(cells, _) => ("whispers line", cells),
            Self::Renban(cells) => ("renban line", cells),
        };
        write!(f, "the {name}")?;
        cells.first().map_or(Ok(()), |cell| write!(f, " at {cell}"))
    }
}
