//! Chains with branches: a supposition that refutes itself, or several that agree.

use super::nodes::Nodes;
use super::spread::{ANY, HOUSES, Links, Searcher, Spread};
use super::{allowance, conclude};
use crate::tools::classic::{Candidate, Constraint, count};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Finds, Reason};
use crate::tools::logic::scale::Technique;

/// Dynamic chains on one digit.
pub fn nishio(board: &Board, finds: &mut Finds) {
    let mut searcher = Searcher::new(
        board,
        Links {
            weak: HOUSES,
            strong: HOUSES,
            is_dynamic: true,
        },
    );
    let mut spread = Spread::default();
    for candidate in board.candidates() {
        searcher.spread(
            (candidate, !board.is_true(candidate)),
            usize::MAX,
            &mut spread,
        );
        refute(Technique::Nishio, &spread, board, finds);
    }
}

/// Simple chains from every option of a cell, or of a digit in a house.
pub fn multiple(board: &Board, finds: &mut Finds) {
    let mut searcher = Searcher::new(
        board,
        Links {
            weak: ANY,
            strong: ANY,
            is_dynamic: false,
        },
    );
    let mut spreads = Spreads::default();
    for candidate in board.candidates() {
        searcher.spread((candidate, true), usize::MAX, spreads.add(candidate));
    }
    let mut known = Nodes::NONE;
    for constraint in Constraint::all().filter(|&it| count(board.left(it)) > 2) {
        let technique = match constraint.house_and_digit() {
            None => Technique::CellChains,
            // Sudoku Explainer does not look for these chains, and our ratings have to match its
            // scale.
            Some(_) if count(board.marks(constraint.first(board.left(constraint)).cell())) == 2 => {
                continue;
            }
            Some(_) => Technique::RegionChains,
        };
        let cases = board.options(constraint).map(|option| spreads.of(option));
        agree(technique, cases, Some(constraint), &mut known, board, finds);
    }
}

pub fn dynamic(board: &Board, finds: &mut Finds) {
    let technique = Technique::DynamicChains;
    let mut searcher = Searcher::new(
        board,
        Links {
            weak: ANY,
            strong: ANY,
            is_dynamic: true,
        },
    );
    let mut spreads = Spreads::default();
    for candidate in board.candidates() {
        let spread = spreads.add(candidate);
        searcher.spread((candidate, true), usize::MAX, spread);
        refute(technique, spread, board, finds);
    }
    if finds.is_content() {
        return;
    }
    let mut known = Nodes::NONE;
    let mut without = Spread::default();
    for candidate in board.candidates() {
        searcher.spread((candidate, false), usize::MAX, &mut without);
        refute(technique, &without, board, finds);
        if count(board.marks(candidate.cell())) > 2 {
            let cases = [spreads.of(candidate), &without].into_iter();
            agree(technique, cases, None, &mut known, board, finds);
        }
    }
    for constraint in Constraint::all().filter(|&it| board.left(it) != 0) {
        let cases = board.options(constraint).map(|option| spreads.of(option));
        agree(technique, cases, Some(constraint), &mut known, board, finds);
    }
}

/// Offers the opposite of a supposition that has led to a clash.
fn refute(technique: Technique, spread: &Spread, board: &Board, finds: &mut Finds) {
    let Some(clash) = spread.clash else { return };
    let ends = [(clash, true), (clash, false)];
    let nodes = spread.size(ends[0], board) + spread.size(ends[1], board);
    if nodes <= allowance(technique, finds) {
        let (candidate, is_on) = spread.supposed;
        let reason = Reason::Absurd(spread.case(&ends, board));
        finds.offer(conclude(technique, (candidate, !is_on), nodes, reason));
    }
}

/// Offers each node that all the cases reach, unless it is `known` by a chain that is easy enough.
fn agree<'a>(
    technique: Technique,
    cases: impl Iterator<Item = &'a Spread> + Clone,
    constraint: Option<Constraint>,
    known: &mut Nodes,
    board: &Board,
    finds: &mut Finds,
) {
    let mut reached = cases.clone().map(|case| &case.reached);
    let mut common = *reached.next().expect("there are cases");
    reached.for_each(|nodes| common.keep_common(nodes));
    for node in common.iter() {
        let longest = allowance(technique, finds);
        let least: usize = cases.clone().map(|case| case.depth(node)).sum();
        if least > longest || known.contains(node) {
            continue;
        }
        let nodes = cases.clone().map(|case| case.size(node, board)).sum();
        if nodes <= longest {
            let cases = cases.clone().map(|case| case.case(&[node], board));
            let deduction = conclude(
                technique,
                node,
                nodes,
                Reason::Cases(cases.collect(), constraint),
            );
            if deduction.rating <= finds.enough {
                known.insert(node);
            }
            finds.offer(deduction);
        }
    }
}

/// What follows from each candidate being on.
struct Spreads {
    list: Vec<Spread>,
    places: [u16; Candidate::COUNT],
}

impl Default for Spreads {
    fn default() -> Self {
        Self {
            list: Vec::with_capacity(256),
            places: [0; Candidate::COUNT],
        }
    }
}

impl Spreads {
    fn add(&mut self, candidate: Candidate) -> &mut Spread {
        let place = self.list.len();
        self.places[candidate.index()] = place as u16;
        self.list.push(Spread::default());
        &mut self.list[place]
    }

    fn of(&self, candidate: Candidate) -> &Spread {
        &self.list[usize::from(self.places[candidate.index()])]
    }
}
