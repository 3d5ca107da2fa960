//! The next guess is in the cell with the most failures so far for its number of digits.

use super::Style;
use super::board::is_single;
use super::filter::Filter;
use super::plan::Plan;
use crate::model::pattern::Digits;

/// Before any guess has failed, each filter counts as this many failures, shared among its cells.
const TIGHTNESS: f32 = 5.0;

/// After this many failures, all earlier ones count half, because they came from a part of the tree
/// that is finished.
const HALF_LIFE: u64 = 128;

/// How much a guess between two places for a digit is worth, compared with one between two digits
/// for a cell.
const PLACE_WORTH: f32 = 0.9;

pub struct Chooser {
    style: Style,
    failures: Vec<f32>,
    dead_ends: u64,
}

impl Chooser {
    /// Until some guesses have failed, the cells that are most closely bound come first.
    pub fn new(plan: &Plan, style: Style) -> Self {
        let mut failures = vec![0.0; plan.layout.peers.len()];
        for cells in plan.filters.iter().map(Filter::cells) {
            for &cell in cells {
                failures[cell] += TIGHTNESS / cells.len() as f32;
            }
        }
        Self {
            style,
            failures,
            dead_ends: 0,
        }
    }

    /// Notes that a guess in the cell has failed, and the filter that found it out.
    pub fn blame(&mut self, cell: usize, filter: Option<&Filter>) {
        self.failures[cell] += 1.0;
        for &cell in filter.map_or(&[][..], Filter::cells) {
            self.failures[cell] += 1.0;
        }
        self.dead_ends += 1;
        if self.dead_ends.is_multiple_of(HALF_LIFE) {
            for failures in &mut self.failures {
                *failures /= 2.0;
            }
        }
    }

    /// A cell and a digit to try in it, unless the grid is full.
    pub fn choose(&self, plan: &Plan, masks: &[Digits]) -> Option<(usize, Digits)> {
        if self.style == Style::Thorough {
            return self.choose_in_sums(plan, masks);
        }
        let mut best = None;
        let mut most = -1.0;
        for (cell, &mask) in masks
            .iter()
            .enumerate()
            .filter(|&(_, &mask)| !is_single(mask))
        {
            let score = self.failures[cell] / (mask.count_ones() - 1) as f32;
            if score > most {
                most = score;
                best = Some((cell, mask));
            }
        }
        let (cell, mask) = best?;
        let by_place = (mask.count_ones() > 2)
            .then(|| self.choose_place(plan, masks, most))
            .flatten();
        Some(by_place.unwrap_or((cell, 1 << mask.trailing_zeros())))
    }

    /// Chooses a cell in the sums that have the fewest open cells. Past failures count only a
    /// little.
    fn choose_in_sums(&self, plan: &Plan, masks: &[Digits]) -> Option<(usize, Digits)> {
        let is_open = |&cell: &usize| !is_single(masks[cell]);
        let mut urgency = vec![0.0; masks.len()];
        let sums = plan
            .filters
            .iter()
            .filter(|filter| matches!(filter, Filter::Sum(_)));
        for cells in sums.map(Filter::cells) {
            let open = cells.iter().copied().filter(is_open).count() as f32;
            let share = 1.0 / (open * open * open);
            for &cell in cells {
                urgency[cell] += share;
            }
        }
        let score = |cell: usize| {
            let failures = (self.failures[cell] + 1.0).sqrt().sqrt();
            (
                urgency[cell] * failures / masks[cell].count_ones() as f32,
                cell,
            )
        };
        let scores = (0..masks.len()).filter(is_open).map(score);
        let (_, cell) = scores.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((cell, 1 << masks[cell].trailing_zeros()))
    }

    /// A digit with two places in a house is as good a fork as a cell with two digits.
    fn choose_place(
        &self,
        plan: &Plan,
        masks: &[Digits],
        mut most: f32,
    ) -> Option<(usize, Digits)> {
        let mut best = None;
        for house in &plan.layout.houses {
            let mut more_than = [0; 3];
            for &cell in house {
                more_than[2] |= more_than[1] & masks[cell];
                more_than[1] |= more_than[0] & masks[cell];
                more_than[0] |= masks[cell];
            }
            for &cell in house {
                let digits = masks[cell] & more_than[1] & !more_than[2];
                let score = self.failures[cell] * PLACE_WORTH;
                if digits != 0 && score > most {
                    most = score;
                    best = Some((cell, 1 << digits.trailing_zeros()));
                }
            }
        }
        best
    }
}
