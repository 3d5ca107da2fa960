//! The `svg` and `pdf` formats.

use crate::common::{Folder, SOLUTION, WIKIPEDIA, binary, example, pipe, run};
use itertools::Itertools;
use serde_json::json;
use snapbox::{assert_data_eq, file};
use sudoku_ilp::Puzzle;
use sudoku_ilp::print::{Book, Card, svg};

/// The place and the words of each piece of text.
fn labels(svg: &str) -> Vec<(f32, f32, String)> {
    let label = |element: &str| {
        let number = |name: &str| {
            element
                .split(name)
                .nth(1)
                .unwrap()
                .split('"')
                .next()
                .unwrap()
                .parse()
                .unwrap()
        };
        (
            number(" x=\""),
            number(" y=\""),
            element.split(['>', '<']).nth(1).unwrap().trim().to_owned(),
        )
    };
    svg.split("<text").skip(1).map(label).collect()
}

fn variant(key: &str, clues: serde_json::Value) -> String {
    json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], key: clues}).to_string()
}

#[test]
fn each_given_stands_in_its_cell_under_a_number_and_a_level() {
    let labels = labels(&run(&["show", WIKIPEDIA, "--format", "svg"]).stdout);
    assert_eq!([&labels[0].2, &labels[1].2], ["1", "easy"]);
    let (left, top, _) = labels[2];
    let mut grid = vec!["."; 81];
    for (x, y, digit) in &labels[2..] {
        grid[9 * ((y - top) / 40.0).round() as usize + ((x - left) / 40.0).round() as usize] =
            digit;
    }
    assert_eq!(grid.concat(), WIKIPEDIA);
}

#[test]
fn a_cage_is_drawn_and_any_clue_that_cannot_be_is_refused() {
    let cage = |cells: &[&str]| json!({"cells": cells, "value": "7"});
    let drawn = pipe(
        &["show", "--format", "svg"],
        variant("killercage", json!([cage(&["R1C1", "R1C2"])])),
    );
    assert!(drawn.stdout.contains("stroke-dasharray") && labels(&drawn.stdout)[1].2 == "7");
    for (puzzle, cause) in [
        (
            variant("thermometer", json!([{"lines": [["R1C1", "R1C2"]]}])),
            "the thermometer at r1c1",
        ),
        (
            variant("killercage", json!([cage(&["R1C1", "R2C2"])])),
            "in pieces",
        ),
        (
            variant(
                "killercage",
                json!([cage(&["R1C1", "R1C2"]), cage(&["R1C1", "R2C1"])]),
            ),
            "overlaps",
        ),
        (
            variant("ruleset", json!("Digits on the grey line are odd.")),
            "prose",
        ),
    ] {
        let outcome = pipe(&["show", "--format", "pdf"], puzzle);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn a_book_has_its_answers_at_the_back_and_can_be_made_again() {
    let folder = Folder::with(&[]);
    let args = [
        "generate",
        "-n",
        "13",
        "--seed",
        "1",
        "--answers",
        "--per-page",
        "4",
        "--paper",
        "letter",
        "-o",
        "book.pdf",
    ];
    assert_eq!([folder.run(&args).status, folder.run(&args).status], [0, 0]);
    let bytes = std::fs::read(folder.path("book.pdf")).unwrap();
    let text = String::from_utf8_lossy(&bytes);
    let pages = text
        .split("endstream")
        .take(6)
        .map(|page| page.contains("(Answers)"))
        .collect_vec();
    assert_eq!(pages, [false, false, false, false, true, true]);
    assert!(text.contains("/Count 6") && text.contains("[0 0 612 792]"));
    assert_eq!(run(&["show", WIKIPEDIA, "--answers"]).status, 2);
}

#[test]
fn a_caption_stays_text() {
    let puzzle: Puzzle = WIKIPEDIA.parse().unwrap();
    let mut card = Card::new(&puzzle, puzzle.givens()).unwrap();
    card.title = "<b>&\u{1b}) Tj 数".into();
    let cards = [card];
    assert_eq!(labels(&svg(&cards))[0].2, "&lt;b&gt;&amp; ) Tj 数");
    let pdf = Book::default().pdf(&cards, &[]);
    assert!(String::from_utf8_lossy(&pdf).contains(r"(<b>&\\u{1b}\) Tj \\u{6570})"));
}

/// The place and the words of each piece of text on each page. PDF measures up from the bottom.
fn pages(pdf: &str) -> Vec<Vec<(f32, f32, String)>> {
    let label = |text: &str| {
        let place = text.lines().find(|line| line.ends_with(" Td")).unwrap();
        let (x, y, _) = place.split(' ').collect_tuple().unwrap();
        let words = text.split(['(', ')']).nth(1).unwrap();
        (x.parse().unwrap(), y.parse().unwrap(), words.to_owned())
    };
    let streams = pdf.split("endstream").filter(|page| page.contains("BT\n"));
    streams
        .map(|page| page.split("BT\n").skip(1).map(label).collect())
        .collect()
}

/// The grid that the single digits form, as a reader sees it. Titles and page numbers are not in line.
fn seen_on(page: &[(f32, f32, String)]) -> String {
    let digits = page.iter().filter(|label| label.2.len() == 1).collect_vec();
    let digits = &digits[1..digits.len() - 1];
    let (left, right) = digits
        .iter()
        .map(|label| label.0)
        .minmax()
        .into_option()
        .unwrap();
    let (bottom, top) = digits
        .iter()
        .map(|label| label.1)
        .minmax()
        .into_option()
        .unwrap();
    let mut grid = vec!["."; 81];
    for (x, y, digit) in digits {
        let column = (8.0 * (x - left) / (right - left)).round() as usize;
        let row = (8.0 * (top - y) / (top - bottom)).round() as usize;
        grid[9 * row + column] = digit;
    }
    grid.concat()
}

fn pdf(args: &[&str]) -> String {
    let output = binary()
        .args(args)
        .args(["--format", "pdf"])
        .output()
        .unwrap();
    String::from_utf8_lossy_owned(output.stdout)
}

#[test]
fn a_page_shows_the_puzzle_upright_and_the_answer_page_its_solution() {
    let pages = pages(&pdf(&["show", WIKIPEDIA, "--answers"]));
    assert_eq!(
        pages.iter().map(|page| seen_on(page)).collect_vec(),
        [WIKIPEDIA, SOLUTION]
    );
}

#[test]
fn dedupe_draws_each_puzzle_once() {
    let other = example("hard.txt");
    for format in ["svg", "pdf"] {
        let draw = |args: &[&str]| {
            binary()
                .args(args)
                .args(["--format", format])
                .output()
                .unwrap()
                .stdout
        };
        let kept = draw(&["dedupe", WIKIPEDIA, WIKIPEDIA, &other]);
        assert!(
            !kept.is_empty() && kept == draw(&["show", WIKIPEDIA, &other]),
            "{format}"
        );
    }
}

/// Run with `SNAPSHOTS=overwrite` after a change of drawing, and look at the new pictures.
#[test]
fn pictures_are_as_in_the_snapshots() {
    let svg = |args: &[&str]| run(&[args, &["--format", "svg"]].concat()).stdout;
    assert_data_eq!(
        svg(&["show", "puzzles/variants/killer.json"]),
        file!["snapshots/killer.svg"].raw()
    );
    assert_data_eq!(
        svg(&["candidates", "puzzles/ambiguous.txt"]),
        file!["snapshots/candidates.svg"].raw()
    );
    let book = pdf(&["show", "1..4..1..3..4..3", "--answers"]);
    let drawing = book.split("stream\n").skip(1).step_by(2).join("\n");
    assert_data_eq!(drawing, file!["snapshots/book.txt"].raw());
}
