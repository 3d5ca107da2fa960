//! Puzzles that are written on one line, alone or among other fields.

pub mod bulk;
mod field;
pub mod likeness;
pub mod stated;
pub mod table;

use field::Field;
use likeness::is_fragment;
use stated::Place;
use table::Table;

use super::text::{Line, Span};
use super::{Entry, ParseOptions};
use crate::puzzle::{BLANK, BoxShape, Classic, Grid, Puzzle};

/// What the lines above say about where the next puzzle stands.
#[derive(Default)]
pub struct List {
    pub table: Option<Table>,
    /// How many delimiters stood before the last puzzle that had blanks, unless it stood alone.
    column: Option<usize>,
    /// The line of the last puzzle, if it was 9×9.
    last_classic: Option<u64>,
}

impl List {
    #[inline(always)]
    pub fn classic(
        &mut self,
        line: u64,
        givens: Classic,
        boxes: BoxShape,
        options: &ParseOptions,
    ) -> Entry {
        (self.last_classic, self.column) = (Some(line), None);
        Entry::new(line, Ok(options.puzzle(Grid::classic(givens), boxes)))
    }

    /// Adds the line's puzzle if it is the usual row of a data set.
    #[inline]
    pub fn read_bulk_row(
        &mut self,
        line: Line,
        boxes: BoxShape,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Option<()> {
        let row = bulk::Row::read(line.text, self.table.as_ref())?;
        let solution = match options.solutions {
            true => Some(Box::new(Ok(Grid::classic(
                row.solution(self.table.as_ref())?,
            )))),
            false => None,
        };
        out.push(Entry {
            solution,
            ..self.classic(line.number, row.givens, boxes, options)
        });
        self.column = has_fields(line).then(|| delimiters(row.before));
        Some(())
    }

    /// The line's puzzle; or in a bracketed list or in markup, all its puzzles.
    pub fn read(
        &mut self,
        line: Line,
        options: &ParseOptions,
    ) -> Option<impl Iterator<Item = Entry> + use<>> {
        let Field { span, puzzle } = self.find(line, options)?;
        let (before, after) = (
            Span {
                end: span.start,
                ..line.span()
            },
            line.span().after(span.end),
        );
        let mut entry = Entry::new(line.number, puzzle);
        if let Some(doubt) = self.doubt(&entry, before) {
            entry.puzzle = Err(span.error(doubt));
        }
        if options.solutions {
            // A line that is not one of the table's rows may have its puzzle in that column.
            let column = self
                .table
                .and_then(|table| table.solution(line))
                .filter(|column| !(column.start..column.end).contains(&span.start));
            entry.read_solution(column.map_or(Place::After(after), Place::Named));
        }
        let mut others = Vec::new();
        if self.table.is_none() && before.text().iter().any(|byte| b"<[(".contains(byte)) {
            let puzzles = options.fields(after).map(|(_, field)| field.puzzle);
            others.extend(
                puzzles
                    .filter(|puzzle| !puzzle.as_ref().is_ok_and(is_full))
                    .map(|puzzle| Entry::new(line.number, puzzle)),
            );
        }
        Some([entry].into_iter().chain(others))
    }

    fn find<'a>(&self, line: Line<'a>, options: &ParseOptions) -> Option<Field<'a>> {
        let Some((table, column)) = self
            .table
            .and_then(|table| Some((table, table.puzzle(line)?)))
        else {
            return options.find_field(line.span());
        };
        // A grid in another column, such as the solution, must not stand in for a missing puzzle.
        options.find_field(column).or_else(|| {
            match table.fits(line) && Table::from_header(line).is_none() {
                true => Some(Field {
                    span: column,
                    puzzle: Err(column.error("this row has no puzzle in its puzzle column")),
                }),
                false => options.find_field(line.span()),
            }
        })
    }

    /// Why the lines above suggest that a field which reads well is not this line's puzzle.
    fn doubt(&mut self, entry: &Entry, before: Span) -> Option<&'static str> {
        let puzzle = entry.puzzle.as_ref().ok()?;
        let follows_classic = self.last_classic == Some(entry.line - 1);
        self.last_classic = (puzzle.givens.size() == 9).then_some(entry.line);
        if puzzle.givens.size() == 8 && follows_classic {
            return Some(
                "this could be an 8×8 puzzle or a 9×9 one cut short; for 8×8, use --box 2x4",
            );
        }
        let column = delimiters(before.text());
        if !is_full(puzzle) || !has_fields(before.line) {
            self.column = has_fields(before.line).then_some(column);
            return None;
        }
        let is_late =
            self.column.is_some_and(|usual| usual < column) || before.words().any(is_fragment);
        (is_late && self.table.is_none())
            .then_some("this is a solution, and the puzzle before it is missing or broken")
    }
}

/// False for exactly the lines that the plain short cut can take, so that it changes no result.
#[inline]
fn has_fields(line: Line) -> bool {
    line.text.len() != 81
}

#[inline]
fn delimiters(text: &[u8]) -> usize {
    text.iter()
        .filter(|byte| matches!(byte, b',' | b';' | b'\t'))
        .count()
}

fn is_full(puzzle: &Puzzle) -> bool {
    !puzzle.givens.digits().contains(&BLANK)
}
