//! The real binary when files, pipes and disks misbehave.
#![cfg(unix)]

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::symlink;

use crate::common::{Folder, SOLUTION, WIKIPEDIA, binary, finish, pipe};

fn many(count: usize) -> String {
    format!("{WIKIPEDIA}\n").repeat(count)
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_error_on_standard_output_is_reported() {
    let outcome = finish(
        binary()
            .arg(WIKIPEDIA)
            .stdout(File::create("/dev/full").unwrap()),
        "",
    );
    assert!(outcome.status == 2 && outcome.stderr.contains("No space left"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("in.txt", &many(50_000))]);
    for args in [
        &["in.txt"][..],
        &[
            "count",
            "--list",
            "--limit",
            "9999999999999",
            &".".repeat(81),
        ],
    ] {
        let mut child = folder.command(args).spawn().unwrap();
        assert_eq!(
            BufReader::new(child.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
                .len(),
            81
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = Folder::with(&[
        ("in/a.txt", WIKIPEDIA),
        ("in/empty.txt", "Just a title\n"),
        ("in/z.txt", WIKIPEDIA),
    ]);
    folder.write("in/binary.dat", b"\x7fELF\0\0\x01\n");
    symlink(".", folder.path("in/loop")).unwrap();
    symlink("nowhere", folder.path("in/broken.txt")).unwrap();
    let outcome = folder.run(&["missing.txt", "/dev/zero", "in", "--no-filename"]);
    assert_eq!((outcome.lines(), outcome.status), (vec![SOLUTION; 2], 2));
    for message in [
        "missing.txt: No such",
        "zero: not text",
        "binary.dat: not text",
        "broken.txt: No such",
        "empty.txt: found no puzzle",
        "loop: symbolic",
    ] {
        assert!(
            outcome.stderr.contains(message),
            "{message} in {}",
            outcome.stderr
        );
    }
}

#[test]
fn a_line_over_the_limit_is_refused_before_it_ends() {
    let mut child = binary().spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(&vec![b'1'; (1 << 20) + 1]).unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "invalid");
    writeln!(stdin, "11111\n{WIKIPEDIA}").unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    assert!(
        String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr)
            .contains("longer than 1 MiB")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn memory_stays_flat_behind_a_slow_puzzle() {
    let mut child = binary()
        .args(["count", "--limit", "20000000", "-j", "2"])
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let writer = std::thread::spawn(move || {
        writeln!(stdin, "{}", ".".repeat(81)).unwrap();
        (0..100).for_each(|_| stdin.write_all(many(10_000).as_bytes()).unwrap());
        stdin
    });
    assert_eq!(
        BufReader::new(stdout)
            .lines()
            .nth(1_000_000)
            .unwrap()
            .unwrap(),
        "1"
    );
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak: u64 = status
        .split("VmHWM:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    assert!(peak < 64_000, "{peak} kB");
    drop(writer.join());
    assert!(child.wait().unwrap().success());
}

#[test]
fn names_and_input_stay_text() {
    let name = "=1+1;\x1b[31m\"a\u{9b}\n.txt";
    let folder = Folder::with(&[(
        name,
        &format!("{}\x1b]0;x\x07{}\n{WIKIPEDIA}", &WIKIPEDIA[..75], "1"),
    )]);
    for format in ["line", "grid", "json", "csv"] {
        let outcome = folder.run(&[name, name, "--format", format]);
        assert!(
            outcome.stderr.contains("error")
                && outcome.stdout.contains("534678912") != (format == "grid")
        );
        assert!(
            (outcome.stdout + &outcome.stderr)
                .chars()
                .all(|c| c == '\n' || !c.is_control()),
            "{format}"
        );
    }
    assert_eq!(
        folder.run(&[name, "--format", "json"]).json()[0]["source"],
        name
    );
    assert!(folder.run(&[name, "--format", "csv"]).lines()[1].starts_with("\"'=1+1;"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_gives_valid_json() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[]);
    std::fs::write(
        folder
            .path("")
            .join(std::ffi::OsStr::from_bytes(b"caf\xe9.txt")),
        WIKIPEDIA,
    )
    .unwrap();
    assert_eq!(
        folder.run(&[".", "--format", "json"]).json()[0]["source"],
        "./caf\u{fffd}.txt"
    );
}

#[test]
fn many_bad_lines_get_few_messages() {
    let outcome = pipe(&[], format!("{}\n", &WIKIPEDIA[1..]).repeat(5000));
    assert_eq!(outcome.lines(), ["invalid"; 5000]);
    assert_eq!(
        (
            outcome.stderr.matches("^\n").count(),
            outcome.stderr.matches("error").count()
        ),
        (10, 100)
    );
    assert!(outcome.stderr.contains("and 4,900 more messages"));
}

#[test]
fn byte_order_marks_and_utf16_are_decoded() {
    let text = format!("\u{feff}数独 № 1\r\n{WIKIPEDIA}\r\n");
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.into_bytes(), little, big] {
        assert_eq!(pipe(&[], bytes).lines(), [SOLUTION]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_sort_naturally_among_others() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[]);
    for number in 1..200 {
        let ending: &[u8] = if number % 3 == 0 { b"\xe9" } else { b"" };
        let name = [format!("p{number}").as_bytes(), ending].concat();
        let path = folder.path("").join(std::ffi::OsStr::from_bytes(&name));
        std::fs::write(path, "\n".repeat(number - 1) + WIKIPEDIA).unwrap();
    }
    let records = folder.run(&[".", "--format", "json"]).json();
    assert!(
        records
            .iter()
            .map(|record| &record["line"])
            .eq(&Vec::from_iter(1..200))
    );
}

#[test]
fn a_closed_pipe_keeps_the_status_earned_so_far() {
    let wrong: String = SOLUTION.chars().rev().collect();
    let rows = format!("{WIKIPEDIA},{SOLUTION}\n").repeat(100_000);
    let folder = Folder::with(&[("in.csv", &format!("{WIKIPEDIA},{wrong}\n{rows}"))]);
    let mut child = folder.command(&["check", "in.csv"]).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert!(first.unwrap().unwrap().starts_with("fail"));
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
}
