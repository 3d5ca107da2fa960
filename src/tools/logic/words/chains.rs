//! The words for chains: what a player would fill in, supposing something.

use itertools::Itertools;

use super::names::{self, claim, house, list};
use crate::tools::classic::{Candidate, Constraint, named};
use crate::tools::logic::board::Board;
use crate::tools::logic::deduction::{Case, Deduction};

/// The words for a supposition that ends in a contradiction. Its last single has been ruled out
/// too, so that constraint has no candidate left.
pub fn absurd(case: &Case) -> String {
    let (&(_, emptied), forced) = case.forced.split_last().expect("a chain has links");
    let nothing = match emptied.house_and_digit() {
        Some((number, digit)) => format!("no place for {} in {}", digit + 1, house(number)),
        None => format!("no digit for {}", named(emptied.index())),
    };
    format!("{}\nThat leaves {nothing}.", supposing(case, forced))
}

pub fn cases(
    cases: &[Case],
    options: Option<Constraint>,
    deduction: &Deduction,
    board: &Board,
) -> String {
    let first = cases[0].supposed.0;
    let opening = match options.map(|it| (it, it.house_and_digit())) {
        None => format!("Either {}, or it is not.", claim(first, true)),
        Some((cell, None)) => format!(
            "{} is {}.",
            named(first.cell()),
            names::digits(board.left(cell), "or")
        ),
        Some((_, Some((number, digit)))) => {
            let places = list(cases.iter().map(|case| named(case.supposed.0.cell())), "or");
            format!("In {}, {} goes in {places}.", house(number), digit + 1)
        }
    };
    let ending = match deduction.place {
        Some(_) => String::new(),
        None => format!(
            "\nThat rules out {}.",
            names::candidates(&deduction.eliminate)
        ),
    };
    let each = cases
        .iter()
        .map(|case| supposing(case, &case.forced) + &ending)
        .join("\n");
    format!("{opening}\n{each}\nThe cases agree.")
}

fn supposing(case: &Case, forced: &[(Candidate, Constraint)]) -> String {
    let (candidate, is_true) = case.supposed;
    let mut text = format!("Suppose {}.", claim(candidate, is_true));
    for &(candidate, constraint) in forced {
        let cause = match constraint.house_and_digit() {
            Some((number, digit)) => {
                format!("the last place for {} in {}", digit + 1, house(number))
            }
            None => "its last candidate".into(),
        };
        text += &format!("\n  Then {}, {cause}.", claim(candidate, true));
    }
    text
}
