//! Where grids lie along the rows, or across the columns, of a block. Only counting decides.
//!
//! A row is *spare* if it may be left out, as an empty row of a sheet or a header may. Every other
//! row has to be in a grid.

use std::iter::zip;

use itertools::Itertools;

/// Where each grid of this size starts. `None` if the count does not come out, or comes out in two
/// ways. Evenly spaced grids are looked for first.
pub fn starts(spare: &[bool], size: usize) -> Option<Vec<usize>> {
    if spare.len() == size {
        return Some(vec![0]);
    }
    if spare.len() < size {
        return None;
    }
    let mut even = evenly_spaced(spare, size);
    even.dedup();
    // Nine empty rows could be taken for one more grid. The way with the fewest grids is preferred,
    // since the empty rows of real grids would not fall so evenly.
    even.sort_by_key(Vec::len);
    even.truncate(even.partition_point(|way| way.len() == even[0].len()));
    match even.len() {
        0 => between_gaps(spare, size),
        1 => even
            .pop()
            .filter(|starts| !cuts_through_gaps(starts, spare, size)),
        _ => None,
    }
}

/// Whether this way of cutting takes the gaps between grids for rows, as it can when a row has been
/// lost. Gaps repeat at a distance of one more than the grid's size, and the empty rows of real
/// grids do not.
fn cuts_through_gaps(starts: &[usize], spare: &[bool], size: usize) -> bool {
    let echoes = |period: usize| {
        zip(spare, spare.iter().skip(period))
            .filter(|(a, b)| **a && **b)
            .count()
    };
    let is_gapless = matches!(starts, [first, second, ..] if second - first == size);
    is_gapless && echoes(size + 1) > echoes(size).max(starts.len() / 3).max(1)
}

fn evenly_spaced(spare: &[bool], size: usize) -> Vec<Vec<usize>> {
    let is_needed = |is_spare: &bool| !is_spare;
    let Some((first, last)) = spare
        .iter()
        .position(is_needed)
        .zip(spare.iter().rposition(is_needed))
    else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    for lead in first.saturating_sub(size - 1)..=first {
        for period in size..=2 * size {
            let starts = (lead..=last).step_by(period);
            let fits = |start: usize| {
                let rows = &spare[start..spare.len().min(start + period)];
                rows.split_at_checked(size)
                    .is_some_and(|(grid, gap)| grid.contains(&false) && !gap.contains(&false))
            };
            if starts.clone().all(fits) {
                ways.push(starts.collect());
            }
        }
    }
    ways
}

/// With uneven gaps, a spare row inside a grid could not be told from one beside it.
fn between_gaps(spare: &[bool], size: usize) -> Option<Vec<usize>> {
    let needed = spare.iter().positions(|is_spare| !is_spare).collect_vec();
    let start = |rows: &[usize]| (rows.get(size - 1)? - rows[0] == size - 1).then_some(rows[0]);
    let starts: Vec<usize> = needed.chunks(size).map(start).collect::<Option<_>>()?;
    (!starts.is_empty()).then_some(starts)
}
