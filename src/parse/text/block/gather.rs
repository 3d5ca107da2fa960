//! Takes the rows that belong together: those that no title or telling gap divides.

use itertools::Itertools;

use super::layout::Layout;
use crate::parse::cells::Token;
use crate::parse::cursor::{Cursor, LIMIT, Line, Sequel, Wait};
use crate::parse::text::likeness::{counts_up, is_prose, is_suspect};
use crate::parse::text::{folded, is_comment};

/// More lines than this between two rows end a block.
pub const WIDEST_GAP: usize = 20;

/// The most grids that are held at once, where rows go on without a gap.
const WINDOW: usize = 80;

pub struct Block<'a> {
    pub layout: Layout,
    pub rows: Vec<Row<'a>>,
    /// The layout's width of cells for each row.
    pub cells: Vec<Token>,
}

pub struct Row<'a> {
    pub line: Line<'a>,
    /// Where the text after it starts.
    pub end: Cursor<'a>,
    /// Whether it is written as the layout says. If not, its cells mean nothing.
    pub fits: bool,
    /// Whether it could be a ruler or an empty row of a sheet, and so belong to no grid.
    pub is_spare: bool,
    /// The blank lines, rules and comments above it.
    gap: usize,
}

enum Kind {
    Row,
    /// Cells, but not as the layout has them.
    Damaged,
    Gap,
    Title,
}

impl Layout {
    pub fn gather(self, mut cursor: Cursor) -> Result<Block, Wait> {
        let mut block = Block {
            layout: self,
            rows: Vec::with_capacity(self.size + 1),
            cells: Vec::with_capacity((self.size + 2) * self.width),
        };
        let mut gap = 0;
        while gap <= WIDEST_GAP && !block.goes_on() {
            let line = match cursor.line() {
                Ok(Some(line)) => folded(line),
                Ok(None) => break,
                Err(Wait) if cursor.sequel == Sequel::Silence && block.rows.len() >= self.size => {
                    break;
                }
                Err(Wait) => return Err(Wait),
            };
            let first = block.rows.len() * self.width;
            block.cells.truncate(first);
            let fits = match block.classify(&line) {
                Kind::Gap => {
                    gap += 1;
                    continue;
                }
                _ if block.ends_at(gap) => break,
                Kind::Title => break,
                Kind::Damaged => false,
                Kind::Row => true,
            };
            block.cells.resize(first + self.width, Token::unwritten(0));
            block.rows.push(Row {
                line,
                end: cursor,
                fits,
                is_spare: fits && is_spare(&block.cells[first..], self.size),
                gap: std::mem::take(&mut gap),
            });
        }
        block.stop_at_the_widest_gap();
        Ok(block)
    }
}

impl<'a> Block<'a> {
    /// The ends of the first grid's bands, where gaps divide it.
    pub fn band_ends(&self) -> impl Iterator<Item = Cursor<'a>> {
        let gaps = self
            .telling_gaps()
            .filter(|&(row, _)| row < self.layout.size);
        gaps.map(|(row, _)| self.rows[row - 1].end)
    }

    /// Whether a rule sets a spare first row apart, as in a Markdown table.
    pub fn has_header(&self) -> bool {
        matches!(&self.rows[..], [first, second, third, ..] if first.is_spare && second.gap > third.gap)
    }

    /// Whether it ends for want of room, and not of rows.
    pub fn goes_on(&self) -> bool {
        self.rows.len() == WINDOW * self.layout.size
    }

    /// Says what the line is, and adds its cells.
    #[inline]
    fn classify(&mut self, line: &Line) -> Kind {
        let Layout {
            cut,
            width,
            size,
            blank,
            ..
        } = self.layout;
        let text = &line.text[..];
        if text.is_empty() || is_comment(line) {
            return Kind::Gap;
        } else if self.layout.is_heading(text) {
            return Kind::Title;
        }
        let first = self.cells.len();
        let is_row = cut.row(text, &mut self.cells);
        let cells = &self.cells[first..];
        let is_written = |cell: &Token| text[cell.span()].iter().any(u8::is_ascii_alphanumeric);
        let is_empty = || {
            cells
                .iter()
                .all(|cell| cell.symbol == blank || cell.is_unwritten())
        };
        // Between two grids it takes more to pass for a row than inside one.
        let is_inside = !self.rows.len().is_multiple_of(size);
        if is_row && cells.len() == width && (cells.iter().any(is_written) || is_empty()) {
            Kind::Row
        } else if cells.len() > 2 * width && is_suspect(text, cells) || text.len() > LIMIT {
            Kind::Title
        } else if !text.iter().any(u8::is_ascii_alphanumeric) && !text.contains(&b'.') {
            Kind::Gap
        } else if is_suspect(text, cells) || is_inside && !is_prose(text) {
            Kind::Damaged
        } else {
            Kind::Title
        }
    }

    /// The gaps between rows that are wider than the usual one: between bands, or between grids.
    fn telling_gaps(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let gaps = self.rows.iter().map(|row| row.gap).enumerate().skip(1);
        let usual = gaps.clone().map(|(_, gap)| gap).min().unwrap_or(0);
        gaps.filter(move |&(row, gap)| gap > usual && !self.rows[row - 1].is_spare)
    }

    /// Whether a gap ends the block: another band would take it further from a whole grid.
    fn ends_at(&self, gap: usize) -> bool {
        let count = self.rows.len();
        if gap == 0 || self.rows.iter().skip(1).all(|row| row.gap >= gap) {
            return false;
        }
        let edges = [0]
            .into_iter()
            .chain(self.telling_gaps().map(|(row, _)| row));
        let bands = edges
            .chain([count])
            .tuple_windows()
            .map(|(top, bottom)| bottom - top);
        2 * count + bands.max().unwrap_or(0) > 2 * self.layout.size
    }

    /// Rows are never counted across a gap that stands out from the others, or that has a whole
    /// grid after it.
    fn stop_at_the_widest_gap(&mut self) {
        let gaps = self.telling_gaps();
        let is_even = gaps.clone().map(|(_, gap)| gap).all_equal();
        if let Some((row, _)) = gaps.max_by_key(|&(_, gap)| gap)
            && (!is_even || self.rows.len() - row >= self.layout.size)
        {
            self.rows.truncate(row);
        }
    }
}

/// Whether the row is a ruler, or an empty row of a sheet.
#[inline]
fn is_spare(cells: &[Token], size: usize) -> bool {
    let start = cells.iter().position(|cell| !cell.is_unwritten());
    start.is_none_or(|start| cells[start..].get(..size).is_some_and(counts_up))
}
