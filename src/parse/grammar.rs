//! Decides what each line is. In order: JSON, a comment, a section name, a link, a line with a
//! puzzle in it, a table's header, or else a row of a grid, a gap or a title.

use super::block::Run;
use super::field::{Field, wrong_length};
use super::json::Json;
use super::lines::MAX_LINE;
use super::table::Table;
use super::text::{Line, Span, fold};
use super::{Entry, ParseOptions, fpuzzles};

/// What the lines so far mean for the next one.
#[derive(Default)]
pub struct Grammar {
    pub options: ParseOptions,
    run: Run,
    json: Option<Json>,
    table: Option<Table>,
    /// Whether the table has had a puzzle in its column, so that its header was not just a title.
    table_in_use: bool,
    /// `Some` in an `.sdk` file: whether this is its `[Puzzle]` section.
    in_puzzle_section: Option<bool>,
    /// The line of the last 9×9 puzzle that was written on one.
    pub last_classic: Option<u64>,
    pub found_any: bool,
    pub is_binary: bool,
}

impl Grammar {
    /// Whether a line of 81 cells would simply be the next puzzle.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.run.is_empty() && self.json.is_none() && self.in_puzzle_section != Some(false)
    }

    #[inline]
    pub fn read(&mut self, line: Line, out: &mut Vec<Entry>) {
        if !self.found_any && memchr::memchr(0, line.text).is_some() {
            self.is_binary = true;
        } else if line.text.len() > MAX_LINE {
            self.end(out);
            out.push(Entry::new(line.number, Err(line.span().error("the line is longer than 1 MiB"))));
        } else if !self.read_json(line, out) {
            self.read_text(line, out);
        }
    }

    pub fn pause(&mut self, out: &mut Vec<Entry>) {
        self.run.pause(&self.options, out);
    }

    pub fn end(&mut self, out: &mut Vec<Entry>) {
        self.end_json(out);
        self.run.end(&self.options, out);
    }

    /// Returns whether the line was part of a JSON object.
    #[inline]
    fn read_json(&mut self, line: Line, out: &mut Vec<Entry>) -> bool {
        if self.json.as_ref().is_some_and(|json| !json.continues_with(line)) {
            self.end_json(out);
        }
        if self.json.is_none() {
            self.json = Json::begin(line);
        }
        let Some(json) = &mut self.json else { return false };
        if json.add(line) {
            self.end_json(out);
        }
        true
    }

    fn end_json(&mut self, out: &mut Vec<Entry>) {
        let Some(json) = self.json.take() else { return };
        for (first, text) in json.objects() {
            if fpuzzles::recognises(text) {
                self.run.end(&self.options, out);
                out.push(Entry::new(first, fpuzzles::read(text, first)));
            } else {
                (first..)
                    .zip(text.split(|&byte| byte == b'\n'))
                    .for_each(|(number, text)| self.read_text(Line { number, text }, out));
            }
        }
        // Braces also wrap the rows of C and Java arrays; an object has keys.
        if json.objects().any(|(_, text)| text.contains(&b':')) {
            self.run.end(&self.options, out);
        }
    }

    #[inline]
    fn read_text(&mut self, line: Line, out: &mut Vec<Entry>) {
        let folded = (!line.text.is_ascii()).then(|| fold(line.text));
        let line = Line { text: folded.as_deref().unwrap_or(line.text), ..line };
        match line.text.trim_ascii() {
            [b'[', name @ .., b']']
                if name.iter().all(u8::is_ascii_alphabetic) && name.iter().any(|byte| !b"xX".contains(byte)) =>
            {
                self.run.end(&self.options, out);
                let is_puzzle = name.eq_ignore_ascii_case(b"puzzle");
                if is_puzzle || self.in_puzzle_section.is_some() || name.eq_ignore_ascii_case(b"state") {
                    self.in_puzzle_section = Some(is_puzzle);
                }
            }
            _ if self.in_puzzle_section == Some(false) => {}
            [] => self.run.add_gap(),
            // `#12` is an id and `#,puzzle` a header, but `#` before a puzzle comments it out.
            [b'#', b'0'..=b'9' | b',' | b';' | b'\t', ..]
                if line.span().words().next().is_some_and(|id| id.len() < 9) =>
            {
                self.read_content(line, out)
            }
            [b'#' | b'%', ..] | [b'/', b'/', ..] => self.run.add_gap(),
            _ => self.read_content(line, out),
        }
    }

    #[inline]
    fn read_content(&mut self, line: Line, out: &mut Vec<Entry>) {
        if let Some(field) = self.find_puzzle(line) {
            self.run.end(&self.options, out);
            self.add_fields(field, out);
        } else if let Some((span, json)) = fpuzzles::link::find(line.span()) {
            self.run.end(&self.options, out);
            let read =
                |json: String| fpuzzles::read(json.as_bytes(), line.number).map_err(|error| span.error(error.cause()));
            out.push(Entry::new(line.number, json.map_err(|cause| span.error(cause)).and_then(read)));
        } else if let Some(table) = Table::from_header(line) {
            self.run.end(&self.options, out);
            (self.table, self.table_in_use) = (Some(table), false);
        } else if let Some(column) =
            self.table.filter(|table| self.table_in_use && table.fits(line)).and_then(|table| table.puzzle(line))
        {
            out.push(Entry::new(line.number, Err(wrong_length(column, column.symbols().count()))));
        } else {
            self.run.add(line, &self.options, out);
        }
    }

    #[inline]
    fn find_puzzle<'a>(&mut self, line: Line<'a>) -> Option<Field<'a>> {
        let Some(column) = self.table.and_then(|table| table.puzzle(line)) else {
            return self.options.find_field(line.span());
        };
        let field = self.options.find_field(column);
        self.table_in_use |= field.is_some();
        // A puzzle in another column, such as the solution, must not stand in for a missing one.
        field.or_else(|| {
            let other = self.options.find_field(line.span())?;
            let has_columns = column.len() + 1 < line.text.len() && self.table.is_some_and(|table| table.fits(line));
            Some(if has_columns {
                Field { span: column, puzzle: Err(wrong_length(column, column.symbols().count())) }
            } else {
                other
            })
        })
    }

    /// Adds the line's puzzle with its stated solution; or in a list or markup, all its puzzles.
    #[inline]
    fn add_fields(&mut self, Field { span, mut puzzle }: Field, out: &mut Vec<Entry>) {
        let line = span.line;
        let size = puzzle.as_ref().map_or(0, |puzzle| puzzle.givens.size());
        if size == 8 && self.options.boxes.is_none() && self.last_classic == Some(line.number - 1) {
            puzzle = Err(span.error(
                "this could be an 8×8 puzzle or a 9×9 one cut short; for 8×8, use --box 2x4 on a file of its own",
            ));
        }
        self.last_classic = (size == 9).then_some(line.number);
        let mut entry = Entry::new(line.number, puzzle);
        let mut rest = Span { start: span.end, ..line.span() };
        if self.options.solutions {
            let column = self.table.and_then(|table| table.solution(line));
            entry.solution = self.options.stated_solution(&entry, column, rest).map(Box::new);
        }
        out.push(entry);
        if matches!(line.text.trim_ascii_start(), [b'<', ..] | [b'[', b'"' | b'\'', ..]) {
            while let Some(Field { span, puzzle }) = self.options.find_field(rest) {
                rest.start = span.end;
                let is_solution = puzzle.as_ref().is_ok_and(|puzzle| puzzle.givens.blanks().next().is_none());
                out.extend((!is_solution).then(|| Entry::new(line.number, puzzle)));
            }
        }
    }
}
