//! The bivalue universal grave: but for some extra candidates, every constraint has two left.

use itertools::Itertools;

use super::for_each_escape;
use crate::tools::classic::{Constraint, HOUSES, count};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Escape, Finds};
use crate::tools::logic::scale::Technique;

pub fn grave(board: &Board, finds: &mut Finds) {
    let mut extras = Vec::new();
    for constraint in Constraint::of_houses(HOUSES).filter(|&it| count(board.left(it)) > 2) {
        let mut crowded = board
            .options(constraint)
            .filter(|option| count(board.marks(option.cell())) > 2);
        match (crowded.next(), crowded.next()) {
            (None, _) => return,
            (Some(extra), None) => extras.push(extra),
            _ => {}
        }
    }
    let extras = extras.into_iter().sorted().dedup().collect_vec();
    let mut bare = board.clone();
    extras.iter().for_each(|&extra| bare.remove(extra));
    let is_pair = |it| board.left(it) == 0 || count(bare.left(it)) == 2;
    if !Constraint::all().all(is_pair) {
        return;
    }
    for_each_escape(
        Technique::Grave,
        board.empty,
        &extras,
        board,
        |deduction, escape| {
            finds.offer(deduction.plus(match escape {
                Escape::OneCell => 0,
                Escape::OneDigit | Escape::Locked(_) => 1,
                Escape::Subset(_, _, digits) => count(digits),
            }));
        },
    );
}
