//! No record is lost, taken for another's answer, or found where there is none.

use serde_json::json;
use sudoku_ilp::Parser;

use super::forms::{rows, wrapped};
use super::read;
use crate::common::{SOLUTION, WIKIPEDIA, example, oracle, pipe, run};

fn other() -> String {
    example("hard.txt")
}

fn block(grid: &str) -> String {
    wrapped(rows(grid, ".", " "), "", "")
}

/// The entries, with `!` for each that is invalid.
fn gist(text: impl AsRef<[u8]>) -> Vec<String> {
    let entries = read(text).into_iter();
    entries
        .map(|entry| {
            if entry.starts_with("line ") {
                "!".into()
            } else {
                entry
            }
        })
        .collect()
}

#[test]
fn a_grid_with_blanks_is_a_puzzle_whatever_it_agrees_with() {
    let (blank, begun) = (".".repeat(81), oracle::with(WIKIPEDIA, 2, '4'));
    let all = [&blank, WIKIPEDIA, &begun];
    assert_eq!(read(json!(all).to_string()), all);
    assert_eq!(
        read(json!({"hard": blank, "medium": WIKIPEDIA, "easy": begun}).to_string()),
        all
    );
    assert_eq!(read(all.join(",")), all);
}

#[test]
fn a_record_that_is_cut_short_and_joined_to_the_next_is_reported() {
    let other = other();
    for cut in 25..81 {
        let piece = &other[..cut];
        for text in [
            format!("1 {piece}2 {WIKIPEDIA}\n"),
            format!("1,{}2,{WIKIPEDIA},easy\n", piece.replace('.', "0")),
            format!("id,puzzle,a,b\n0,{other},x,y\n1,{piece}2,{WIKIPEDIA},x,y\n"),
            format!("id,puzzle,a,b\n0,{other},x,y\n1,{other},x2,{WIKIPEDIA},x,y\n"),
        ] {
            // With the next id, 80 cells make a whole grid again.
            assert!(gist(&text).contains(&"!".into()) || cut == 80, "{text}");
        }
    }
}

#[test]
fn a_link_or_a_code_that_is_not_read_keeps_its_place() {
    let code = "1a2b3c4d5e6f7g8h9i1j2k3l4m5n6o7p8q9r";
    for line in [
        "https://puzz.link/p?sudoku/9/9/5j3",
        "sudokupad.app/ab",
        &format!("https://example.org/?b={code}"),
        &format!("3x3:{code}"),
    ] {
        assert_eq!(
            gist(format!("{WIKIPEDIA}\n{line}\n{WIKIPEDIA}\n")),
            [WIKIPEDIA, "!", WIKIPEDIA]
        );
    }
    let source = format!("https://example.org/viewtopic.php?f=3&t=6539\n{WIKIPEDIA}\n");
    assert_eq!(read(source), [WIKIPEDIA]);
}

#[test]
fn a_fault_in_json_harms_no_other_line_and_nothing_before_it() {
    let good = json!({"puzzle": WIKIPEDIA}).to_string();
    for bad in [
        "{\"id\": #2}",
        "{\"id\": 1,",
        "{\"puzzle\":",
        "[[5, 3,",
        &good[..good.len() - 1],
    ] {
        assert_eq!(
            gist(format!("{good}\n{bad}\n{good}\n{good}\n")),
            [WIKIPEDIA, "!", WIKIPEDIA, WIKIPEDIA],
            "{bad}"
        );
    }
    let document =
        format!("{{\n \"a\": \"{WIKIPEDIA}\",\n \"b\": oops,\n \"c\": \"{WIKIPEDIA}\"\n}}\n");
    assert_eq!(
        gist(format!("{document}{good}\n")),
        [WIKIPEDIA, "!", WIKIPEDIA]
    );
    assert!(read(document)[1].contains("the rest of this document is not read"));
    assert_eq!(
        read(format!(
            "{{\"puzzle\": \"{WIKIPEDIA}\", \"rating\": NaN, \"note\": \"[NaN]\"}}"
        )),
        [WIKIPEDIA]
    );
}

#[test]
fn a_labelled_grid_is_the_answer_of_the_puzzle_above_under_every_command() {
    let text = format!(
        "Task:\n{}\nSolution:\n{}",
        block(WIKIPEDIA),
        block(SOLUTION)
    )
    .repeat(2);
    for command in ["solve", "check", "show", "rate", "count", "hint"] {
        assert_eq!(pipe(&[command], &text).lines().len(), 2, "{command}");
    }
    // Answers at the back of a book are not all the last puzzle's.
    let book = format!("{WIKIPEDIA}\n{}\nSolutions\n{SOLUTION}\n", other());
    assert_eq!(read(book), [WIKIPEDIA, &other(), SOLUTION]);
    assert_eq!(
        read(format!("{WIKIPEDIA}\nSolution:\n{}\n", other())).len(),
        2
    );
}

#[test]
fn no_grid_is_found_in_program_text_or_in_the_pieces_of_a_line() {
    let loops = "for {a in 0..2}\n{\nfor {b in 1..3}\n{\nfor {c in 0..2}\n{\nfor {d in 1..3}\n";
    assert!(read(format!("{loops}var z{{1..4, 1..4, 1..4, 1..4}} binary;\n")).is_empty());
    let sparse = format!("{:.<81}", "1..4..1..3..4..3");
    assert_eq!(
        gist(format!("{} {}", &sparse[..16], &WIKIPEDIA[17..])),
        ["!"]
    );
    let samurai = format!("5 {}\n", "- ".repeat(20)).repeat(21);
    assert!(read(samurai)[0].contains("samurai"));
    let library = format!(":0000:x:{WIKIPEDIA}:{}::", "111 911 433 ".repeat(9));
    assert_eq!(
        Parser::default().parse(library.as_bytes())[0].solution,
        None
    );
}

#[test]
fn cells_are_read_under_names_after_ids_and_in_comments() {
    let cells = rows(WIKIPEDIA, "0", ",").join(",");
    let names: String = (0..81)
        .map(|i| format!(",r{}c{}", i / 9 + 1, i % 9 + 1))
        .collect();
    assert_eq!(read(format!("id{names}\n7,{cells}\n")), [WIKIPEDIA]);
    let numbered: String = (1..=12).map(|id| format!("{id},{cells}\n")).collect();
    assert_eq!(read(numbered), [WIKIPEDIA; 12]);
    // One digit too many is no id.
    assert_eq!(
        gist(format!("{cells}\n5,{cells}\n5,{cells}\n")),
        [WIKIPEDIA, "!", "!"]
    );
    assert_eq!(
        read(format!(
            "/*\n{} */\n",
            wrapped(rows(WIKIPEDIA, ".", " "), " * ", "")
        )),
        [WIKIPEDIA]
    );
}

#[test]
fn the_columns_of_pandas_are_read_at_any_length() {
    let column = |value: &dyn Fn(usize) -> String| {
        let cells = (0..90_000).map(|row| format!("\"{row}\":{}", value(row)));
        format!("{{{}}}", Vec::from_iter(cells).join(","))
    };
    let ids = column(&|row| row.to_string());
    let ratios = column(&|_| "0.37".into());
    let puzzles = column(&|_| format!("\"{WIKIPEDIA}\""));
    let entries = read(format!(
        "{{\"id\":{ids},\"puzzle\":{puzzles},\"ratio\":{ratios}}}"
    ));
    assert!(entries.len() == 90_000 && entries.iter().all(|entry| entry == WIKIPEDIA));
}

#[test]
fn a_rule_is_known_by_its_whole_name() {
    assert_eq!(
        read(format!(
            "puzzle,ratio,boxes,narrow\n{WIKIPEDIA},0.37,9,yes\n"
        )),
        [WIKIPEDIA]
    );
    for key in [
        "zipper",
        "ratio",
        "killer_cages",
        "antiKnight",
        "regionSumLines",
    ] {
        assert_eq!(
            gist(json!({"puzzle": WIKIPEDIA, key: [[1, 2]]}).to_string()),
            ["!"],
            "{key}"
        );
    }
    for line in ["thermo r1c1 r1c2", "variant: killer", "type=\"Sudoku X\""] {
        assert_eq!(
            gist(format!("{WIKIPEDIA}\n{line}\n")),
            [WIKIPEDIA, "!"],
            "{line}"
        );
    }
}

#[test]
fn a_users_own_bytes_come_through() {
    let folder = crate::common::Folder::with(&[]);
    let marked = format!("\u{feff}name,puzzle\nZoë,{WIKIPEDIA}\n");
    let latin = [
        b"{\"name\":\"Zo\xeb\",\"puzzle\":\"",
        WIKIPEDIA.as_bytes(),
        b"\"}\n",
    ]
    .concat();
    let broken = format!("{WIKIPEDIA}\n{}\n", &WIKIPEDIA[1..]);
    for text in [marked.as_bytes(), &latin, broken.as_bytes()] {
        folder.write("in", text);
        assert_eq!(
            folder.command(&["dedupe", "in"]).output().unwrap().stdout,
            text
        );
    }
    assert!(
        pipe(&["--append"], marked)
            .stdout
            .starts_with("\u{feff}name,puzzle,status")
    );
    assert!(
        run(&[WIKIPEDIA, "--format", "csv"])
            .stdout
            .starts_with("source")
    );
}

#[test]
fn two_lines_that_run_together_are_no_larger_puzzle() {
    for kept in [19, 63] {
        let text = format!("{WIKIPEDIA}\n{}{WIKIPEDIA}\n", &WIKIPEDIA[..kept]);
        assert_eq!(gist(text), [WIKIPEDIA, "!"]);
        let row = format!("id,puzzle\n1,{}{WIKIPEDIA}\n", &WIKIPEDIA[..kept]);
        assert_eq!(gist(row), ["!"]);
    }
    let large = format!("{:.<100} box=2x5\n", "123");
    assert_eq!(pipe(&["show"], &large).stdout, large);
}

#[test]
fn a_header_that_has_lost_a_name_does_not_make_puzzles_of_the_answers() {
    let text = format!("idpuzzle,solution,clues\n1,{WIKIPEDIA},{SOLUTION},30\n");
    assert_eq!(gist(text), ["!"]);
}

#[test]
fn a_label_claims_only_a_grid_that_can_be_its_own() {
    let other = other();
    for label in ["progress: 40", "In progress:", "Answer: none"] {
        let text = format!("{WIKIPEDIA}\n{label}\n{other}\n");
        assert_eq!(gist(text), [WIKIPEDIA, &other], "{label}");
    }
}

#[test]
fn a_sentence_about_a_solution_claims_only_a_full_grid() {
    let text = |grid| format!("{WIKIPEDIA}\nSolution with two wings:\n{grid}\n");
    assert_eq!(gist(text(WIKIPEDIA)), [WIKIPEDIA; 2]);
    assert_eq!(gist(text(SOLUTION)), [WIKIPEDIA]);
}

#[test]
fn a_wrong_answer_never_passes_for_a_puzzle() {
    let wrong = SOLUTION
        .replace('1', "x")
        .replace('2', "1")
        .replace('x', "2");
    for label in [
        "**Solution:**",
        "Solution:\n```text",
        "Solution:\nint g[9][9] = {",
    ] {
        let text = format!("{WIKIPEDIA}\n{label}\n{}\n", block(&wrong));
        assert_eq!(pipe(&["check"], text).status, 1, "{label}");
    }
    let book = format!("{WIKIPEDIA}\n{}\nSolution 1\n{wrong}\n", other());
    let first = format!("- answer: {wrong}\n  question: {WIKIPEDIA}\n");
    for text in [book, first] {
        let checked = pipe(&["check"], text);
        assert!(checked.status == 2 && checked.stderr.contains("not compared"));
    }
}

#[test]
fn a_row_whose_fields_have_slipped_is_reported() {
    let names = Vec::from_iter((0..81).map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)));
    let cells = Vec::from_iter(WIKIPEDIA.chars().map(String::from));
    let (names, whole, cut) = (names.join(","), cells.join(","), cells[..40].join(","));
    assert_eq!(gist(format!("{names}\n{whole}\n{cut}\n")), [WIKIPEDIA, "!"]);
    let rows = format!("id,puzzle,solution\n1,{WIKIPEDIA},{SOLUTION}\n2{WIKIPEDIA},{SOLUTION}\n");
    assert_eq!(gist(rows), [WIKIPEDIA, "!"]);
}

#[test]
fn an_open_quote_hides_no_row_whose_note_has_two_lines() {
    let text = format!("puzzle,note,id\n{WIKIPEDIA},\"a,1\n{WIKIPEDIA},\"x\ny\",2\n");
    assert_eq!(gist(text), ["!", WIKIPEDIA]);
}

#[test]
fn a_flag_does_not_hide_the_answer() {
    let text = format!("puzzle,solved,solution\n{WIKIPEDIA},true,{SOLUTION}\n");
    assert_eq!(pipe(&["check"], text).status, 0);
}

#[test]
fn rows_that_could_be_cut_in_two_ways_are_refused() {
    let groups = Vec::from_iter((0..9).map(|row| &WIKIPEDIA[9 * row..][..9]));
    let bands = String::from_iter(groups.chunks(3).map(|band| band.join(" ") + "\n")) + "\n";
    assert_eq!(gist(bands.repeat(3)), ["!"; 3]);
    let sheet = wrapped(rows(WIKIPEDIA, "", ","), "", "");
    assert_eq!(gist(sheet.replace("7,9", "7,\n9")), ["!"]);
}

#[test]
fn lists_and_objects_in_source_code_keep_their_puzzles_apart() {
    let list = "\"[[3, 1, 0, 0], [0, 0, 0, 0], [0, 2, 4, 3], [4, 0, 1, 0]]\"";
    assert_eq!(gist(format!("1,{list},{list}\n")), ["31.......2434.1."; 2]);
    let object = format!("{{\n  id: 1,\n  puzzle: \"{WIKIPEDIA}\",\n}},\n");
    assert_eq!(gist(object.repeat(2)), [WIKIPEDIA; 2]);
}

#[test]
fn answers_under_keys_go_to_the_puzzles_of_those_keys() {
    let other = other();
    let solved = pipe(&[], other.clone()).stdout;
    let text = json!({
        "puzzles": {"a": WIKIPEDIA, "b": other},
        "solutions": {"b": solved.trim(), "a": SOLUTION},
    });
    assert_eq!(pipe(&["check"], text.to_string()).stdout, "pass\npass\n");
}

#[test]
fn a_uuid_is_no_broken_grid() {
    let text = format!("{WIKIPEDIA} 550e8400-e29b-41d4-a716-446655440000\n");
    assert_eq!(gist(text), [WIKIPEDIA]);
}

#[test]
fn a_mistyped_deleted_candidate_is_reported() {
    let entries = read(format!(":0000:x:{WIKIPEDIA}:113 91::"));
    assert!(entries[0].starts_with("line 1, column 95: a deleted candidate"));
}

#[test]
fn json_that_is_nested_past_the_limit_is_reported() {
    let nested = |depth| "{\"a\":".repeat(depth) + &format!("\"{WIKIPEDIA}\"") + &"}".repeat(depth);
    assert_eq!(gist(nested(32)), [WIKIPEDIA]);
    assert_eq!(gist(nested(33)), ["!"]);
}

#[test]
fn an_object_inside_a_record_parts_no_puzzle_from_its_answer_or_its_rules() {
    let text = json!({"grid": WIKIPEDIA, "meta": {"by": "A"}, "result": SOLUTION}).to_string();
    assert_eq!(pipe(&["check"], text).stdout, "pass\n");
    let ruled = json!({"grid": WIKIPEDIA, "meta": {"by": "A"}, "rules": "diagonal"});
    assert_eq!(pipe(&[], ruled.to_string()).stdout, "unsolvable\n");
    let beside = json!({"grid": WIKIPEDIA, "meta": {"rules": "diagonal"}});
    assert_eq!(gist(beside.to_string()), ["!"]);
}

#[test]
fn a_typed_puzzle_may_have_nan_for_a_clue_and_is_told_of_a_misshapen_one() {
    let typed = |clues| format!(r#"{{"grid": "{WIKIPEDIA}", {clues}}}"#);
    let nan = typed(r#""odd": [{"cell": "r1c1"}], "thermometer": NaN"#);
    assert_eq!(gist(nan), [WIKIPEDIA]);
    assert!(read(typed(r#""odd": ["a"]"#))[0].contains("is not an object"));
}
