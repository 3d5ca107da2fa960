//! Output files: whole or not at all, and never in place of something else.
#![cfg(unix)]

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::common::{Folder, SOLUTION, WIKIPEDIA, binary, finish};

fn many(count: usize) -> String {
    format!("{WIKIPEDIA}\n").repeat(count)
}

#[test]
fn output_goes_to_one_file_or_to_a_tree() {
    let folder = Folder::with(&[("in/a.txt", WIKIPEDIA), ("in/sub/b.txt", &many(2))]);
    assert_eq!(folder.run(&["in/a.txt", "-o", "one"]).stdout, "");
    assert_eq!(folder.read("one"), format!("{SOLUTION}\n"));
    assert_eq!(folder.run(&["in", "--output-dir", "out"]).status, 0);
    assert_eq!(
        [folder.read("out/a.txt"), folder.read("out/sub/b.txt")],
        [1, 2].map(|n| format!("{SOLUTION}\n").repeat(n))
    );
    folder.run(&["in", "--output-dir", "out", "--format", "csv"]);
    assert!(folder.read("out/sub/b.txt.csv").starts_with("source,line,"));
}

#[test]
fn output_goes_through_a_link_or_to_a_device_without_replacing_it() {
    let folder = Folder::with(&[("real", "old")]);
    symlink("real", folder.path("link")).unwrap();
    folder.run(&[WIKIPEDIA, "-fo", "link"]);
    assert!(folder.path("link").is_symlink() && folder.read("real").trim() == SOLUTION);
    assert_eq!(
        folder.run(&[WIKIPEDIA, "-o", "/dev/stdout"]).lines(),
        [SOLUTION]
    );
}

#[test]
fn an_input_is_never_overwritten() {
    let files = [
        ("in/a.txt", WIKIPEDIA),
        ("in/sub/a.txt", WIKIPEDIA),
        ("in/full.txt", SOLUTION),
    ];
    let folder = Folder::with(&files);
    symlink("in/a.txt", folder.path("link")).unwrap();
    for args in [
        &["in/a.txt", "-o", "in/../in/a.txt"][..],
        &["in/a.txt", "-o", "link"],
        &["in", "-o", "in/a.txt"],
        &["check", "in/full.txt", "-o", "in/full.txt", "--force"],
        &["in", "--output-dir", "in"],
        &["in", "--output-dir", "in/sub"],
        &["in/a.txt", "--output-dir", "in"],
        &["in/a.txt", "in/sub/a.txt", "--output-dir", "out"],
        &["model", "in/a.txt", "-o", "in/a.txt"],
    ] {
        assert_eq!(folder.run(args).status, 2, "{args:?}");
    }
    let a = || {
        File::options()
            .read(true)
            .append(true)
            .open(folder.path("in/a.txt"))
            .unwrap()
    };
    assert_eq!(
        finish(folder.command(&["-o", "in/a.txt"]).stdin(a()), "").status,
        2
    );
    assert_eq!(
        finish(folder.command(&["in/a.txt"]).stdout(a()), "").status,
        2
    );
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
}

#[test]
fn a_run_never_reads_its_own_output() {
    for (option, target, file) in [
        ("-o", "in/all.txt", "in/all.txt"),
        ("--output-dir", "in/out", "in/out/a.txt"),
    ] {
        let folder = Folder::with(&[("in/a.txt", WIKIPEDIA)]);
        for _ in 0..2 {
            assert_eq!(folder.run(&["in", option, target]).status, 0);
            assert_eq!(folder.read(file).lines().count(), 1);
        }
        assert!(!folder.path("in/out/out").exists());
    }
    let folder = Folder::with(&[("a.txt", &many(20_000))]);
    assert_eq!(
        finish(
            folder
                .command(&["."])
                .stdout(File::create(folder.path("z.txt")).unwrap()),
            ""
        )
        .status,
        0
    );
    assert_eq!(folder.read("z.txt").lines().count(), 20_000);
}

#[test]
fn an_unwritable_destination_fails_before_any_input_is_read() {
    let folder = Folder::with(&[("file", "")]);
    for args in [
        ["-o", "missing/out"],
        ["-o", "."],
        ["--output-dir", "file/out"],
    ] {
        let mut child = folder.command(&args).spawn().unwrap();
        let _kept_open = child.stdin.take();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.code() == Some(2) && output.stderr.starts_with(b"error: cannot write to")
        );
    }
}

#[test]
fn an_interrupted_run_leaves_the_old_file() {
    let folder = Folder::with(&[("out", "old")]);
    let mut child = folder.command(&["-fo", "out"]).spawn().unwrap();
    // More than the pipe and the reader hold, so output has begun once this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(many(100_000).as_bytes()).unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -TERM {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.read("out"), "old");
    assert!(!cfg!(target_os = "linux") || folder.names() == ["out"]);
}

#[test]
fn a_disk_that_fills_up_leaves_the_old_file_and_status_2() {
    for command in ["in.txt", "generate -n 5000 --seed 1"] {
        let folder = Folder::with(&[("in.txt", &many(5000)), ("out", "old")]);
        let script = format!("trap '' XFSZ; ulimit -f 64; exec \"$0\" {command} -fo out");
        let output = Command::new("sh")
            .args(["-c", &script])
            .arg(binary().get_program())
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stderr.starts_with(b"error: cannot write to out"));
        assert_eq!(
            (folder.read("out"), folder.names().len()),
            ("old".into(), 2)
        );
    }
}

#[test]
fn a_missing_input_leaves_the_old_file() {
    let folder = Folder::with(&[("out", "old")]);
    assert_eq!(
        (
            folder.run(&["missing.txt", "-fo", "out"]).status,
            folder.read("out")
        ),
        (2, "old".into())
    );
}

#[test]
fn output_to_a_descriptor_goes_where_the_descriptor_stands() {
    for (path, number) in [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/5", 5)] {
        let folder = Folder::with(&[]);
        let script = format!(
            "{{ echo $1 >&{number}; \"$0\" $1 -o {path}; echo end >&{number}; }} {number}>log"
        );
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script])
            .arg(binary().get_program())
            .arg(WIKIPEDIA);
        assert!(
            shell
                .current_dir(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(
            folder.read("log"),
            format!("{WIKIPEDIA}\n{SOLUTION}\nend\n")
        );
    }
}

#[test]
fn a_dangling_chain_of_links_leads_to_an_ordinary_file() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&[("sub/other", "")]);
    symlink("sub/second", folder.path("first")).unwrap();
    symlink("real", folder.path("sub/second")).unwrap();
    assert_eq!(folder.run(&[WIKIPEDIA, "-o", "first"]).status, 0);
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode();
    assert_eq!(mode("sub/real"), mode("sub/other"));
    assert!(folder.path("sub/second").is_symlink());

    symlink("loop", folder.path("loop")).unwrap();
    assert_eq!(folder.run(&[WIKIPEDIA, "-o", "loop"]).status, 2);
}

#[test]
fn a_file_that_holds_anything_else_is_replaced_only_by_force() {
    for (args, file) in [
        (&["in", "-o", "in/mine.txt"][..], "in/mine.txt"),
        (&["in", "-o", "mine.csv"], "mine.csv"),
        (&["in", "--output-dir", "out"], "out/a.txt"),
        (&["model", "-oa.lp", WIKIPEDIA], "a.lp"),
        (&["rate", "in", "--format", "grid", "-o", "f"], "f"),
        (&["generate", "--seed", "1", "-o", "new.svg"], "new.svg"),
    ] {
        let folder = Folder::with(&[("in/a.txt", WIKIPEDIA), (file, "")]);
        assert_eq!(folder.run(args).status, 0, "{args:?}");
        let written = folder.read(file);
        let modified = || folder.path(file).metadata().unwrap().modified().unwrap();
        let first_time = modified();
        assert_eq!((folder.run(args).status, modified()), (0, first_time));

        let shorter = &written[..written.len() - 1];
        for other in [
            "notes",
            shorter,
            &format!("{shorter}!"),
            &format!("{written}!"),
        ] {
            folder.write(file, other);
            let refused = folder.run(args);
            assert!(
                refused.status == 2 && refused.stderr.contains("--force"),
                "{args:?}"
            );
            assert_eq!(folder.read(file), other);
            assert_eq!(folder.run(&[args, &["--force"]].concat()).status, 0);
            assert_eq!(folder.read(file), written);
        }
    }
}

#[test]
fn a_picture_of_nothing_leaves_no_stale_file() {
    let folder = Folder::with(&[]);
    let none = [WIKIPEDIA, "--only", "multiple", "-o", "a.pdf"];
    assert_eq!((folder.run(&none).status, folder.names().len()), (0, 0));
    folder.run(&[WIKIPEDIA, "-o", "a.pdf"]);
    assert_eq!(folder.run(&none).status, 2);
    assert_eq!(folder.run(&[&none[..], &["-f"]].concat()).status, 0);
    let pdf = String::from_utf8_lossy_owned(std::fs::read(folder.path("a.pdf")).unwrap());
    assert!(pdf.contains("/Count 1") && !pdf.contains("(5)"), "{pdf}");
}

#[test]
fn an_extension_of_a_format_that_is_not_written_is_refused() {
    let folder = Folder::with(&[]);
    for args in [
        &[WIKIPEDIA, "-o", "x.png"][..],
        &[WIKIPEDIA, "-o", "x.XLSX", "--format", "csv"],
        &["generate", "-o", "x.txt.gz"],
        &[WIKIPEDIA, "-o", "x.lp"],
        &["model", WIKIPEDIA, "-o", "x.pdf"],
    ] {
        assert_eq!((folder.run(args).status, folder.names().len()), (2, 0));
    }
}

#[test]
fn lines_get_no_name_that_promises_a_table_or_json() {
    let list = serde_json::json!([WIKIPEDIA]).to_string();
    let folder = Folder::with(&[
        ("in/a.csv", WIKIPEDIA),
        ("in/b.json", &list),
        ("in/c.txt", WIKIPEDIA),
    ]);
    assert_eq!(folder.run(&["in", "--output-dir", "out"]).status, 0);
    for name in ["out/a.csv.txt", "out/b.json.txt", "out/c.txt"] {
        assert_eq!(folder.read(name).trim(), SOLUTION);
    }
}

#[test]
fn bad_usage_makes_no_output_directory() {
    let folder = Folder::with(&[("a.txt", WIKIPEDIA)]);
    let outcome = folder.run(&["a.txt", "--only", "pass", "--output-dir", "out"]);
    assert_eq!((outcome.status, folder.path("out").exists()), (2, false));
}
