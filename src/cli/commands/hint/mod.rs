//! `hint`: the next move and why it holds, or the entries that are wrong.

use std::path::PathBuf;

use anyhow::Context;
use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::{Cell, Digit};
use sudoku_ilp::tools::logic::{Hint, Reach, Step};
use sudoku_ilp::{Error, Goal, Grid, Puzzle, Solver};

use super::{Question, Show};
use crate::args::HintArgs;
use crate::input::{entries, only_grid};
use crate::report::pencil::{self, Focus};
use crate::report::text::spaced;
use crate::report::{Picture, Reply, Status};
use crate::tally::Tally;

const IMPROPER: &str = "If some of these digits are your own, give the printed puzzle, and your grid \
    with --progress. Otherwise `sudoku-ilp repair` finds a digit that was mistyped or left out.";

/// Sentences are wrapped to fit a terminal of the usual width.
const WIDTH: usize = 78;

pub struct Help {
    solver: Solver,
    reach: Reach,
    progress: Option<Grid>,
    /// Where that came from.
    argument: Option<PathBuf>,
    nudge: bool,
}

pub struct Hinted {
    hint: Hint,
    nudge: bool,
}

impl Help {
    pub fn new(args: &HintArgs) -> anyhow::Result<Self> {
        let usual = if args.nudge {
            Reach::Steps(1)
        } else {
            Reach::NextDigit
        };
        let progress = args.progress.as_deref().map(only_grid).transpose();
        Ok(Self {
            solver: args.limits.solver(Goal::Unique),
            reach: args.steps.unwrap_or(usual),
            progress: progress.context("--progress")?,
            argument: args.progress.clone(),
            nudge: args.nudge,
        })
    }
}

impl Question for Help {
    type Reply = Hinted;

    const READS_PROGRESS: bool = true;

    fn other_inputs(&self) -> &[PathBuf] {
        self.argument.as_slice()
    }

    fn slow(&self, entry: &Entry, puzzle: &Puzzle, _: Show) -> Result<Hinted, Error> {
        let progress = match &self.progress {
            Some(grid) => Some(grid),
            None => {
                entries(puzzle, entry).map_err(|error| Error::Progress(error.cause().into()))?
            }
        };
        let hint = sudoku_ilp::tools::logic::hint(puzzle, progress, self.reach, &self.solver)?;
        Ok(Hinted {
            hint,
            nudge: self.nudge,
        })
    }

    fn hint(tally: &Tally) -> Option<&'static str> {
        (tally.with(Status::Unsolvable) + tally.with(Status::Multiple) > 0).then_some(IMPROPER)
    }
}

impl Hinted {
    /// The steps without their pictures, or why there are none.
    fn summary(&self, joint: &str) -> String {
        match (&self.hint.mistakes[..], &self.hint.steps[..]) {
            ([], []) => "solved: every cell is filled, and right".into(),
            ([], steps) => steps.iter().map(|step| self.in_a_line(step)).join(joint),
            ([cell], _) => format!("mistake: your digit in {cell} is wrong"),
            (cells, _) => format!("mistakes: your digits in {} are wrong", spaced(cells)),
        }
    }

    fn text<'a>(&self, step: &'a Step) -> &'a str {
        if self.nudge { &step.nudge } else { &step.text }
    }

    /// The digits that it places and the candidates that it removes, unless they are kept back.
    fn effects<'a>(&self, step: &'a Step) -> [&'a [(Cell, Digit)]; 2] {
        if self.nudge {
            [&[], &[]]
        } else {
            [step.place.as_slice(), &step.eliminate]
        }
    }

    fn in_a_line(&self, step: &Step) -> String {
        let [place, eliminate] = self.effects(step);
        let placed = place.iter().map(|(cell, digit)| format!("{cell}={digit}"));
        let lost = eliminate
            .iter()
            .map(|(cell, digit)| format!("{cell}<>{digit}"));
        let effects = placed.chain(lost).join(" ");
        let arrow = if effects.is_empty() { "" } else { " => " };
        format!(
            "{}: {}{arrow}{effects}",
            step.technique.name(),
            self.text(step)
        )
    }
}

impl Reply for Hinted {
    const COLUMNS: &[&str] = &["steps", "mistakes"];
    const SOLVES: bool = false;

    fn status(&self) -> Status {
        Status::Unique
    }

    fn line(&self, _: &Puzzle, out: &mut Vec<u8>) {
        out.extend(self.summary(" | ").as_bytes());
    }

    fn picture(&self, _: &Puzzle) -> Picture {
        Picture {
            wrong: self.hint.mistakes.clone(),
            notes: vec![self.summary("\n")],
            ..Picture::new("", &self.hint.grid)
        }
    }

    fn pictures(&self, puzzle: &Puzzle) -> Vec<Picture> {
        let marks = |(cell, digits): &(Cell, Vec<Digit>)| {
            digits
                .iter()
                .map(|&digit| (*cell, digit, 1.0))
                .collect_vec()
        };
        let picture = |step: &Step| Picture {
            marked: step.cells.clone(),
            wrong: step.eliminate.iter().map(|lost| lost.0).collect(),
            notes: vec![step.text.clone()],
            pencil: step.candidates.iter().flat_map(marks).collect(),
            ..Picture::new(step.technique.name(), &step.grid)
        };
        match self.nudge || self.hint.steps.is_empty() {
            true => vec![self.picture(puzzle)],
            false => self.hint.steps.iter().map(picture).collect(),
        }
    }

    fn draw(&self, puzzle: &Puzzle, styled: bool, out: &mut Vec<u8>) {
        let Hint {
            grid,
            mistakes,
            steps,
            ..
        } = &self.hint;
        let draw = |grid, focus| pencil::draw(puzzle.givens(), grid, focus, styled);
        if steps.is_empty() || self.nudge {
            let picture = draw(grid, Focus::Mistakes(mistakes));
            let legend = pencil::legend(&[], mistakes);
            return out.extend(format!("{}\n{picture}{legend}", self.summary("\n")).as_bytes());
        }
        let mut text = String::new();
        for (number, step) in (1..).zip(steps) {
            if steps.len() > 1 {
                text += &format!("step {number} of {}: ", steps.len());
            }
            let sentences = step.text.replace(". ", ".\n").replace("\nThen", "\n  Then");
            let picture = draw(&step.grid, Focus::Step(step));
            text += &format!(
                "{}\n{picture}{}\n\n",
                step.technique.name(),
                textwrap::fill(&sentences, WIDTH)
            );
        }
        text += &pencil::legend(steps, mistakes);
        out.extend(text.as_bytes());
    }

    fn values(&self) -> Vec<Value> {
        let item =
            |&(cell, digit): &(Cell, Digit)| json!({"cell": cell.to_string(), "digit": digit});
        let step = |step: &Step| {
            let [place, eliminate] = self
                .effects(step)
                .map(|items| items.iter().map(item).collect_vec());
            json!({
                "technique": step.technique.name(),
                "rating": f64::from(step.rating),
                "text": self.text(step),
                "place": place,
                "eliminate": eliminate,
            })
        };
        vec![
            self.hint.steps.iter().map(step).collect(),
            self.hint.mistakes.iter().map(Cell::to_string).collect(),
        ]
    }
}
