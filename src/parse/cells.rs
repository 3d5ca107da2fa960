//! From the text of each cell to a puzzle: its size, its alphabet, and any pencil marks.

use itertools::Itertools;

use super::text::{Span, is_blank};
use super::{ParseError, ParseOptions};
use crate::puzzle::{Alphabet, BLANK, BoxShape, Cell, Digit, Grid, Puzzle, Rule, SIZES};

/// The length of a line of pencil marks: nine places for each of 81 cells.
const MARKS: usize = 729;

pub const TOO_LARGE: &str = "the largest grid supported is 25×25";

/// Whether the word is one cell: a symbol, a number of two digits, or a program's word for nothing.
pub fn is_cell(word: &[u8]) -> bool {
    word.len() == 1
        || is_empty(word)
        || matches!(
            word,
            [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'.', b'0']
        )
}

/// Whether the word lists candidates: digits in ascending order.
pub fn is_candidates(word: &[u8]) -> bool {
    !word.is_empty()
        && word.iter().all(|byte| matches!(byte, b'1'..=b'9'))
        && word.is_sorted_by(|a, b| a < b)
}

pub fn is_empty(word: &[u8]) -> bool {
    matches!(
        word,
        b"" | b"None" | b"null" | b"nil" | b"NaN" | b"nan" | b"NA" | b"-1" | b"__" | b"--" | b".."
    ) || matches!(word, &[byte] if is_blank(byte))
}

impl ParseOptions {
    /// The boxes of a grid of this size, or why it can have none.
    pub(super) fn boxes_for(&self, size: usize) -> Result<BoxShape, String> {
        match self.boxes {
            _ if size > *SIZES.end() => Err(format!("this grid is {size}×{size}, and {TOO_LARGE}")),
            Some(boxes) if usize::from(boxes.size()) == size => Ok(boxes),
            Some(boxes) => Err(format!("this grid is {size}×{size}, which does not fit --box {boxes}")),
            None => BoxShape::squarest(size).ok_or_else(|| {
                format!("a {size}×{size} grid has no boxes; give its regions in f-puzzles JSON, or use --box 1x{size}")
            }),
        }
    }

    /// The boxes of a 9×9 grid, unless another size was asked for.
    #[inline]
    pub(super) fn classic_boxes(&self) -> Option<BoxShape> {
        Some(self.boxes.unwrap_or(BoxShape::CLASSIC)).filter(|boxes| boxes.size() == 9)
    }

    /// The puzzle with these givens and the rules that were asked for.
    #[inline(always)]
    pub(super) fn puzzle(&self, givens: Grid, boxes: BoxShape) -> Puzzle {
        let rules = if self.rules.is_empty() {
            Vec::new()
        } else {
            self.rules.iter().copied().map(Rule::Grid).collect()
        };
        Puzzle {
            rules,
            ..Puzzle::new(givens, Some(boxes))
        }
    }

    /// Reads a square number of cells. An error about the whole of them points at `whole`.
    pub(super) fn read_cells(&self, cells: &[Span], whole: Span) -> Result<Puzzle, ParseError> {
        if cells.len() == MARKS && cells.iter().all(|cell| cell.len() == 1) {
            return self.read_marks(cells, whole);
        }
        let boxes = self
            .boxes_for(cells.len().isqrt())
            .map_err(|cause| whole.error(cause))?;
        let size = boxes.size();
        // A grid of candidates has no blanks, which tells it from a grid with a mistyped number.
        if size <= 9
            && cells.iter().any(|cell| cell.len() > 1)
            && cells.iter().all(|cell| is_candidates(cell.text()))
        {
            let digits = |cell: &Span| {
                cell.text()
                    .iter()
                    .map(|&byte| digit(cell, &[byte], Alphabet::FromOne, size))
                    .collect()
            };
            return Ok(self.with_candidates(cells.iter().map(digits).try_collect()?, boxes));
        }
        let alphabet = self
            .alphabet
            .filter(|_| size > 9)
            .map_or_else(|| alphabet(cells, size, whole), Ok)?;
        let mut givens = Grid::empty(size);
        for (position, cell) in Cell::all(size).zip(cells) {
            givens[position] = digit(cell, cell.text(), alphabet, size)?;
        }
        Ok(Puzzle {
            alphabet,
            ..self.puzzle(givens, boxes)
        })
    }

    fn read_marks(&self, places: &[Span], whole: Span) -> Result<Puzzle, ParseError> {
        let boxes = self.boxes_for(9).map_err(|cause| whole.error(cause))?;
        let mut candidates = vec![Vec::new(); 81];
        for (i, place) in places.iter().enumerate() {
            let digit = (i % 9) as u8 + 1;
            match place.text()[0] {
                byte if byte == b'0' + digit => candidates[i / 9].push(digit),
                byte if byte == b'0' || is_blank(byte) => {}
                _ => {
                    return Err(place.error(format!(
                        "pencil marks have {digit} or a blank here (and {TOO_LARGE})"
                    )));
                }
            }
        }
        Ok(self.with_candidates(candidates, boxes))
    }

    fn with_candidates(&self, candidates: Vec<Vec<Digit>>, boxes: BoxShape) -> Puzzle {
        let mut puzzle = self.puzzle(Grid::empty(boxes.size()), boxes);
        for (cell, digits) in Cell::all(boxes.size()).zip(candidates) {
            match digits[..] {
                [only] => puzzle.givens[cell] = only,
                _ if digits.len() == usize::from(boxes.size()) => {}
                _ => puzzle.rules.push(Rule::Candidates(cell, digits)),
            }
        }
        puzzle
    }
}

/// The number that a cell's text spells, with `A` as 10.
fn number(text: &[u8]) -> Option<u8> {
    match *text {
        // NumPy and pandas write whole numbers as `5.` and `5.0`.
        [symbol] | [symbol @ b'0'..=b'9', b'.'] | [symbol @ b'0'..=b'9', b'.', b'0'] => {
            char::from(symbol).to_digit(36).map(|number| number as u8)
        }
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Some((tens - b'0') * 10 + units - b'0'),
        _ => None,
    }
}

#[inline]
fn digit(cell: &Span, text: &[u8], alphabet: Alphabet, size: u8) -> Result<Digit, ParseError> {
    match (text, alphabet) {
        (b".", _) => Ok(BLANK),
        (&[byte @ b'0'..=b'9'], Alphabet::FromOne) if byte - b'0' <= size => Ok(byte - b'0'),
        _ => unusual_digit(cell, text, alphabet, size),
    }
}

fn unusual_digit(
    cell: &Span,
    text: &[u8],
    alphabet: Alphabet,
    size: u8,
) -> Result<Digit, ParseError> {
    let x_is_a_letter =
        alphabet == Alphabet::Letters && size >= 24 && text.eq_ignore_ascii_case(b"x");
    let digit = match (alphabet, number(text)) {
        _ if is_empty(text) && !x_is_a_letter => return Ok(BLANK),
        (Alphabet::FromOne | Alphabet::Letters, Some(0)) => return Ok(BLANK),
        (Alphabet::FromOne, number) => number,
        (Alphabet::FromZero, number) => number.map(|number| number + 1),
        (Alphabet::Letters, number) => number.and_then(|number| number.checked_sub(9)),
    };
    digit
        .filter(|digit| (1..=size).contains(digit))
        .ok_or_else(|| {
            let hint = match text {
                b"O" | b"o" => "; is it a letter O for a zero?".into(),
                b"l" | b"I" => "; is it a letter for a 1?".into(),
                [b'0'..=b'9', b'0'..=b'9'] if number(text) > Some(25) && size > 9 => {
                    format!("; {TOO_LARGE}")
                }
                _ => String::new(),
            };
            let shown = String::from_utf8_lossy(&text[..text.len().min(12)]);
            cell.error(format!(
                "`{shown}` is not a cell of a {size}×{size} grid{hint}"
            ))
        })
}

/// Works out the alphabet from the symbols that occur.
fn alphabet(cells: &[Span], size: u8, whole: Span) -> Result<Alphabet, ParseError> {
    let filled = cells
        .iter()
        .map(|cell| cell.text())
        .filter(|text| !is_empty(text));
    let count = |wanted: u8| {
        filled
            .clone()
            .filter(|text| number(text) == Some(wanted))
            .count()
    };
    if size <= 9 || filled.clone().all(|text| number(text) == Some(0)) {
        return Ok(Alphabet::FromOne);
    }
    let only_letters = filled
        .clone()
        .all(|text| text[0].is_ascii_alphabetic() || text == b"0");
    if only_letters && filled.clone().any(|text| number(text) > Some(size)) {
        return Ok(Alphabet::Letters);
    }
    // A digit occurs at most once a row, so more zeros than that are blanks.
    match count(0) {
        zeros if count(size) > 0 || zeros > size.into() => Ok(Alphabet::FromOne),
        1.. if cells.iter().any(|cell| is_empty(cell.text())) => Ok(Alphabet::FromZero),
        // A full grid from 0, or one from 1 that lacks its largest digit: the same but for spelling.
        zeros if zeros == usize::from(size) => Ok(Alphabet::FromZero),
        0 if size == 16 && cells.iter().all(|cell| cell.len() <= 1) => Err(whole.error(
            "with neither 0 nor G, the symbols could be 1-9A-G or 0-9A-F; say which with --alphabet 1 or --alphabet 0",
        )),
        _ => Ok(Alphabet::FromOne),
    }
}
