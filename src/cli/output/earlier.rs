//! Tells whether replacing a file would lose a puzzle. This program's own records do not count,
//! so that a command can be run again.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use sudoku_ilp::print::MAKER;
use sudoku_ilp::{BLANK, Entry, Parser};

use crate::commands::generate;
use crate::input::decoded;
use crate::report::Status;

/// One of our pictures names its maker within so many bytes.
const PICTURE_HEAD: u64 = 256;

/// A longer line is looked at in pieces.
const LONGEST_LINE: u64 = 16 << 20;

/// Whether anywhere in the file, outside our records, there is a puzzle to solve or nearly one.
pub fn holds_puzzles(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?
        .take(PICTURE_HEAD)
        .read_to_end(&mut start)?;
    if memchr::memmem::find(&start, MAKER.as_bytes()).is_some() {
        return Ok(false);
    }
    let mut file = BufReader::new(decoded(File::open(path)?));
    let mut records = Records::default();
    let mut parser = Parser::default();
    let mut line = Vec::new();
    let mut entries = Vec::new();
    // Counts look like the rows of a broken grid, so among them only a whole one matters.
    let mut are_counts = true;
    let mut longest = 0;
    let mut digits = BTreeSet::new();
    let mut has_fault = false;
    loop {
        line.clear();
        file.by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)?;
        let is_end = line.is_empty();
        // This makes ASCII of UTF-16 that has no byte-order mark.
        line.retain(|&byte| byte != 0);
        let text = String::from_utf8_lossy(line.trim_ascii_end());
        if is_end {
            parser.finish(&mut entries);
        } else if !records.takes(&text) {
            are_counts &= is_count(&text) && text.len() < 9;
            longest = longest.max(text.len());
            digits.extend(text.chars().next());
            parser.feed(&line, &mut entries);
        }
        for entry in entries.drain(..) {
            match entry.puzzle {
                Ok(puzzle) if puzzle.givens().digits().contains(&BLANK) => return Ok(true),
                Ok(_) => {}
                Err(_) => has_fault = true,
            }
        }
        if has_fault && !are_counts {
            return Ok(true);
        } else if is_end {
            // Counts have numbers over 9, or few different ones. Otherwise these are a grid's cells.
            return Ok(has_fault && longest == 1 && digits.len() > 7);
        }
    }
}

/// Picks out the lines that this program wrote. Most formats take more than one line to tell.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Records {
    #[default]
    Outside,
    InTable,
    InPicture,
    InModel,
}

impl Records {
    fn takes(&mut self, line: &str) -> bool {
        let is_status = |field: &str| Status::WORDS.contains(&field);
        match *self {
            _ if offers_a_puzzle(line) => {
                *self = Self::Outside;
                return false;
            }
            Self::InModel if matches!(line, "End" | "ENDATA") => *self = Self::Outside,
            Self::InPicture if line.is_empty() => *self = Self::Outside,
            Self::InModel | Self::InPicture => {}
            Self::InTable if line.split(',').skip(3).any(is_status) => {}
            _ if line
                .get(1..)
                .is_some_and(|rest| rest.starts_with(" Sudoku: x_rR_cC_dD ")) =>
            {
                *self = Self::InModel;
            }
            _ if line.starts_with("source,line,puzzle,status,solution,solved_by,") => {
                *self = Self::InTable;
            }
            _ if after_places(line).any(is_headline) => *self = Self::InPicture,
            _ if after_places(line).any(|rest| is_reply(rest) || is_count(rest)) => {}
            _ => return is_json(line) || is_reply(line),
        }
        true
    }
}

/// Whether the line is from a command whose output is puzzles, which may be the only copy.
fn offers_a_puzzle(line: &str) -> bool {
    let signs = [
        generate::SOURCE,
        ",read,",
        "\"status\":\"read\"",
        ",minimal,",
        "\"minimal\":",
    ];
    signs.iter().any(|sign| line.contains(sign))
}

/// What follows each `:12:` that could end a `path:line:` prefix.
fn after_places(line: &str) -> impl Iterator<Item = &str> {
    line.match_indices(':').filter_map(|(colon, _)| {
        let (number, rest) = line[colon + 1..].split_once(':')?;
        let path = &line[..colon];
        (is_number(number) && is_plain(path)).then_some(rest)
    })
}

/// Whether the text holds no puzzle.
fn is_plain(text: &str) -> bool {
    const SMALLEST_GRID: usize = 16;
    let is_whole = |entry: &Entry| entry.puzzle.is_ok();
    let symbols = text.bytes().filter(|&c| c.is_ascii_digit() || c == b'.');
    symbols.count() < SMALLEST_GRID
        || !Parser::default()
            .parse(text.as_bytes())
            .iter()
            .any(is_whole)
}

fn is_number(text: &str) -> bool {
    text.parse::<u64>().is_ok()
}

fn is_json(line: &str) -> bool {
    line.starts_with("{\"source\":") && line.contains(",\"solved_by\":")
}

/// Whether the text is a record in the `line` format, other than a count.
fn is_reply(text: &str) -> bool {
    let is_solution = |grid: &str| {
        [16, 36, 81].contains(&grid.len()) && grid.bytes().all(|c| matches!(c, b'1'..=b'9'))
    };
    match text.split_once(' ') {
        Some((_, "fractional")) => true,
        Some((grid, "multiple" | "integral")) => is_solution(grid),
        Some(("pass:" | "fail:" | "unique:" | "multiple:" | "unsolvable:", why)) => is_plain(why),
        Some(_) => false,
        None => is_solution(text) || text == "pass" || Status::WORDS.contains(&text),
    }
}

fn is_count(text: &str) -> bool {
    text == "0" || !text.starts_with('0') && is_number(text.trim_end_matches('+'))
}

/// Whether the text stands above a grid in the `grid` format.
fn is_headline(text: &str) -> bool {
    let mut words = text.split([' ', ':', ',']);
    let is_ours = |word: &str| {
        Status::WORDS.contains(&word) || ["pass", "fail", "solution", "solutions"].contains(&word)
    };
    text.starts_with(' ') && is_plain(text) && words.any(is_ours)
}
