//! Killer strings and SudokuMaker, against the same puzzles as f-puzzles writes them.

use serde_json::{Value, json};
use sudoku_ilp::Puzzle;
use sudoku_ilp::puzzle::{GridRule, Rule};

use super::read;
use crate::common::WIKIPEDIA;

fn fpuzzle(size: usize, mut keys: Value) -> Puzzle {
    keys["grid"] = json!(vec![vec![json!({}); size]; size]);
    keys.to_string().parse().unwrap()
}

fn maker(constraint: &Value) -> Value {
    let boxes = json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]});
    let constraints = json!([{"type": 0}, boxes, constraint]);
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": vec![json!({"value": 2}); 16], "constraints": constraints}})
}

#[test]
fn both_killer_strings_give_the_same_cages() {
    // Each row is a cage of four cells and one of five, and the last cell belongs to none.
    let short = format!("{}^{}", "A<<<>>>>Z".repeat(8), "1<<>>>Z0");
    let cage = |row: usize, columns: std::ops::RangeInclusive<usize>, sum: u32| json!({"cells": Vec::from_iter(columns.map(|column| format!("R{row}C{column}"))), "value": sum});
    let short =
        short
            .replace("^1<<>>>Z0", "a<<<<<<<0")
            .replacen("A<<<>>>>ZA<<<", "A<<<>>>>Z^<<<", 1);
    let mut cages =
        Vec::from_iter((1..=8).flat_map(|row| [cage(row, 1..=4, 10), cage(row, 5..=9, 35)]));
    let second = cages.remove(2);
    cages[0]["cells"]
        .as_array_mut()
        .unwrap()
        .extend(second["cells"].as_array().unwrap().clone());
    cages.push(cage(9, 1..=8, 36));
    let expected = fpuzzle(9, json!({"killercage": cages}));
    assert_eq!(short.parse(), Ok(expected.clone()));

    let number = |cell: u32| match (cell / 9, cell % 9) {
        (8, 8) => 99,
        (8, _) => 256 * 36,
        (row, ..4) => 256 * 10 + row.max(1),
        (row, _) => 256 * 35 + row,
    };
    let long: String = (0..81).map(|cell| format!("{}:", number(cell))).collect();
    assert_eq!(format!("3x3::k:{long}").parse(), Ok(expected));
    assert!(read(short.replacen('A', ">", 1))[0].contains("loop"));
    assert!(read(short.replacen('A', "<", 1))[0].contains("off the grid"));
}

#[test]
fn a_killer_string_needs_no_arrow_that_points_up() {
    let row = |row| (1..=9).map(move |column| format!("R{row}C{column}"));
    let cage = |number| json!({"cells": row(number).collect::<Vec<_>>(), "value": 45});
    let cages: Vec<_> = (1..=9).map(cage).collect();
    let expected = fpuzzle(9, json!({"killercage": cages}));
    assert_eq!("j<<<<<<<<".repeat(9).parse(), Ok(expected));
}

#[test]
fn a_killer_string_may_have_mostly_diagonal_arrows() {
    let cage = |top: i32, step: i32| {
        let cells = (0..9).map(|down| (down + 1, top + step * down));
        let cells = cells.filter(|(_, column)| (1..=9).contains(column));
        let cells: Vec<_> = cells.map(|(r, c)| format!("R{r}C{c}")).collect();
        json!({"cells": cells, "value": 10})
    };
    let falling = |cell: usize| match (cell / 9, cell % 9) {
        (0, _) => 'A',
        (row, column) if column >= row => '`',
        _ => '0',
    };
    let text: String = (0..81).map(falling).collect();
    let cages: Vec<_> = (1..=9).map(|top| cage(top, 1)).collect();
    assert_eq!(text.parse(), Ok(fpuzzle(9, json!({"killercage": cages}))));

    let rising = |cell: usize| match (cell / 9, cell % 9) {
        (0, _) => 'A',
        (8, 5) => 'B',
        (8, 6..) => '<',
        (row, column) if row + column <= 8 => '\'',
        _ => '0',
    };
    let text: String = (0..81).map(rising).collect();
    let mut cages: Vec<_> = (1..=9).map(|top| cage(top, -1)).collect();
    cages.push(json!({"cells": ["R9C6", "R9C7", "R9C8", "R9C9"], "value": 11}));
    assert_eq!(text.parse(), Ok(fpuzzle(9, json!({"killercage": cages}))));
}

#[test]
fn an_outside_clue_with_a_bad_number_is_refused() {
    for key in ["sandwichsum", "xsum", "skyscraper"] {
        let parse = |value: &str| {
            let clue = json!([{"cell": "R0C1", "value": value}]);
            let puzzle = json!({"grid": vec![vec![json!({}); 4]; 4], key: clue});
            puzzle.to_string().parse::<Puzzle>()
        };
        for value in ["-3", "4294967299", "<3"] {
            assert!(parse(value).is_err(), "{key} {value}");
        }
        assert_eq!(parse("?"), Ok(fpuzzle(4, json!({}))));
    }
}

#[test]
fn sudokumaker_constraints_are_the_rules_that_fpuzzles_has() {
    let line = json!([{"lines": [["R1C1", "R2C2", "R2C3"]]}]);
    let outside = json!([{"cell": "R2C5", "value": "3"}]);
    let lines = |kind: u32| json!({"type": kind, "lines": [[0, 5, 6]]});
    let clue = |kind: u32| json!({"type": kind, "clues": [{"outerCell": 17, "value": 3}, {"outerCell": 1}]});
    for (constraint, keys) in [
        (json!({"type": 10}), json!({"diagonal-": true})),
        (json!({"type": 12}), json!({"antiking": true})),
        (json!({"type": 13, "disabled": true}), json!({})),
        (
            json!({"type": 100, "cells": [6]}),
            json!({"even": [{"cell": "R2C3"}]}),
        ),
        (
            json!({"type": 103, "cells": [6]}),
            json!({"minimum": [{"cell": "R2C3"}]}),
        ),
        (
            json!({"type": 200, "clues": [{"edge": 9, "value": 1}]}),
            json!({"difference": [{"cells": ["R2C1", "R2C2"]}]}),
        ),
        (
            json!({"type": 201, "clues": [{"edge": 13, "value": 2}], "negative": [2]}),
            json!({"ratio": [{"cells": ["R2C2", "R3C2"]}], "negative": ["ratio"]}),
        ),
        (
            json!({"type": 303, "clues": [{"corner": 7, "digits": [1]}]}),
            json!({"quadruple": [{"cells": ["R1C2", "R1C3", "R2C2", "R2C3"], "values": [1]}]}),
        ),
        (lines(400), json!({"renban": line})),
        (
            json!({"type": 401, "lines": [[0, 5, 6]], "minDifference": 2}),
            json!({"whispers": line}),
        ),
        (lines(402), json!({"palindrome": line})),
        (lines(403), json!({"betweenline": line})),
        (
            json!({"type": 300, "thermometers": [[0, 5, 6]]}),
            json!({"thermometer": line}),
        ),
        (
            json!({"type": 300, "thermometers": [[0, 5, 6]], "slow": true}),
            json!({"slowthermometer": line}),
        ),
        (
            json!({"type": 301, "cages": [{"cells": [0, 1], "value": 3}]}),
            json!({"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}]}),
        ),
        (
            json!({"type": 305, "cells": [0, 6]}),
            json!({"extraregion": [{"cells": ["R1C1", "R2C3"]}]}),
        ),
        (json!({"type": 305, "cells": []}), json!({})),
        (json!({"type": 409, "lines": [[0, 1]]}), json!({})),
        (json!({"type": 400}), json!({})),
        (json!({"type": 405, "lines": []}), json!({})),
        (
            json!({"type": 301, "cages": [{"cells": [], "value": 0}]}),
            json!({}),
        ),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 5]]}]}),
            json!({"arrow": [{"cells": ["R1C1", "R1C2"], "lines": [["R1C2", "R2C2"]]}]}),
        ),
        (lines(404), json!({"regionsumline": line})),
        (lines(407), json!({"lockout": line})),
        (lines(409), json!({"doublearrow": line})),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 5]]}]}),
            json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2"]]}]}),
        ),
        (
            json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]}),
            json!({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": 5}]}),
        ),
        (clue(501), json!({"sandwichsum": outside})),
        (clue(502), json!({"xsum": outside})),
        (clue(503), json!({"skyscraper": outside})),
        (
            json!({"type": 600, "cells": [6]}),
            json!({"rowindexer": [{"cells": ["R2C3"]}]}),
        ),
    ] {
        let text = maker(&constraint).to_string();
        let link = format!(
            "https://sudokumaker.app/?puzzle={}",
            lz_str::compress_to_encoded_uri_component(&text)
        );
        assert_eq!(text.parse(), Ok(fpuzzle(4, keys)), "{constraint}");
        assert_eq!(link.parse::<Puzzle>(), text.parse());
    }
    assert!(read(maker(&json!({"type": 1000})).to_string())[0].contains("custom code"));
}

#[test]
fn sudokumaker_digits_that_do_not_start_at_one_are_refused() {
    let mut json = maker(&json!({"type": 10}));
    json["puzzle"]["minDigit"] = json!(0);
    json["puzzle"]["maxDigit"] = json!(3);
    assert!(read(json.to_string())[0].contains("digits from 1"));
}

#[test]
fn a_sudokumaker_key_or_value_that_is_not_understood_is_named() {
    for (constraint, named) in [
        (
            json!({"type": 301, "cages": [{"cells": [0, 1], "sum": 3}]}),
            "`sum`",
        ),
        (json!({"type": 400, "line": [[0, 1]]}), "`line`"),
        (
            json!({"type": 301, "cages": [{"cells": [0, 6], "unique": false}]}),
            "`unique`",
        ),
        (json!({"type": 405, "lines": [[0, 1, 2]]}), "a sequence"),
        (
            json!({"type": 300, "thermometers": [[0, 1]], "slow": "yes"}),
            "`slow`",
        ),
        (json!({"type": 12, "disabled": "no"}), "`disabled`"),
        (json!({"type": 200, "negative": 1}), "`negative`"),
        (
            json!({"type": 202, "clues": [{"edge": 1, "value": 7}]}),
            "7 is not",
        ),
        (
            json!({"type": 501, "clues": [{"outerCell": 1, "value": 3, "diagonal": 1}]}),
            "`diagonal`",
        ),
        (
            json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[1, 2]]}]}),
            "circle",
        ),
    ] {
        let error = maker(&constraint)
            .to_string()
            .parse::<Puzzle>()
            .unwrap_err();
        assert!(error.cause().contains(named), "{error}");
    }
}

#[test]
fn a_link_or_a_type_that_names_a_variant_is_never_a_classic_puzzle() {
    let cells = WIKIPEDIA.replace('.', "0");
    let rules = |page: &str| {
        let puzzle = format!("https://www.sudokuwiki.org/{page}?bd={cells}").parse::<Puzzle>();
        puzzle.map(|puzzle| puzzle.rules().to_vec())
    };
    assert_eq!(rules("sudoku.htm"), Ok(vec![]));
    assert_eq!(rules("sudoku.htm?symmetry=diagonal&"), Ok(vec![]));
    assert_eq!(
        rules("SudokuX.aspx"),
        Ok(vec![Rule::Grid(GridRule::Diagonal)])
    );
    assert_eq!(
        rules("Windoku.aspx"),
        Ok(vec![Rule::Grid(GridRule::Windoku)])
    );
    assert!(rules("jigsaw.aspx").unwrap_err().cause().contains("jigsaw"));
    for name in ["x-sudoku", "Sudoku X", "SudokuX", "samurai", "killer"] {
        let record = json!({"type": name, "puzzle": WIKIPEDIA});
        assert!(record.to_string().parse::<Puzzle>().is_err(), "{name}");
    }
}

#[test]
fn every_version_of_a_saved_opensudoku_game_is_read() {
    for (version, notes) in [(1, "-"), (3, "0"), (4, "0|0"), (5, "0|0|0")] {
        let cell = |symbol| match symbol {
            '.' => format!("7|{notes}|1|"),
            given => format!("{given}|{notes}|0|"),
        };
        let cells: String = WIKIPEDIA.chars().map(cell).collect();
        let game = format!("<game data=\"version: {version}&#10;{cells}\" />");
        assert_eq!(read(game), [WIKIPEDIA], "{version}");
    }
}
