//! Tables and JSON: which field is the puzzle, and which its answer.

use serde_json::json;
use sudoku_ilp::Parser;
use sudoku_ilp::parse::{Entry, ParseOptions};

use super::forms::rows;
use super::{read, read_with};
use crate::common::{SOLUTION, WIKIPEDIA, oracle, pipe};

#[test]
fn a_header_picks_the_column() {
    assert_eq!(
        read(format!("solutions,Quizzes\n{SOLUTION},{WIKIPEDIA}\n")),
        [WIKIPEDIA]
    );
    assert_eq!(
        read(format!(
            "\"note\"\t\"answer\"\t\"question\"\n\"a\tb\"\t{SOLUTION}\t{WIKIPEDIA}\n"
        )),
        [WIKIPEDIA]
    );
    let cells = (0..81).map(|i| format!(",{i}")).collect::<String>();
    assert_eq!(
        read(format!(
            "{}\n{}\n",
            &cells[1..],
            rows(WIKIPEDIA, "0", ",").join(",")
        )),
        [WIKIPEDIA]
    );
    assert_eq!(
        read(format!("solution,grid\n{SOLUTION},{WIKIPEDIA}\n")),
        [WIKIPEDIA]
    );
    assert_eq!(
        read(format!(
            "{cells}\n0,{}\n",
            rows(WIKIPEDIA, "0", ",").join(",")
        )),
        [WIKIPEDIA]
    );

    assert_eq!(
        read(format!(
            "id,puzzle,level\n1,53007,easy\n2,{WIKIPEDIA},easy\n3,,\n"
        ))
        .len(),
        3
    );
    assert!(
        read(format!("1,{WIKIPEDIA},{SOLUTION}\n2,,{SOLUTION}\n"))[1]
            .contains("this is a solution")
    );

    let entries = read(format!(
        "id,puzzle,solution\n1,,{SOLUTION}\n2,{WIKIPEDIA},\n3,n/a,n/a\n"
    ));
    assert!(
        entries.len() == 3
            && entries[0].starts_with("line 2")
            && entries[1] == WIKIPEDIA
            && entries[2].starts_with("line 4")
    );
}

#[test]
fn later_rows_of_a_data_set_read_like_its_first() {
    let rows = [
        format!("7,{WIKIPEDIA},{SOLUTION},x"),
        format!("{SOLUTION},{WIKIPEDIA},b,x"),
        format!("a,b,{WIKIPEDIA},{SOLUTION}"),
        format!("7,{WIKIPEDIA},,{SOLUTION}"),
    ];
    for header in [
        "",
        "id,puzzle,solution,note\n",
        "id,puzzle,note,solution\n",
        "answer,id,question,note\n",
    ] {
        for row in &rows {
            let entries = Parser::new(ParseOptions {
                solutions: true,
                ..Default::default()
            })
            .parse(format!("{header}{row}\n{row}\n").as_bytes());
            let gist = |entry: &Entry| {
                (
                    entry.puzzle.clone().ok(),
                    entry.solution.clone().map(|stated| stated.ok()),
                )
            };
            assert_eq!(gist(&entries[0]), gist(&entries[1]), "{header}{row}");
        }
    }
}

#[test]
fn a_list_or_markup_may_have_several_puzzles_on_a_line() {
    assert_eq!(
        read(format!("[\"{WIKIPEDIA}\", \"{WIKIPEDIA}\"]")),
        [WIKIPEDIA; 2]
    );
    assert_eq!(
        read(format!("all = ['{WIKIPEDIA}', '{WIKIPEDIA}']")),
        [WIKIPEDIA; 2]
    );
    assert_eq!(
        read(json!({"easy": WIKIPEDIA, "more": [WIKIPEDIA, {"puzzle": WIKIPEDIA}]}).to_string()),
        [WIKIPEDIA; 3]
    );
    assert_eq!(
        read(format!(
            "<a><game data=\"{WIKIPEDIA}\"/><game data=\"{WIKIPEDIA}\"/></a>"
        )),
        [WIKIPEDIA; 2]
    );
}

#[test]
fn the_options_name_the_columns() {
    let other = oracle::with(WIKIPEDIA, 0, '.');
    let options = ParseOptions {
        puzzle_column: Some("second".into()),
        solution_column: Some("key".into()),
        solutions: true,
        ..Default::default()
    };
    for text in [
        format!("puzzle,Second,solution,key\n{WIKIPEDIA},{other},none,{SOLUTION}\n"),
        json!({"puzzle": WIKIPEDIA, "second": other, "solution": 0, "key": SOLUTION}).to_string(),
    ] {
        let entries = Parser::new(options.clone()).parse(text.as_bytes());
        let [entry] = entries.try_into().unwrap();
        assert_eq!(entry.puzzle.unwrap().to_string(), other);
        assert_eq!(entry.solution.unwrap().unwrap().to_string(), SOLUTION);
    }
    let misnamed = read_with(options, &format!("id,puzzle\n1,{WIKIPEDIA}\n"));
    assert!(misnamed[0].contains("has no `second`"));
}

#[test]
fn a_record_with_rules_that_are_not_read_is_invalid() {
    let cages = json!([{"cells": [0, 1], "sum": 8}]);
    for (text, key) in [
        (
            json!({"puzzle": WIKIPEDIA, "cages": cages}).to_string(),
            "`cages`",
        ),
        (
            json!({"puzzles": [WIKIPEDIA], "diagonal": true}).to_string(),
            "`diagonal`",
        ),
        (
            format!("{{'puzzle': '{WIKIPEDIA}', 'cages': [[0, 1]]}}"),
            "`cages`",
        ),
        (
            format!("<game type=\"killer\" data=\"{WIKIPEDIA}\"/>"),
            "`type`",
        ),
        (
            json!({"columns": ["grid", "diagonal"], "data": [[WIKIPEDIA, true]]}).to_string(),
            "`diagonal`",
        ),
        (
            json!({"puzzle": WIKIPEDIA, "region": "AAABBBCCC".repeat(9)}).to_string(),
            "`region`",
        ),
        (format!("puzzle,type\n{WIKIPEDIA},windoku\n"), "`type`"),
    ] {
        let entries = read(text);
        assert!(
            entries.len() == 1 && entries[0].contains(key),
            "{entries:?}"
        );
    }
    assert!(read(format!("- grid: {WIKIPEDIA}\n  diagonal: true\n"))[1].contains("`diagonal`"));
    let sorted = read(json!({"classic": [WIKIPEDIA], "diagonal": [WIKIPEDIA]}).to_string());
    assert!(sorted.len() == 2 && sorted[0] == WIKIPEDIA && sorted[1].contains("`diagonal`"));
    let columns = json!({"puzzle": {"1": WIKIPEDIA}, "diagonal": {"1": false}});
    assert_eq!(read(columns.to_string()), [WIKIPEDIA]);
    let switched_off = json!({"puzzle": WIKIPEDIA, "cages": [], "type": "classic", "hyperlink": "a", "region": "Europe"});
    assert_eq!(read(switched_off.to_string()), [WIKIPEDIA]);
}

#[test]
fn a_json_record_that_is_cut_short_keeps_its_place() {
    let record = json!({"id": 1, "puzzle": WIKIPEDIA}).to_string();
    for cut in 2..record.len() {
        let entries = read(format!("{record}\n{}\n{record}\n", &record[..cut]));
        assert!(
            entries.len() == 3 && entries[1].starts_with("line 2"),
            "{cut}: {entries:?}"
        );
        assert_eq!([&entries[0], &entries[2]], [WIKIPEDIA; 2]);
    }
}

#[test]
fn two_full_grids_in_a_json_list_are_two_records() {
    let other: String = SOLUTION.chars().rev().collect();
    assert_eq!(
        read(json!([SOLUTION, other]).to_string()),
        [SOLUTION, &other]
    );
}

#[test]
fn puzzles_may_be_keys_or_stand_beside_a_named_one() {
    let other = oracle::with(WIKIPEDIA, 0, '.');
    for json in [
        json!({WIKIPEDIA: SOLUTION, &other: SOLUTION}),
        json!({WIKIPEDIA: {"solution": SOLUTION}, &other: 3.5}),
        json!({"puzzle": WIKIPEDIA, "archive": [{"puzzle": other}]}),
        json!({"archive": [{"puzzle": WIKIPEDIA}], "puzzle": other}),
        json!({"puzzle": WIKIPEDIA, "puzzles": [other]}),
        json!({"puzzles": 2, "items": [{"grid": WIKIPEDIA}, {"grid": other}]}),
    ] {
        assert_eq!(read(json.to_string()), [WIKIPEDIA, &other], "{json}");
    }
    let reversed: String = SOLUTION.chars().rev().collect();
    assert_eq!(
        read(json!({"a": SOLUTION, "b": reversed}).to_string()),
        [SOLUTION, &reversed]
    );
}

#[test]
fn cells_as_objects_or_keys_are_reported() {
    let cells = Vec::from_iter(
        oracle::digits(WIKIPEDIA)
            .into_iter()
            .map(|d| json!({"value": d})),
    );
    let keys = WIKIPEDIA
        .char_indices()
        .map(|(i, digit)| (format!("cell_{i}"), digit.to_string()));
    for saved in [
        json!(cells),
        json!(Vec::from_iter(cells.chunks(9))),
        keys.collect(),
    ] {
        let entries = read(json!({"puzzles": [WIKIPEDIA], "saved": saved}).to_string());
        assert!(
            entries.len() == 2 && entries[1].contains("81 values"),
            "{entries:?}"
        );
    }
}

#[test]
fn a_footer_is_no_row() {
    assert_eq!(
        read(format!(
            " id | puzzle\n----+---\n  1 | {WIKIPEDIA}\n(1 row)\n"
        )),
        [WIKIPEDIA]
    );
}

#[test]
fn a_broken_row_is_no_header_whatever_its_values_say() {
    for cell in [&WIKIPEDIA[1..], "", "lost"] {
        for word in ["quiz", "solved"] {
            let entries = read(format!(
                "puzzle,status\n{WIKIPEDIA},new\n{cell},{word}\n{WIKIPEDIA},new\n"
            ));
            assert!(
                entries.len() == 3 && entries[1].starts_with("line 3"),
                "{entries:?}"
            );
        }
    }
    let joined =
        format!("puzzle,answer\n{WIKIPEDIA},{SOLUTION}\nanswer,puzzle\n{SOLUTION},{WIKIPEDIA}\n");
    assert_eq!(read(joined), [WIKIPEDIA; 2]);
}

#[test]
fn an_item_without_a_puzzle_keeps_its_place_at_any_depth() {
    for gap in [json!(null), json!(""), json!([]), json!({"id": 2})] {
        let text = json!({"set": {"puzzles": [WIKIPEDIA, gap, WIKIPEDIA], "solutions": [SOLUTION, SOLUTION, SOLUTION]}});
        let checked = pipe(&["check"], text.to_string());
        assert_eq!(checked.stdout, "pass\ninvalid\npass\n", "{gap}");
    }
}

#[test]
fn a_list_of_rows_that_lacks_a_comma_is_reported() {
    for puzzle in [WIKIPEDIA, "1..4..1..3..4..3"] {
        let good = json!(rows(puzzle, ".", "")).to_string();
        let bad = good.replacen(',', " ", 1);
        for text in [
            format!("[{{\"grid\":{bad}}},{{\"grid\":{good}}}]"),
            format!("{{\"a\":{bad},\"b\":{good}}}"),
        ] {
            let entries = read(&text);
            assert!(entries[0].starts_with("line 1"), "{text}");
            assert_eq!(entries.last().unwrap(), puzzle);
        }
    }
}

#[test]
fn repeated_columns_pair_in_order() {
    let (other, solved) = [WIKIPEDIA, SOLUTION]
        .map(|grid| String::from_iter(grid.chars().rev()))
        .into();
    let text =
        format!("puzzle,solution,puzzle,solution\n{WIKIPEDIA},{SOLUTION},{other},{solved}\n");
    assert_eq!(pipe(&["check"], text).stdout, "pass\npass\n");
}

#[test]
fn stated_rules_and_boxes_reach_their_puzzles_or_are_refused() {
    for (name, value) in [("rules", "diagonal"), ("box", "9x1")] {
        let shown = format!("{WIKIPEDIA} {name}={value}\n");
        for text in [
            json!({WIKIPEDIA: {name: value}}),
            json!({name: value, "blocks": [WIKIPEDIA]}),
        ] {
            assert_eq!(pipe(&["show"], text.to_string()).stdout, shown, "{text}");
        }
        let apart = json!({"grid": WIKIPEDIA, "meta": {name: value}});
        let long = json!({name: value, "puzzles": vec![WIKIPEDIA; 15_000]});
        for text in [apart, long] {
            assert!(
                read(text.to_string())
                    .iter()
                    .all(|entry| entry.contains("not read"))
            );
        }
    }
}

#[test]
fn a_puzzle_that_is_a_key_stays_in_its_original() {
    let text = json!({WIKIPEDIA: {"n": 1}, SOLUTION: {"n": 2}}).to_string();
    let kept = pipe(&["dedupe"], text).json();
    assert_eq!(
        kept,
        [json!({WIKIPEDIA: {"n": 1}}), json!({SOLUTION: {"n": 2}})]
    );
}

#[test]
fn the_first_column_may_hold_lists() {
    let list = json!(Vec::from_iter(oracle::digits(WIKIPEDIA).chunks(9)));
    let entries = read(format!("puzzle\tdiagonal\n{list}\tfalse\n{list}\ttrue\n"));
    assert!(entries[0] == WIKIPEDIA && entries[1].contains("`diagonal`"));
}

#[test]
fn json_rows_take_the_names_of_their_columns() {
    let (names, rows) = (
        json!(["puzzle", "rules"]),
        [json!([WIKIPEDIA, null]), json!([WIKIPEDIA, "diagonal"])],
    );
    let split = json!({"columns": names, "index": Vec::from_iter(0..200), "data": rows});
    let typed =
        json!({"columns": [{"name": "puzzle"}, {"name": "rules"}, {"name": "note"}], "rows": rows});
    let unusual = json!([["grid", "rules"], rows[0], rows[1]]);
    let lines = format!("{names}\n{}\n{}\n", rows[0], rows[1]);
    let mut wide = [
        Vec::from_iter((0..81).map(|cell| json!(format!("c{cell}")))),
        Vec::from_iter(oracle::digits(WIKIPEDIA).into_iter().map(Into::into)),
    ];
    wide[0].push(json!("diagonal"));
    wide[1].push(json!(true));
    assert!(
        read(json!({"columns": wide[0], "data": [wide[1]]}).to_string())[0].contains("`diagonal`")
    );
    let late = json!({"data": rows, "columns": names}).to_string();
    assert!(read(late).iter().all(|entry| entry.contains("`rules`")));
    for text in [
        split.to_string(),
        typed.to_string(),
        unusual.to_string(),
        lines,
    ] {
        let shown = pipe(&["show"], text).stdout;
        assert_eq!(shown, format!("{WIKIPEDIA}\n{WIKIPEDIA} rules=diagonal\n"));
    }
}

#[test]
fn records_are_json_inside_any_number_of_lists() {
    let record =
        format!("{{\"rating\": NaN, \"puzzle\": \"{WIKIPEDIA}\", \"answer\": \"{SOLUTION}\"}}");
    assert_eq!(
        pipe(&["check"], format!("[[[{record}, {record}]]]")).stdout,
        "pass\npass\n"
    );
}

#[test]
fn a_list_of_rising_numbers_is_no_broken_grid() {
    let text = json!({"values": WIKIPEDIA, "info": {"singles": Vec::from_iter((0..60).filter(|cell| cell % 7 > 0))}});
    assert_eq!(read(text.to_string()), [WIKIPEDIA]);
}

#[test]
fn rules_that_may_be_for_one_of_several_puzzles_are_refused() {
    for text in [
        json!({"puzzle": [WIKIPEDIA, WIKIPEDIA], "rules": ["diagonal", ""]}).to_string(),
        json!({"puzzle": [WIKIPEDIA, WIKIPEDIA], "box": ["9x1", "3x3"]}).to_string(),
        format!("puzzle,rules,puzzle,rules\n{WIKIPEDIA},diagonal,{WIKIPEDIA},\n"),
    ] {
        let entries = read(&text);
        assert!(
            entries.len() == 2 && entries[1].contains("not read"),
            "{text}"
        );
    }
}

#[test]
fn a_second_answer_is_not_passed_over() {
    let check = |second: &str| {
        pipe(
            &["check"],
            format!("puzzle,solution,answer\n{WIKIPEDIA},{SOLUTION},{second}\n"),
        )
        .status
    };
    assert_eq!(
        [check(SOLUTION), check(&oracle::with(SOLUTION, 2, '1'))],
        [0, 1]
    );
}

#[test]
fn cell_columns_may_go_down_before_they_go_across() {
    let places = (0..81).map(|index| (index % 9, index / 9));
    let names = Vec::from_iter(places.clone().map(|(r, c)| format!("r{}c{}", r + 1, c + 1)));
    let cells = Vec::from_iter(places.map(|(r, c)| &WIKIPEDIA[9 * r + c..][..1]));
    assert_eq!(
        read(format!("{}\n{}\n", names.join(","), cells.join(","))),
        [WIKIPEDIA]
    );
}

#[test]
fn a_small_puzzle_may_be_a_key() {
    let (small, six) = ("1..4..1..3..4..3", format!("{:.<36}", "12.4"));
    let text = json!({WIKIPEDIA: "easy", small: "easy", &six: "easy", "1234123412341234": "id"});
    assert_eq!(read(text.to_string()), [WIKIPEDIA, small, &six]);
}

#[test]
fn a_slip_in_the_name_of_a_cell_moves_no_cell() {
    let names = Vec::from_iter((0..81).map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)));
    let header = names.join(",").replace("r1c2", "r11c2");
    assert_eq!(
        read(format!(
            "{header}\n{}\n",
            rows(WIKIPEDIA, "0", ",").join(",")
        )),
        [WIKIPEDIA]
    );
}
