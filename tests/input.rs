//! Puzzles as people save them, and things that are nearly puzzles.

mod common;

use common::{SOLUTION, WIKIPEDIA, example, oracle};
use fastrand::Rng;
use serde_json::json;
use sudoku_ilp::{Alphabet, BoxShape, Entry, ParseOptions, Parser, Puzzle, Solver};

fn shown(entries: Vec<Entry>) -> Vec<String> {
    let show = |entry: Entry| {
        entry
            .puzzle
            .map_or_else(|error| error.to_string(), |puzzle| puzzle.to_string())
    };
    entries.into_iter().map(show).collect()
}

/// Each puzzle on one line, or its error.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    shown(Parser::default().parse(text.as_ref()))
}

fn read_with(options: ParseOptions, text: &str) -> Vec<String> {
    shown(Parser::new(options).parse(text.as_bytes()))
}

/// The rows of a puzzle, with `blank` for blanks and `joint` between cells.
fn rows(puzzle: &str, blank: &str, joint: &str) -> Vec<String> {
    let cell = |&symbol: &u8| {
        if symbol == b'.' {
            blank.to_owned()
        } else {
            (symbol as char).to_string()
        }
    };
    puzzle
        .as_bytes()
        .chunks(puzzle.len().isqrt())
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(joint))
        .collect()
}

fn wrapped(rows: Vec<String>, before: &str, after: &str) -> String {
    rows.iter()
        .map(|row| format!("{before}{row}{after}\n"))
        .collect()
}

fn banded(rows: &[String], between: &str) -> String {
    rows.chunks(3)
        .map(|band| band.join("\n"))
        .collect::<Vec<_>>()
        .join(between)
}

/// Every way to write a 9×9 puzzle that the docs promise.
fn forms(p: &str, blank: &str) -> Vec<String> {
    let line = p.replace('.', blank);
    let boxed = |wall: &str| -> Vec<String> {
        rows(p, blank, " ")
            .iter()
            .map(|row| format!("{} {wall} {} {wall} {}", &row[..5], &row[6..11], &row[12..]))
            .collect()
    };
    let framed = |wall: &str| {
        boxed(wall)
            .iter()
            .map(|row| format!("{wall} {row} {wall}"))
            .collect::<Vec<_>>()
    };
    let labelled = |joint: &str, blank, first: u8| -> String {
        rows(p, blank, joint)
            .iter()
            .zip(first..)
            .map(|(row, label)| format!("{}{joint}{row}\n", label as char))
            .collect()
    };
    let rule = "+-------+-------+-------+";
    vec![
        line.clone(),
        format!("  {line}  # from the paper, 2024-01-15"),
        format!("00ab12cd34ef {line} 7.2"),
        format!("17;\"{line}\";{SOLUTION};hard"),
        format!("<game data=\"{line}\"/>"),
        format!("{{\"id\": 4, \"puzzle\": \"{line}\"}}"),
        rows(p, blank, "").join(" "),
        rows(p, blank, ",").join(","),
        rows(p, "", ",").join(","),
        format!("[[{}]]", rows(p, "0", ", ").join("], [")),
        rows(p, blank, "").join("\n"),
        rows(p, blank, " ").join("\n\n"),
        banded(&rows(p, blank, " "), "\n\n"),
        banded(&boxed("|"), "\n------+-------+------\n"),
        banded(&boxed("|"), "\n---------------------\n"),
        format!(
            "{rule}\n{}\n{rule}",
            banded(&framed("|"), &format!("\n{rule}\n"))
        ),
        format!(
            "╔═══════╗\n{}\n╚═══════╝",
            banded(&framed("║"), "\n╟───────╢\n")
        ),
        rows(p, "·", "\u{a0}").join("\n"),
        rows(p, blank, "\t").join("\n"),
        rows(p, "", ",").join("\n"),
        rows(p, "", "\t").join("\n"),
        wrapped(rows(p, "", "\";\""), "\"", "\""),
        format!(
            "|{}\n|{}\n{}",
            "   |".repeat(9),
            "---|".repeat(9),
            wrapped(rows(p, " ", " | "), "| ", " |")
        ),
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(",", "0", b'0')),
        format!("  1 2 3 4 5 6 7 8 9\n{}", labelled(" ", blank, b'A')),
        format!("board = [\n{}]", wrapped(rows(p, "0", ", "), "    [", "],")),
        format!(
            "grid = np.array([[{}]], dtype=int)",
            rows(p, "0", ", ").join("],\n       [")
        ),
        format!(
            "int grid[9][9] =\n{{\n{}}};",
            wrapped(rows(p, "0", ", "), "\t{", "}, // a row")
        ),
        wrapped(rows(p, ".", "\",\""), "[\"", "\"],"),
        wrapped(rows(p, "None", ", "), "(", "),"),
        wrapped(rows(p, "-1", ", "), "- [", "]"),
        wrapped(rows(p, "0", ". "), " [", ".]"),
        wrapped(rows(p, blank, " "), "", "  <- look here"),
        format!("int a[81] = {{{}}};", rows(p, "0", ",").join(",")),
        format!("https://example.org/?s={line}&level=3"),
        format!(
            "{:#}",
            json!({"solution": SOLUTION, "board": oracle::digits(p).chunks(9).collect::<Vec<_>>()})
        ),
        format!(
            "{:#}",
            json!(oracle::digits(p).chunks(9).collect::<Vec<_>>())
        ),
        json!({"answer": SOLUTION, "question": line}).to_string(),
    ]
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
            let (mut parser, mut entries) = (Parser::default(), Vec::new());
            text.as_bytes()
                .chunks(rng.usize(1..100))
                .for_each(|piece| parser.feed(piece, &mut entries));
            parser.finish(&mut entries);
            assert_eq!(entries, Parser::default().parse(text.as_bytes()));
        }
    }
}

#[test]
fn every_size_reads_back_from_symbols_and_from_numbers() {
    let rng = &mut Rng::with_seed(2);
    for shape in [
        (2, 2),
        (2, 3),
        (2, 4),
        (2, 5),
        (3, 4),
        (3, 5),
        (4, 4),
        (4, 5),
        (5, 5),
    ] {
        let grid = oracle::full_grid(shape, rng);
        let p = oracle::keep(&grid, grid.len() / 2, rng);
        let numbers = |joint| {
            let row = |row: &[u8]| {
                row.iter()
                    .map(u8::to_string)
                    .collect::<Vec<_>>()
                    .join(joint)
            };
            oracle::digits(&p)
                .chunks(shape.0 * shape.1)
                .map(row)
                .collect::<Vec<_>>()
                .join("\n")
        };
        for text in [
            p.clone(),
            p.replace('.', "0"),
            format!("7,{p},easy"),
            rows(&p, ".", "").join("\n"),
            rows(&p, "", ",").join("\n"),
            numbers(" "),
            numbers(","),
        ] {
            assert_eq!(read(&text), [p.as_str()], "\n{text}");
        }
    }
}

#[test]
fn a_spreadsheet_may_have_empty_rows_and_columns_around_the_grid() {
    let sheet = wrapped(rows(WIKIPEDIA, "", ";"), ";", ";;");
    assert_eq!(
        read(format!(
            "Sunday;;;;;;;;;;;\n;;;;;;;;;;;\n{sheet};;;;;;;;;;;\n{sheet}"
        )),
        [WIKIPEDIA; 2]
    );

    let short = wrapped(rows(WIKIPEDIA, "", ";")[1..].to_vec(), ";", ";;");
    let entries = read(
        [&sheet, &short, &sheet]
            .map(|grid| grid.as_str())
            .join(";;;;;;;;;;;\n"),
    );
    assert!(
        entries.len() == 3
            && entries[0] == WIKIPEDIA
            && entries[1].starts_with("line")
            && entries[2] == WIKIPEDIA
    );

    let empty_first_row = format!("{}{}", ".".repeat(9), &WIKIPEDIA[9..]);
    let sheet = wrapped(rows(&empty_first_row, "", ","), "", "");
    assert_eq!(
        read(format!("Sunday,,,,,,,,\n,,,,,,,,\n{sheet}")),
        [empty_first_row]
    );
    assert!(read(format!("{sheet},,,,,,,,\n"))[0].contains("not clear which empty rows"));
}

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
        format!("{SOLUTION},{WIKIPEDIA},{WIKIPEDIA},x"),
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
fn only_the_puzzle_section_of_an_sdk_file_is_read() {
    let text = format!(
        "#A Anon\n[Puzzle]\n{}\n[State]\n{}\n",
        rows(WIKIPEDIA, ".", "").join("\n"),
        rows(SOLUTION, ".", "").join("\n")
    );
    assert_eq!(read(text), [WIKIPEDIA]);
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
fn a_very_long_line_gets_a_record_for_each_of_its_puzzles() {
    let list = |item: &str| format!("[{}]", format!("'{item}', ").repeat(10_000));
    assert_eq!(read(list(WIKIPEDIA)), [WIKIPEDIA; 10_000]);
    assert_eq!(
        read(list(&WIKIPEDIA[1..]))
            .iter()
            .filter(|entry| entry.contains("found 80 cells"))
            .count(),
        10_000
    );
}

#[test]
fn letters_in_a_large_grid_are_not_taken_for_a_rounded_number() {
    let puzzle = format!("{:.<256}", "1.2E78G");
    assert_eq!(read(&puzzle), [puzzle.as_str()]);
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
        let new = || {
            Parser::new(ParseOptions {
                solutions: true,
                ..Default::default()
            })
        };
        let (mut parser, mut entries) = (new(), Vec::new());
        text.as_bytes()
            .chunks(7)
            .for_each(|piece| parser.feed(piece, &mut entries));
        assert_eq!(entries, new().parse(text.as_bytes()), "{text}");
    }
}

#[test]
fn a_title_in_any_encoding_is_passed_over() {
    assert_eq!(
        read([b"R\xe4tsel \x90\x94\x93\xc6\n", WIKIPEDIA.as_bytes()].concat()),
        [WIKIPEDIA]
    );
}

#[test]
fn a_line_that_is_nearly_a_puzzle_is_reported_and_harms_no_neighbour() {
    let cases = [
        (WIKIPEDIA[1..].to_owned(), "column 1: found 80 cells"),
        (format!("{WIKIPEDIA}1"), "column 1: found 82 cells"),
        (format!("7,{}", &WIKIPEDIA[1..]), "column 3: found 80 cells"),
        (
            format!("{},{SOLUTION}", &WIKIPEDIA[1..]),
            "column 1: found 80 cells",
        ),
        (WIKIPEDIA[..30].to_owned(), "column 1: found 30 cells"),
        (
            WIKIPEDIA[..64].replace('9', "."),
            "column 1: this could be an 8×8 puzzle",
        ),
        (WIKIPEDIA.repeat(2), "column 1: found 162 cells"),
        (
            oracle::with(WIKIPEDIA, 40, 'O'),
            "column 41: `O` is not a cell",
        ),
        (
            oracle::with(WIKIPEDIA, 40, 'é'),
            "column 41: `é` is not a cell",
        ),
        (
            format!("4.3E+78,{SOLUTION}"),
            "column 1: a spreadsheet has rounded",
        ),
        (WIKIPEDIA.replace('.', "O"), "column 3: `O` is not a cell"),
        (
            format!("#{}", WIKIPEDIA[1..].replace('.', "#")),
            "column 1: `#` is not a cell",
        ),
        (
            format!("{},{SOLUTION}", &WIKIPEDIA[..30]),
            "column 32: this is a solution",
        ),
        ("3.02E78".into(), "column 1: a spreadsheet has rounded"),
        ("1".repeat(900), "column 1: this grid is 30×30"),
    ];
    for (line, message) in cases {
        let entries = read(format!("{WIKIPEDIA}\n{line}\n{WIKIPEDIA}\n"));
        assert!(
            entries.len() == 3 && entries[1].starts_with(&format!("line 2, {message}")),
            "{line}: {entries:?}"
        );
        assert_eq!([&entries[0], &entries[2]], [WIKIPEDIA; 2]);
    }
}

#[test]
fn a_block_that_is_nearly_a_puzzle_is_reported_and_harms_no_neighbour() {
    let faults: [fn(&mut Vec<String>, usize); 5] = [
        |rows, at| rows[at].truncate(8),
        |rows, at| rows[at].push('1'),
        |rows, at| rows[at].replace_range(2..3, "O"),
        |rows, at| rows[at].clear(),
        |rows, at| rows[at] = format!("{0}\n{0}", rows[at]),
    ];
    for (bands, grids) in [
        ("\n", "\n\n"),
        ("\n\n", "\n\n"),
        ("\n---+---+---\n", "\n\n"),
        ("\n", "\nNext\n"),
        ("\n", "\n"),
    ] {
        // With nothing between grids, a missing row cannot be placed.
        for fault in &faults[..if grids == "\n" { 3 } else { 5 }] {
            for at in 0..9 {
                let (good, mut bad) = (rows(WIKIPEDIA, ".", ""), rows(WIKIPEDIA, ".", ""));
                fault(&mut bad, at);
                let bad = bad
                    .chunks(3)
                    .map(|band| band.join("\n").trim().replace("\n\n", "\n"))
                    .collect::<Vec<_>>()
                    .join(bands);
                let text = [banded(&good, bands), bad, banded(&good, bands)].join(grids);
                let entries = read(&text);
                assert!(
                    entries.len() == 3 && entries[1].starts_with("line "),
                    "\n{text}\n{entries:?}"
                );
                assert_eq!([&entries[0], &entries[2]], [WIKIPEDIA; 2]);
            }
        }
    }
    let run_together = format!(
        "{}\n{}",
        rows(WIKIPEDIA, ".", "")[1..].join("\n"),
        rows(WIKIPEDIA, ".", "").join("\n")
    );
    assert_eq!(
        read(run_together)
            .iter()
            .filter(|entry| entry.contains("found 17 rows"))
            .count(),
        2
    );
}

#[test]
fn long_runs_of_rows_stay_aligned() {
    let grid = |blank, joint| wrapped(rows(WIKIPEDIA, blank, joint), "", "");
    let bands = banded(&rows(WIKIPEDIA, ".", ""), "\n\n") + "\n\n";
    for text in [
        grid(".", ""),
        grid(".", "") + "\n",
        bands,
        format!("100001\n{}", grid(".", "")),
        grid("", ",") + ",,,,,,,,\n",
    ] {
        assert_eq!(read(text.repeat(900)), [WIKIPEDIA; 900]);
    }
    assert_eq!(read("1..4..1..3..4..3\n".repeat(5000)).len(), 5000);
}

#[test]
fn pencil_marks_are_candidates_and_never_givens() {
    // Each blank of the puzzle may hold its digit or a 9.
    let marks = WIKIPEDIA
        .chars()
        .zip(SOLUTION.chars())
        .map(|(given, digit)| {
            if given == '.' && digit != '9' {
                format!("{digit}9")
            } else {
                digit.into()
            }
        });
    let marks: Vec<String> = marks.collect();
    let line: String = marks
        .iter()
        .flat_map(|marks| ('1'..='9').map(|digit| if marks.contains(digit) { digit } else { '.' }))
        .collect();
    let grid: String = marks
        .chunks(9)
        .map(|row| format!("| {} |\n", row.join("   ")))
        .collect();
    let puzzle: Puzzle = line.parse().unwrap();
    assert_eq!(grid.parse(), Ok(puzzle.clone()));
    assert_eq!(
        Solver::default()
            .solve(&puzzle)
            .unwrap()
            .solution
            .unwrap()
            .to_string(),
        SOLUTION
    );
    assert!(
        read(rows(WIKIPEDIA, "0", ",").join("\n").replacen('5', "12", 1))[0]
            .contains("`12` is not a cell")
    );
}

#[test]
fn an_ambiguous_size_or_alphabet_names_the_option_that_settles_it() {
    let hex = example("variants/16x16.txt");
    let from_zero = Alphabet::FromZero.spell(hex.parse::<Puzzle>().unwrap().givens());
    let letters = Alphabet::Letters.spell(hex.parse::<Puzzle>().unwrap().givens());
    for text in [from_zero, letters] {
        assert_eq!(read(&text), [text.as_str()]);
        assert_eq!(text.parse::<Puzzle>().unwrap().givens().to_string(), hex);
    }
    let neither = hex.replace('G', ".");
    assert!(read(&neither)[0].contains("--alphabet"));
    assert_eq!(
        read_with(
            ParseOptions {
                alphabet: Some(Alphabet::FromZero),
                ..Default::default()
            },
            &neither
        ),
        [neither]
    );

    assert!(read("1,1..4..1..3..4..3\n2,3.1..2..412...4\n")[1].contains("found 15 cells"));
    let sixteen = "1.2.....3......4\n".repeat(16);
    assert!(read(&sixteen)[0].contains("--box"));
    let boxes = |side| ParseOptions {
        boxes: BoxShape::new(side, side),
        ..Default::default()
    };
    assert_eq!(
        (
            read_with(boxes(2), &sixteen).len(),
            read_with(boxes(4), &sixteen).len()
        ),
        (16, 1)
    );
    assert!(read_with(boxes(2), WIKIPEDIA)[0].contains("does not fit --box 2x2"));
    assert!(
        read(format!("{}\n", ["35", "0", "7"].repeat(12).join(" ")).repeat(36))
            .join("|")
            .ends_with("supported is 25×25")
    );
}

fn link(json: &str) -> String {
    lz_str::compress_to_base64(json)
}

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
        with("sandwichsum", json!([{"cell": "R0C1", "value": "5"}]))
            .ends_with("`sandwichsum`: this rule is not supported")
    );
    assert!(with("negative", json!(["quadruple"])).contains("quadruple"));
    assert!(
        with("killercage", json!([{"cells": ["R1C1", "R5C1"]}]))
            .contains("R5C1\" is outside the grid")
    );
    assert!(
        with("killercage", json!([{"cells": ["R1C1"], "value": "<5"}])).contains("not a number")
    );
    let numbers = json!({"size": 9, "grid": oracle::digits(WIKIPEDIA).chunks(9).collect::<Vec<_>>(), "antiknight": true});
    assert!(read(numbers.to_string())[0].contains("`grid`"));
    assert_eq!(with("size", json!(4.0)), ".".repeat(16));
    assert!(with("size", json!(4.5)).contains("`size`"));
    assert_eq!(with("sandwichsum", json!([])), ".".repeat(16));
}

#[test]
fn a_link_that_is_damaged_or_expands_too_far_is_refused() {
    let bomb = link(&format!("{{\"title\":\"{}\"}}", "a".repeat(2 << 20)));
    assert!(read(format!("https://f-puzzles.com/?load={bomb}"))[0].contains("more than 1 MiB"));
    assert!(read(format!("https://f-puzzles.com/?load={}", &bomb[..50]))[0].contains("damaged"));
    assert!(read("https://sudokupad.app/abc123")[0].contains("short links"));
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
