//! f-puzzles objects and links.

use serde_json::json;
use sudoku_ilp::parse::{ParseError, ParseOptions};
use sudoku_ilp::puzzle::GridRule;
use sudoku_ilp::{Parser, Puzzle, Solver};

use super::forms::link;
use super::read;
use crate::common::{WIKIPEDIA, oracle};

#[test]
fn fpuzzles_reads_from_json_lines_and_links() {
    let pretty = std::fs::read_to_string("puzzles/variants/lines.json")
        .unwrap()
        .replace("Lines and marks", "{ \\\" ♞");
    let compact = serde_json::from_str::<serde_json::Value>(&pretty)
        .unwrap()
        .to_string();
    let payload = link(&compact);
    let forms = [
        compact.clone(),
        format!("[\n{pretty}]"),
        format!("{{\"puzzles\": [{compact}]}}"),
        format!("https://www.f-puzzles.com/?load={payload}"),
        format!(
            "Try https://f-puzzles.com/?load={}",
            payload.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1"),
        format!(
            "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
            payload.replace('+', " ")
        ),
    ];
    let entries = Parser::default().parse(forms.join("\n").as_bytes());
    assert_eq!(
        entries
            .into_iter()
            .map(|entry| entry.puzzle)
            .collect::<Vec<_>>(),
        vec![pretty.parse(); forms.len()]
    );

    let entries = read(format!(
        "{}\n{compact}\n{}\n{WIKIPEDIA}",
        &compact[..200],
        &compact[..100]
    ));
    assert!(
        entries.len() == 4
            && entries[0].contains("line 1,")
            && entries[2].contains("line 3,")
            && entries[3] == WIKIPEDIA,
        "{entries:?}"
    );
}

#[test]
fn an_fpuzzles_key_that_is_not_understood_makes_the_puzzle_invalid() {
    let with = |key: &str, value| {
        read(json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: value}).to_string())
            .remove(0)
    };
    assert!(
        with("magicsquare", json!([{"cell": "R0C1", "value": "5"}]))
            .ends_with("`magicsquare`: this rule is not supported")
    );
    assert!(with("negative", json!(["quadruple"])).contains("quadruple"));
    assert!(
        with("killercage", json!([{"cells": ["R1C1", "R5C1"]}]))
            .ends_with("`killercage`: the cage at r1c1 reaches outside the grid, to r5c1")
    );
    assert!(
        with("killercage", json!([{"cells": ["R1C1"], "value": "<5"}])).contains("not a number")
    );
    let numbers = json!({"size": 9, "grid": oracle::digits(WIKIPEDIA).chunks(9).collect::<Vec<_>>(), "antiknight": true});
    assert!(read(numbers.to_string())[0].contains("`antiknight`"));
    assert_eq!(with("size", json!(4.0)), ".".repeat(16));
    assert!(with("size", json!(4.5)).contains("`size`"));
    assert_eq!(with("magicsquare", json!([])), ".".repeat(16));
}

#[test]
fn a_link_that_is_damaged_or_expands_too_far_is_refused() {
    let bomb = link(&format!("{{\"title\":\"{}\"}}", "a".repeat(2 << 20)));
    assert!(read(format!("https://f-puzzles.com/?load={bomb}"))[0].contains("more than 1 MiB"));
    assert!(read(format!("https://f-puzzles.com/?load={}", &bomb[..50]))[0].contains("damaged"));
    assert!(read("https://sudokupad.app/abc123")[0].contains("short links"));
}

#[test]
fn a_link_may_stand_in_any_column_or_key() {
    let empty = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]});
    let url = format!("https://f-puzzles.com/?load={}", link(&empty.to_string()));
    for text in [
        format!("title,where\nFirst,{url}\n"),
        json!({"title": "First", "where": url}).to_string(),
    ] {
        assert_eq!(read(text), [".".repeat(16)]);
    }
}

#[test]
fn rules_in_the_options_are_added_to_a_puzzles_own() {
    let empty = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]}).to_string();
    let options = ParseOptions {
        rules: vec![GridRule::Diagonal],
        ..Default::default()
    };
    let entry = Parser::new(options).parse(empty.as_bytes()).remove(0);
    let count = Solver {
        goal: sudoku_ilp::Goal::Count(1000),
        ..Solver::default()
    };
    // Of the 288 grids, so many have no repeat on a diagonal.
    assert_eq!(count.solve(&entry.puzzle.unwrap()).unwrap().count, 48);
}

/// A 4×4 puzzle with this first cell, and these keys.
fn small(cell: serde_json::Value, mut keys: serde_json::Value) -> Result<Puzzle, ParseError> {
    keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    keys["grid"][0][0] = cell;
    keys.to_string().parse()
}

#[test]
fn a_value_of_the_wrong_type_or_an_unknown_key_in_a_clue_is_named() {
    let pair = ["R1C1", "R1C2"];
    for (cell, keys, named) in [
        (json!({"value": 3, "given": "yes"}), json!({}), "`given`"),
        (json!({"value": [3], "given": true}), json!({}), "`value`"),
        (json!({"digit": 3}), json!({}), "`digit`"),
        (json!({}), json!({"antiking": "no"}), "`antiking`"),
        (
            json!({}),
            json!({"killercage": [{"cells": pair, "sum": 7}]}),
            "`sum`",
        ),
        (
            json!({}),
            json!({"xv": [{"cells": pair, "value": 5}]}),
            "`value`",
        ),
        (
            json!({}),
            json!({"xsum": [{"cell": "R0C1", "value": "many"}]}),
            "`value`",
        ),
        (
            json!({}),
            json!({"thermometer": [{"lines": [pair], "slow": true}]}),
            "`slow`",
        ),
        (
            json!({}),
            json!({"renban": [{"lines": [pair], "value": 2}]}),
            "`value`",
        ),
        (
            json!({}),
            json!({"arrow": [{"cells": ["R2C1"], "lines": [pair]}]}),
            "circle",
        ),
    ] {
        let error = small(cell, keys).unwrap_err();
        assert!(error.cause().contains(named), "{error}");
    }
}

#[test]
fn other_spellings_of_a_cell_mean_the_same() {
    for (usual, other) in [
        (
            json!({"value": 3, "given": true}),
            json!({"value": "3", "given": 1}),
        ),
        (json!({"parity": "even"}), json!({"parity": "Even"})),
        (json!({}), json!({"value": 3, "given": 0, "note": ""})),
    ] {
        assert_eq!(
            small(other, json!({})).unwrap(),
            small(usual, json!({})).unwrap()
        );
    }
    let no_regions = |none| json!({"grid": vec![vec![json!({"region": none}); 4]; 4]}).to_string();
    let latin: Puzzle = no_regions(json!(-1)).parse().unwrap();
    assert_eq!((latin.boxes(), latin.rules()), (None, &[][..]));
    assert_eq!(no_regions(json!(null)).parse(), Ok(latin));
}

#[test]
fn the_drawing_of_a_stated_rule_is_not_prose() {
    let has_prose = |mark: &str| {
        let keys = json!({"line": [{"lines": [["R1C1", "R1C2"]], mark: true}]});
        small(json!({}), keys).unwrap().has_prose()
    };
    assert!(has_prose("dashed") && !has_prose("isNewConstraint") && !has_prose("isLLConstraint"));
}
