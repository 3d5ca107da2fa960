//! How the rows of a block are written.

use itertools::Itertools;

use super::gather::WIDEST_GAP;
use crate::parse::ParseOptions;
use crate::parse::cells::Token;
use crate::parse::cursor::{Cursor, Wait};
use crate::parse::record::Pairing;
use crate::parse::text::cut::Cut;
use crate::parse::text::likeness::{FEWEST, are_labels, is_heading, is_prose};
use crate::parse::text::{folded, is_comment};

#[derive(Clone, Copy)]
pub struct Layout {
    pub cut: Cut,
    /// The cells of a row, with any label, margin or second grid.
    pub width: usize,
    pub size: usize,
    /// A line of only this symbol is an empty row. Of any other, it is a rule.
    pub blank: u8,
    /// The spare rows above the last grid, and the spare columns left of it.
    pub top: Option<usize>,
    pub left: Option<usize>,
    pub pairing: Pairing,
}

impl Layout {
    /// Whether the line is a title on its face. Among small grids, its number could be a row.
    #[inline]
    pub fn is_heading(&self, text: &[u8]) -> bool {
        self.size >= FEWEST && is_heading(text)
    }

    /// The layouts that three of the next four rows agree on, likeliest first.
    pub fn guesses(cursor: Cursor, options: &ParseOptions) -> Result<Vec<Self>, Wait> {
        let mut layouts = Vec::new();
        for cut in Cut::ALL {
            let mut rows = sample(cursor, cut)?;
            let widths = rows.iter().map(Vec::len).counts();
            let Some((width, _)) = widths.into_iter().find(|&(_, count)| count >= 3) else {
                continue;
            };
            rows.retain(|row| row.len() == width && row.iter().any(|cell| cell.is_filled()));
            let firsts = rows.iter().map(|row| row[0]);
            let has_labels = are_labels(firsts.filter(|cell| !cell.is_unwritten()));
            let mut cells = rows.iter().flat_map(|row| &row[usize::from(has_labels)..]);
            let blank = cells.find(|cell| !cell.is_filled());
            let sizes = [
                options.boxes.map(|boxes| boxes.size().into()),
                has_labels.then_some(width - 1),
                Some(9),
                Some(width),
                // Two grids side by side. Sixteen cells have two other readings already.
                (width.is_multiple_of(2) && width != 16).then_some(width / 2),
            ];
            let sizes = sizes.into_iter().flatten().unique();
            for size in sizes.filter(|size| (4..=width).contains(size)) {
                layouts.push(Self {
                    cut,
                    width,
                    size,
                    blank: blank.map_or(b'.', |cell| cell.symbol),
                    top: None,
                    left: None,
                    pairing: Pairing::default(),
                });
            }
        }
        Ok(layouts)
    }
}

/// The cells of the next four rows under a cut, or of fewer if other text comes first.
fn sample(mut cursor: Cursor, cut: Cut) -> Result<Vec<Vec<Token>>, Wait> {
    let mut rows = Vec::new();
    let mut others = 0;
    for _ in 0..WIDEST_GAP {
        let Some(line) = cursor.line()?.map(folded) else {
            break;
        };
        let mut cells = Vec::new();
        let is_row = cut.row(&line.text, &mut cells) && cut.widths().contains(&cells.len());
        let is_rule = cells.iter().all(|cell| b"_*?-".contains(&cell.symbol));
        if is_comment(&line) || is_row && is_rule {
            continue;
        } else if is_row {
            rows.push(cells);
        } else if is_prose(&line.text) {
            break;
        } else if line.text.iter().any(u8::is_ascii_digit) {
            others += 1;
        }
        if others > 1 || rows.len() + others == 4 {
            break;
        }
    }
    Ok(rows)
}
