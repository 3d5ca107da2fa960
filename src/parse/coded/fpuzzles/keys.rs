//! What each key of an f-puzzles object means. A key that is not known here is never ignored.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::item::{Item, brief};
use crate::puzzle::{Cell, GridRule, House, Mark, Rule, Slope};

/// Keys that describe the puzzle or the editor, and constrain nothing.
const INERT: [&str; 19] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "id",
    "source",
    "url",
    "date",
    "difficulty",
    "comment",
    "metadata",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
    "triggereffect",
];

/// Keys for words and drawings. They constrain nothing by themselves, but may stand for a rule.
const PROSE: [&str; 6] = ["ruleset", "text", "line", "rectangle", "circle", "cage"];

const UNSUPPORTED: &str = "this rule is not supported";

/// Whether the value says nothing, as when a rule is listed but switched off.
pub fn is_void(json: &Value) -> bool {
    matches!(json, Value::Null | Value::Bool(false))
        || json == ""
        || json.as_array().is_some_and(Vec::is_empty)
}

/// The rules that one key of the puzzle carries.
pub fn rules(key: &str, puzzle: &Value, size: u8) -> Result<Vec<Rule>, String> {
    let json = &puzzle[key];
    let switch = |rule| match json {
        Value::Bool(true) => Ok(vec![rule]),
        _ => Err("it must be true or false".to_owned()),
    };
    match key {
        _ if is_void(json) || INERT.contains(&key) || PROSE.contains(&key) && key != "cage" => {
            Ok(Vec::new())
        }
        "diagonal+" => switch(Rule::Diagonal(Slope::Rising)),
        "diagonal-" => switch(Rule::Diagonal(Slope::Falling)),
        "antiknight" => switch(Rule::Grid(GridRule::AntiKnight)),
        "antiking" => switch(Rule::Grid(GridRule::AntiKing)),
        "disjointgroups" => switch(Rule::Grid(GridRule::Disjoint)),
        "nonconsecutive" => switch(Rule::Negative(Mark::Difference(1))),
        "negative" => negatives(puzzle, size),
        _ => {
            let items = json.as_array().ok_or(UNSUPPORTED)?;
            let rules = items
                .iter()
                .map(|json| item_rules(key, Item { json, size }));
            rules.flatten_ok().collect()
        }
    }
}

/// The rules of one element of a key's list.
fn item_rules(key: &str, item: Item) -> Result<Vec<Rule>, String> {
    let each_line =
        |rule: &dyn Fn(Vec<Cell>) -> Rule| Ok(item.lines()?.into_iter().map(rule).collect());
    let sum = || Ok::<_, String>(item.value()?.filter(|&sum| sum != 0));
    // A clue outside the grid that shows no number says nothing.
    let has_number = || item.json["value"].to_string().contains(char::is_numeric);
    let outside = |rule: fn(Vec<Cell>, u32) -> Rule| match item.value() {
        Ok(Some(value)) => Ok(vec![rule(item.row_or_column()?, value)]),
        Err(fault) if has_number() => Err(fault),
        _ => Ok(Vec::new()),
    };
    let indexers = |house| {
        Ok(item
            .cells()?
            .into_iter()
            .map(|cell| Rule::Indexer(cell, house))
            .collect())
    };
    let rule = match key {
        "odd" => Rule::Odd(item.cell()?),
        "even" => Rule::Even(item.cell()?),
        "extraregion" => Rule::ExtraRegion(item.cells()?),
        "killercage" => Rule::Cage(item.cells()?, sum()?),
        "difference" => Rule::Marked(item.pair()?, Mark::Difference(item.value()?.unwrap_or(1))),
        "ratio" => Rule::Marked(item.pair()?, ratio(item)?),
        "xv" => match item.json["value"].as_str().unwrap_or_default() {
            "X" | "x" => Rule::Marked(item.pair()?, Mark::Sum(10)),
            "V" | "v" => Rule::Marked(item.pair()?, Mark::Sum(5)),
            _ if is_void(&item.json["value"]) => return Ok(Vec::new()),
            _ => return Err(format!("{} is neither X nor V", brief(&item.json["value"]))),
        },
        "littlekillersum" => match sum()? {
            Some(sum) => Rule::LittleKiller(item.diagonal()?, sum),
            None => return Ok(Vec::new()),
        },
        "thermometer" => return each_line(&Rule::Thermometer),
        "palindrome" => return each_line(&Rule::Palindrome),
        "renban" => return each_line(&|line| Rule::Renban(line.into_iter().unique().collect())),
        "whispers" => {
            let gap = item.value()?.unwrap_or(item.size.div_ceil(2));
            return each_line(&|line| Rule::Whispers(line, gap));
        }
        "arrow" => return arrows(item),
        "slowthermometer" => return each_line(&Rule::SlowThermometer),
        "betweenline" => return each_line(&Rule::Between),
        "lockout" => return each_line(&Rule::Lockout),
        "regionsumline" => return each_line(&Rule::RegionSum),
        "entropicline" => return each_line(&Rule::Entropic),
        "modularline" => return each_line(&Rule::Modular),
        "zipperline" => return each_line(&Rule::Zipper),
        "doublearrow" => return each_line(&Rule::DoubleArrow),
        "nabner" => return each_line(&|line| Rule::Nabner(line.into_iter().unique().collect())),
        "maximum" => Rule::Maximum(item.cell()?),
        "minimum" => Rule::Minimum(item.cell()?),
        "quadruple" => Rule::Quadruple(item.cells()?, item.values()?),
        "clone" => Rule::Clone(item.clones()?),
        "sandwichsum" => return outside(Rule::Sandwich),
        "xsum" => return outside(Rule::XSum),
        "skyscraper" => return outside(Rule::Skyscraper),
        "columnindexer" => return indexers(House::Row),
        "rowindexer" => return indexers(House::Column),
        "boxindexer" => return indexers(House::Region),
        "cage" => match item.json["value"].as_str().and_then(digital_root) {
            Some(root) => Rule::DigitalRoot(item.cells()?, root),
            None => return Ok(Vec::new()),
        },
        _ => return Err(UNSUPPORTED.into()),
    };
    Ok(vec![rule])
}

/// The number in a drawn cage's `DR4`.
fn digital_root(value: &str) -> Option<u8> {
    value
        .strip_prefix("DR")?
        .parse()
        .ok()
        .filter(|root| (1..=9).contains(root))
}

/// Whether the puzzle has words or drawings that are not read.
pub fn has_prose(puzzle: &Value) -> bool {
    let is_read = |drawing: &Value| {
        let value = drawing["value"].as_str().unwrap_or_default();
        !is_void(&drawing["fromConstraint"])
            || digital_root(value).is_some()
            || value.starts_with("solution:")
    };
    let mut keys = PROSE
        .iter()
        .map(|key| &puzzle[key])
        .chain([&puzzle["metadata"]["rules"]]);
    keys.any(|json| !is_void(json) && !json.as_array().is_some_and(|list| list.iter().all(is_read)))
}

/// The stated solution, which SudokuPad may keep in the metadata or in a drawn cage.
pub fn solution(puzzle: &Value) -> Option<String> {
    let cages = puzzle["cage"].as_array().into_iter().flatten();
    let in_cages = cages.filter_map(|cage| cage["value"].as_str()?.strip_prefix("solution:"));
    let in_keys = [&puzzle["solution"], &puzzle["metadata"]["solution"]]
        .into_iter()
        .filter(|json| !json.is_null());
    let mut stated = in_keys
        .map(Value::to_string)
        .chain(in_cages.map(str::to_owned));
    // Editors write zeros or dots where no solution has been entered.
    stated.find(|text| text.contains(|c: char| c.is_alphanumeric() && c != '0'))
}

fn ratio(item: Item) -> Result<Mark, String> {
    Ok(Mark::Ratio(item.value()?.unwrap_or(2)))
}

/// An arrow for each line, which starts inside the circle.
fn arrows(item: Item) -> Result<Vec<Rule>, String> {
    let circle = item.cells()?.into_iter().sorted().collect_vec();
    let lines = item.lines()?.into_iter().filter(|line| line.len() > 1);
    let arrow = |line: Vec<Cell>| Rule::Arrow {
        circle: circle.clone(),
        shaft: line[1..].to_vec(),
    };
    Ok(lines.map(arrow).collect())
}

/// `ratio` stands for every ratio that the puzzle has a dot for, or else for 2.
fn negatives(puzzle: &Value, size: u8) -> Result<Vec<Rule>, String> {
    let mut marks = BTreeSet::new();
    for name in puzzle["negative"].as_array().ok_or("it must be a list")? {
        match name.as_str() {
            Some("xv") => marks.extend([Mark::Sum(5), Mark::Sum(10)]),
            Some("ratio") => {
                let dots = puzzle["ratio"].as_array().into_iter().flatten();
                for json in dots.pad_using(1, |_| &Value::Null) {
                    marks.insert(ratio(Item { json, size })?);
                }
            }
            Some("foglight") => {}
            _ => return Err(format!("the rule {} is not supported", brief(name))),
        }
    }
    Ok(marks.into_iter().map(Rule::Negative).collect())
}
