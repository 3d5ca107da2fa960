//! Finds where the grids lie in a run of rows or columns, some of which may be spare.
//!
//! The evidence is that a grid which is cut in the wrong place nearly always has givens that clash.

use std::iter::zip;

use itertools::Itertools;

use crate::parse::cells::{Token, number};
use crate::puzzle::BoxShape;

/// The most spare places between grids that are evenly spaced.
const WIDEST_SPACING: usize = 8;

/// The grids at the end of a window that are only looked at, and read with the next window.
const TAIL: usize = 16;

/// A run of places, and how to judge a grid in it.
pub struct Run<'a, F> {
    /// Which places may be left out of every grid.
    pub spare: &'a [bool],
    pub size: usize,
    /// Where the first grid started last time, which settles a tie.
    pub usual: Option<usize>,
    /// Whether the grid that starts at a place is free of clashes.
    pub is_sound: F,
}

impl<F: Fn(usize) -> bool> Run<'_, F> {
    /// Where each grid starts, or `None` if two ways are as good. Places may be left over.
    pub fn starts(&self) -> Option<Vec<usize>> {
        let Self { spare, size, .. } = *self;
        if spare.len().is_multiple_of(size) && !spare.contains(&true) {
            return Some((0..spare.len()).step_by(size).collect());
        }
        let lead = spare.iter().take_while(|&&spare| spare).count();
        let spacings = (lead.saturating_sub(size)..=lead).cartesian_product(0..=WIDEST_SPACING);
        let even = spacings.filter_map(|(first, spacing)| self.evenly(first, size + spacing));
        let even = even.unique().collect_vec();
        let clashes = |starts: &[usize]| starts.iter().filter(|&&at| !(self.is_sound)(at)).count();
        let cost = |starts: &Vec<usize>| {
            let is_unusual = starts.first().copied() != self.usual;
            (clashes(starts), is_unusual, starts.len())
        };
        let mut best = even.into_iter().min_set_by_key(cost);
        let fewest = best.first().map(|starts| clashes(starts));
        if fewest != Some(0) {
            let fenced = self.fenced();
            let lost = self.left_over(&fenced).count();
            // Even steps that cut through a fenced grid lose the tie.
            let is_cut = |start: &usize| best.iter().all(|even| !even.contains(start));
            let penalty = usize::from(fenced.iter().any(is_cut));
            if fewest.is_none_or(|fewest| lost < fewest + penalty) {
                return Some(fenced);
            }
        }
        best.pop().filter(|_| best.is_empty())
    }

    /// The grids at even steps, if they cover all that is not spare.
    fn evenly(&self, first: usize, period: usize) -> Option<Vec<usize>> {
        let end = self
            .spare
            .iter()
            .rposition(|&spare| !spare)
            .map_or(0, |last| last + 1);
        let starts = (first..end).step_by(period);
        let holds = |start: usize| {
            let (grid, after) = self.spare[start..].split_at_checked(self.size)?;
            let is_followed_by_space = after.iter().take(period - self.size).all(|&spare| spare);
            (is_followed_by_space && grid.contains(&false)).then_some(start)
        };
        starts.map(holds).collect()
    }

    /// The sound grids that have spare places on both sides, and need none of them.
    fn fenced(&self) -> Vec<usize> {
        let is_spare = |at: usize| self.spare.get(at).is_none_or(|&spare| spare);
        let mut starts: Vec<usize> = Vec::new();
        for start in 0..self.spare.len() {
            let last = start + self.size - 1;
            let is_free = starts
                .last()
                .is_none_or(|before| before + self.size <= start);
            let edges = [start.wrapping_sub(1), start, last, last + 1].map(is_spare);
            if is_free && edges == [true, false, false, true] && (self.is_sound)(start) {
                starts.push(start);
            }
        }
        starts
    }

    /// The first place of each grid's worth that these grids leave out.
    pub fn left_over(&self, starts: &[usize]) -> impl Iterator<Item = usize> {
        let ends = [0]
            .into_iter()
            .chain(starts.iter().map(|start| start + self.size));
        let holes = zip(ends, starts.iter().copied().chain([self.spare.len()]));
        holes.flat_map(|(from, to)| {
            let needed = (from..to).filter(|&at| !self.spare[at]);
            let grids = (needed.clone().count() + self.size / 2) / self.size;
            needed.step_by(self.size).take(grids.max(1))
        })
    }

    /// In a run that goes on, where reading stops for now. The last grids are left for the next
    /// window. If they are far sounder a few places earlier, a row has been lost or repeated, and
    /// none of the grids can be trusted.
    pub fn settle(&self, starts: &mut Vec<usize>) -> usize {
        let (settled, tail) = starts.split_at(starts.len().saturating_sub(TAIL));
        if settled.is_empty() {
            return self.spare.len();
        }
        let sound = |shift: usize| {
            tail.iter()
                .filter(|&&at| (self.is_sound)(at - shift))
                .count()
        };
        let unshifted = sound(0);
        let shifts = (1..self.size).filter(|_| unshifted < TAIL);
        match shifts.max_by_key(|&shift| sound(shift)) {
            Some(shift) if sound(shift) > unshifted + TAIL / 3 => {
                let stop = tail[TAIL - 1] - shift;
                starts.clear();
                stop
            }
            _ => tail[0],
        }
    }
}

/// Whether no given repeats in a column or a box. A row is the same wherever the grid starts.
pub fn is_sound<'a>(rows: impl Iterator<Item = &'a [Token]>, boxes: Option<BoxShape>) -> bool {
    let (height, width) = boxes.map_or((1, 1), |b| (b.rows().into(), b.columns().into()));
    let mut columns = [0_u64; 64];
    let mut band = [0_u64; 64];
    let mut repeated = 0;
    for (index, row) in rows.enumerate() {
        if index % height == 0 {
            band.fill(0);
        }
        for ((cells, columns), in_box) in
            zip(row.chunks(width), columns.chunks_mut(width)).zip(&mut band)
        {
            for (token, in_column) in zip(cells, columns) {
                let value = number(token.symbol).filter(|_| token.is_filled());
                let bit = value.map_or(0, |value| 1 << value);
                repeated |= (*in_column | *in_box) & bit;
                *in_column |= bit;
                *in_box |= bit;
            }
        }
    }
    repeated == 0
}
