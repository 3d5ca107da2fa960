//! Times sudoku-ilp beside any other solver, as whole processes, on your own puzzle files.
//!
//! ```text
//! cargo bench --bench race -- list.txt --options '--solver search' --peer 'qqwing --solve --one-line < {}'
//! ```

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Time sudoku-ilp beside other solvers
#[derive(Parser)]
struct Args {
    /// Puzzle files
    files: Vec<PathBuf>,
    /// A shell command that solves the file `{}` to standard output; may be repeated
    #[arg(long)]
    peer: Vec<String>,
    /// Options for sudoku-ilp
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    options: String,
    /// Threads for sudoku-ilp
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Runs of each program, taken in turn; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    runs: u8,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let ours = format!("\"$2\" -j {} {} {{}}", args.jobs, args.options);
    let commands: Vec<&String> = [&ours].into_iter().chain(&args.peer).collect();
    let scratch = tempfile::tempdir()?;
    let output = |program: usize| scratch.path().join(program.to_string());
    let default = [PathBuf::from("puzzles/collection.csv")];

    for file in if args.files.is_empty() {
        &default
    } else {
        &args.files[..]
    } {
        let mut times = vec![Vec::new(); commands.len()];
        for _ in 0..args.runs {
            for (program, command) in commands.iter().enumerate() {
                times[program].push(seconds(command, file, &output(program))?);
            }
        }
        let medians: Vec<f64> = times.into_iter().map(median).collect();
        let answers = std::fs::read_to_string(output(0))?;
        let each = |seconds: f64| seconds * 1e6 / answers.lines().count() as f64;
        println!("{}: {} puzzles", file.display(), answers.lines().count());
        println!(
            "{:>12.3} µs a puzzle  sudoku-ilp {}",
            each(medians[0]),
            args.options
        );
        for (program, peer) in (1..).zip(&args.peer) {
            let (same, unique) = agreement(&answers, &std::fs::read_to_string(output(program))?);
            let ratio = medians[program] / medians[0];
            println!(
                "{:>12.3} µs a puzzle  {ratio:.2}x our time, {same} of {unique} unique solutions agree: {peer}",
                each(medians[program])
            );
        }
    }
    Ok(())
}

fn seconds(command: &str, file: &Path, output: &Path) -> Result<f64> {
    // The paths go in as arguments, so that the shell never reads them as code.
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &command.replace("{}", "\"$1\""), "sh"])
        .arg(file)
        .arg(env!("CARGO_BIN_EXE_sudoku-ilp"));
    shell.stdout(File::create(output)?);
    let start = Instant::now();
    let status = shell.status().context("cannot run sh")?;
    // Status 1 only says that some puzzle has no solution.
    ensure!(
        matches!(status.code(), Some(0 | 1)),
        "`{command}` ended with {status}"
    );
    Ok(start.elapsed().as_secs_f64())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// How many of our unique solutions stand on the same line of the peer's output, and of how many.
fn agreement(ours: &str, theirs: &str) -> (usize, usize) {
    let is_unique = |line: &&str| line.len() >= 16 && !line.contains(' ');
    let same = ours
        .lines()
        .zip(theirs.lines())
        .filter(|(ours, theirs)| is_unique(ours) && theirs.contains(ours));
    (same.count(), ours.lines().filter(is_unique).count())
}
