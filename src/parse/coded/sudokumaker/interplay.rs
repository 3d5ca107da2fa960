//! Where SudokuMaker's constraints affect each other differently from our rules.
//!
//! Here any dot lifts every negative rule for dots, and any two maximums may be neighbours. There
//! that depends on which constraints the clues are in, so we add a rule for each exception.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::constraint::Constraint;
use crate::parse::coded::object::Read;
use crate::puzzle::{Cell, GridRule, Mark, Rule};

/// Each negative rule is compared with every mark, so their number is limited. Puzzles have a few.
const MOST_NEGATIVES: usize = 64;

/// A mark, and the constraint that it is a clue of.
type Clue<'a> = (Mark, &'a Constraint);

/// The rules of all the constraints together.
pub fn rules(constraints: &[Constraint], size: u8) -> Read<Vec<Rule>> {
    if constraints
        .iter()
        .flat_map(|constraint| &constraint.negatives)
        .count()
        > MOST_NEGATIVES
    {
        return Err(format!(
            "there are more than {MOST_NEGATIVES} negative rules"
        ));
    }
    let mut edges: BTreeMap<[Cell; 2], Vec<Clue>> = BTreeMap::new();
    for constraint in constraints {
        for rule in &constraint.rules {
            if let Rule::Marked(pair, mark) = rule {
                edges.entry(*pair).or_default().push((*mark, constraint));
            }
        }
    }

    let mut rules = Vec::new();
    for constraint in constraints {
        rules.extend(constraint.rules.iter().cloned());
        for &mark in &constraint.negatives {
            let marked = edges
                .iter()
                .filter(|(_, clues)| clues.iter().any(|clue| clue.0.is_like(mark)));
            let marked = marked.collect_vec();
            if constraint.is_non_consecutive() && marked.is_empty() {
                rules.push(Rule::Grid(GridRule::NonConsecutive));
                continue;
            }
            rules.push(Rule::Negative(mark));
            for (pair, clues) in marked {
                if !clues.iter().any(|clue| lifts(clue, constraint, size)) {
                    rules.push(Rule::Unmarked(*pair, mark));
                }
            }
        }
    }
    rules.extend(rivals(constraints, size));
    Ok(rules)
}

/// Whether the clue lifts all the negative rules of this constraint from its edge.
fn lifts(&(mark, owner): &Clue, constraint: &Constraint, size: u8) -> bool {
    let forbids = |difference: u8| constraint.negatives.contains(&Mark::Difference(difference));
    let forbids_ratios = matches!(constraint.negatives[..], [Mark::Ratio(_), ..]);
    match mark {
        _ if std::ptr::eq(owner, constraint) => true,
        Mark::Difference(_) if forbids_ratios => owner.overrides_other_colour,
        Mark::Difference(difference) => difference == 1 && forbids(1),
        // A black dot lifts the rules only if two digits in its ratio would break one of them.
        Mark::Ratio(ratio @ 1..) if owner.overrides_other_colour => {
            (1..=size / ratio).any(|smaller| forbids(smaller * (ratio - 1)))
        }
        Mark::Ratio(_) | Mark::Sum(_) => false,
    }
}

/// A maximum has to exceed a neighbour that is a maximum only in another constraint. Likewise a minimum.
fn rivals(constraints: &[Constraint], size: u8) -> Vec<Rule> {
    let all: BTreeSet<(Cell, bool)> = constraints.iter().flat_map(extremes).collect();
    let mut orders = BTreeSet::new();
    for own in constraints.iter().map(extremes) {
        for &(cell, is_maximum) in &own {
            let is_rival = |other: &Cell| {
                let extreme = (*other, is_maximum);
                all.contains(&extreme) && !own.contains(&extreme)
            };
            for other in beside(cell, size).filter(is_rival) {
                orders.insert(if is_maximum {
                    [cell, other]
                } else {
                    [other, cell]
                });
            }
        }
    }
    orders.into_iter().map(Rule::Greater).collect()
}

/// The constraint's maximums and minimums, each with whether it is a maximum.
fn extremes(constraint: &Constraint) -> BTreeSet<(Cell, bool)> {
    let extreme = |rule: &Rule| match *rule {
        Rule::Maximum(cell) => Some((cell, true)),
        Rule::Minimum(cell) => Some((cell, false)),
        _ => None,
    };
    constraint.rules.iter().filter_map(extreme).collect()
}

fn beside(cell: Cell, size: u8) -> impl Iterator<Item = Cell> {
    let (row, column) = (i32::from(cell.row), i32::from(cell.column));
    let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
    steps.filter_map(move |(down, across)| Cell::inside(row + down, column + across, size))
}
