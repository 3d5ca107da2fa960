//! Files, links and codes that may hold puzzles, but not in a way that is read.

use itertools::Itertools;
use memchr::memmem;

/// Sites on which a link is to one puzzle.
const SITES: [&str; 10] = [
    "f-puzzles.com/",
    "sudokupad.",
    "crackingthecryptic.com/",
    "sudokumaker.app/",
    "penpa-edit/",
    "puzz.link/",
    "pzv.jp/",
    "sudoku.coach/",
    "sudokuexchange.com/play",
    "Interactive-Sudoku-Solver/",
];

/// No puzzle has fewer givens, so a word with fewer digits is not its code.
const FEWEST_DIGITS: usize = 17;

/// How such files begin, and what to do about them.
const SIGNATURES: [(&[&[u8]], &str); 4] = [
    (
        &[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"],
        "this is a workbook or a zip archive; save the sheet as CSV, or unpack it",
    ),
    (
        &[
            b"\x1f\x8b",
            b"\x28\xb5\x2f\xfd",
            b"\xfd7zXZ",
            b"BZh9",
            b"7z\xbc\xaf",
        ],
        "this is a compressed file; unpack it, or pipe it in with a program such as zcat",
    ),
    (
        &[b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"PAR1", b"\x93NUMPY"],
        "this is a picture, a PDF or binary data; type the puzzle in, or export it as text",
    ),
    (
        &[b"p cnf "],
        "these are DIMACS clauses, and not a grid; give the puzzle's cells",
    ),
];

/// Why a source that starts with this line is refused, if it is.
pub fn file(line: &[u8]) -> Option<&'static str> {
    let matches = |signatures: &[&[u8]]| signatures.iter().any(|start| line.starts_with(start));
    let found = SIGNATURES
        .iter()
        .find(|(signatures, _)| matches(signatures));
    found.map(|&(_, cause)| cause)
}

/// Why a line without a grid is refused, if all that it has is a puzzle's link or code.
pub fn line(text: &[u8]) -> Option<&'static str> {
    let words = text.split(u8::is_ascii_whitespace);
    let lettered = words.filter(|word| word.iter().any(u8::is_ascii_alphabetic));
    let word = lettered.exactly_one().ok()?;
    let has = |part: &str| memmem::find(word, part.as_bytes()).is_some();
    let is_long = |code: &[u8]| code.iter().filter(|c| c.is_ascii_digit()).count() >= FEWEST_DIGITS;
    if word.iter().any(|byte| b"<\"".contains(byte)) {
        return None;
    }
    if word.contains(&b'/') {
        let query = word.splitn(2, |byte| b"?#".contains(byte)).nth(1);
        let is_puzzle = SITES.into_iter().any(has) || query.is_some_and(is_long);
        return is_puzzle.then_some(
            "this link carries no puzzle that is read; short links and drawings cannot be. \
             Ask the setter for the f-puzzles or SudokuMaker link, or type the cells and clues, \
             as in {\"grid\": \"53..7…\", \"thermometer\": [{\"lines\": [[\"r1c3\", \"r1c4\"]]}]}",
        );
    }
    let is_checksum = word.iter().all(|c| c.is_ascii_hexdigit() || *c == b'-');
    let is_row = word.iter().any(|byte| b",;".contains(byte));
    (is_long(word) && !is_checksum && !is_row).then_some(
        "this looks like a puzzle in a code that is not read; export it as 81 characters",
    )
}
