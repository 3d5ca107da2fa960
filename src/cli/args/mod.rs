//! The command line's definition, from which the help, the man page and completions come.

mod groups;
pub mod help;
mod slips;
mod values;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
pub use groups::BatchArgs;
use groups::{GridArgs, LimitArgs, OutputArgs, SolvingArgs, VariantArgs};
use help::{EXAMPLES, EXIT_STATUS, hidden};
use sudoku_ilp::tools::generate::Symmetry;
use sudoku_ilp::tools::logic::{Level, Rating, Reach};
use values::{one_of, ratings, reach, symmetry};

/// Solve Sudoku as an integer linear program
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(after_long_help = format!("{EXAMPLES}\n\n{EXIT_STATUS}"))]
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
        solving: SolvingArgs,
    },
    /// Check that puzzles have one solution, and that their stated answers are right
    #[command(after_help = "Example:\n  sudoku-ilp check puzzles/collection.csv")]
    Check {
        /// Also name the givens that are not needed
        #[arg(long)]
        minimal: bool,
        #[command(flatten)]
        solving: SolvingArgs,
    },
    /// List the smallest changes that make a puzzle proper
    #[command(after_help = "Example:\n  sudoku-ilp repair puzzles/unsolvable.txt")]
    Repair(SolvingArgs),
    /// Show the digits that each cell holds in some solution
    #[command(after_help = "Example:\n  sudoku-ilp candidates puzzles/ambiguous.txt")]
    Candidates(SolvingArgs),
    /// Give the next move, and why it holds
    #[command(after_help = "Example:\n  sudoku-ilp hint puzzles/wikipedia.txt")]
    #[command(mut_args = hidden(&["stats", "rules", "boxes", "alphabet"]))]
    Hint(HintArgs),
    /// Rate difficulty on the Sudoku Explainer scale
    #[command(after_help = "Example:\n  sudoku-ilp rate puzzles/collection.csv")]
    #[command(mut_args = hidden(&["rules", "boxes", "alphabet"]))]
    Rate {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        limits: LimitArgs,
    },
    /// Make new puzzles
    #[command(
        after_help = "Example:\n  sudoku-ilp generate -n 24 --level hard --symmetry rotate180 --answers -o book.pdf"
    )]
    #[command(mut_arg("answers", |arg| arg.hide_short_help(false)))]
    Generate(GenerateArgs),
    /// Drop givens until none can be spared
    #[command(
        alias = "minimize",
        after_help = "Example:\n  sudoku-ilp minimise puzzles/wikipedia.txt"
    )]
    Minimise {
        /// Drop givens only together with their images
        #[arg(long, default_value = "none", value_parser = symmetry())]
        symmetry: Symmetry,
        /// Another seed drops them in another order
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        limits: LimitArgs,
    },
    /// Show the puzzles, unsolved, in any format
    #[command(
        after_help = "Example:\n  sudoku-ilp show puzzles/collection.csv --answers -o sheet.pdf"
    )]
    #[command(mut_args = hidden(&["stats"]))]
    Show {
        #[command(flatten)]
        batch: BatchArgs,
        #[command(flatten)]
        limits: LimitArgs,
    },
    /// Give the form that a puzzle shares with all its disguises
    #[command(after_help = "Example:\n  sudoku-ilp canon puzzles/wikipedia.txt")]
    #[command(mut_args = hidden(&["stats", "rules", "boxes", "alphabet"]))]
    Canon(BatchArgs),
    /// Keep only the puzzles that are new, up to symmetry
    #[command(
        after_help = "Example:\n  sudoku-ilp dedupe train.csv --against test.csv -o clean.csv"
    )]
    #[command(mut_args = hidden(&["stats", "rules", "boxes", "alphabet"]))]
    Dedupe {
        /// Also drop the puzzles that this input has; may be given more than once
        #[arg(long, value_name = "INPUT")]
        against: Vec<PathBuf>,
        #[command(flatten)]
        batch: BatchArgs,
    },
    /// Write a puzzle's ILP as an LP or MPS file
    #[command(after_help = "Example:\n  sudoku-ilp model puzzles/hard.txt -o hard.mps")]
    Model(ModelArgs),
    /// Show the LP relaxation on the grid
    #[command(mut_args = hidden(&["solver", "cpu"]))]
    #[command(after_help = "Example:\n  sudoku-ilp relax puzzles/very-hard.txt")]
    Relax {
        /// Relax only what presolve leaves open, with its clique cuts
        #[arg(long, conflicts_with = "no_presolve")]
        presolved: bool,
        #[command(flatten)]
        solving: SolvingArgs,
    },
    /// Print a shell's completion script
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a directory, or print the main one
    Man {
        /// Where to write a page for each command
        directory: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct SolveArgs {
    /// Stop at one solution, without checking that it is the only one
    #[arg(long)]
    pub first: bool,
    #[command(flatten)]
    pub solving: SolvingArgs,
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
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct ModelArgs {
    /// A file with one puzzle, `-` for standard input, or the puzzle itself
    pub input: Option<PathBuf>,
    /// The file format [default: mps for an output file named *.mps, lp otherwise]
    #[arg(long, value_enum)]
    pub format: Option<ModelFormat>,
    /// Write only what presolve leaves open, with its clique cuts
    #[arg(long)]
    pub presolved: bool,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace an output file that holds something else
    #[arg(short, long)]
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

#[derive(Args)]
pub struct GenerateArgs {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub count: u64,
    /// Keep to a level of difficulty; an easy puzzle keeps the extra givens that it needs
    #[arg(long, value_parser = one_of(Level::ALL.map(|level| (level.name(), level))))]
    pub level: Option<Level>,
    /// Keep to a range of ratings, such as 4.0-6.5
    #[arg(long, value_name = "RANGE", conflicts_with = "level", value_parser = ratings)]
    pub rating: Option<RangeInclusive<Rating>>,
    /// How the givens are laid out
    #[arg(long, default_value = "none", value_parser = symmetry())]
    pub symmetry: Symmetry,
    /// The same seed gives the same puzzles [default: a new one, which is reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Threads, up to the number of cores [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub variant: VariantArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Command {
    /// Whether it would read standard input for want of any other.
    pub fn lacks_input(&self) -> bool {
        match self {
            Self::Solve(SolveArgs { solving, .. })
            | Self::Count { solving, .. }
            | Self::Check { solving, .. }
            | Self::Repair(solving)
            | Self::Candidates(solving)
            | Self::Relax { solving, .. } => solving.batch.inputs.is_empty(),
            Self::Hint(HintArgs { batch, .. })
            | Self::Rate { batch, .. }
            | Self::Minimise { batch, .. }
            | Self::Show { batch, .. }
            | Self::Canon(batch)
            | Self::Dedupe { batch, .. } => batch.inputs.is_empty(),
            Self::Model(args) => args.input.is_none(),
            Self::Generate(_) | Self::Completions { .. } | Self::Man { .. } => false,
        }
    }
}
