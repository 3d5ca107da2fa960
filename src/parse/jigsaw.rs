//! Tells a map of a jigsaw's regions from a grid of givens, since both are written alike.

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
