//! What each type of SudokuMaker constraint means. A type that is not known here is never ignored.

use std::iter::zip;

use itertools::Itertools;
use serde_json::Value;

use super::{DRAWINGS, GIVENS, REGIONS, ROWS_AND_COLUMNS};
use crate::parse::coded::fpuzzles::{is_void, whole_number};
use crate::puzzle::{Cell, GridRule, House, Mark, Rule, Slope};

const DIFFERENCE: u32 = 200;
const RATIO: u32 = 201;
const FOG: [u32; 2] = [4000, 4001];

type Rules = Result<Vec<Rule>, String>;

pub struct Constraint<'a> {
    pub json: &'a Value,
    pub kind: u32,
    pub size: u8,
}

impl Constraint<'_> {
    pub fn rules(&self, all: &[Self]) -> Rules {
        let json = self.json;
        let one = |rule| Ok(vec![rule]);
        let at_cells = |rule: &dyn Fn(Cell) -> Rule| {
            Ok(self.cells(&json["cells"])?.into_iter().map(rule).collect())
        };
        let lines = |key: &str, rule: &dyn Fn(Vec<Cell>) -> Rule| {
            let line = |line| Ok(rule(self.cells(line)?.into_iter().dedup().collect()));
            list(&json[key])?.iter().map(line).collect()
        };
        match self.kind {
            REGIONS if all.iter().filter(|other| other.kind == REGIONS).count() > 1 => {
                Err("a second set of regions is not supported".into())
            }
            GIVENS | REGIONS => Ok(Vec::new()),
            ROWS_AND_COLUMNS if is_void(&json["areas"]) => Ok(Vec::new()),
            kind if DRAWINGS.contains(&kind) || FOG.contains(&kind) => Ok(Vec::new()),
            10 => one(Rule::Diagonal(Slope::Falling)),
            11 => one(Rule::Diagonal(Slope::Rising)),
            12 => one(Rule::Grid(GridRule::AntiKing)),
            13 => one(Rule::Grid(GridRule::AntiKnight)),
            14 => one(Rule::Grid(GridRule::Disjoint)),
            15 => one(Rule::Grid(GridRule::NonConsecutive)),
            100 => at_cells(&Rule::Even),
            101 => at_cells(&Rule::Odd),
            102 => at_cells(&Rule::Maximum),
            103 => at_cells(&Rule::Minimum),
            DIFFERENCE => self.dots(Mark::Difference, RATIO, "overrideNegativeDifferences", all),
            RATIO => self.dots(Mark::Ratio, DIFFERENCE, "overrideNegativeRatios", all),
            202 => self.marks(Mark::Sum),
            300 if json["slow"] == true => lines("thermometers", &Rule::SlowThermometer),
            300 => lines("thermometers", &Rule::Thermometer),
            301 => list(&json["cages"])?
                .iter()
                .map(|cage| self.cage(cage))
                .collect(),
            303 => list(&json["clues"])?
                .iter()
                .map(|clue| self.quadruple(clue))
                .collect(),
            305 => one(Rule::ExtraRegion(self.cells(&json["cells"])?)),
            400 => lines("lines", &|line| {
                Rule::Renban(line.into_iter().unique().collect())
            }),
            401 => {
                let gap = whole_number(&json["minDifference"])?;
                lines("lines", &|line| Rule::Whispers(line, gap))
            }
            402 => lines("lines", &Rule::Palindrome),
            403 => lines("lines", &Rule::Between),
            404 if json["singleRegionTotals"] != true => lines("lines", &Rule::RegionSum),
            407 => lines("lines", &Rule::Lockout),
            408 => list(&json["bulbsWithArrows"])?
                .iter()
                .map(|bulb| self.arrows(bulb))
                .flatten_ok()
                .collect(),
            409 => lines("lines", &Rule::DoubleArrow),
            500 => self.outside(|clue, sum| Ok(Rule::LittleKiller(self.diagonal(clue)?, sum))),
            501 => self.outside(|clue, sum| Ok(Rule::Sandwich(self.line(clue)?, sum))),
            502 => self.outside(|clue, sum| Ok(Rule::XSum(self.line(clue)?, sum))),
            503 => self.outside(|clue, count| Ok(Rule::Skyscraper(self.line(clue)?, count))),
            600 => at_cells(&|cell| Rule::Indexer(cell, House::Column)),
            601 => at_cells(&|cell| Rule::Indexer(cell, House::Row)),
            kind => Err(format!("{} is not supported", name(kind))),
        }
    }

    /// The number of each cell that is in a region.
    pub fn regions(&self) -> Result<Vec<(u8, Cell)>, String> {
        let cells = zip(list(&self.json["regions"])?, Cell::all(self.size));
        cells
            .filter(|(number, _)| *number != -1)
            .map(|(number, cell)| Ok((whole_number(number)?, cell)))
            .collect()
    }

    /// Here a dot of the other colour always lifts a negative rule, so it has to there too.
    fn dots(&self, mark: fn(u8) -> Mark, other_kind: u32, lifts: &str, all: &[Self]) -> Rules {
        let is_binding = |other: &Self| {
            other.kind == other_kind && !is_void(&other.json["clues"]) && other.json[lifts] != true
        };
        if !is_void(&self.json["negative"]) && all.iter().any(is_binding) {
            return Err(
                "a negative rule that also holds across dots of the other colour is not supported"
                    .into(),
            );
        }
        self.marks(mark)
    }

    fn marks(&self, mark: fn(u8) -> Mark) -> Rules {
        let marked = |clue: &Value| {
            Ok(Rule::Marked(
                self.edge(&clue["edge"])?,
                mark(whole_number(&clue["value"])?),
            ))
        };
        let negative = |value| Ok(Rule::Negative(mark(whole_number(value)?)));
        let negatives = self.json["negative"].as_array().into_iter().flatten();
        list(&self.json["clues"])?
            .iter()
            .map(marked)
            .chain(negatives.map(negative))
            .collect()
    }

    fn cage(&self, cage: &Value) -> Result<Rule, String> {
        let sum = cage.get("value").map(whole_number).transpose()?;
        Ok(Rule::Cage(
            self.cells(&cage["cells"])?,
            sum.filter(|&sum| sum != 0),
        ))
    }

    fn quadruple(&self, clue: &Value) -> Result<Rule, String> {
        let (row, column) = split(&clue["corner"], self.size + 1)?;
        let around = [(-1, -1), (-1, 0), (0, -1), (0, 0)]
            .map(|(down, across)| self.at(row + down, column + across));
        let digits = list(&clue["digits"])?
            .iter()
            .map(whole_number)
            .try_collect()?;
        Ok(Rule::Quadruple(
            around.into_iter().flatten().collect(),
            digits,
        ))
    }

    /// The order of a longer pill's digits is not confirmed.
    fn arrows(&self, bulb: &Value) -> Rules {
        let circle = self.cells(&bulb["bulbCells"])?;
        if circle.len() != 1 {
            return Err("a pill of several cells is not supported".into());
        }
        let lines: Vec<Vec<Cell>> = list(&bulb["arrows"])?
            .iter()
            .map(|line| self.cells(line))
            .try_collect()?;
        let arrow = |line: Vec<Cell>| Rule::Arrow {
            circle: circle.clone(),
            shaft: line[1..].to_vec(),
        };
        Ok(lines
            .into_iter()
            .filter(|line| line.len() > 1)
            .map(arrow)
            .collect())
    }

    /// A clue with no value says nothing.
    fn outside(&self, rule: impl Fn(&Value, u32) -> Result<Rule, String>) -> Rules {
        let clues = list(&self.json["clues"])?
            .iter()
            .filter(|clue| !clue["value"].is_null());
        clues
            .map(|clue| rule(clue, whole_number(&clue["value"])?))
            .collect()
    }

    fn line(&self, clue: &Value) -> Result<Vec<Cell>, String> {
        let (row, column) = split(&clue["outerCell"], self.size + 2)?;
        Cell::beside_clue(row - 1, column - 1, self.size)
            .ok_or_else(|| "a clue is not beside a row or column".into())
    }

    fn diagonal(&self, clue: &Value) -> Result<Vec<Cell>, String> {
        let (row, column) = split(&clue["outerCell"], self.size + 2)?;
        let slope = clue["diagonal"]
            .as_i64()
            .filter(|slope| slope.abs() == 1)
            .ok_or("`diagonal` must be 1 or -1")?;
        let cell = |other: i32| self.at(other, column - 1 - slope as i32 * (other + 1 - row));
        Ok((0..self.size.into()).filter_map(cell).collect())
    }

    /// Each row numbers the edges left of its cells, and then those below them.
    fn edge(&self, number: &Value) -> Result<[Cell; 2], String> {
        let (row, place) = split(number, 2 * self.size)?;
        let pair = match place - i32::from(self.size) {
            ..0 => self.at(row, place - 1).zip(self.at(row, place)),
            column => self.at(row, column).zip(self.at(row + 1, column)),
        };
        pair.map(Into::into)
            .ok_or_else(|| "a mark is not between two cells".into())
    }

    fn cells(&self, numbers: &Value) -> Result<Vec<Cell>, String> {
        let cell = |number| {
            let (row, column) = split(number, self.size)?;
            self.at(row, column)
                .ok_or_else(|| "a cell is outside the grid".to_owned())
        };
        list(numbers)?.iter().map(cell).collect()
    }

    fn at(&self, row: i32, column: i32) -> Option<Cell> {
        Cell::inside(row, column, self.size)
    }
}

fn list(json: &Value) -> Result<&[Value], String> {
    json.as_array()
        .map(Vec::as_slice)
        .ok_or_else(|| "a list is missing".into())
}

/// The row and the place of something that is numbered row by row.
fn split(number: &Value, width: u8) -> Result<(i32, i32), String> {
    let number: i32 = whole_number(number)?;
    Ok((number / i32::from(width), number % i32::from(width)))
}

fn name(kind: u32) -> &'static str {
    match kind {
        16 => "global entropy",
        302 => "a clone",
        304 => "a look-and-say cage",
        404 => "a region sum with single totals",
        405 => "a sequence",
        406 => "a line of digit groups",
        504 => "a numbered room",
        1000 => "custom code",
        _ => "this constraint",
    }
}
