//! `repair`: the smallest changes that make a puzzle proper.

use itertools::Itertools;
use serde_json::{Value, json};
use sudoku_ilp::parse::Entry;
use sudoku_ilp::puzzle::{BLANK, Digit};
use sudoku_ilp::tools::analyse::{Edit, Removal, Repairs};
use sudoku_ilp::{Answer, Error, Goal, Puzzle, Solver, Verdict};

use super::solve::prose;
use super::{Question, Show};
use crate::report::text::counted;
use crate::report::{Picture, Reply, Status};

/// The most alternatives in the `line` and `grid` formats. JSON and CSV have them all.
const SHOWN: usize = 20;

pub struct Repair(pub Solver);

impl Question for Repair {
    type Reply = Repairs;

    fn screener(&self) -> Option<Solver> {
        Some(self.0.for_many(Goal::Unique))
    }

    fn quick(&self, _: &Entry, answer: Answer) -> Option<Repairs> {
        (answer.verdict() == Verdict::Unique).then(Repairs::none_needed)
    }

    fn slow(&self, _: &Entry, puzzle: &Puzzle, _: Show) -> Result<Repairs, Error> {
        sudoku_ilp::tools::analyse::repair(puzzle, &self.0)
    }
}

fn headline(repairs: &Repairs) -> String {
    let status = repairs.status().word();
    let Some(best) = repairs.alternatives.first() else {
        let why = if repairs.verdict == Verdict::Unique {
            "nothing to repair"
        } else {
            "the rules allow no solution, whatever the givens"
        };
        return format!("{status}: {why}");
    };
    let proof = if repairs.least {
        "no fewer will do"
    } else {
        "fewer might do"
    };
    format!("{status}: {} ({proof})", counted(best.edits.len(), "edit"))
}

fn alternatives(repairs: &Repairs, puzzle: &Puzzle) -> Vec<String> {
    let symbol = |digit| char::from(puzzle.alphabet().symbol(digit));
    let describe = |&Edit { cell, from, to }: &Edit| match (from, to) {
        (BLANK, _) => format!("add {} at {cell}", symbol(to)),
        (_, BLANK) => format!("remove {} from {cell}", symbol(from)),
        _ => format!("change {cell} from {} to {}", symbol(from), symbol(to)),
    };
    let note = |unique| {
        if unique {
            ""
        } else {
            " (leaves multiple solutions)"
        }
    };
    let edits = repairs
        .alternatives
        .iter()
        .map(|repair| repair.edits.iter().map(describe).join(", ") + note(repair.unique));
    let removals = repairs.removals.iter().map(|removal| {
        format!(
            "remove {}{}",
            removal.clues.iter().join(" and "),
            note(removal.unique)
        )
    });
    let mut shown = edits.take(SHOWN).chain(removals.take(SHOWN)).collect_vec();
    let more = repairs.alternatives.len() + repairs.removals.len() - shown.len();
    shown.extend((more > 0).then(|| format!("{more} more with --format json")));
    shown
}

impl Reply for Repairs {
    const COLUMNS: &[&str] = &["repairs", "unique_repairs", "proved_least", "removals"];

    fn status(&self) -> Status {
        self.verdict.into()
    }

    fn line(&self, puzzle: &Puzzle, out: &mut Vec<u8>) {
        out.extend(headline(self).as_bytes());
        if self.alternatives.len() + self.removals.len() > 0 {
            out.extend(format!(": {}", alternatives(self, puzzle).join("; or ")).as_bytes());
        }
    }

    fn picture(&self, puzzle: &Puzzle) -> Picture {
        let mut picture = Picture::new(headline(self), puzzle.givens());
        picture.marked = self
            .alternatives
            .iter()
            .take(1)
            .flat_map(|best| &best.edits)
            .map(|edit| edit.cell)
            .collect();
        let numbered = alternatives(self, puzzle).into_iter().enumerate();
        picture.notes = numbered
            .map(|(i, text)| if i == 0 { text } else { format!("or {text}") })
            .collect();
        picture.notes.extend(self.remark(puzzle));
        picture
    }

    fn remark(&self, puzzle: &Puzzle) -> Option<String> {
        prose(puzzle).filter(|_| self.verdict != Verdict::Unique)
    }

    fn values(&self) -> Vec<Value> {
        let digit = |digit: Digit| (digit != BLANK).then_some(digit);
        let edit = |edit: &Edit| json!({"cell": edit.cell.to_string(), "from": digit(edit.from), "to": digit(edit.to)});
        let removal = |removal: &Removal| {
            let clues = removal.clues.iter().map(ToString::to_string).collect_vec();
            json!({"clues": clues, "unique": removal.unique})
        };
        let repairs = self
            .alternatives
            .iter()
            .map(|repair| repair.edits.iter().map(edit).collect::<Value>());
        vec![
            repairs.collect(),
            self.alternatives
                .iter()
                .filter(|repair| repair.unique)
                .count()
                .into(),
            self.least.into(),
            self.removals.iter().map(removal).collect(),
        ]
    }
}
