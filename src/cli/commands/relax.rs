//! `relax`: which cells the LP relaxation leaves fractional.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_ilp::parse::Entry;
use sudoku_ilp::solve::Effort;
use sudoku_ilp::tools::analyse::Relaxation;
use sudoku_ilp::{Error, Grid, Puzzle, Solver};

use super::{Question, Show};
use crate::report::text::counted;
use crate::report::{Picture, Reply, Status};
use crate::tally::Tally;

pub struct Relax(pub Solver);

impl Question for Relax {
    /// `None` where not even the relaxation has a solution.
    type Reply = Option<Relaxation>;

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Self::Reply, Error> {
        sudoku_ilp::tools::analyse::relax(puzzle, &self.0)
    }

    fn caveat(tally: &Tally) -> Option<&'static str> {
        let caveat = "note: an integral point is a solution, but no proof that it is unique";
        (tally.with(Status::Integral) > 0).then_some(caveat)
    }
}

impl Reply for Option<Relaxation> {
    const COLUMNS: &[&str] = &["fractional"];

    fn status(&self) -> Status {
        match self {
            None => Status::Unsolvable,
            Some(relaxation) if relaxation.fractions.is_empty() => Status::Integral,
            Some(_) => Status::Fractional,
        }
    }

    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        if let Some(relaxation) = self {
            puzzle.alphabet().write(&relaxation.whole, out);
            out.push(b' ');
        }
        out.extend(self.status().word().as_bytes());
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let Some(Relaxation {
            whole, fractions, ..
        }) = self
        else {
            return Picture::new(
                "unsolvable: not even fractions can meet the constraints",
                puzzle.givens(),
            );
        };
        let marked = whole.blanks().collect_vec();
        let headline = match marked.len() {
            0 => "integral: the relaxation alone gives a solution".into(),
            count => format!("fractional in {}", counted(count, "cell")),
        };
        let notes = fractions.chunk_by(|a, b| a.0 == b.0).map(|shares| {
            let share = |&(_, digit, value): &(_, _, f64)| {
                format!(
                    "{value:.2} of {}",
                    char::from(puzzle.alphabet().symbol(digit))
                )
            };
            format!("{} is {}", shares[0].0, shares.iter().map(share).join(", "))
        });
        Picture {
            marked,
            pencil: fractions
                .iter()
                .map(|&(cell, digit, value)| (cell, digit, value as f32))
                .collect(),
            pencil_notes: notes.collect(),
            ..Picture::new(headline, whole)
        }
    }

    fn effort(&self) -> Option<&Effort> {
        Some(&self.as_ref()?.effort)
    }

    fn solution(&self) -> Option<&Grid> {
        self.as_ref()
            .filter(|relaxation| relaxation.fractions.is_empty())
            .map(|relaxation| &relaxation.whole)
    }

    fn values(&self) -> Vec<Value> {
        // Six places are all that microlp vouches for.
        let share = |&(cell, digit, value): &(sudoku_ilp::puzzle::Cell, _, f64)| json!({"cell": cell.to_string(), "digit": digit, "value": (value * 1e6).round() / 1e6});
        vec![
            self.as_ref()
                .map(|relaxation| relaxation.fractions.iter().map(share).collect::<Value>())
                .into(),
        ]
    }
}
