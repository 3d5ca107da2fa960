//! Lines and blocks of rows, among titles.

use fastrand::Rng;
use sudoku_ilp::parse::{ParseOptions, Setting};
use sudoku_ilp::puzzle::{Alphabet, BoxShape};
use sudoku_ilp::{Puzzle, Solver};

use super::forms::{banded, rows, wrapped};
use super::{read, read_with};
use crate::common::{SOLUTION, WIKIPEDIA, example, oracle};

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
    for count in 2..12 {
        // With some counts, the rows would come out if the gaps were taken for rows too.
        let grids = [vec![sheet.as_str(); count], vec![&short], vec![&sheet]].concat();
        let entries = read(grids.join(";;;;;;;;;;;\n"));
        assert!(
            entries.iter().all(|entry| entry.starts_with("line")),
            "{count}"
        );
    }

    let empty_first_row = format!("{}{}", ".".repeat(9), &WIKIPEDIA[9..]);
    let sheet = wrapped(rows(&empty_first_row, "", ","), "", "");
    assert_eq!(
        read(format!("Sunday,,,,,,,,\n,,,,,,,,\n{sheet}")),
        [empty_first_row.as_str()]
    );
    // The empty row may be the first of the grid, or the last.
    assert!(read(format!("{sheet},,,,,,,,\n"))[0].contains("not clear which empty rows"));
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
            "column 1: found 30 cells",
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
fn a_block_that_is_nearly_a_puzzle_is_reported_and_misleads_no_neighbour() {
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
                let is_sound = |entry: &String| entry == WIKIPEDIA || entry.starts_with("line ");
                assert!(
                    entries.len() == 3 && entries.iter().all(is_sound),
                    "\n{text}\n{entries:?}"
                );
                assert_ne!(entries[1], WIKIPEDIA, "\n{text}");
                // Where gaps divide both bands and grids, nothing shows where a grid starts.
                assert!(
                    [&entries[0], &entries[2]] == [WIKIPEDIA; 2] || bands == grids,
                    "\n{text}"
                );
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
        wrapped(rows(WIKIPEDIA, "0", ","), "row: ", ""),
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
    let cure = |text: &str| text.parse::<Puzzle>().unwrap_err().setting();
    let hex = example("variants/16x16.txt");
    let from_zero = Alphabet::FromZero.spell(hex.parse::<Puzzle>().unwrap().givens());
    let letters = Alphabet::Letters.spell(hex.parse::<Puzzle>().unwrap().givens());
    for text in [from_zero, letters] {
        assert_eq!(read(&text), [text.as_str()]);
        assert_eq!(text.parse::<Puzzle>().unwrap().givens().to_string(), hex);
    }
    let neither = hex.replace('G', ".");
    assert_eq!(cure(&neither), Some(Setting::Alphabet));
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
    assert_eq!(cure(&sixteen), Some(Setting::Boxes));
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
    assert!(read_with(boxes(2), WIKIPEDIA)[0].contains("does not fit 2x2 boxes"));
    assert!(
        read(format!("{}\n", ["35", "0", "7"].repeat(12).join(" ")).repeat(36))
            .join("|")
            .ends_with("supported is 25×25")
    );
}

#[test]
fn what_is_no_grid_of_givens_is_refused_by_name() {
    let regions = ["111222333", "444555666", "777888999"].map(|row| row.repeat(3));
    let givens = WIKIPEDIA.char_indices().filter(|&(_, digit)| digit != '.');
    let triples = givens.map(|(i, digit)| format!("{} {} {digit}\n", i / 9 + 1, i % 9 + 1));
    let trimmed = rows(WIKIPEDIA, " ", "").into_iter();
    for (text, cause) in [
        (regions.concat().into_bytes(), "jigsaw's regions"),
        (triples.collect::<String>().into(), "row, column and digit"),
        (
            trimmed
                .map(|row| row.trim().to_owned() + "\n")
                .collect::<String>()
                .into(),
            "trimmed",
        ),
        (
            format!("3x3:d:k:{}", "2561:".repeat(80)).into(),
            "killer string",
        ),
        (b"p cnf 729 2\n111 0\n-111 -112 0\n".into(), "DIMACS"),
        (b"PK\x03\x04\x14\0".into(), "workbook"),
        (b"\x1f\x8b\x08\0".into(), "compressed"),
    ] {
        let entries = read(text);
        assert!(
            entries.len() == 1 && entries[0].contains(cause),
            "{cause}: {entries:?}"
        );
    }
}

#[test]
fn a_later_grid_on_a_line_is_the_next_puzzle_unless_it_is_full() {
    let other: String = WIKIPEDIA.chars().rev().collect();
    let begun = oracle::with(WIKIPEDIA, 2, '4');
    assert_eq!(read(format!("{WIKIPEDIA} {other}")), [WIKIPEDIA, &other]);
    assert_eq!(read(format!("{WIKIPEDIA} {begun}")), [WIKIPEDIA, &begun]);
    assert_eq!(read(format!("{WIKIPEDIA} {SOLUTION}")), [WIKIPEDIA]);
}

#[test]
fn a_ruler_of_letters_is_no_row_of_a_large_grid() {
    let puzzle: Puzzle = example("variants/16x16.txt").parse().unwrap();
    let letters = Alphabet::Letters.spell(puzzle.givens());
    let ruler = "A B C D E F G H I J K L M N O P";
    assert_eq!(
        read(format!("{ruler}\n{}", rows(&letters, "0", " ").join("\n"))),
        [letters]
    );
}

#[test]
fn a_line_of_digits_that_is_cut_anywhere_past_its_first_row_is_reported() {
    for joint in ["", " ", ","] {
        let line = rows(WIKIPEDIA, "0", "").join(joint);
        for cut in 9..line.len() {
            let entries = read(format!("{line}\n{}\n{line}\n", &line[..cut]));
            assert!(
                entries.len() == 3 && entries[1].starts_with("line 2"),
                "{cut} {entries:?}"
            );
        }
    }
}

#[test]
fn neither_a_header_nor_a_tag_makes_up_for_a_row() {
    let mut grid = rows(WIKIPEDIA, "0", ",");
    assert!(read(format!("0,1,2,3,4,5,6,7,8\n{}", grid[1..].join("\n")))[0].contains("8 rows"));
    grid.insert(4, grid[4].clone());
    assert!(
        read(wrapped(grid, "<row>", "</row>"))
            .iter()
            .all(|entry| entry.starts_with("line"))
    );
}

#[test]
fn eighteen_rows_of_large_values_are_one_grid() {
    let grid = crate::common::oracle::full_grid((3, 6), &mut fastrand::Rng::with_seed(1));
    let digits = crate::common::oracle::digits(&grid);
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(" ") + "\n";
    let text = String::from_iter(digits.chunks(18).map(row));
    assert_eq!(crate::common::pipe(&["show"], text).lines(), [grid]);
}

#[test]
fn the_rows_of_a_small_grid_may_be_lists_in_source_code() {
    let small = ".34.4..21..3.21.";
    for (before, blank, after) in [("vec![", "0", "],"), ("new int?[] { ", "null", " },")] {
        assert_eq!(
            read(wrapped(rows(small, blank, ", "), before, after)),
            [small]
        );
    }
}
