//! The command line's definition, from which the help, the man page and completions come.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use sudoku_ilp::{Alphabet, BoxShape, Cpu, Goal, GridRule, Method, ParseOptions, Reach, Solver};

use crate::report::Format;

pub const EXAMPLES: &str = "\
Examples:
  sudoku-ilp puzzles/wikipedia.txt           solve a file
  cat list.txt | sudoku-ilp > answers.txt    solve a pipe
  sudoku-ilp puzzles --format csv            solve a directory
  sudoku-ilp --solver search hard-list.txt   sweep a list of hard puzzles
  sudoku-ilp check data.csv                  verify puzzles and their answers
  sudoku-ilp repair puzzles/unsolvable.txt   find the mistyped digit";

const EXIT_STATUS: &str = "\
Exit status (the highest that applies):
  0  every puzzle was solved, passed or answered
  1  a puzzle has no solution (solve) or failed (check)
  2  bad input, output that could not be written, or bad usage
  3  a time-out or a solver failure";

/// Solve Sudoku as an integer linear program
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{EXIT_STATUS}"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve puzzles (the default command)
    #[command(after_help = EXAMPLES)]
    Solve(SolveArgs),
    /// Count solutions
    #[command(after_help = "Example:\n  sudoku-ilp count --list puzzles/ambiguous.txt")]
    Count {
        /// Stop at this many solutions, and print `N+`
        #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
        limit: u64,
        /// Print each solution before the number
        #[arg(long)]
        list: bool,
        #[command(flatten)]
        batch: BatchArgs,
    },
    /// Check that puzzles have one solution, and that their stated answers are right
    #[command(after_help = "Example:\n  sudoku-ilp check puzzles/collection.csv")]
    Check {
        /// Also name the givens that are not needed
        #[arg(long)]
        minimal: bool,
        #[command(flatten)]
        batch: BatchArgs,
    },
    /// List the smallest changes that make a puzzle proper
    #[command(after_help = "Example:\n  sudoku-ilp repair puzzles/unsolvable.txt")]
    Repair(BatchArgs),
    /// Show the digits that each cell holds in some solution
    #[command(after_help = "Example:\n  sudoku-ilp candidates puzzles/ambiguous.txt")]
    Candidates(BatchArgs),
    /// Give the next move, and why it holds
    #[command(after_help = "Example:\n  sudoku-ilp hint puzzles/wikipedia.txt")]
    Hint(HintArgs),
    /// Rate difficulty on the Sudoku Explainer scale
    #[command(after_help = "Example:\n  sudoku-ilp rate puzzles/collection.csv")]
    Rate(BatchArgs),
    /// Write a puzzle's ILP as an LP or MPS file
    #[command(after_help = "Example:\n  sudoku-ilp model puzzles/hard.txt -o hard.mps")]
    Model(ModelArgs),
    /// Show the LP relaxation on the grid
    #[command(after_help = "Example:\n  sudoku-ilp relax puzzles/very-hard.txt")]
    Relax {
        /// Relax only what presolve leaves open, with its clique cuts
        #[arg(long, conflicts_with = "no_presolve")]
        presolved: bool,
        #[command(flatten)]
        batch: BatchArgs,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a directory, or print the main one
    Man { directory: Option<PathBuf> },
}

#[derive(Args)]
pub struct SolveArgs {
    /// Stop at one solution, without checking that it is the only one
    #[arg(long)]
    pub first: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct HintArgs {
    /// Your own grid so far, as a file or written out; wrong digits are named first
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    pub progress: Option<PathBuf>,
    /// Name only the technique, and where to look
    #[arg(long)]
    pub nudge: bool,
    /// How many steps to give [default: up to the next digit]
    #[arg(long, value_name = "N|all", value_parser = reach)]
    pub steps: Option<Reach>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct ModelArgs {
    /// A file with one puzzle, `-` for standard input, or the puzzle itself
    pub input: Option<PathBuf>,
    /// [default: mps for an output file named *.mps, lp otherwise]
    #[arg(long, value_enum)]
    pub format: Option<ModelFormat>,
    /// Write only what presolve leaves open, with its clique cuts
    #[arg(long)]
    pub presolved: bool,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace an output file even if it holds puzzles
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub grids: GridArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ModelFormat {
    /// CPLEX LP
    Lp,
    /// Free MPS
    Mps,
}

/// What all the commands that take many puzzles share.
#[derive(Args)]
pub struct BatchArgs {
    /// Files, directories, `-` for standard input, or puzzles written out
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// What solves the part that needs a guess; auto is microlp, then search if that runs away
    #[arg(long, help_heading = "Solving", default_value = "auto")]
    #[arg(value_parser = one_of([("auto", Method::Auto), ("microlp", Method::Microlp), ("search", Method::Search)]))]
    solver: Method,
    /// Hand the whole model to the solver
    #[arg(long, help_heading = "Solving")]
    no_presolve: bool,
    /// Time allowed for each puzzle, such as 500ms or 10s
    #[arg(long, help_heading = "Solving", value_name = "DURATION", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    /// Threads, up to the number of cores [default: all cores]
    #[arg(short, long, help_heading = "Solving", value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// The widest vector instructions to use
    #[arg(long, help_heading = "Solving", default_value = "best")]
    #[arg(value_parser = one_of([("best", Cpu::Best), ("avx2", Cpu::Avx2), ("baseline", Cpu::Baseline)]))]
    cpu: Cpu,

    /// [default: grid on a terminal, line otherwise]
    #[arg(long, help_heading = "Output", value_enum)]
    pub format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(short, long, help_heading = "Output", value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Write one file for each input, in the same tree
    #[arg(
        long,
        help_heading = "Output",
        value_name = "DIR",
        conflicts_with = "output"
    )]
    pub output_dir: Option<PathBuf>,
    /// Replace an output file even if it holds puzzles
    #[arg(long, help_heading = "Output")]
    pub force: bool,
    /// Leave out the `path:line:` prefix
    #[arg(long, help_heading = "Output")]
    pub no_filename: bool,
    /// Report the model's size, the work of each stage and the rate on standard error
    #[arg(long, help_heading = "Output")]
    pub stats: bool,

    #[command(flatten)]
    pub grids: GridArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct GridArgs {
    /// Variant rules, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(GridRule::ALL.map(|rule| (rule.name(), rule))))]
    rules: Vec<GridRule>,
    /// The shape of a box [default: the squarest, wider than tall]
    #[arg(long = "box", value_name = "ROWSxCOLUMNS", value_parser = box_shape)]
    boxes: Option<BoxShape>,
    /// The first symbol in grids over 9×9 [default: recognised from the grid]
    #[arg(long, value_name = "FIRST", ignore_case = true)]
    #[arg(value_parser = one_of([("1", Alphabet::FromOne), ("0", Alphabet::FromZero), ("A", Alphabet::Letters)]))]
    alphabet: Option<Alphabet>,
    /// The column of a table, or the key of a JSON record, that holds the puzzle
    #[arg(long, value_name = "NAME")]
    puzzle_column: Option<String>,
    /// The column or key that holds the solution
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,
}

impl Cli {
    /// Parses the arguments. Options may also come before the command, as in `-j 1 count`.
    pub fn from_env() -> Self {
        let cli = Self::parse();
        let first = cli
            .solve
            .batch
            .inputs
            .first()
            .filter(|first| !first.exists());
        let Some(command) = first
            .and_then(|first| first.to_str())
            .filter(|name| Command::has_subcommand(name))
        else {
            return cli;
        };
        let mut arguments = Vec::from_iter(std::env::args_os());
        let at = arguments
            .iter()
            .position(|argument| argument == command)
            .unwrap_or(1);
        arguments[1..=at].rotate_right(1);
        Self::parse_from(arguments)
    }
}

impl Command {
    /// Whether it would read standard input for want of any other.
    pub fn lacks_input(&self) -> bool {
        match self {
            Self::Solve(SolveArgs { batch, .. })
            | Self::Count { batch, .. }
            | Self::Check { batch, .. }
            | Self::Repair(batch)
            | Self::Candidates(batch)
            | Self::Rate(batch)
            | Self::Hint(HintArgs { batch, .. })
            | Self::Relax { batch, .. } => batch.inputs.is_empty(),
            Self::Model(args) => args.input.is_none(),
            Self::Completions { .. } | Self::Man { .. } => false,
        }
    }
}

impl BatchArgs {
    pub fn solver(&self, goal: Goal) -> Solver {
        Solver {
            goal,
            method: self.solver,
            presolve: !self.no_presolve,
            timeout: self.timeout,
            cpu: self.cpu,
            ..Solver::default()
        }
    }
}

impl GridArgs {
    pub fn options(&self) -> ParseOptions {
        ParseOptions {
            boxes: self.boxes,
            alphabet: self.alphabet,
            rules: self.rules.clone(),
            solutions: false,
            progress: false,
            originals: false,
            puzzle_column: self.puzzle_column.clone(),
            solution_column: self.solution_column.clone(),
        }
    }
}

/// Parses a library type by name, so that the library need not know of clap.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |chosen| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&chosen))
            .expect("clap has checked the name")
            .1
    })
}

fn reach(text: &str) -> Result<Reach, &'static str> {
    match text.parse::<NonZeroUsize>() {
        Ok(steps) => Ok(Reach::Steps(steps.get())),
        Err(_) if text == "all" => Ok(Reach::Steps(usize::MAX)),
        Err(_) => Err("expected a number from 1, or `all`"),
    }
}

fn box_shape(text: &str) -> Result<BoxShape, &'static str> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = sides.ok_or("expected rows and columns, such as 2x3")?;
    BoxShape::new(rows, columns).ok_or("a box must have from 4 to 25 cells")
}
