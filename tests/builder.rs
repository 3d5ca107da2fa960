//! Puzzles that are made in code.

use sudoku_ilp::puzzle::{BoxShape, Cell, GridRule, Mark, Rule};
use sudoku_ilp::{Grid, Puzzle};

fn empty() -> Grid {
    Grid::new(&[0; 16]).unwrap()
}

fn first(count: u8) -> Vec<Cell> {
    (0..count).map(|i| Cell::new(i / 4, i % 4)).collect()
}

#[test]
fn an_array_makes_the_same_puzzle_as_its_line() {
    let grid = Grid::try_from([[1, 0, 0, 4], [0, 0, 1, 0], [0, 3, 0, 0], [4, 0, 0, 3]]).unwrap();
    assert_eq!(
        Puzzle::builder(grid).build().ok(),
        "1..4..1..3..4..3".parse().ok()
    );
}

#[test]
fn digits_and_boxes_have_to_fit_the_size() {
    for digits in [&[0; 9][..], &[0; 17], &[0; 676], &[5; 16]] {
        assert!(Grid::new(digits).is_err());
    }
    assert!(Grid::new(&[4; 16]).is_ok());
    let mut changed = empty();
    changed[Cell::new(3, 3)] = 5;
    assert!(Puzzle::builder(changed).build().is_err());
    assert!(
        Puzzle::builder(empty())
            .boxes(BoxShape::new(2, 3))
            .build()
            .is_err()
    );
}

#[test]
fn a_rule_that_cannot_be_stated_is_refused_by_name() {
    let corner = Cell::new(0, 0);
    let arrow = |circle, shaft| Rule::Arrow {
        circle: first(circle),
        shaft: first(shaft),
    };
    let build = |rule| {
        Puzzle::builder(empty())
            .boxes(None)
            .rule(Rule::Odd(corner))
            .rule(rule)
            .build()
    };
    for (rule, fault) in [
        (
            Rule::Even(Cell::new(0, 4)),
            "reaches outside the grid, to r1c5",
        ),
        (
            Rule::Odd(Cell::new(255, 0)),
            "reaches outside the grid, to r256c1",
        ),
        (
            Rule::Candidates(corner, vec![0]),
            "are not distinct digits of the grid",
        ),
        (
            Rule::Candidates(corner, vec![2, 2]),
            "are not distinct digits of the grid",
        ),
        (Rule::Region(first(3)), "has 3 cells, not 4"),
        (
            Rule::Cage(first(5), None),
            "has more cells than there are digits",
        ),
        (Rule::Renban(first(0)), "has no cells"),
        (Rule::Marked([corner; 2], Mark::Sum(5)), "has a cell twice"),
        (Rule::Thermometer(vec![corner; 2]), "stands still"),
        (arrow(4, 1), "has a pill too long to be read as a number"),
        (arrow(1, 0), "has no cells"),
        (Rule::Grid(GridRule::Windoku), "needs regular boxes"),
    ] {
        let error = build(rule.clone()).unwrap_err();
        assert_eq!(
            (error.rule(), error.to_string()),
            (Some(1), format!("{rule} {fault}"))
        );
    }
    for rule in [
        Rule::Region(first(4)),
        Rule::Cage(first(4), None),
        arrow(3, 1),
    ] {
        assert_eq!(build(rule.clone()).unwrap().rules()[1], rule);
    }
    assert!(
        Puzzle::builder(empty())
            .rule(Rule::Region(first(4)))
            .build()
            .is_err()
    );
}
