//! Ways to write puzzles down.

use serde_json::{Value, json};

use crate::common::{SOLUTION, oracle};

/// The rows of a puzzle, with `blank` for blanks and `joint` between cells.
pub fn rows(puzzle: &str, blank: &str, joint: &str) -> Vec<String> {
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

pub fn wrapped(rows: Vec<String>, before: &str, after: &str) -> String {
    rows.iter()
        .map(|row| format!("{before}{row}{after}\n"))
        .collect()
}

pub fn banded(rows: &[String], between: &str) -> String {
    rows.chunks(3)
        .map(|band| band.join("\n"))
        .collect::<Vec<_>>()
        .join(between)
}

/// Every way to write a 9×9 puzzle that the docs promise.
pub fn forms(p: &str, blank: &str) -> Vec<String> {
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
        wrapped(rows(p, ".", ""), "  \"", "\" +"),
        format!("123,{}", rows(p, "0", ",").join(",")),
        format!(
            "\"\",V1,V2,V3,V4,V5,V6,V7,V8,V9\n{}",
            labelled(",", "0", b'1')
        ),
        format!("“{line}” took 0.25 1.50 3.75 and 2048 4096 8192 tries"),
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

pub fn link(json: &str) -> String {
    lz_str::compress_to_base64(json)
}

/// A puzzle and its solution.
pub type Pair = (String, String);

/// Ways to write a whole file of puzzles. The first `STATED` give each one's solution.
pub fn files(pairs: &[Pair]) -> Vec<String> {
    let each = |header: &str, write: &dyn Fn(usize, &str, &str) -> String| {
        let records = pairs.iter().enumerate();
        let records = records.map(|(i, (p, s))| write(i + 1, p, s) + "\n");
        header.to_owned() + &records.collect::<String>()
    };
    let matrix = |grid: &str| json!(oracle::digits(grid).chunks(9).collect::<Vec<_>>());
    let list = |write: &dyn Fn(&Pair) -> Value| Value::from_iter(pairs.iter().map(write));
    let block = |grid: &str, blank, joint| rows(grid, blank, joint).join("\n");
    let walled = |grid: &str, blank| -> Vec<String> {
        let row = |row: &String| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]);
        rows(grid, blank, "").iter().map(row).collect()
    };
    let beside = |p: &str, s: &str| -> String {
        let rows = walled(p, ".").into_iter().zip(walled(s, "."));
        rows.map(|(left, right)| format!("{left}   {right}\n"))
            .collect()
    };
    vec![
        each("", &|_, p, s| format!("{p};{s}")),
        each("solution,givens\n", &|_, p, s| format!("{s},{p}")),
        each("tag\tquizzes\tanswer\n", &|_, p, s| {
            format!("#easy\t{p}\t{s}")
        }),
        each("puzzle,note,solution\n", &|_, p, s| {
            format!("{p},\"one,\ntwo\",{s}")
        }),
        each("", &|i, p, s| {
            json!({"n": i, "puzzle": p, "solution": s}).to_string()
        }),
        format!(
            "{:#}",
            json!({"all": list(&|(p, s)| json!({"solution": matrix(s), "puzzle": matrix(p)}))})
        ),
        json!({"puzzle": list(&|pair| json!(pair.0)), "solution": list(&|pair| json!(pair.1))})
            .to_string(),
        each("", &|_, p, s| beside(p, s)),
        each("", &|_, p, _| p.to_owned()),
        each("", &|i, p, _| {
            format!("grid{i} = \"{}\"", p.replace('.', " "))
        }),
        each("", &|_, p, _| {
            format!(":0100:5:{}:::", p.replace('5', "+5"))
        }),
        each("", &|_, p, _| block(p, ".", "")),
        each("", &|_, p, _| block(p, "0", " ") + "\n"),
        each("", &|i, p, _| format!("Grid {i}\n{}", block(p, "0", ""))),
        each("", &|_, p, _| {
            banded(&walled(p, " "), "\n+---+---+---+\n") + "\n"
        }),
        each("", &|_, p, _| banded(&rows(p, ".", " "), "\n\n") + "\n"),
        each("", &|_, p, _| block(p, "", ",")),
        each("", &|_, p, _| block(p, "", ";") + "\n;;;;;;;;"),
        list(&|pair| matrix(&pair.0)).to_string(),
    ]
}

pub const STATED: usize = 8;
