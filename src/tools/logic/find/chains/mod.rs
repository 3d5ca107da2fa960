//! Chains, which all follow a supposition with the search in `spread`.

mod forcing;
mod nodes;
mod simple;
mod spread;

pub use forcing::{dynamic, multiple, nishio};
pub use simple::simple;

use crate::tools::logic::deduction::{Deduction, Finds, Reason};
use crate::tools::logic::scale::{Rating, Technique};
use nodes::Node;

/// A longer chain is rated higher, by a tenth for each step of the series 4, 6, 8, 12, 16, 24 and
/// so on. This gives the most nodes that a chain may have for so many tenths, which is two more
/// than that step.
fn most_nodes(tenths: usize) -> usize {
    2 + ([4, 6][tenths % 2] << (tenths / 2))
}

/// The tenths that so many nodes add.
fn for_length(nodes: usize) -> usize {
    (0..)
        .take_while(|&tenths| most_nodes(tenths) < nodes)
        .count()
}

/// The most nodes that a chain of this kind may have, if it is to be kept.
fn allowance(technique: Technique, finds: &Finds) -> usize {
    /// No chain comes near this length.
    const TENTHS: u8 = 16;
    let least = technique.rating().0;
    let wanted = (0..TENTHS).take_while(|tenths| finds.wants(Rating(least + tenths)));
    wanted.last().map_or(0, |tenths| most_nodes(tenths.into()))
}

/// The deduction that a node holds, by chains of so many nodes.
fn conclude(
    technique: Technique,
    (candidate, is_on): Node,
    nodes: usize,
    reason: Reason,
) -> Deduction {
    let deduction = match is_on {
        true => Deduction::placing(technique, candidate, reason),
        false => Deduction::removing(technique, vec![candidate], reason),
    };
    deduction.plus(for_length(nodes))
}
