//! Turns a group of rows into entries: a puzzle for each grid, and an error for each broken one.

use itertools::Itertools;

use super::layout::Layout;
use super::row::{Reading, Row};
use crate::parse::line::likeness::wrong_length;
use crate::parse::text::{Span, is_blank};
use crate::parse::{Entry, ParseError, ParseOptions};
use crate::puzzle::Puzzle;

impl ParseOptions {
    pub(super) fn read_group(&self, rows: &[Row], out: &mut Vec<Entry>) {
        if let Some(rows) = without_labels(rows) {
            return self.read_rows(&rows, out);
        }
        // Column numbers above a grid.
        let headed = rows.len() > 4
            && is_ruler(&rows[0])
            && rows[0].span().words().count() == rows.len() - 1;
        self.read_rows(&rows[usize::from(headed)..], out);
    }

    pub(super) fn read_rows(&self, rows: &[Row], out: &mut Vec<Entry>) {
        if rows.is_empty() {
            return;
        }
        let layout = Layout::of(rows);
        let size = layout.size();
        if self.are_small_puzzles(rows, &layout) {
            return self.read_small_puzzles(rows, &layout, out);
        }
        let tidy = layout.grids(rows).filter(|starts| !starts.is_empty());
        let Some(starts) = tidy.or_else(|| {
            rows.len()
                .is_multiple_of(size)
                .then(|| (0..rows.len()).step_by(size).collect())
        }) else {
            return self.salvage(rows, &layout, out);
        };
        let mut next = 0;
        for start in starts {
            self.read_rows(&rows[next..start], out);
            next = start + size;
            let grid = &rows[start..next];
            if grid.iter().any(|row| !row.is_empty || row.blank.is_some()) {
                out.push(Entry::new(
                    grid[0].span().line.number,
                    self.read_grid(grid, &layout),
                ));
            }
        }
        self.read_rows(&rows[next..], out);
    }

    /// Reads each whole grid that stands between empty rows of a spreadsheet, and refuses the rest.
    fn salvage(&self, rows: &[Row], layout: &Layout, out: &mut Vec<Entry>) {
        let (mut start, mut next) = (0, 0);
        for stretch in rows.chunk_by(|a, b| layout.is_spacer(a) == layout.is_spacer(b)) {
            if stretch.len() == layout.size() && !layout.is_spacer(&stretch[0]) {
                refuse(&rows[next..start], layout, out);
                out.push(Entry::new(
                    stretch[0].span().line.number,
                    self.read_grid(stretch, layout),
                ));
                next = start + stretch.len();
            }
            start += stretch.len();
        }
        refuse(&rows[next..], layout, out);
    }

    fn read_grid(&self, rows: &[Row], layout: &Layout) -> Result<Puzzle, ParseError> {
        let mut cells = Vec::with_capacity(layout.size().pow(2));
        for row in rows {
            // A row that does not fit may still have the right number of cells, one of them bad.
            let row_cells = row.cells(layout.reading);
            if row_cells.len() != layout.width {
                let cause = format!(
                    "this row has {} cells, but the others have {}",
                    row_cells.len(),
                    layout.width
                );
                return Err(row.span().skip_separators().error(cause));
            }
            cells.extend(&row_cells[layout.columns.clone()]);
        }
        self.read_cells(&cells, rows[0].span().skip_separators())
    }

    /// Whether these are 4×4 puzzles, one to a line, and not the rows of a 16×16 grid.
    pub(super) fn are_small_puzzles(&self, rows: &[Row], layout: &Layout) -> bool {
        let small = |row: &&Row| {
            row.cells(layout.reading).iter().all(|cell| {
                matches!(cell.text(), [] | [b'0'..=b'4'])
                    || cell.len() == 1 && is_blank(cell.text()[0])
            })
        };
        layout.width == 16
            && match self.boxes {
                Some(boxes) => boxes.size() == 4,
                None => {
                    rows.iter().filter(small).count() * 4 > rows.len() * 3
                        && (rows.len() != 16
                            || rows.iter().all(|row| small(&row))
                            || rows.iter().any(repeats_a_digit))
                }
            }
    }

    fn read_small_puzzles(&self, rows: &[Row], layout: &Layout, out: &mut Vec<Entry>) {
        if rows.len() == 16 && self.boxes.is_none() && !rows.iter().any(repeats_a_digit) {
            let cause = "these lines could be one 16×16 grid or sixteen 4×4 puzzles; say which with --box 4x4 or --box 2x2";
            return out.push(Entry::new(
                rows[0].span().line.number,
                Err(rows[0].span().error(cause)),
            ));
        }
        for row in rows {
            let (span, cells) = (row.span(), row.cells(layout.reading));
            match cells.len() {
                // An id must not make up for a missing cell.
                16 if layout.reading == Reading::Symbols
                    && !span.words().map(Span::len).all_equal() =>
                {
                    let cells = span.words().max_by_key(|word| word.len()).unwrap_or(span);
                    out.push(Entry::new(
                        span.line.number,
                        Err(wrong_length(cells, cells.len())),
                    ));
                }
                16 => out.push(Entry::new(span.line.number, self.read_cells(&cells, span))),
                count @ 14..=18 => {
                    out.push(Entry::new(span.line.number, Err(wrong_length(span, count))))
                }
                _ => out.extend(stray(row)),
            }
        }
    }
}

/// Reports rows that make no whole grids, once for each grid that they come nearest to.
fn refuse(rows: &[Row], layout: &Layout, out: &mut Vec<Entry>) {
    let (size, count) = (
        layout.size(),
        rows.iter().filter(|row| layout.fits(row)).count(),
    );
    // Wide lines of digits that do not come near a grid are puzzles that were cut short.
    let cut_short = layout.reading == Reading::Symbols && size > 25 && count + 2 < size;
    if count < 2 || count * size < 12 || cut_short || rows.iter().all(|row| row.is_empty) {
        return out.extend(rows.iter().filter_map(stray));
    }
    let cause = match rows.len() {
        _ if layout.reading == Reading::Fields
            && rows.len() > size
            && rows.iter().any(|row| row.is_empty) =>
        {
            "it is not clear which empty rows belong to the grid; write its blanks as 0".to_owned()
        }
        found => {
            format!("found {found} rows together, but a grid that is {size} cells wide has {size}")
        }
    };
    let grids = ((rows.len() + size / 2) / size).max(1);
    for row in rows.iter().step_by(size).take(grids) {
        out.push(Entry::new(
            row.span().line.number,
            Err(row.span().skip_separators().error(&cause)),
        ));
    }
}

/// An error for a lone row that looks like part of a puzzle, and not like a number or a date.
fn stray(row: &Row) -> Option<Entry> {
    let span = row.span().skip_separators();
    let count = span.symbols().count();
    let dots = span.text().iter().filter(|&&byte| is_blank(byte)).count();
    let is_date = span.text().iter().any(|byte| b":-/".contains(byte));
    let is_prose = span
        .text()
        .iter()
        .filter(|byte| byte.is_ascii_alphabetic())
        .count()
        * 4
        > count;
    let suspect =
        !row.is_empty && !is_date && !is_prose && count >= 9 && (dots >= 3 || count >= 20);
    suspect.then(|| Entry::new(span.line.number, Err(wrong_length(span, count))))
}

fn repeats_a_digit(row: &Row) -> bool {
    !row.span()
        .text()
        .iter()
        .filter(|byte| matches!(byte, b'1'..=b'9'))
        .all_unique()
}

fn is_ruler(row: &Row) -> bool {
    counts_up(row.span().words())
}

/// The rows of one grid without the numbers or letters before them, if they have those.
fn without_labels(rows: &[Row]) -> Option<Vec<Row>> {
    let labelled = |rows: &[Row]| {
        let labels = rows.iter().map_while(|row| row.span().words().next());
        (rows.len() >= 4 && counts_up(labels.clone()) && labels.count() == rows.len())
            .then_some(())?;
        let bare = rows.iter().map(Row::unlabelled).collect_vec();
        (Layout::of(&bare).size() == rows.len() && Layout::of(rows).size() == rows.len() + 1)
            .then_some(bare)
    };
    // In a full grid the first column can count up too, but then no cell is left over.
    is_ruler(&rows[0])
        .then(|| labelled(&rows[1..]))
        .flatten()
        .or_else(|| labelled(rows))
}

/// Whether the words are 0 1 2…, 1 2 3…, or A B C… (in which the letter I may be left out).
fn counts_up<'a>(words: impl Iterator<Item = Span<'a>>) -> bool {
    let rank = |word: Span| match *word.text() {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_uppercase() - b'A'),
        // `7`, or `r7` or `V7`.
        _ => str::from_utf8(word.text())
            .ok()?
            .trim_start_matches(char::is_alphabetic)
            .parse::<u8>()
            .ok(),
    };
    let mut ranks = words.map(rank);
    let mut last = ranks.next().flatten().filter(|&first| first <= 1);
    last.is_some()
        && ranks.all(|rank| {
            let previous = std::mem::replace(&mut last, rank);
            previous
                .zip(rank)
                .is_some_and(|(a, b)| a.checked_add(1) == Some(b) || (a, b) == (7, 9))
        })
}
