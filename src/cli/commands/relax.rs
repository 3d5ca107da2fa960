//! `relax`: which cells the LP relaxation leaves fractional.

use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_ilp::puzzle::{Cell, Digit};
use sudoku_ilp::tools::analyse::{Relaxation, relax};
use sudoku_ilp::{Error, Goal, Puzzle, print};

use crate::args::SolvingArgs;
use crate::args::help::hidden;
use crate::job::{Case, Command, Job, Screening};
use crate::record::{Exit, Picture, Purpose, Record, Status, View};
use crate::text::counted;

const NO_PROOF: &str = "note: an integral point is a solution, but no proof that it is unique";
const INFEASIBLE: &str = "unsolvable: not even fractions can meet the constraints";

/// Show the LP relaxation on the grid
#[derive(Args)]
#[command(mut_args = hidden(&["solver", "no_presolve", "cpu"]))]
#[command(after_help = "Example:\n  sudoku-ilp relax puzzles/very-hard.txt")]
pub struct Relax {
    /// Relax only what presolve leaves open, with its clique cuts
    #[arg(long, conflicts_with = "no_presolve")]
    presolved: bool,
    #[command(flatten)]
    solving: SolvingArgs,
}

impl Command for Relax {
    fn job(&self) -> Job<'_> {
        Job {
            caveat: Some((Status::Integral, NO_PROOF)),
            screening: Screening::None,
            ..Job::new(&self.solving.batch, Purpose::Solve, &["fractional"])
        }
    }

    fn record(&self, case: Case) -> Result<Record, Error> {
        let mut solver = self.solving.solver(Goal::First);
        solver.presolve = self.presolved;
        let Some(relaxation) = relax(case.puzzle, &solver)? else {
            let mut record = case.new_record(Status::Unsolvable, Exit::Success);
            record.picture(|| Picture::new(INFEASIBLE, case.puzzle.givens()));
            return Ok(record);
        };
        let is_integral = relaxation.fractions.is_empty();
        let status = if is_integral {
            Status::Integral
        } else {
            Status::Fractional
        };
        let mut record = case.new_record(status, Exit::Success);
        record.line(|| {
            format!(
                "{} {}",
                print::line(case.puzzle, &relaxation.whole),
                status.word()
            )
        });
        record.fields(|| [relaxation.fractions.iter().map(field).collect()]);
        record.picture(|| picture(&relaxation, case.puzzle, case.view));
        record.solution = is_integral.then_some(relaxation.whole);
        record.effort = Some(Box::new(relaxation.effort));
        Ok(record)
    }
}

fn field(&(cell, digit, value): &(Cell, Digit, f64)) -> Value {
    // Six places are all that microlp vouches for.
    let value = (value * 1e6).round() / 1e6;
    json!({"cell": cell.to_string(), "digit": digit, "value": value})
}

/// A page shows the fractions in their cells, and the terminal lists them below the grid.
fn picture(relaxation: &Relaxation, puzzle: &Puzzle, view: View) -> Picture {
    let Relaxation {
        whole, fractions, ..
    } = relaxation;
    let headline = match whole.blanks().count() {
        0 => "integral: the relaxation alone gives a solution".into(),
        count => format!("fractional in {}", counted(count, "cell")),
    };
    let mut picture = Picture::new(headline, whole);
    picture.marked = whole.blanks().collect();
    if view == View::Page {
        let weights = fractions
            .iter()
            .map(|&(cell, digit, value)| (cell, digit, value as f32));
        picture.pencil = weights.collect();
        return picture;
    }
    let share = |&(_, digit, value): &(Cell, Digit, f64)| {
        let symbol = char::from(puzzle.alphabet().symbol(digit));
        format!("{value:.2} of {symbol}")
    };
    for shares in fractions.chunk_by(|a, b| a.0 == b.0) {
        let (cell, shares) = (shares[0].0, shares.iter().map(share).join(", "));
        picture.notes.push(format!("{cell} is {shares}"));
    }
    picture
}
