//! The two strings that 9×9 killers are exchanged as.

use std::ops::Range;

use itertools::Itertools;

use super::object::Read;
use super::shared::Decoded;
use crate::parse::options::ParseOptions;
use crate::puzzle::{Cell, Grid, GridRule, Puzzle, Rule};

type Rules = Result<Vec<Rule>, &'static str>;

/// Where the text has a killer string, and its puzzle.
pub fn read(text: &[u8], options: &ParseOptions) -> Option<(Range<usize>, Read<Decoded>)> {
    let (place, rules) = find(text)?;
    let decoded = rules.map_err(String::from).and_then(|rules| {
        let builder = Puzzle::builder(Grid::empty(9)).rules(rules);
        let puzzle = builder.rules(options.grid_rules()).build();
        puzzle.map(Decoded::from).map_err(|error| error.cause)
    });
    Some((place, decoded))
}

fn find(text: &[u8]) -> Option<(Range<usize>, Rules)> {
    let mut start = 0;
    text.split(|byte| b" \t\"".contains(byte)).find_map(|word| {
        let place = start..start + word.len();
        start = place.end + 1;
        match word.strip_prefix(b"3x3:") {
            Some(rest) if word.len() > 81 => Some((place, long(&String::from_utf8_lossy(rest)))),
            _ if looks_short(word) => Some((place, short(word))),
            _ => None,
        }
    })
}

/// Whether the word is sums and arrows, whole or damaged, and neither HTML nor a ruled line.
fn looks_short(word: &[u8]) -> bool {
    if !(70..90).contains(&word.len()) {
        return false;
    }
    let count = |symbols: &[u8]| word.iter().filter(|byte| symbols.contains(byte)).count();
    let clear = count(b"<>^v`");
    // The other diagonals are also blanks and separators, so they count only in a whole string.
    let is_whole = word.len() == 81 && clear >= 3 && word.iter().any(u8::is_ascii_uppercase);
    let arrows = clear + if is_whole { count(b"',.") } else { 0 };
    let has_sums = word.iter().any(u8::is_ascii_alphanumeric) && !word.contains(&b'/');
    arrows >= 25 && (word.contains(&b'^') || has_sums)
}

/// `3x3::k:`, or `3x3:d:k:` with diagonals, and then `256 · sum + cage` for each cell.
fn long(text: &str) -> Rules {
    const DAMAGED: &str = "a killer string needs `3x3::k:` or `3x3:d:k:`, and then 81 numbers";
    let (options, numbers) = text
        .split_once(":k:")
        .filter(|(options, _)| ["", "d"].contains(options))
        .ok_or(DAMAGED)?;
    let numbers = numbers
        .trim_end_matches(':')
        .split(':')
        .map(str::parse::<u32>);
    let numbers: Vec<u32> = numbers.try_collect().map_err(|_| DAMAGED)?;
    if numbers.len() != 81 {
        return Err(DAMAGED);
    }
    let caged = cages(&numbers).filter(|(number, _)| *number >= 256);
    let cages = caged.map(|(number, cells)| Rule::Cage(cells, Some(number / 256)));
    let diagonals = (options == "d").then_some(Rule::Grid(GridRule::Diagonal));
    Ok(cages.chain(diagonals).collect())
}

/// One cell of each cage holds its sum, and every other points to a neighbour in its cage.
fn short(text: &[u8]) -> Rules {
    if text.len() != 81 {
        return Err("a killer string of sums and arrows needs 81 characters");
    }
    let heads: Vec<u32> = (0..81).map(|cell| head(text, cell)).try_collect()?;
    let mut rules = Vec::new();
    for (head, cells) in cages(&heads) {
        let sum = match text[head as usize] {
            symbol @ b'a'..=b'j' => u32::from(symbol - b'a') + 36,
            symbol @ (b'0'..=b'9' | b'A'..=b'Z') => char::from(symbol).to_digit(36).unwrap_or(0),
            _ => {
                return Err(
                    "this killer string has a character that is neither a sum nor an arrow",
                );
            }
        };
        if sum > 0 || cells.len() > 1 {
            rules.push(Rule::Cage(cells, Some(sum).filter(|&sum| sum > 0)));
        }
    }
    Ok(rules)
}

/// The cell that the arrows lead to.
fn head(text: &[u8], cell: i32) -> Result<u32, &'static str> {
    let (mut row, mut column) = (cell / 9, cell % 9);
    for _ in 0..81 {
        let (down, across) = match text[(9 * row + column) as usize] {
            b'<' => (0, -1),
            b'>' => (0, 1),
            b'^' => (-1, 0),
            b'v' => (1, 0),
            b'`' => (-1, -1),
            b'\'' => (-1, 1),
            b',' => (1, -1),
            b'.' => (1, 1),
            _ => return Ok((9 * row + column) as u32),
        };
        row += down;
        column += across;
        if row.min(column) < 0 || row.max(column) > 8 {
            return Err("an arrow of this killer string points off the grid");
        }
    }
    Err("the arrows of this killer string form a loop")
}

/// The cells that share each label, in the order of their first.
fn cages(labels: &[u32]) -> impl Iterator<Item = (u32, Vec<Cell>)> {
    labels.iter().unique().map(|&label| {
        let cells = Cell::all(9).filter(|cell| labels[cell.index(9)] == label);
        (label, cells.collect())
    })
}
