//! What a player calls cells, digits and houses.

use std::fmt::Display;

use itertools::Itertools;

use crate::tools::classic::{BOXES, Candidate, Cells, Nine, ROWS, bits, each, named};

const BOX_NAMES: [&str; 9] = [
    "top-left",
    "top-middle",
    "top-right",
    "middle-left",
    "centre",
    "middle-right",
    "bottom-left",
    "bottom-middle",
    "bottom-right",
];

pub fn house(house: usize) -> String {
    match BOXES.contains(&house) {
        true => format!("the {} box", BOX_NAMES[house]),
        false => format!("{} {}", line_word(house), house % 9 + 1),
    }
}

pub fn line_word(line: usize) -> &'static str {
    if ROWS.contains(&line) {
        "row"
    } else {
        "column"
    }
}

/// `a, b and c`
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

pub fn cells(cells: Cells, conjunction: &str) -> String {
    list(each(cells).map(named), conjunction)
}

pub fn digits(digits: Nine, conjunction: &str) -> String {
    list(bits(digits).map(|digit| digit + 1), conjunction)
}

/// `r1c2 is 5`, or `r1c2 is not 5`.
pub fn claim(candidate: Candidate, is_true: bool) -> String {
    let (cell, digit) = candidate.named();
    format!("{cell} is {}{digit}", if is_true { "" } else { "not " })
}

/// `5 in r1c2 and r1c3, and 7 in r4c4`
pub fn candidates(candidates: &[Candidate]) -> String {
    if let Ok(cell) = candidates
        .iter()
        .map(|candidate| candidate.cell())
        .all_equal_value()
    {
        let digits = candidates.iter().map(|candidate| candidate.digit() + 1);
        return format!("{} in {}", list(digits.sorted(), "and"), named(cell));
    }
    let of_digit = |digit: usize| {
        let holders = candidates
            .iter()
            .filter(|candidate| candidate.digit() == digit);
        let places = list(
            holders.sorted().map(|candidate| named(candidate.cell())),
            "and",
        );
        (!places.is_empty()).then(|| format!("{} in {places}", digit + 1))
    };
    (0..9).filter_map(of_digit).join(", and ")
}
