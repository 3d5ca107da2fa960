//! `hint` and `rate`, as a player meets them.

use crate::common::{Folder, SOLUTION, WIKIPEDIA, example, oracle, pipe, run};
use fastrand::Rng;
use serde_json::json;
use sudoku_ilp::Solver;
use sudoku_ilp::tools::logic::{Reach, hint};

/// Wikipedia's puzzle with r1c3 right and r1c4 wrong.
fn with_a_slip() -> String {
    format!("5342{}", &WIKIPEDIA[4..])
}

#[test]
fn no_step_places_a_wrong_digit_or_removes_a_right_one() {
    let rng = &mut Rng::with_seed(14);
    for _ in 0..120 {
        let (puzzle, solution) = oracle::proper(rng);
        let all = Reach::Steps(usize::MAX);
        let walk = hint(&puzzle.parse().unwrap(), None, all, &Solver::default()).unwrap();
        crate::common::assert_sound(&puzzle, &solution, &walk.steps);
    }
}

#[test]
fn a_hint_ends_at_one_digit_and_keeps_the_solution_back() {
    let record = &run(&["hint", "puzzles/hard.txt", "--format", "json"]).json()[0];
    let steps = record["steps"].as_array().unwrap();
    let placing = steps
        .iter()
        .map(|step| step["place"].as_array().unwrap().len());
    assert_eq!(placing.sum::<usize>(), 1);
    assert!(steps.last().unwrap()["place"][0].is_object());
    assert!(record["solution"].is_null());

    let nudge = &run(&["hint", WIKIPEDIA, "--nudge", "--format", "json"]).json()[0]["steps"];
    let expected = json!([{"technique": "hidden single", "rating": 1.2, "text": "Look at the top-middle box.", "place": [], "eliminate": []}]);
    assert_eq!(*nudge, expected);
    assert_eq!(
        run(&["hint", WIKIPEDIA, "--steps", "3"])
            .stdout
            .matches("=>")
            .count(),
        3
    );
}

#[test]
fn past_the_last_technique_there_is_a_bound_and_a_trial() {
    let line = &example("very-hard.txt");
    assert!(
        run(&["rate", line])
            .stdout
            .ends_with("+ diabolical trial\n")
    );
    let all = Reach::Steps(usize::MAX);
    let steps = hint(&line.parse().unwrap(), None, all, &Solver::default())
        .unwrap()
        .steps;
    assert!(
        steps
            .iter()
            .any(|step| step.text.contains("found by trial"))
    );
    crate::common::assert_sound(line, &oracle::solutions(line, (3, 3), 1)[0], &steps);
}

#[test]
fn a_wrong_entry_is_named_however_progress_is_given() {
    let slip = with_a_slip();
    let rows = |grid: &str| {
        (0..9)
            .map(|row| format!("{}\n", &grid[9 * row..][..9]))
            .collect::<String>()
    };
    let cells = || {
        WIKIPEDIA
            .chars()
            .zip(slip.chars())
            .map(|(given, digit)| (given != '.', digit.to_digit(10).unwrap_or(0)))
    };
    let objects =
        Vec::from_iter(cells().map(|(given, value)| json!({"given": given, "value": value})));
    let saved: String = cells()
        .map(|(given, value)| format!("{value}|-|{}|", u8::from(!given)))
        .collect();
    let inputs = [
        format!("{WIKIPEDIA}\nprogress: {slip}"),
        format!("{WIKIPEDIA} {SOLUTION}\nProgress\n{}", rows(&slip)),
        format!("{WIKIPEDIA}\nprogress: .{}", &slip[1..]),
        format!("53+4+2{} {SOLUTION}", &WIKIPEDIA[4..]),
        format!("puzzle,solution,progress\n{WIKIPEDIA},{SOLUTION},{slip}"),
        format!("[Puzzle]\n{}[State]\n{}", rows(WIKIPEDIA), rows(&slip)),
        format!("[State]\n{}[Puzzle]\n{}", rows(&slip), rows(WIKIPEDIA)),
        format!("<game data=\"version: 1&#10;{saved}\" />"),
        json!({"size": 9, "grid": Vec::from_iter(objects.chunks(9))}).to_string(),
        json!({"formatVersion": "1.5.0", "puzzle": {"cells": objects, "constraints": [{"type": 0},
            {"type": 1, "regions": Vec::from_iter((0..81).map(|i| i / 27 * 3 + i % 9 / 3))}]}})
        .to_string(),
    ];
    let expected = "mistake: your digit in r1c4 is wrong\n";
    for input in inputs {
        assert_eq!(pipe(&["hint"], &input).stdout, expected, "{input}");
        assert_eq!(
            pipe(&["hint", WIKIPEDIA, "--progress", "-"], &input).stdout,
            expected,
            "{input}"
        );
        assert_eq!(pipe(&["rate"], &input).lines()[0], "1.2 easy hidden single");
    }
}

#[test]
fn a_hint_goes_on_from_right_entries_and_blames_no_given() {
    let nearly = format!("{}.", &SOLUTION[..80]);
    let entries_only = oracle::with(&SOLUTION.replace('5', "."), 2, '4');
    assert!(
        run(&["hint", WIKIPEDIA, "--progress", SOLUTION])
            .stdout
            .starts_with("solved")
    );
    assert!(
        run(&["hint", WIKIPEDIA, "--progress", &nearly])
            .stdout
            .starts_with("solved")
    );
    assert!(
        run(&["hint", WIKIPEDIA, "--progress", &entries_only])
            .stdout
            .ends_with("=5\n")
    );

    let other = run(&[
        "hint",
        WIKIPEDIA,
        "--progress",
        &oracle::with(WIKIPEDIA, 0, '1'),
    ]);
    assert_eq!((other.status, other.lines()), (2, vec!["invalid"]));
    assert!(other.stderr.contains("1 in r1c1, where 5 is printed"));
}

#[test]
fn the_players_grid_is_never_written_over() {
    let folder = Folder::with(&[("mine.txt", SOLUTION)]);
    let outcome = folder.run(&[
        "hint",
        WIKIPEDIA,
        "--progress",
        "mine.txt",
        "-o",
        "mine.txt",
        "--force",
    ]);
    assert_eq!(
        (outcome.status, folder.read("mine.txt")),
        (2, SOLUTION.into())
    );
}

#[test]
fn other_puzzles_are_refused_with_the_reason() {
    let clash = oracle::with(WIKIPEDIA, 2, '5');
    for command in ["hint", "rate"] {
        for (args, status, word, reason) in [
            (
                vec!["puzzles/ambiguous.txt"],
                1,
                "multiple",
                "more than one solution",
            ),
            (
                vec!["puzzles/unsolvable.txt"],
                1,
                "unsolvable",
                "no solution",
            ),
            (vec![&clash], 1, "unsolvable", "r1c1 and r1c3"),
            (vec!["1...........2..3"], 2, "invalid", "4×4"),
            (
                vec![WIKIPEDIA, "--rules", "diagonal"],
                2,
                "invalid",
                "diagonal rule",
            ),
        ] {
            let outcome = run(&[&[command], &args[..]].concat());
            assert_eq!((outcome.status, outcome.lines()), (status, vec![word]));
            assert!(outcome.stderr.contains(reason), "{}", outcome.stderr);
        }
    }
}

#[test]
fn a_rating_has_plain_fields_in_csv() {
    let table = run(&["rate", WIKIPEDIA, "--format", "csv"]);
    assert!(table.lines()[1].ends_with(",1.2,false,easy,hidden single,30"));
}
