//! What holds for every form: length, delivery and damage elsewhere change nothing.

use fastrand::Rng;
use sudoku_ilp::Parser;
use sudoku_ilp::parse::{Entry, ParseOptions};

use super::forms::{Pair, STATED, files, forms, link};
use super::read;
use crate::common::{SOLUTION, WIKIPEDIA, oracle};

fn pairs(count: usize, seed: u64) -> Vec<Pair> {
    let rng = &mut Rng::with_seed(seed);
    let grids = Vec::from_iter((0..20).map(|_| oracle::full_grid((3, 3), rng)));
    let pair = |i: usize| (oracle::keep(&grids[i % 20], 34, rng), grids[i % 20].clone());
    (0..count).map(pair).collect()
}

fn checking() -> Parser {
    Parser::new(ParseOptions {
        solutions: true,
        ..Default::default()
    })
}

/// A source that gives so many bytes at a time.
struct Pieces<'a>(&'a [u8], usize);

impl std::io::Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

fn in_pieces(text: &[u8], length: usize) -> Vec<Entry> {
    checking()
        .read(Pieces(text, length))
        .map_while(Result::ok)
        .collect()
}

#[test]
fn many_puzzles_read_as_each_does_alone() {
    // The longest files pass the size of a piece, of a window of rows, and of the largest record.
    for count in [1, 2, 3, 81, 7000] {
        let pairs = pairs(count, count as u64);
        for (form, text) in files(&pairs).into_iter().enumerate() {
            let entries = checking().parse(text.as_bytes());
            assert_eq!(entries.len(), count, "form {form}");
            for (entry, (puzzle, solution)) in entries.into_iter().zip(&pairs) {
                let stated = entry.solution.map(|grid| grid.unwrap().to_string());
                assert_eq!(&entry.puzzle.unwrap().to_string(), puzzle, "form {form}");
                assert_eq!(
                    stated.as_ref(),
                    (form < STATED).then_some(solution),
                    "form {form}"
                );
            }
        }
    }
}

/// The text with one slip of a finger, or of a copy.
fn damaged(text: &str, rng: &mut Rng) -> String {
    let at = rng.usize(..text.len());
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let end = text[at..]
        .find('\n')
        .map_or(text.len(), |length| at + length);
    let (kept, slip, rest) = match rng.u8(..4) {
        0 => (at, "", at + 1),
        1 => (at, "o", at + 1),
        2 => (at + 1, "", at),
        // A line that is a whole record would leave no trace, and neither would its last few cells.
        _ if (20..400).contains(&(end - start)) => ((start + end) / 2, "", end),
        _ => (at, "\"", at),
    };
    [&text[..kept], slip, &text[rest..]].concat()
}

#[test]
fn damage_in_one_place_leaves_the_other_puzzles_unharmed_or_reported() {
    let rng = &mut Rng::with_seed(4);
    let pairs = pairs(12, 5);
    for text in files(&pairs) {
        for _ in 0..200 {
            let text = damaged(&text, rng);
            let entries = checking().parse(text.as_bytes());
            assert_eq!(
                entries,
                in_pieces(text.as_bytes(), rng.usize(1..300)),
                "\n{text}"
            );

            let found = Vec::from_iter(entries.iter().flat_map(|entry| &entry.puzzle));
            let is_known = |text: String| pairs.iter().any(|pair| pair.0 == text);
            let known = found.iter().filter(|p| is_known(p.to_string())).count();
            let is_reported = entries.is_empty() || found.len() < entries.len();
            assert!(found.len() <= known + 1, "\n{text}");
            assert!(found.len() == pairs.len() || is_reported, "\n{text}");
        }
    }
}

#[test]
fn a_puzzle_in_any_form_reads_back_the_same() {
    let rng = &mut Rng::with_seed(1);
    let titles = [
        "Grid 01",
        "Sudoku #5 (hard)",
        "2024-01-15",
        "Puzzle, by Anon",
        "Судоку № 7",
        "# 9x9",
        "12",
        "Rating = 1234",
        "EASY",
        "12.03.2024",
        "No. 1000001",
    ];
    for round in 0..60 {
        let puzzles =
            [0, 1].map(|_| oracle::keep(&oracle::full_grid((3, 3), rng), rng.usize(20..70), rng));
        let blank = [".", "0", "_", "x", "X", "*", "?", "-"][round % 8];
        for (a, b) in forms(&puzzles[0], blank)
            .into_iter()
            .zip(forms(&puzzles[1], blank))
        {
            let (title, end) = (
                rng.choice(titles).unwrap(),
                rng.choice(["\n", "\r\n", "\r"]).unwrap(),
            );
            let text = format!("{title}\n{a}\n\n{title}\n{b}").replace('\n', end);
            assert_eq!(read(&text), puzzles, "\n{}", text.replace('\r', "\n"));

            // In pieces of any size, as from a pipe.
            let entries = in_pieces(text.as_bytes(), rng.usize(1..100));
            assert_eq!(entries, checking().parse(text.as_bytes()));
        }
    }
}

#[test]
fn a_list_of_records_after_other_text_is_json_wherever_a_piece_ends() {
    let text = format!("all = [\n  {{\"id\": oops}},\n  {{\"puzzle\": \"{WIKIPEDIA}\"}}\n]\n");
    let whole = checking().parse(text.as_bytes());
    assert!(
        whole[0]
            .puzzle
            .as_ref()
            .unwrap_err()
            .cause()
            .ends_with("is not read")
    );
    assert_eq!(in_pieces(text.as_bytes(), 1), whole);
}

#[test]
fn where_the_pieces_of_a_stream_end_changes_nothing() {
    let lines = [
        WIKIPEDIA.to_owned(),
        SOLUTION.into(),
        format!(",{SOLUTION}"),
        format!("{WIKIPEDIA},1"),
        "solution,puzzle".into(),
    ];
    for choice in 0..125 {
        let text = [choice % 5, choice / 5 % 5, choice / 25]
            .map(|i| lines[i].clone() + "\n")
            .concat();
        assert_eq!(
            in_pieces(text.as_bytes(), 7),
            checking().parse(text.as_bytes()),
            "{text}"
        );
    }
}

#[test]
fn damaged_text_gives_errors_that_point_inside_their_excerpts() {
    let rng = &mut Rng::with_seed(3);
    let json = std::fs::read_to_string("puzzles/variants/lines.json").unwrap();
    let samples = [
        forms(WIKIPEDIA, "."),
        vec![format!("?load={}", link(&json)), json],
    ]
    .concat();
    let mut errors = 0;
    for _ in 0..6000 {
        let mut text = rng.choice(&samples).unwrap().clone().into_bytes();
        for _ in 0..rng.usize(1..6) {
            let at = rng.usize(..text.len());
            let noise = if rng.bool() {
                rng.u8(..)
            } else {
                text[rng.usize(..text.len())]
            };
            text.splice(at..at + rng.usize(0..2), vec![noise; rng.usize(0..3)]);
        }
        for error in Parser::default()
            .parse(&text)
            .into_iter()
            .filter_map(|entry| entry.puzzle.err())
        {
            let (excerpt, fault) = error.excerpt();
            assert!(excerpt.get(fault).is_some() && !excerpt.contains(char::is_control));
            errors += 1;
        }
    }
    assert!(errors > 1000);
}

#[test]
fn a_long_list_inside_an_object_is_passed_on_before_it_ends() {
    let record = format!("{{\"puzzle\": \"{WIKIPEDIA}\"}},");
    let text = format!("{{\"all\": [{}", record.repeat(40_000));
    let mut entries = checking().read(text.as_bytes());
    assert!(entries.next().unwrap().unwrap().puzzle.is_ok());
    assert!(entries.source.len() > text.len() / 2);
}
