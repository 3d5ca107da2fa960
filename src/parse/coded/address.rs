//! Links that carry plain digits, where only the address says that the puzzle is a variant.

use std::ops::Range;

use memchr::memmem;

use crate::parse::variants;
use crate::puzzle::GridRule;

/// The cells of a 9×9 grid, and the variant that the address before them names.
pub struct Link<'a> {
    pub cells: &'a [u8],
    pub variant: &'static str,
}

/// Where the text has such a link.
pub fn find(text: &[u8]) -> Option<(Range<usize>, Link<'_>)> {
    let start = memmem::find(text, b"://").or_else(|| memmem::find(text, b"www."))?;
    let link = text[start..]
        .split(|byte| b" \t\"'<>".contains(byte))
        .next()?;
    let is_cell = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let cells = link
        .split(|byte| !is_cell(byte))
        .find(|run| run.len() >= 81)?;
    // A setting such as `symmetry=diagonal` names no variant, so only the page is looked at.
    let page = link.split(|byte| b"?#".contains(byte)).next()?;
    let variant = variants::named_in(page)?;
    Some((start..start + link.len(), Link { cells, variant }))
}

impl Link<'_> {
    /// The rule of the variant, if its name says all there is to say.
    pub fn rule(&self) -> Option<GridRule> {
        let is_named = |rule: &GridRule| rule.name().replace('-', "") == self.variant;
        GridRule::ALL.into_iter().find(is_named)
    }
}
