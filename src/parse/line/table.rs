//! A header that says which column of a table holds the puzzles.

use itertools::Either;

use crate::parse::text::{Line, Span};

pub const PUZZLE: [&str; 6] = [
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
];
pub const SOLUTION: [&str; 4] = ["solution", "solutions", "answer", "answers"];
/// Names that are too common in titles to count without a solution column beside them.
const GRID: [&str; 4] = ["grid", "board", "sudoku", "problem"];
const INDEX: [&str; 3] = ["", "id", "index"];

pub fn is_one_of(name: &[u8], names: &[&str]) -> bool {
    names
        .iter()
        .any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

fn columns(line: Line<'_>, delimiter: Option<u8>) -> impl Iterator<Item = Span<'_>> {
    match delimiter {
        Some(delimiter) => Either::Left(line.span().fields(delimiter)),
        None => Either::Right(line.span().words()),
    }
}

#[derive(Clone, Copy)]
pub struct Table {
    /// `None` where columns are set apart by spaces.
    delimiter: Option<u8>,
    columns: usize,
    /// `None` where each cell has a column of its own, after an index.
    puzzle: Option<usize>,
    solution: Option<usize>,
    /// False for what may be a title in a spreadsheet, padded with empty fields.
    is_sure: bool,
}

impl Table {
    pub fn from_header(line: Line) -> Option<Self> {
        if line.text.len() < 81 && !line.text.iter().any(u8::is_ascii_alphabetic) {
            return None;
        }
        let mut table = Self {
            delimiter: line.span().delimiter(),
            columns: 0,
            puzzle: None,
            solution: None,
            is_sure: true,
        };
        let (mut indexed, mut grid) = (false, None);
        for column in columns(line, table.delimiter).take(1000) {
            let name = column.text().trim_ascii();
            let name = name
                .strip_prefix(b"\"")
                .and_then(|name| name.strip_suffix(b"\""))
                .unwrap_or(name);
            let is = |names| is_one_of(name, names);
            table.puzzle = table.puzzle.or(is(&PUZZLE).then_some(table.columns));
            grid = grid.or(is(&GRID).then_some(table.columns));
            table.solution = table.solution.or(is(&SOLUTION).then_some(table.columns));
            indexed |= table.columns == 0 && is(&INDEX) && line.text.iter().any(u8::is_ascii_digit);
            table.is_sure &= table.columns == 0 || !name.is_empty();
            table.columns += 1;
        }
        table.puzzle = table.puzzle.or(grid.filter(|_| table.solution.is_some()));
        // Without a delimiter, `Puzzle 1` is only a title.
        let named = table.puzzle.is_some()
            && (table.delimiter.is_some() || table.solution.is_some() && table.columns <= 3);
        // A header of cells counts up, which no puzzle does.
        let of_cells = indexed
            && table.columns == 82
            && line
                .span()
                .words()
                .last()
                .is_some_and(|word| word.len() > 1);
        (named || of_cells).then_some(table)
    }

    #[inline]
    pub fn delimiter(&self) -> Option<u8> {
        self.delimiter
    }

    #[inline]
    pub fn puzzle_column(&self) -> Option<usize> {
        self.puzzle
    }

    #[inline]
    pub fn has_solution_next(&self) -> bool {
        self.solution.is_none() || self.solution == self.puzzle.map(|column| column + 1)
    }

    #[inline]
    fn column<'a>(&self, line: Line<'a>, index: usize) -> Option<Span<'a>> {
        columns(line, self.delimiter).nth(index)
    }

    #[inline]
    pub fn puzzle<'a>(&self, line: Line<'a>) -> Option<Span<'a>> {
        match self.puzzle {
            Some(index) => self.column(line, index),
            None => Some(self.column(line, 1)?.through(line.span())),
        }
    }

    /// The stated solution's column; `None` if the header names none.
    pub fn solution<'a>(&self, line: Line<'a>) -> Option<Span<'a>> {
        self.solution
            .map(|index| self.column(line, index).unwrap_or(line.span().part(0, 0)))
    }

    /// Whether the line is one of the table's rows, and so must get a record.
    pub fn fits(&self, line: Line) -> bool {
        let has_all_columns = self
            .delimiter
            .is_some_and(|delimiter| line.span().fields(delimiter).count() == self.columns);
        self.is_sure && has_all_columns && line.span().words().next().is_some()
    }
}
