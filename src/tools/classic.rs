//! The classic model by number: 729 candidates, each in four of the 324 exactly-one constraints.
//!
//! Cells, digits and houses count from zero here. Houses 0 to 8 are the boxes, then come the rows
//! and then the columns.

use std::ops::Range;

use crate::puzzle::bits::set_bits;
use crate::puzzle::{Cell, Digit};

/// A set of digits, or of the nine members of a constraint or a house.
pub type Nine = u16;
pub const ALL: Nine = 0x1ff;

/// A set of cells.
pub type Cells = u128;

pub const BOXES: Range<usize> = 0..9;
pub const ROWS: Range<usize> = 9..18;
pub const COLUMNS: Range<usize> = 18..27;
pub const LINES: Range<usize> = 9..27;
pub const HOUSES: Range<usize> = 0..27;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

/// The nine digits of a cell, or the nine places of a digit in a house. Exactly one is true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint(u16);

impl Candidate {
    pub const COUNT: usize = 729;

    pub const fn new(cell: usize, digit: usize) -> Self {
        Self((cell * 9 + digit) as u16)
    }

    pub const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// The four constraints that hold the candidate, with its bit in each. The constraint of its
    /// cell comes first.
    #[inline]
    pub fn homes(self) -> &'static [(Constraint, Nine); 4] {
        &TABLES.homes[self.index()]
    }

    /// Whether the two cannot both be true.
    #[inline]
    pub fn excludes(self, other: Self) -> bool {
        self != other && self.shared(other).is_some()
    }

    /// A constraint that holds both.
    #[inline]
    pub fn shared(self, other: Self) -> Option<Constraint> {
        let mut pairs = self.homes().iter().zip(other.homes());
        pairs.find(|(a, b)| a.0 == b.0).map(|(home, _)| home.0)
    }

    /// In the library's public terms.
    pub fn named(self) -> (Cell, Digit) {
        (named(self.cell()), self.digit() as Digit + 1)
    }
}

impl Constraint {
    pub const COUNT: usize = 324;

    pub const fn of_cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    pub const fn of_digit(house: usize, digit: usize) -> Self {
        Self((81 + house * 9 + digit) as u16)
    }

    pub fn of_cells() -> impl Iterator<Item = Self> {
        (0..81).map(Self)
    }

    pub fn of_houses(houses: Range<usize>) -> impl Iterator<Item = Self> {
        (Self::of_digit(houses.start, 0).0..Self::of_digit(houses.end, 0).0).map(Self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its house and its digit, unless it is a cell's.
    pub fn house_and_digit(self) -> Option<(usize, usize)> {
        let number = self.index().checked_sub(81)?;
        Some((number / 9, number % 9))
    }

    /// The first of these members.
    #[inline]
    pub fn first(self, set: Nine) -> Candidate {
        TABLES.members[self.index()][(set.trailing_zeros() % 16) as usize]
    }

    #[inline]
    pub fn members(self, set: Nine) -> impl Iterator<Item = Candidate> + Clone {
        let members = &TABLES.members[self.index()];
        bits(set).map(|place| members[place % 16])
    }
}

pub fn named(cell: usize) -> Cell {
    Cell::new((cell / 9) as u8, (cell % 9) as u8)
}

/// The cell at a place in a house.
pub const fn cell_in(house: usize, place: usize) -> usize {
    let number = house % 9;
    match house / 9 {
        0 => (number / 3 * 3 + place / 3) * 9 + number % 3 * 3 + place % 3,
        1 => number * 9 + place,
        _ => place * 9 + number,
    }
}

/// A cell's box, row and column.
#[inline]
pub fn houses_of(cell: usize) -> [usize; 3] {
    TABLES.houses[cell].map(usize::from)
}

#[inline]
pub fn cells_of(house: usize) -> Cells {
    TABLES.cells[house]
}

/// The other cells of a cell's houses.
#[inline]
pub fn peers(cell: usize) -> Cells {
    TABLES.peers[cell]
}

pub fn cells_with(candidates: impl IntoIterator<Item = Candidate>) -> Cells {
    candidates
        .into_iter()
        .fold(0, |cells, candidate| cells | 1 << candidate.cell())
}

/// The cells that see all of these.
pub fn seeing_all(cells: Cells) -> Cells {
    each(cells).fold(Cells::MAX, |all, cell| all & peers(cell))
}

#[inline]
pub fn is_single(set: Nine) -> bool {
    set.wrapping_sub(1) < set ^ set.wrapping_sub(1)
}

/// From a table, since not every processor has an instruction for it.
#[inline]
pub fn count(set: Nine) -> usize {
    TABLES.counts[usize::from(set & ALL)].into()
}

/// The number of a set's member, counted from the lowest.
#[inline]
pub fn nth(set: Nine, place: usize) -> usize {
    TABLES.places[usize::from(set & ALL)][place].into()
}

#[inline]
pub fn bits(set: Nine) -> impl Iterator<Item = usize> + Clone {
    set_bits!(set)
}

#[inline]
pub fn each(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    set_bits!(cells)
}

struct Tables {
    /// Sixteen wide, so that a bit's number needs no bounds check.
    members: [[Candidate; 16]; Constraint::COUNT],
    homes: [[(Constraint, Nine); 4]; Candidate::COUNT],
    houses: [[u8; 3]; 81],
    cells: [Cells; 27],
    peers: [Cells; 81],
    counts: [u8; 512],
    places: [[u8; 9]; 512],
}

static TABLES: Tables = {
    let mut tables = Tables {
        members: [[Candidate(0); 16]; Constraint::COUNT],
        homes: [[(Constraint(0), 0); 4]; Candidate::COUNT],
        houses: [[0; 3]; 81],
        cells: [0; 27],
        peers: [0; 81],
        counts: [0; 512],
        places: [[0; 9]; 512],
    };
    let mut at = 0;
    while at < Constraint::COUNT * 9 {
        let (constraint, place) = (at / 9, at % 9);
        let candidate = match constraint.checked_sub(81) {
            None => Candidate::new(constraint, place),
            Some(number) => Candidate::new(cell_in(number / 9, place), number % 9),
        };
        tables.members[constraint][place] = candidate;
        tables.homes[candidate.index()][constraint / 81] =
            (Constraint(constraint as u16), 1 << place);
        at += 1;
    }
    at = 0;
    while at < 512 * 9 {
        let (set, bit) = (at / 9, at % 9);
        if set >> bit & 1 == 1 {
            tables.places[set][tables.counts[set] as usize] = bit as u8;
            tables.counts[set] += 1;
        }
        at += 1;
    }
    at = 0;
    while at < 27 * 9 * 9 {
        let house = at / 81;
        let cell = cell_in(house, at / 9 % 9);
        let other = cell_in(house, at % 9);
        tables.houses[cell][house / 9] = house as u8;
        tables.cells[house] |= 1 << cell;
        tables.peers[cell] |= ((other != cell) as Cells) << other;
        at += 1;
    }
    tables
};
