//! `check`.

use crate::common::{SOLUTION, WIKIPEDIA, cell, example, oracle, pipe};
use fastrand::Rng;
use serde_json::json;
use sudoku_ilp::{Method, Solver};

#[test]
fn check_finds_exactly_the_cells_that_vary_and_the_givens_that_can_go() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..20 {
        let text = oracle::keep(&oracle::full_grid((3, 3), rng), 36 + round, rng);
        let solutions = oracle::solutions(&text, (3, 3), usize::MAX);
        let varying: Vec<_> = (0..81)
            .filter(|&i| solutions.iter().any(|s| s[i..=i] != solutions[0][i..=i]))
            .map(cell)
            .collect();
        let can_go = |&i: &usize| {
            solutions.len() == 1
                && &text[i..=i] != "."
                && oracle::count(&oracle::with(&text, i, '.'), 2) == 1
        };
        let redundant: Vec<_> = (0..81).filter(can_go).map(cell).collect();
        for method in [Method::Auto, Method::Microlp] {
            let review = sudoku_ilp::tools::analyse::check(
                &text.parse().unwrap(),
                &Solver {
                    method,
                    ..Solver::default()
                },
                true,
            )
            .unwrap();
            assert_eq!((&review.varying, &review.redundant), (&varying, &redundant));
        }
    }
}

#[test]
fn check_names_the_rows_of_a_data_set_that_fail() {
    let ambiguous = example("ambiguous.txt");
    let completions = oracle::solutions(&ambiguous, (3, 3), 2);
    let rows = [
        format!("{SOLUTION},{WIKIPEDIA}"),
        format!("{},{WIKIPEDIA}", oracle::with(SOLUTION, 2, '5')),
        format!("{},{WIKIPEDIA}", oracle::with(SOLUTION, 0, '4')),
        format!("{},{WIKIPEDIA}", &SOLUTION[1..]),
        format!("{},{ambiguous}", completions[0]),
        format!("{},{ambiguous}", completions[1]),
    ];
    let outcome = pipe(
        &["check"],
        format!("solution,puzzle\n{}\n", rows.join("\n")),
    );
    let lines = outcome.lines();
    assert_eq!(lines[0], "pass");
    assert_eq!(
        lines[1],
        "fail: the stated solution is wrong: r1c1 and r1c3 hold the same digit in one row"
    );
    assert_eq!(
        lines[2],
        "fail: the stated solution is wrong: it changes the given in r1c1"
    );
    assert!(lines[3].starts_with("fail: the stated solution is wrong: found 80 cells"));
    assert!(
        lines[4..]
            .iter()
            .all(|line| line.starts_with("fail: multiple") && !line.contains("wrong"))
    );
    assert!(
        outcome.stderr.starts_with("<stdin>:3: ")
            && outcome
                .stderr
                .ends_with("checked 6 puzzles and 6 stated solutions: 1 passed, 5 failed\n")
    );
    assert_eq!(outcome.status, 1);
    assert_eq!(
        pipe(&["check", "--minimal"], format!("{WIKIPEDIA} {SOLUTION}")).status,
        0
    );
}

#[test]
fn check_names_a_wrong_cell_before_an_empty_one() {
    let reason = |cell, digit| {
        let stated = oracle::with(WIKIPEDIA, cell, digit);
        let outcome = pipe(
            &["check"],
            format!("puzzle,solution\n{WIKIPEDIA},{stated}\n"),
        );
        outcome
            .stdout
            .replace("fail: the stated solution is wrong: ", "")
    };
    assert_eq!(reason(3, '6'), "r1c3 is not filled\n");
    assert_eq!(reason(3, '2'), "r1c4 holds the wrong digit\n");
    assert!(reason(3, '5').starts_with("r1c1 and r1c4 hold the same digit"));
    assert_eq!(reason(80, '2'), "it changes the given in r9c9\n");
}

#[test]
fn check_fails_a_missing_answer_where_there_is_a_place_for_one() {
    let record = |solution| json!({"puzzle": WIKIPEDIA, "solution": solution});
    for text in [
        format!("puzzle,solution\n{WIKIPEDIA},{SOLUTION}\n{WIKIPEDIA},\n"),
        format!("puzzle,solution\n{WIKIPEDIA},{SOLUTION}\n{WIKIPEDIA},see page 9\n"),
        format!("{WIKIPEDIA} {SOLUTION}\n{WIKIPEDIA}\n"),
        format!("{}\n{}\n", record(json!(SOLUTION)), record(json!(null))),
        format!(
            "{}\n{}\n",
            record(json!(SOLUTION)),
            json!({"puzzle": WIKIPEDIA})
        ),
    ] {
        let outcome = pipe(&["check"], &text);
        assert!(
            outcome.stdout.starts_with("pass\nfail: ") && outcome.status == 1,
            "{text}"
        );
    }
}

#[test]
fn check_accepts_right_answers_to_fpuzzles_of_any_size() {
    let rng = &mut Rng::with_seed(2);
    for shape in [(2, 2), (1, 7), (3, 3), (3, 4)] {
        let (size, solution) = (
            shape.0 * shape.1,
            oracle::digits(&oracle::full_grid(shape, rng)),
        );
        let mut cells = Vec::from_iter(solution.iter().map(|d| json!({"value": d, "given": true})));
        cells[0] = json!({});
        let grid = Vec::from_iter(cells.chunks(size));
        let text = json!({"size": size, "grid": grid, "solution": solution}).to_string();
        let record = &pipe(&["check", "--format", "json"], text).json()[0];
        assert_eq!(
            [&record["passed"], &record["stated_valid"]],
            [true, true],
            "{size}"
        );
    }
}

#[test]
fn check_never_passes_over_an_answer() {
    let wrong: String = SOLUTION.chars().rev().collect();
    let block = |grids: &[&str]| -> String {
        let row = |r: usize| grids.iter().map(move |grid| &grid[9 * r..][..9]);
        (0..9)
            .map(|r| Vec::from_iter(row(r)).join("   ") + "\n")
            .collect()
    };
    let labelled = |answer: &str| {
        [
            format!("- puzzle: '{WIKIPEDIA}'\n  solution: '{answer}'\n"),
            format!("{WIKIPEDIA}\nAnswer\n{answer}\n"),
            format!(
                "Puzzle:\n{}\nSolution:\n{}",
                block(&[WIKIPEDIA]),
                block(&[answer])
            ),
            format!(
                "puzzle = {}answer = {}",
                block(&[WIKIPEDIA]),
                block(&[answer])
            ),
            json!({"puzzle": WIKIPEDIA, "meta": {"solution": answer}}).to_string() + "\n",
        ]
    };
    for (right, wrong) in labelled(SOLUTION).into_iter().zip(labelled(&wrong)) {
        assert_eq!(pipe(&["check"], right.repeat(2)).status, 0, "{right}");
        assert_eq!(pipe(&["check"], right + &wrong).status, 1, "{wrong}");
    }
    for text in [
        format!("{WIKIPEDIA},TODO\n{WIKIPEDIA},{SOLUTION}\n"),
        format!("puzzle,key\n{WIKIPEDIA},\n{WIKIPEDIA},{SOLUTION}\n"),
        format!("{}\n{}", block(&[WIKIPEDIA, SOLUTION]), block(&[WIKIPEDIA])),
    ] {
        assert_ne!(pipe(&["check"], &text).status, 0, "{text}");
    }
}

#[test]
fn check_takes_no_other_column_for_the_one_that_was_named() {
    for header in ["puzzle,mine", "grid,mine"] {
        let table = format!("{header}\n{WIKIPEDIA},{SOLUTION}\n");
        let outcome = |name| pipe(&["check", "--solution-column", name], &table);
        assert_eq!(outcome("mine").lines(), ["pass"]);
        assert!(outcome("mien").stdout.starts_with("fail") && outcome("mien").lines().len() == 1);
    }
}

#[test]
fn a_clue_can_go_only_if_the_rest_pin_the_solution() {
    // Without r1c1, r1c2, r3c1 and r3c2 the grid has two solutions, which only the first clue parts.
    let cell = |digit: &u8| json!({"value": digit, "given": *digit != 0});
    let digits = oracle::digits("..343412..434321");
    let grid = Vec::from_iter(
        digits
            .chunks(4)
            .map(|row| Vec::from_iter(row.iter().map(cell))),
    );
    let puzzle = json!({"grid": grid, "odd": [{"cell": "R1C1"}], "even": [{"cell": "R4C1"}]});
    let record = &pipe(
        &["check", "--minimal", "--format", "json"],
        puzzle.to_string(),
    )
    .json()[0];
    assert_eq!(record["redundant_clues"], json!(["the even cell at r4c1"]));
}

#[test]
fn a_drawn_check_gives_no_digit_away() {
    use crate::common::{SOLUTION, WIKIPEDIA};
    let draw = |text: String| crate::common::pipe(&["check", "--format", "grid"], text).stdout;
    assert!(draw(format!("{WIKIPEDIA} {SOLUTION}")).contains("r1 │[5][3] . │ . [7] . │"));
    assert!(
        draw(format!("{WIKIPEDIA}\nanswer: 5342{}", &WIKIPEDIA[4..]))
            .contains("r1 │[5][3] 4 │!2![7] . │")
    );
}

#[test]
fn no_good_record_is_blamed_for_a_missing_answer() {
    use crate::common::{SOLUTION, WIKIPEDIA, pipe, run};
    for format in ["csv", "json"] {
        let rated = run(&["rate", WIKIPEDIA, "--format", format]).stdout;
        assert_eq!(pipe(&["check"], rated).lines(), ["pass"]);
    }
    let late = format!(
        "{{\"puzzle\":\"{WIKIPEDIA}\"}}\n{{\"puzzle\":\"{WIKIPEDIA}\",\"solution\":\"{SOLUTION}\"}}\n"
    );
    let unchecked = pipe(&["check"], late);
    assert_eq!((unchecked.status, unchecked.lines()), (2, vec!["pass"; 2]));
    assert!(unchecked.stderr.contains("those above it have none"));
    let mistyped = run(&[
        "check",
        "puzzles/collection.csv",
        "--solution-column",
        "gues",
    ]);
    assert!(
        mistyped.stdout.contains("has no `gues`"),
        "{}",
        mistyped.stdout
    );
}
