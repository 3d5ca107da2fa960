//! Other solvers read our LP and MPS files, and find our solution in them.
//!
//! Each needs its solver installed, so these run only with `--ignored`.

use std::process::Command;

use crate::common::{Folder, run};

/// `solve` gets a directory and the model's file in it, and returns the variables at 1.
fn check(solve: impl Fn(&Folder, &str) -> Vec<String>) {
    for puzzle in [
        "puzzles/wikipedia.txt",
        "puzzles/very-hard.txt",
        "puzzles/variants/killer.json",
        "puzzles/variants/lines.json",
    ] {
        let solution = run(&[puzzle]).stdout.trim().to_owned();
        let size = solution.len().isqrt();
        for (format, presolved) in [("lp", false), ("mps", false), ("lp", true), ("mps", true)] {
            let options = [
                &["model", puzzle, "--format", format][..],
                if presolved { &["--presolved"] } else { &[] },
            ]
            .concat();
            let (model, file) = (run(&options).stdout, format!("model.{format}"));
            // What presolve has filled is in the comments at the top.
            let comments = model.lines().filter_map(|line| {
                line[1..]
                    .strip_prefix("   ")
                    .filter(|_| !line.starts_with(' '))
            });
            let mut grid: Vec<u8> =
                format!("{:.<1$}", comments.collect::<String>(), size * size).into();
            for name in solve(&Folder::with(&[(&file, &model)]), &file)
                .iter()
                .filter(|name| name.starts_with("x_"))
            {
                let numbers: Vec<usize> = name
                    .split('_')
                    .skip(1)
                    .map(|part| part[1..].parse().unwrap())
                    .collect();
                grid[(numbers[0] - 1) * size + numbers[1] - 1] = b'0' + numbers[2] as u8;
            }
            assert_eq!(String::from_utf8(grid).unwrap(), solution, "{options:?}");
        }
    }
}

/// Runs a solver that writes to `out`, and returns the words there that `offset` words on have a 1.
fn ones(folder: &Folder, program: &str, args: &[&str], offset: usize) -> Vec<String> {
    let output = Command::new(program)
        .args(args)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stdout)
    );
    let report = folder.read("out");
    let words: Vec<_> = report.split_whitespace().collect();
    let is_one = |word: &str| {
        word.parse::<f64>()
            .is_ok_and(|value| (value - 1.0).abs() < 1e-6)
    };
    words
        .windows(offset + 1)
        .filter(|words| is_one(words[offset]))
        .map(|words| words[0].to_owned())
        .collect()
}

#[test]
#[ignore = "needs glpsol"]
fn glpsol() {
    check(|folder, file| {
        ones(
            folder,
            "glpsol",
            &[
                if file.ends_with("lp") {
                    "--lp"
                } else {
                    "--freemps"
                },
                file,
                "-o",
                "out",
            ],
            2,
        )
    });
}

#[test]
#[ignore = "needs cbc"]
fn cbc() {
    check(|folder, file| ones(folder, "cbc", &[file, "solve", "solution", "out"], 1));
}

#[test]
#[ignore = "needs Python with highspy"]
fn highs() {
    let script = "import highspy, sys; h = highspy.Highs(); h.readModel(sys.argv[1]); h.run(); h.writeSolution('out', 0)";
    check(|folder, file| ones(folder, "python3", &["-c", script, file], 1));
}
