//! Chains without branches: those that refute their supposition, and cycles that return to it.
//!
//! Only wrong candidates are supposed on. A chain that places a digit is no shorter than the one
//! that removes its rival, and a cycle through right candidates runs backwards through wrong ones.

use std::ops::Range;

use itertools::Itertools;

use super::spread::{ANY, CELL, HOUSES, Link, Links, Searcher, Spread};
use super::{allowance, conclude, for_length};
use crate::tools::classic::{Candidate, Cells, Constraint, count, peers};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Case, Deduction, Finds, Reason};
use crate::tools::logic::scale::Technique;

/// The links that a chain may use, and what it is called as a cycle and as a refutation.
struct ChainKind {
    weak: Range<usize>,
    strong: Range<usize>,
    cycle: Technique,
    chain: Option<Technique>,
}

const ONE_DIGIT: ChainKind = ChainKind {
    weak: HOUSES,
    strong: HOUSES,
    cycle: Technique::XCycle,
    chain: Some(Technique::XChain),
};
const TWO_A_CELL: ChainKind = ChainKind {
    weak: ANY,
    strong: CELL,
    cycle: Technique::YCycle,
    chain: None,
};
const MIXED: ChainKind = ChainKind {
    weak: ANY,
    strong: ANY,
    cycle: Technique::Cycle,
    chain: Some(Technique::ForcingChain),
};

pub fn simple(board: &Board, finds: &mut Finds) {
    // Mixed chains include the others, so where they are easy enough they find more at once.
    let kinds = match finds.enough > Technique::Cycle.rating() {
        true => [MIXED, ONE_DIGIT, TWO_A_CELL],
        false => [ONE_DIGIT, TWO_A_CELL, MIXED],
    };
    for kind in kinds {
        if finds.wants(kind.cycle.rating()) && !finds.is_content() {
            search(kind, board, finds);
        }
    }
}

fn search(kind: ChainKind, board: &Board, finds: &mut Finds) {
    let ChainKind { cycle, chain, .. } = kind;
    let links = Links {
        weak: kind.weak,
        strong: kind.strong,
        is_dynamic: false,
    };
    let mut searcher = Searcher::new(board, links.clone());
    searcher.skip_dead_ends();
    let mut spread = Spread::default();
    let mut longest = allowance(cycle, finds);
    for source in board
        .candidates()
        .filter(|&candidate| !board.is_true(candidate))
    {
        let homes = source.homes()[links.strong.clone()].iter();
        let pairs = homes.filter(|home| count(board.left(home.0)) == 2);
        let partners = pairs.map(|&(home, bit)| (home.first(board.left(home) & !bit), home));
        if chain.is_none() && partners.clone().next().is_none() {
            continue;
        }
        let before = finds.deductions.len();
        searcher.spread((source, true), longest, &mut spread);
        for (partner, home) in partners {
            for last in spread
                .links
                .iter()
                .filter(|link| link.depth > 1 && link.candidate.excludes(partner))
            {
                if let Some(deduction) = close(cycle, &spread, last, (partner, home), board) {
                    finds.offer(deduction);
                }
            }
        }
        let refuted = (source, false);
        if let Some(chain) = chain.filter(|_| spread.reached.contains(refuted)) {
            let reason = Reason::Absurd(spread.case(&[refuted], board));
            finds.offer(conclude(chain, refuted, spread.depth(refuted), reason));
        }
        if finds.deductions.len() != before {
            longest = allowance(cycle, finds);
        }
    }
}

/// Closes a cycle, whose last link turns off the partner of its source. Its candidates alternate,
/// so either all that are on are true, or all that are off. A candidate that sees one of each kind
/// with its own digit is therefore false.
fn close(
    technique: Technique,
    spread: &Spread,
    last: &Link,
    partner: (Candidate, Constraint),
    board: &Board,
) -> Option<Deduction> {
    let source = spread.supposed.0;
    let forwards = spread.case(&[(last.candidate, true)], board);
    let other = |&(on, home): &(Candidate, Constraint)| {
        Some((board.options(home).find(|&off| off != on)?, home))
    };
    let backwards = forwards.forced.iter().rev().filter_map(other);
    let backwards = [partner].into_iter().chain(backwards).collect_vec();
    if backwards[1..].iter().any(|link| link.0 == partner.0) {
        return None;
    }

    let mut cells: Cells = 0;
    let mut seen: [[Cells; 2]; 9] = [[0; 2]; 9];
    let ons = forwards
        .forced
        .iter()
        .map(|link| link.0)
        .chain([source])
        .map(|on| (on, 0));
    for (candidate, side) in ons.chain(backwards.iter().map(|link| (link.0, 1))) {
        cells |= 1 << candidate.cell();
        seen[candidate.digit()][side] |= peers(candidate.cell());
    }
    let lost =
        (0..9).flat_map(|digit| board.among(seen[digit][0] & seen[digit][1] & !cells, 1 << digit));
    let nodes = 2 * backwards.len();
    let backwards = Case {
        supposed: (source, false),
        forced: backwards,
    };
    let reason = Reason::Cases(vec![forwards, backwards], None);
    Some(Deduction::removing(technique, lost.collect(), reason).plus(for_length(nodes)))
}
