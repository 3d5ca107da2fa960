//! Files that may hold puzzles, but not in a way that is read.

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
pub fn cause(line: &[u8]) -> Option<&'static str> {
    let matches = |signatures: &[&[u8]]| signatures.iter().any(|start| line.starts_with(start));
    let found = SIGNATURES
        .iter()
        .find(|(signatures, _)| matches(signatures));
    found.map(|&(_, cause)| cause)
}
