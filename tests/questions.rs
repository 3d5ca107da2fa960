//! count, check, repair and relax.

mod common;

use common::{SOLUTION, WIKIPEDIA, example, oracle, pipe, run};
use fastrand::Rng;
use serde_json::json;
use sudoku_ilp::{Cell, Edit, Method, Puzzle, Repair, Solver, Verdict};

fn cell(index: usize) -> Cell {
    Cell::new(index as u8 / 9, index as u8 % 9)
}

fn applied(puzzle: &str, repair: &Repair) -> String {
    let apply = |puzzle: String, edit: &Edit| {
        oracle::with(
            &puzzle,
            (edit.cell.row * 9 + edit.cell.column) as usize,
            oracle::SYMBOLS[edit.to as usize] as char,
        )
    };
    repair.edits.iter().fold(puzzle.to_owned(), apply)
}

/// Every alternative does what it claims, and those that leave one solution come first.
fn assert_sound(puzzle: &str, repairs: &[Repair]) {
    assert!(!repairs.is_empty() && repairs.is_sorted_by_key(|repair| !repair.unique));
    for repair in repairs.iter().take(30) {
        assert_eq!(
            oracle::count(&applied(puzzle, repair), 2),
            if repair.unique { 1 } else { 2 },
            "{puzzle}"
        );
    }
}

#[test]
fn count_prints_the_number_or_the_limit_with_a_plus() {
    let input = format!(
        "{WIKIPEDIA}\n{}\n{}\n",
        example("unsolvable.txt"),
        ".".repeat(81)
    );
    let outcome = pipe(&["count", "--limit", "5000"], input);
    assert_eq!(
        (outcome.lines(), outcome.status),
        (vec!["1", "0", "5000+"], 0)
    );
    assert_eq!(run(&["count", &".".repeat(16)]).stdout, "288\n");
}

#[test]
fn count_lists_solutions_before_the_number() {
    let mut expected = oracle::solutions(&example("ambiguous.txt"), (3, 3), 1000);
    expected.sort();
    expected.push(expected.len().to_string());
    assert_eq!(
        run(&["count", "--list", "puzzles/ambiguous.txt"]).lines(),
        expected
    );
}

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
            let review = sudoku_ilp::check(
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
fn the_true_fix_of_a_typo_is_always_listed() {
    let (rng, mut unsolvable) = (&mut Rng::with_seed(2), 0);
    for _ in 0..25 {
        let (puzzle, _) = oracle::proper(rng);
        for _ in 0..8 {
            let (typed, at) = oracle::mistype(&puzzle, rng);
            if oracle::count(&typed, 1) == 0 {
                unsolvable += 1;
                let repairs =
                    sudoku_ilp::repair(&typed.parse().unwrap(), &Solver::default()).unwrap();
                let edits = vec![Edit {
                    cell: cell(at),
                    from: oracle::digits(&typed)[at],
                    to: oracle::digits(&puzzle)[at],
                }];
                assert!(
                    repairs.least
                        && repairs
                            .alternatives
                            .iter()
                            .any(|repair| repair.unique && repair.edits == edits)
                );
                assert_sound(&typed, &repairs.alternatives);
            }
        }
    }
    assert!(unsolvable > 100);
}

#[test]
fn several_typos_get_the_same_least_number_from_search_and_from_the_ilp() {
    let rng = &mut Rng::with_seed(3);
    let mut sizes = Vec::new();
    for typos in [2, 2, 2, 3, 3, 4] {
        let typed = (0..typos).fold(
            oracle::keep(&oracle::full_grid((3, 3), rng), 50, rng),
            |text, _| oracle::mistype(&text, rng).0,
        );
        let [by_search, by_ilp] = [Method::Auto, Method::Microlp].map(|method| {
            let repairs = sudoku_ilp::repair(
                &typed.parse().unwrap(),
                &Solver {
                    method,
                    ..Solver::default()
                },
            )
            .unwrap();
            assert!(repairs.least);
            assert_sound(&typed, &repairs.alternatives);
            repairs.alternatives[0].edits.len()
        });
        assert!(by_search == by_ilp && by_search <= typos);
        sizes.push(by_search);
    }
    assert!(sizes.contains(&2) && sizes.contains(&3));
}

#[test]
fn an_ambiguous_puzzle_gets_givens_that_make_it_proper() {
    let (rng, mut seen) = (&mut Rng::with_seed(4), Vec::new());
    for givens in [0, 20, 26, 28, 30, 32, 34, 36] {
        let text = oracle::keep(&oracle::full_grid((3, 3), rng), givens, rng);
        let repairs = sudoku_ilp::repair(&text.parse().unwrap(), &Solver::default()).unwrap();
        if repairs.verdict == Verdict::Multiple {
            assert!(
                repairs
                    .alternatives
                    .iter()
                    .all(|repair| repair.unique && repair.edits.iter().all(|edit| edit.from == 0))
            );
            assert_sound(&text, &repairs.alternatives);
            seen.push((repairs.alternatives[0].edits.len(), repairs.least));
        }
    }
    assert!(
        seen[0].0 >= 17 && !seen[0].1 && seen.contains(&(1, true)) && seen.contains(&(2, true)),
        "{seen:?}"
    );
}

#[test]
fn repair_gives_its_edits_in_json() {
    let outcome = pipe(
        &["repair", "--format", "json"],
        format!("{}\n{WIKIPEDIA}\n", oracle::with(SOLUTION, 5, '6')),
    );
    let expected =
        json!([[{"cell": "r1c6", "from": 6, "to": 8}], [{"cell": "r1c6", "from": 6, "to": null}]]);
    assert_eq!(
        (
            &outcome.json()[0]["repairs"],
            &outcome.json()[1]["repairs"],
            outcome.status
        ),
        (&expected, &json!([]), 0)
    );
}

#[test]
fn a_relaxation_meets_the_constraints() {
    let solver = Solver {
        presolve: false,
        ..Solver::default()
    };
    let relax = |text: &str| sudoku_ilp::relax(&text.parse::<Puzzle>().unwrap(), &solver).unwrap();
    assert_eq!(relax(WIKIPEDIA).unwrap().whole.to_string(), SOLUTION);
    assert_eq!(relax(&oracle::with(WIKIPEDIA, 2, '5')), None);

    let relaxation = relax(&example("very-hard.txt")).unwrap();
    assert!(relaxation.whole.blanks().count() > 3);
    for blank in relaxation.whole.blanks() {
        let sum: f64 = relaxation
            .fractions
            .iter()
            .filter(|(cell, ..)| *cell == blank)
            .map(|(.., value)| value)
            .sum();
        assert!((sum - 1.0).abs() < 1e-5);
    }
    assert_eq!(
        run(&["relax", "--presolved", WIKIPEDIA]).stdout,
        format!("{SOLUTION} integral\n")
    );
}

#[test]
fn every_question_works_on_a_variant() {
    let killer = "puzzles/variants/killer.json";
    assert_eq!(run(&["count", killer]).stdout, "1\n");
    assert_eq!(run(&["check", killer]).stdout, "pass\n");
    assert_eq!(
        run(&["repair", killer]).stdout,
        "unique: nothing to repair\n"
    );
    assert!(run(&["model", killer]).stdout.contains(" cage_n1_d1: "));
    assert_eq!(run(&["relax", killer]).status, 0);

    let clash = run(&[
        "repair",
        "--rules",
        "diagonal",
        "--format",
        "json",
        "1....2.........1",
    ]);
    assert_eq!(clash.json()[0]["repairs"][0].as_array().unwrap().len(), 1);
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
