//! What each key of an f-puzzles object means. A key that is not known here is never ignored.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use super::item::{Item, brief};
use crate::puzzle::{Cell, GridRule, Mark, Rule};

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
    "negative",
];

/// Keys for words and drawings. They constrain nothing by themselves, but may stand for a rule.
pub const PROSE: [&str; 6] = ["ruleset", "text", "line", "rectangle", "circle", "cage"];

/// An arrow's shaft cannot add up to a number with more digits than this.
const LONGEST_PILL: usize = 3;

/// Whether the value says nothing, as when a rule is listed but switched off.
pub fn is_void(json: &Value) -> bool {
    matches!(json, Value::Null | Value::Bool(false))
        || json == ""
        || json.as_array().is_some_and(Vec::is_empty)
}

/// The rules that one key carries, apart from negative ones.
pub fn rules(key: &str, json: &Value, size: u8) -> Result<Vec<Rule>, String> {
    let switched_on = |rule| {
        if json == true {
            Ok(vec![rule])
        } else {
            Err("it must be true or false".to_owned())
        }
    };
    let each = |read: &dyn Fn(Item) -> Result<Vec<Rule>, String>| {
        json.as_array()
            .ok_or("it must be a list")?
            .iter()
            .map(|json| read(Item { json, size }))
            .flatten_ok()
            .collect()
    };
    let lines = |rule: fn(Vec<Cell>) -> Rule| {
        each(&|item| Ok(item.lines()?.into_iter().map(rule).collect()))
    };
    let parity = |first| {
        each(&|item| {
            Ok(vec![Rule::Candidates(
                item.cell()?,
                (first..=size).step_by(2).collect(),
            )])
        })
    };
    let dot = |mark: fn(u8) -> Mark, usual| {
        each(&|item| {
            Ok(vec![Rule::Marked(
                item.pair()?,
                mark(item.value()?.unwrap_or(usual)),
            )])
        })
    };
    let distinct = |cells: Vec<Cell>| {
        if cells.len() <= size.into() {
            Ok(cells)
        } else {
            Err("it has more cells than there are digits")
        }
    };
    match key {
        _ if is_void(json)
            || INERT.contains(&key)
            || PROSE.contains(&key)
            || key == "nonconsecutive" && json == true =>
        {
            Ok(Vec::new())
        }
        "diagonal+" => switched_on(Rule::Region(
            (0..size).map(|i| Cell::new(size - 1 - i, i)).collect(),
        )),
        "diagonal-" => switched_on(Rule::Region((0..size).map(|i| Cell::new(i, i)).collect())),
        "antiknight" => switched_on(Rule::Grid(GridRule::AntiKnight)),
        "antiking" => switched_on(Rule::Grid(GridRule::AntiKing)),
        "disjointgroups" => switched_on(Rule::Grid(GridRule::Disjoint)),
        "odd" => parity(1),
        "even" => parity(2),
        "thermometer" => lines(Rule::Thermometer),
        "palindrome" => lines(Rule::Palindrome),
        "renban" => lines(|line| Rule::Renban(line.into_iter().unique().collect())),
        "difference" => dot(Mark::Difference, 1),
        "ratio" => dot(Mark::Ratio, 2),
        "extraregion" => each(&|item| Ok(vec![Rule::Region(distinct(item.cells()?)?)])),
        "killercage" => each(&|item| match (distinct(item.cells()?)?, item.value()?) {
            (cells, None | Some(0)) => Ok(vec![Rule::Region(cells)]),
            (cells, Some(sum)) => Ok(vec![Rule::Cage(cells, sum)]),
        }),
        "littlekillersum" => each(&|item| match (item.diagonal()?, item.value()?) {
            (cells, _) if cells.is_empty() => Err("it points away from the grid".into()),
            (_, None | Some(0)) => Ok(Vec::new()),
            (cells, Some(sum)) => Ok(vec![Rule::LittleKiller(cells, sum)]),
        }),
        "whispers" => each(&|item| {
            let gap = item.value()?.unwrap_or(size.div_ceil(2));
            Ok(item
                .lines()?
                .into_iter()
                .map(|line| Rule::Whispers(line, gap))
                .collect())
        }),
        "xv" => each(
            &|item| match item.json["value"].as_str().unwrap_or_default() {
                "X" | "x" => Ok(vec![Rule::Marked(item.pair()?, Mark::Sum(10))]),
                "V" | "v" => Ok(vec![Rule::Marked(item.pair()?, Mark::Sum(5))]),
                _ if is_void(&item.json["value"]) => Ok(Vec::new()),
                _ => Err(format!("{} is neither X nor V", brief(&item.json["value"]))),
            },
        ),
        "arrow" => each(&|item| {
            let circle = item.cells()?.into_iter().sorted().collect_vec();
            if circle.len() > if size > 9 { 1 } else { LONGEST_PILL } {
                return Err("its pill has too many cells to be read as a number".into());
            }
            // Each line starts inside the circle.
            let shafts = item
                .lines()?
                .into_iter()
                .map(|line| line[1..].to_vec())
                .filter(|shaft| !shaft.is_empty());
            Ok(shafts
                .map(|shaft| Rule::Arrow {
                    circle: circle.clone(),
                    shaft,
                })
                .collect())
        }),
        _ => Err("this rule is not supported".into()),
    }
}

/// What the lack of a mark says of neighbours. A dot of either colour lifts both Kropki rules.
pub fn negative_rules(puzzle: &Value, rules: &[Rule], size: u8) -> Result<Vec<Rule>, String> {
    let marks = rules.iter().filter_map(|rule| {
        if let Rule::Marked([a, b], mark) = *rule {
            Some((a.min(b), a.max(b), mark))
        } else {
            None
        }
    });
    let mut absent =
        BTreeSet::from_iter((puzzle["nonconsecutive"] == true).then_some(Mark::Difference(1)));
    let names = &puzzle["negative"];
    for name in if is_void(names) {
        &[][..]
    } else {
        names.as_array().ok_or("it must be a list")?
    } {
        match name.as_str() {
            Some("xv") => absent.extend([Mark::Sum(5), Mark::Sum(10)]),
            Some("ratio") => {
                let ratios = marks
                    .clone()
                    .map(|(.., mark)| mark)
                    .filter(|mark| matches!(mark, Mark::Ratio(_)));
                absent.extend(ratios.pad_using(1, |_| Mark::Ratio(2)));
            }
            Some("foglight") => {}
            _ => return Err(format!("the rule {} is not supported", brief(name))),
        }
    }
    let is_dot = |mark| !matches!(mark, Mark::Sum(_));
    let marked: BTreeSet<_> = marks.map(|(a, b, mark)| (a, b, is_dot(mark))).collect();
    let neighbours = Cell::all(size).flat_map(|a| {
        [
            (a, Cell::new(a.row, a.column + 1)),
            (a, Cell::new(a.row + 1, a.column)),
        ]
    });
    let pairs = neighbours
        .filter(|(_, b)| b.row < size && b.column < size)
        .cartesian_product(absent.iter().copied());
    Ok(pairs
        .filter(|&((a, b), mark)| !marked.contains(&(a, b, is_dot(mark))))
        .map(|((a, b), mark)| Rule::Unmarked([a, b], mark))
        .collect())
}
