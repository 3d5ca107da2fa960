//! The 81-character line: the form that every other one comes down to.
//!
//! ```text
//! 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
//! ```

use crate::puzzle::{BLANK, Classic, Grid};

/// Reads the cells row by row: `1` to `9` is a given, and `.` or `0` is a blank.
///
/// The loop has no branch, so it compiles to a few vector operations.
#[inline]
pub fn classic(text: &[u8]) -> Option<Grid> {
    let symbols: &[u8; 81] = text.try_into().ok()?;
    let mut digits: Classic = [BLANK; 81];
    let mut is_valid = true;
    for (digit, &symbol) in digits.iter_mut().zip(symbols) {
        let number = symbol.wrapping_sub(b'0');
        is_valid &= (number <= 9) | (symbol == b'.');
        *digit = if number <= 9 { number } else { BLANK };
    }
    (is_valid && !is_region_map(symbols)).then(|| Grid::classic(digits))
}

/// Whether the symbols number the regions of a jigsaw, as in `111222333111222333…`: each of them
/// stands for a house's worth of cells, and those touch each other.
#[inline]
pub fn is_region_map(symbols: &[u8]) -> bool {
    let size = symbols.len().isqrt();
    let fills_a_house = |symbol: &u8| {
        let uses = symbols.iter().map(|other| u8::from(other == symbol));
        usize::from(uses.fold(0, u8::wrapping_add)) == size
    };
    let repeats = |step: usize| {
        let pairs = symbols.iter().zip(&symbols[step..]);
        pairs.filter(|(a, b)| a == b).count()
    };
    // Nearly every grid fails the first test, which is the cheapest.
    (symbols[0] == symbols[1] || symbols[0] == symbols[size])
        && symbols.iter().all(fills_a_house)
        && repeats(1) + repeats(size) >= size * (size - 1)
}
