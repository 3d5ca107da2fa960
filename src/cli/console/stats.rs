//! What `--stats` says: a line for each stage that did any work.

use std::iter::zip;
use std::time::Duration;

use indicatif::HumanCount;
use itertools::Itertools;
use sudoku_ilp::Model;
use sudoku_ilp::solve::{Effort, Stage};

use super::tally::Tally;
use crate::record::STAGES;
use crate::text::counted;

pub fn stats(tally: &Tally, time: Duration) -> String {
    let lines = [
        ("model", model(tally)),
        ("presolve", presolve(tally)),
        ("cuts", cuts(tally)),
        ("microlp", microlp(tally)),
        ("search", search(tally)),
        ("solved by", stages(tally)),
        ("time", Some(rate(tally, time))),
    ];
    let line = |(label, text): (&str, Option<String>)| Some(format!("{label:<11}{}", text?));
    lines.into_iter().filter_map(line).join("\n")
}

fn model(tally: &Tally) -> Option<String> {
    let size = Model::new(tally.first.as_ref()?).ok()?.size();
    let variables = counted(size.variables, "variable");
    let constraints = counted(size.constraints, "constraint");
    let which = if tally.puzzles() > 1 {
        " (first puzzle)"
    } else {
        ""
    };
    Some(format!("{variables}, {constraints}{which}"))
}

fn presolve(tally: &Tally) -> Option<String> {
    if tally.models == 0 {
        let did_all = tally.by(Stage::Presolve) > 0 && tally.by(Stage::Search) == 0;
        return did_all.then(|| "fixed every variable, left 0 variables and 0 constraints".into());
    }
    let left = tally.effort.presolved;
    let fixed = mean(
        tally,
        tally.effort.whole.variables - left.variables,
        "variable",
    );
    let variables = mean(tally, left.variables, "variable");
    let constraints = mean(tally, left.constraints, "constraint");
    let mut text = format!("fixed {fixed}, left {variables} and {constraints}");
    if tally.puzzles() > 1 {
        text += &format!(
            " (mean of the {} that a solver got)",
            counted(tally.models, "model")
        );
    }
    Some(text)
}

fn cuts(tally: &Tally) -> Option<String> {
    let cuts = tally.effort.cuts;
    (cuts > 0).then(|| counted(cuts, "clique"))
}

fn mean(tally: &Tally, sum: usize, noun: &str) -> String {
    counted((sum as f64 / tally.models as f64).round() as u64, noun)
}

fn microlp(tally: &Tally) -> Option<String> {
    let nodes = counted(tally.effort.nodes, "node");
    let iterations = counted(tally.effort.iterations, "simplex iteration");
    (!tally.effort.microlp_time.is_zero()).then(|| format!("{nodes}, {iterations}"))
}

fn search(tally: &Tally) -> Option<String> {
    let Effort {
        guesses, conflicts, ..
    } = tally.effort;
    let text = format!(
        "{}, {}",
        counted(guesses, "branch point"),
        counted(conflicts, "conflict")
    );
    (guesses + conflicts > 0).then_some(text)
}

fn stages(tally: &Tally) -> Option<String> {
    let mut counts =
        zip(STAGES, tally.stages).map(|(stage, n)| format!("{stage} {}", HumanCount(n)));
    tally
        .stages
        .iter()
        .any(|&n| n > 0)
        .then(|| counts.join(", "))
}

fn rate(tally: &Tally, time: Duration) -> String {
    let rate = match tally.puzzles() as f64 / time.as_secs_f64() {
        slow @ ..10.0 => format!("{slow:.2} puzzles"),
        rate => counted(rate as u64, "puzzle"),
    };
    format!("{time:.1?}, {rate} a second")
}
