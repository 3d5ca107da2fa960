//! From the symbol of each cell to a puzzle: its size, its alphabet, and any pencil marks.

use itertools::Itertools;

use super::token::{Token, is_blank, number};
use crate::parse::cursor::Line;
use crate::parse::error::{Fault, ParseError, Setting};
use crate::parse::line::is_region_map;
use crate::parse::options::ParseOptions;
use crate::puzzle::{Alphabet, BLANK, BoxShape, Cell, Digit, Grid, Puzzle, Rule, SIZES};

pub const TOO_LARGE: &str = "the largest grid supported is 25×25";
const SAMURAI: &str = "this looks like a samurai of five 9×9 grids, which is not supported";
const REGION_MAP: &str =
    "this looks like a map of a jigsaw's regions; give such a puzzle as f-puzzles JSON";

/// The length of a line of pencil marks: nine places for each of 81 cells.
const MARKS: usize = 729;

impl ParseOptions {
    /// Reads a square number of cells. `line_of` gives the line that holds the cell with an index.
    pub(in crate::parse) fn read_cells<'a>(
        &self,
        tokens: &[Token],
        line_of: impl Fn(usize) -> Line<'a>,
    ) -> Result<Puzzle, ParseError> {
        let symbol = |token: &Token| {
            if token.is_unwritten() {
                b'.'
            } else {
                token.symbol
            }
        };
        let symbols = tokens.iter().map(symbol).collect_vec();
        let has_lists = tokens.iter().fold(0, |any, token| any | token.candidates) != 0;
        if !has_lists && let Some(puzzle) = self.classic(&symbols) {
            return Ok(puzzle);
        }
        let error =
            |index: usize, cause: &str| line_of(index).error_at(tokens[index].span(), cause);
        let is_marks = symbols.len() == MARKS;
        let size = if is_marks { 9 } else { symbols.len().isqrt() };
        let boxes = self.boxes_for(size);
        let boxes = boxes.map_err(|(cause, setting)| error(0, &cause).cured_by(setting))?;

        let build = |(givens, marks): (Grid, Vec<Rule>)| {
            let builder = Puzzle::builder(givens)
                .boxes(Some(boxes))
                .rules(self.grid_rules());
            builder
                .rules(marks)
                .build()
                .map_err(|fault| error(0, &fault.cause))
        };

        if is_marks {
            let misplaced = format!("this is not its place in pencil marks (and {TOO_LARGE})");
            let candidates = marks(&symbols).map_err(|index| error(index, &misplaced))?;
            return build(of_candidates(candidates, 9));
        }
        // A grid of candidates has no blanks, which tells it from a grid with a mistyped number.
        let candidates = tokens.iter().map(|token| match token.symbol {
            digit @ b'1'..=b'9' => 1 << (digit - b'0'),
            _ => token.candidates,
        });
        let fits = |digits: u16| digits != 0 && digits.ilog2() as usize <= size;
        if size <= 9
            && candidates.clone().all(fits)
            && !candidates.clone().all(u16::is_power_of_two)
        {
            return build(of_candidates(candidates.collect(), boxes.size()));
        }
        if is_region_map(&symbols) {
            return Err(error(0, REGION_MAP).of_kind(Fault::RegionMap));
        }
        if size == 21 && self.boxes.is_none() && tokens.iter().all(|token| token.is_at_most(9)) {
            return Err(error(0, SAMURAI));
        }

        let alphabet = self.alphabet.filter(|_| size > 9);
        let alphabet = alphabet.or_else(|| recognise(tokens, boxes.size()));
        let alphabet = alphabet.ok_or_else(|| {
            let cause = "with neither 0 nor G, the symbols could be 1-9A-G or 0-9A-F";
            error(0, cause).cured_by(Setting::Alphabet)
        })?;
        let mut givens = Grid::empty(boxes.size());
        for (index, given) in givens.digits_mut().iter_mut().enumerate() {
            *given = digit(symbols[index], alphabet, boxes.size()).ok_or_else(|| {
                let text = &line_of(index).text[tokens[index].span()];
                error(index, &not_a_cell(text, size))
            })?;
        }
        let puzzle = build((givens, Vec::new()))?;
        Ok(Puzzle { alphabet, ..puzzle })
    }

    /// The boxes of a grid of this size, or why it can have none.
    fn boxes_for(&self, size: usize) -> Result<BoxShape, (String, Option<Setting>)> {
        let why = match self.boxes.or_else(|| BoxShape::squarest(size)) {
            _ if size > *SIZES.end() => format!("and {TOO_LARGE}"),
            Some(boxes) if usize::from(boxes.size()) == size => return Ok(boxes),
            Some(boxes) => format!("which does not fit {boxes} boxes"),
            None => format!("so it needs regions from f-puzzles JSON, or 1x{size} boxes"),
        };
        let setting = SIZES.contains(&size).then_some(Setting::Boxes);
        Err((format!("this grid is {size}×{size}, {why}"), setting))
    }
}

/// The givens and the pencil marks that these sets of candidates come to.
fn of_candidates(candidates: Vec<u16>, size: u8) -> (Grid, Vec<Rule>) {
    let mut givens = Grid::empty(size);
    let mut marks = Vec::new();
    for (cell, bits) in Cell::all(size).zip(candidates) {
        let digits = (1..=size).filter(|digit| bits >> digit & 1 == 1);
        match digits.collect_vec() {
            digits if digits.len() == 1 => givens[cell] = digits[0],
            digits if digits.len() == usize::from(size) => {}
            digits => marks.push(Rule::Candidates(cell, digits)),
        }
    }
    (givens, marks)
}

/// Each cell's candidates in a line of pencil marks, or the index of a symbol that is out of place.
fn marks(symbols: &[u8]) -> Result<Vec<u16>, usize> {
    let mut candidates = vec![0; 81];
    for (index, &symbol) in symbols.iter().enumerate() {
        let digit = (index % 9) as u8 + 1;
        if symbol == b'0' + digit {
            candidates[index / 9] |= 1 << digit;
        } else if symbol != b'0' && !is_blank(symbol) {
            return Err(index);
        }
    }
    Ok(candidates)
}

#[inline]
fn digit(symbol: u8, alphabet: Alphabet, size: u8) -> Option<Digit> {
    let x_is_a_letter = alphabet == Alphabet::Letters && size >= 24 && b"xX".contains(&symbol);
    let digit = match (alphabet, number(symbol)) {
        _ if is_blank(symbol) && !x_is_a_letter => return Some(BLANK),
        (Alphabet::FromOne | Alphabet::Letters, Some(0)) => return Some(BLANK),
        (Alphabet::FromOne, number) => number?,
        (Alphabet::FromZero, number) => number? + 1,
        (Alphabet::Letters, number) => number?.checked_sub(9)?,
    };
    (1..=size).contains(&digit).then_some(digit)
}

fn not_a_cell(text: &[u8], size: usize) -> String {
    let hint = match text {
        b"O" | b"o" => "; is it a letter O for a zero?".into(),
        b"l" | b"I" => "; is it a letter for a 1?".into(),
        [b'1'..=b'9'] if size < 9 => "; is this a 9×9 puzzle that was cut short?".into(),
        [b'2', b'6'..=b'9'] | [b'3'..=b'9', b'0'..=b'9'] => format!(", and {TOO_LARGE}"),
        _ => String::new(),
    };
    let shown = String::from_utf8_lossy(&text[..text.len().min(12)]);
    format!("`{shown}` is not a cell of a {size}×{size} grid{hint}")
}

/// Works out the alphabet from the symbols that occur, unless two would fit.
fn recognise(tokens: &[Token], size: u8) -> Option<Alphabet> {
    let symbols = tokens.iter().map(|token| token.symbol);
    let numbers = symbols.clone().filter(|&symbol| !is_blank(symbol));
    let numbers = numbers.filter_map(number);
    let uses = |wanted: u8| numbers.clone().filter(|&number| number == wanted).count();
    let has_blanks = symbols.clone().any(is_blank);
    if size == 9 || size < 9 && !has_blanks || numbers.clone().all(|number| number == 0) {
        return Some(Alphabet::FromOne);
    }
    let has_digits = numbers.clone().any(|number| (1..=9).contains(&number));
    if size > 9 && !has_digits && numbers.clone().any(|number| number > size) {
        return Some(Alphabet::Letters);
    }
    match uses(0) {
        // A digit occurs at most once a row, so more zeros than that are blanks.
        zeros if uses(size) > 0 || zeros > size.into() => Some(Alphabet::FromOne),
        1.. if has_blanks => Some(Alphabet::FromZero),
        // A full grid from 0, or one from 1 that lacks its largest digit: the same but for spelling.
        zeros if zeros == usize::from(size) => Some(Alphabet::FromZero),
        0 if size == 16 && tokens.iter().all(|token| token.span().len() <= 1) => None,
        _ => Some(Alphabet::FromOne),
    }
}
