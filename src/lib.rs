//! A Sudoku solver built on an integer linear program, in four stages.
//!
//! ```
//! use sudoku_ilp::{Ilp, Limits, Model, Puzzle, Solutions, print};
//!
//! // 1. The parser reads 81 characters.
//! let line = "..21....8...2..4..9...7..2.5..8..36....5.......8.6...1.3..2..9.4...1......6..5..7";
//! let puzzle: Puzzle = line.parse()?;
//!
//! // 2. The model has 729 binary variables, their constraints, and a zero objective.
//! let model = Model::new(&puzzle)?;
//!
//! // 3. microlp, through good_lp, returns an assignment.
//! let mut microlp = Ilp::new(&model, Limits::default());
//! let assignment = microlp.next_solution()?.ok_or("no solution")?;
//!
//! // 4. The printer gets it as a grid.
//! let grid = model.decode(&assignment);
//! puzzle.verify(&grid)?;
//! println!("{}", print::Boxed::new(&puzzle, &grid));
//!
//! assert!(print::line(&puzzle, &grid).starts_with("642153978"));
//! assert_eq!(microlp.next_solution()?, None, "it is the only solution");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`pipeline::solve`] is those steps as a function, and is what `--no-presolve` runs. A [`Solver`]
//! gives the same verdicts sooner, because presolve finishes most puzzles before microlp sees them.
//!
//! ```
//! use sudoku_ilp::{Puzzle, Solver, Verdict};
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let answer = Solver::default().solve(&puzzle)?;
//!
//! assert_eq!(answer.verdict(), Verdict::Unique);
//! assert!(answer.solution.unwrap().to_string().starts_with("534678912"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A batch runs on all cores, hundreds of puzzles to a vector register. By default whatever needs
//! a guess goes to the microlp solver; [`Method::Search`] is far faster on hard puzzles.
//!
//! ```
//! use sudoku_ilp::{Method, Parser, Puzzle, Solver};
//!
//! let text = std::fs::read("puzzles/collection.csv")?;
//! let entries = Parser::default().parse(&text);
//! let puzzles: Vec<Puzzle> = entries.into_iter().map(|entry| entry.puzzle).collect::<Result<_, _>>()?;
//!
//! let solver = Solver { method: Method::Search, ..Solver::default() };
//! for answer in solver.solve_batch(&puzzles) {
//!     println!("{:?}", answer?.verdict());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The other questions are [`hint`], [`rate`], [`check`], [`candidates`], [`repair`], [`minimise`],
//! [`canon`], [`list`] and [`relax`]. A [`Generator`] makes new puzzles, [`Puzzle::builder`] makes a
//! variant in code, and [`Model`] writes LP and MPS files. The library never prints or exits, and
//! with `default-features = false` it needs none of the command line's crates.

// The four stages, the words that they share, and the function that joins them.
mod ilp;
mod model;
mod parse;
pub mod pipeline;
pub mod print;
mod puzzle;

// Faster and safer, behind the same answers.
mod solve;

mod answer;
mod deadline;
mod error;
mod tools;

pub use answer::{Answer, Effort, Goal, Stage, Verdict};
pub use error::{Error, ErrorKind};
pub use ilp::{Ilp, Limits};
pub use model::{Assignment, Model, ModelSize, Solutions};
pub use parse::{Entries, Entry, Original, ParseError, ParseOptions, Parser, Setting, Silence};
pub use puzzle::{
    Alphabet, BLANK, BoxShape, BuildError, Cell, Digit, Grid, GridRule, House, Mark, Puzzle,
    PuzzleBuilder, Rule, Slope,
};
pub use puzzle::{Clash, Violation};
pub use solve::kernel::Cpu;
pub use solve::{Budgets, Method, Solver};
pub use tools::{analyse::*, canon::*, generate::*, logic::*};

#[cfg(test)]
#[path = "../tests/common/oracle.rs"]
mod oracle;
