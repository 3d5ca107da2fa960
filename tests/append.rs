//! `--append` and `--only`, read back with the CSV and JSON libraries.

use crate::common::{Folder, SOLUTION, WIKIPEDIA, oracle, pipe};
use serde_json::json;

fn table(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    reader
        .records()
        .map(|row| row.unwrap().iter().map(String::from).collect())
        .collect()
}

#[test]
fn a_table_keeps_its_columns_and_its_spelling() {
    let zeros = WIKIPEDIA.replace('.', "0");
    for d in [',', ';', '\t'] {
        let text = format!(
            "id{d}Quiz{d}status\r\n007{d}{zeros}{d}\"a{d} \"\"b\"\"\nc\"\r\n=1{d}{}{d}é\r\n9{d}{WIKIPEDIA}\r\n",
            &zeros[1..]
        );
        let rows = table(&pipe(&["solve", "--append"], &text).stdout, d as u8);
        assert_eq!(
            rows[0],
            [
                "id",
                "Quiz",
                "status",
                "status_2",
                "solution",
                "solved_by",
                "error"
            ]
        );
        assert_eq!(
            rows[1],
            [
                "007",
                &zeros,
                &format!("a{d} \"b\"\nc"),
                "unique",
                SOLUTION,
                "presolve",
                ""
            ]
        );
        assert_eq!(rows[2][..5], ["=1", &zeros[1..], "é", "invalid", ""]);
        assert_eq!(rows[3][..5], ["9", WIKIPEDIA, "", "unique", SOLUTION]);
    }
}

#[test]
fn json_records_keep_their_keys() {
    let text = format!(
        "[\n {{\n  \"n\": 1.50,\n  \"level\": {{\"a b\": [1]}},\n  \"puzzle\": \"{WIKIPEDIA}\"\n }}\n]"
    );
    let outcome = pipe(&["rate", "--append"], text);
    assert!(outcome.stdout.starts_with("{\"n\": 1.50,"));
    let expected = json!({"n": 1.5, "level": {"a b": [1]}, "puzzle": WIKIPEDIA, "status": "unique", "rating": 1.2,
        "at_least": false, "level_2": "easy", "technique": "hidden single", "clues": 30});
    assert_eq!(outcome.json(), [expected]);
}

#[test]
fn a_line_gets_its_record_after_it() {
    let outcome = pipe(&["--append"], format!("{WIKIPEDIA}\n7,{WIKIPEDIA}\n"));
    assert_eq!(
        outcome.lines(),
        [
            format!("{WIKIPEDIA} {SOLUTION}"),
            format!("7,{WIKIPEDIA},{SOLUTION}")
        ]
    );
}

#[test]
fn only_the_bad_rows_come_out_and_answers_are_scored() {
    let wrong = oracle::with(SOLUTION, 2, '9');
    let text = format!(
        "id,puzzle,solution\n1,{WIKIPEDIA},{SOLUTION}\n2,{WIKIPEDIA},{wrong}\n3,{WIKIPEDIA},\n4,oops,{SOLUTION}\n"
    );
    let outcome = pipe(&["check", "--only", "fail", "--append"], &text);
    let ids = table(&outcome.stdout, b',')
        .into_iter()
        .map(|row| row[0].clone());
    assert_eq!(Vec::from_iter(ids), ["id", "2", "3", "4"]);
    assert!(
        outcome
            .stderr
            .contains("right answers: 1 of 3 (33.33%); right cells: 101 of 153 (66.01%)\n"),
        "{}",
        outcome.stderr
    );

    assert_eq!(pipe(&["--only", "invalid"], &text).lines(), ["invalid"]);
    assert_eq!(
        pipe(&["--only", "multiple", "--append"], &text)
            .lines()
            .len(),
        1
    );
    assert!(
        pipe(&["--only", "fail"], &text)
            .stderr
            .contains("only `check`")
    );
}

#[test]
fn tables_share_a_header_only_if_they_have_the_same() {
    let [same, other] = ["id", "name"].map(|name| format!("{name},puzzle\n1,{WIKIPEDIA}\n"));
    let folder = Folder::with(&[("a.csv", &same), ("b.csv", &same), ("c.csv", &other)]);
    assert_eq!(folder.run(&["--append", "a.csv", "b.csv"]).status, 0);
    assert_eq!(folder.run(&["--append", "a.csv", "-o", "a.json"]).status, 2);
    let mixed = folder.run(&["--append", "a.csv", "b.csv", "c.csv"]);
    assert!(mixed.status == 2 && mixed.stderr.contains("different columns"));
    let rows = table(&mixed.stdout, b',');
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row[0])),
        ["id", "1", "1", "name", "1"]
    );
}

#[test]
fn every_json_line_comes_out_as_one_that_holds_it_whole() {
    let nested = json!({"id": 1, "data": {"puzzle": WIKIPEDIA}, "split": "train"});
    let list = json!([2, WIKIPEDIA]);
    let records = pipe(
        &["count", "--append"],
        format!("{nested}\n{list}\n{{\"id\":3}}\n{{}}\n{{\"id\": oops}}\n"),
    )
    .json();
    assert_eq!(
        [
            &records[0]["split"],
            &records[0]["data"],
            &records[0]["count"]
        ],
        [&nested["split"], &nested["data"], &json!(1)]
    );
    assert_eq!(records[1]["value"], list);
    assert_eq!(
        [&records[2]["id"], &records[3]["status"]],
        [&json!(3), &json!("invalid")]
    );
    assert_eq!(records[4]["value"], "{\"id\": oops}");
}

#[test]
fn surplus_fields_go_after_ours() {
    let rows = pipe(
        &["--append"],
        format!("id,puzzle\n1,{WIKIPEDIA}\n\"2,b\",{WIKIPEDIA},x,\n"),
    );
    assert_eq!(
        rows.lines()[2],
        format!("\"2,b\",{WIKIPEDIA},unique,{SOLUTION},presolve,,x,")
    );
}

#[test]
fn text_that_cannot_come_through_is_mentioned() {
    let block: String = (0..9)
        .map(|row| format!("{}\n", &WIKIPEDIA[9 * row..][..9]))
        .collect();
    let several = json!({"name": "set", "puzzles": [WIKIPEDIA, WIKIPEDIA]}).to_string();
    for text in [block, several] {
        assert!(
            pipe(&["--append"], text)
                .stderr
                .contains("without the text around them")
        );
    }
    let line = format!("17 {WIKIPEDIA} {SOLUTION}\n");
    let kept = pipe(&["dedupe"], line.repeat(2));
    assert_eq!((kept.stdout, kept.stderr.lines().count()), (line, 1));
}

#[test]
fn bad_rows_at_the_top_of_a_table_get_their_records() {
    let text = format!("id,grid,diagonal\n1,,no\n2,n/a,no\n3,{WIKIPEDIA},true\n4,{WIKIPEDIA},no\n");
    let rows = table(&pipe(&["--append"], text).stdout, b',');
    let ends = rows.iter().map(|row| format!("{} {}", row[0], row[3]));
    assert_eq!(
        Vec::from_iter(ends),
        [
            "id status",
            "1 invalid",
            "2 invalid",
            "3 invalid",
            "4 unique"
        ]
    );
}

#[test]
fn junk_among_json_lines_gets_its_records() {
    let good = json!({"puzzle": WIKIPEDIA});
    let outcome = pipe(
        &["count"],
        format!("{good}\nnull\nfalse\n\"oops\"\n[]\n{good}\n"),
    );
    assert_eq!(
        outcome.lines(),
        ["1", "invalid", "invalid", "invalid", "invalid", "1"]
    );
}

#[test]
fn an_added_field_that_holds_the_delimiter_stays_one_field() {
    // The messages quote the wrong symbol, and have commas and semicolons of their own.
    let typo = oracle::with(WIKIPEDIA, 2, 'O');
    let ruled = json!({"grid": vec![vec![json!({}); 4]; 4], "a,b;c|d": true}).to_string();
    for d in [',', ';', '|', '\t'] {
        let quoted = ruled.replace('"', "\"\"");
        let text = format!("id{d}puzzle\n1{d}{typo}\n2{d}\"{quoted}\"\n");
        let rows = table(&pipe(&["solve", "--append"], &text).stdout, d as u8);
        assert!(
            rows[1][5].ends_with("; is it a letter O for a zero?"),
            "{rows:?}"
        );
        assert_eq!((rows.len(), &*rows[2][2]), (3, "invalid"));
    }
    let hinted = pipe(&["hint", "--append"], format!("1,{}.", &SOLUTION[..80]));
    let rows = table(&hinted.stdout, b',');
    assert!(rows[0][2].contains(", which still lacks 9"), "{rows:?}");
}

#[test]
fn a_json_file_is_a_list_if_its_records_came_in_one() {
    let record = serde_json::json!({"id": 7, "puzzle": WIKIPEDIA});
    let list = serde_json::Value::from(vec![record.clone(); 3000]).to_string();
    let lines = format!("{record}\n{record}\n");
    let folder = Folder::with(&[("list.json", &list), ("lines.json", &lines)]);
    let load = |name| serde_json::from_str::<Vec<serde_json::Value>>(&folder.read(name)).unwrap();

    folder.run(&["list.json", "--append", "-o", "out.json"]);
    folder.run(&["list.json", "lines.json", "--append", "--output-dir", "out"]);
    for name in ["out.json", "out/list.json"] {
        let records = load(name);
        assert_eq!(records.len(), 3000);
        assert!(
            records
                .iter()
                .all(|record| record["id"] == 7 && record["solution"] == SOLUTION)
        );
    }
    assert_eq!(folder.read("out/lines.json").lines().count(), 2);

    folder.write("single.json", record.to_string());
    folder.run(&["single.json", "list.json", "--append", "-o", "both.json"]);
    assert_eq!(load("both.json").len(), 3001);

    folder.run(&[
        "list.json",
        "--append",
        "--only",
        "multiple",
        "-o",
        "none.json",
    ]);
    folder.run(&["dedupe", "list.json", "-o", "one.json"]);
    assert_eq!(
        (load("none.json"), load("one.json")),
        (vec![], vec![record])
    );
}
