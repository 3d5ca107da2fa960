//! Works out how to cut a group of rows into cells, and where its grids lie.

use std::ops::Range;

use itertools::Itertools;

use super::row::{Reading, Row};

pub struct Layout {
    pub reading: Reading,
    /// The cells in most rows.
    pub width: usize,
    /// Which of them belong to the grid. A spreadsheet can have empty columns around it.
    pub columns: Range<usize>,
}

impl Layout {
    /// The reading on which most rows agree.
    pub fn of(rows: &[Row]) -> Self {
        let sheet = is_sheet(rows);
        let vote = |reading| {
            let mut votes = [0; 256];
            rows.iter()
                .filter_map(|row| row.width(reading))
                .filter(|&width| width >= 4)
                .for_each(|width| votes[width.min(255)] += 1);
            let rank = |width: usize| {
                (
                    votes[width],
                    rows.len().is_multiple_of(width),
                    sheet == (reading == Reading::Fields),
                    width == 9,
                )
            };
            let widths = rows
                .iter()
                .filter_map(|row| row.width(reading))
                .map(|width| width.clamp(4, 255))
                .dedup();
            widths
                .map(|width| (rank(width), width, reading))
                .max_by_key(|&(rank, ..)| rank)
        };
        let votes = [Reading::Fields, Reading::Symbols, Reading::Words]
            .into_iter()
            .filter_map(vote);
        let (_, width, reading) = votes
            .max_by_key(|&(rank, ..)| rank)
            .expect("any row can be read as symbols");
        let columns = (reading == Reading::Fields)
            .then(|| crop(rows, width))
            .flatten()
            .unwrap_or(0..width);
        Self {
            reading,
            width,
            columns,
        }
    }

    pub fn size(&self) -> usize {
        self.columns.len()
    }

    pub fn fits(&self, row: &Row) -> bool {
        row.width(self.reading) == Some(self.width)
    }

    /// Whether this is an empty row of a spreadsheet, which may or may not belong to a grid.
    pub fn is_spacer(&self, row: &Row) -> bool {
        self.reading == Reading::Fields && row.is_empty && row.blank.is_none()
    }

    /// The first row of each grid, if all that lies between the grids is titles and empty rows.
    pub fn grids(&self, rows: &[Row]) -> Option<Vec<usize>> {
        let size = self.size();
        let needed = rows
            .iter()
            .map(|row| self.fits(row) && !self.is_spacer(row))
            .collect_vec();
        let usable = rows.iter().map(|row| self.fits(row)).collect_vec();
        windows(&needed, &usable, size)
    }
}

/// Whether blanks are empty fields, as in a spreadsheet.
pub fn is_sheet(rows: &[Row]) -> bool {
    rows.iter()
        .filter(|row| !row.is_empty && row.blank.is_some())
        .count()
        * 3
        < rows.iter().filter(|row| !row.is_empty).count()
}

/// The columns of a grid in a wider sheet.
fn crop(rows: &[Row], width: usize) -> Option<Range<usize>> {
    let (mut needed, mut large) = (vec![false; width], false);
    for row in rows
        .iter()
        .filter(|row| width != 9 && row.width(Reading::Fields) == Some(width))
    {
        for (needed, cell) in needed.iter_mut().zip(row.cells(Reading::Fields)) {
            *needed |= cell.len() > 0;
            large |= matches!(cell.text(), [b'1' | b'2', b'0'..=b'9'] | [b'A'..=b'P']);
        }
    }
    let used = needed.iter().rposition(|&needed| needed)? + 1
        - needed.iter().position(|&needed| needed)?;
    let size = if used <= 9 && width > 9 && !large {
        9
    } else if rows.len().is_multiple_of(width) {
        width
    } else {
        used
    };
    let starts = windows(&needed, &vec![true; width], size)
        .filter(|starts| starts.len() == 1 && size >= 4)?;
    Some(starts[0]..starts[0] + size)
}

/// Where runs of `size` usable places must start to cover all the needed ones. `None` if they
/// cannot, or can in more than one way: then laying them from either end gives different answers.
fn windows(needed: &[bool], usable: &[bool], size: usize) -> Option<Vec<usize>> {
    let lay = |needed: &[bool], usable: &[bool]| {
        let (mut starts, mut free) = (Vec::new(), 0);
        while let Some(first) = (free..needed.len()).find(|&i| needed[i]) {
            let holds = |&start: &usize| {
                usable
                    .get(start..start + size)
                    .is_some_and(|run| run.iter().all(|&usable| usable))
            };
            let start = (free.max((first + 1).saturating_sub(size))..=first).rfind(holds)?;
            starts.push(start);
            free = start + size;
        }
        Some(starts)
    };
    let reversed = |places: &[bool]| places.iter().rev().copied().collect_vec();
    let forwards = lay(needed, usable)?;
    let backwards = lay(&reversed(needed), &reversed(usable))?;
    backwards
        .iter()
        .rev()
        .map(|start| needed.len() - start - size)
        .eq(forwards.iter().copied())
        .then_some(forwards)
}
