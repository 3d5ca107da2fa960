//! Decides what each line is. In order: JSON, a comment, a section name, a link, a line with a
//! puzzle in it, a table's header, or else a row of a grid, a gap or a title.

use super::block::Run;
use super::field::{Field, is_fragment};
use super::json::Json;
use super::lines::MAX_LINE;
use super::table::Table;
use super::text::{Line, Span, fold};
use super::{Entry, ParseOptions, bulk, fpuzzles};
use crate::puzzle::{BLANK, BoxShape, Classic, Grid, Puzzle};

/// What the lines so far mean for the next one.
#[derive(Default)]
pub struct Grammar {
    pub options: ParseOptions,
    run: Run,
    json: Option<Json>,
    table: Option<Table>,
    /// How many delimiters stood before the last puzzle that had blanks.
    column: Option<usize>,
    /// `Some` in an `.sdk` file: whether this is its `[Puzzle]` section.
    in_puzzle_section: Option<bool>,
    /// The line of the last 9×9 puzzle that was written on one.
    last_classic: Option<u64>,
    pub found_any: bool,
    pub is_binary: bool,
}

impl Grammar {
    /// Whether nothing is being gathered or skipped.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.run.is_empty() && self.json.is_none() && self.in_puzzle_section != Some(false)
    }

    /// The boxes of a 9×9 grid, if a line with one on it would simply be the next puzzle.
    #[inline]
    pub fn short_cut(&self) -> Option<BoxShape> {
        self.options.classic_boxes().filter(|_| self.is_at_rest())
    }

    #[inline(always)]
    pub fn add_classic(&mut self, line: u64, givens: Classic, boxes: BoxShape, out: &mut Vec<Entry>) {
        out.push(Entry::new(line, Ok(self.options.puzzle(Grid::classic(givens), boxes))));
        (self.last_classic, self.found_any) = (Some(line), true);
    }

    #[inline]
    pub fn read(&mut self, line: Line, out: &mut Vec<Entry>) {
        if !(self.found_any && line.text.len() <= MAX_LINE && self.read_bulk_row(line, out).is_some()) {
            self.read_any(line, out);
        }
    }

    #[inline]
    fn read_bulk_row(&mut self, line: Line, out: &mut Vec<Entry>) -> Option<()> {
        let (boxes, row) = (self.short_cut()?, bulk::Row::read(line.text, self.table.as_ref())?);
        let solution = if self.options.solutions {
            Some(Box::new(Ok(Grid::classic(row.solution(self.table.as_ref())?))))
        } else {
            None
        };
        self.add_classic(line.number, row.givens, boxes, out);
        self.column = Some(delimiters(row.before));
        out.last_mut()?.solution = solution;
        Some(())
    }

    fn read_any(&mut self, line: Line, out: &mut Vec<Entry>) {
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
            if !self.read_object(text, first, out) {
                // Braces also wrap the rows of C and Java arrays.
                for (number, text) in (first..).zip(text.trim_ascii_end().split(|&byte| byte == b'\n')) {
                    self.read_text(Line { number, text }, out);
                }
            }
        }
    }

    /// Returns whether the text was a JSON object, or a broken one from f-puzzles.
    fn read_object(&mut self, text: &[u8], first: u64, out: &mut Vec<Entry>) -> bool {
        // Titles come in any encoding, and are not needed.
        let text = String::from_utf8_lossy(text);
        let json = serde_json::from_str(&text);
        let is_fpuzzles = fpuzzles::recognises(&text, json.as_ref().ok());
        if is_fpuzzles || json.is_ok() {
            self.run.end(&self.options, out);
        }
        if is_fpuzzles {
            let mut entry = Entry::new(first, fpuzzles::read(&text, &json, first));
            self.options.add_solution(&mut entry, json.as_ref().ok().and_then(|json| json.get("solution")));
            out.push(entry);
        } else if let Ok(json) = &json {
            self.options.read_record(json, first, out);
        }
        is_fpuzzles || json.is_ok()
    }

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
            // A line of tabs is an empty row of a spreadsheet.
            [] if !line.text.contains(&b'\t') => self.run.add_gap(),
            // `#12` is an id and `#,puzzle` a header, but `#` before a puzzle comments it out.
            [b'#', b'0'..=b'9' | b',' | b';' | b'\t', ..]
                if line.span().words().next().is_some_and(|id| id.len() < 9) =>
            {
                self.read_content(line, out)
            }
            // `#` for blanks is not supported, but must be reported.
            text @ [b'#', ..] if text.len() == 81 && !text.contains(&b' ') => self.read_content(line, out),
            [b'#' | b'%', ..] | [b'/', b'/', ..] => self.run.add_gap(),
            _ => self.read_content(line, out),
        }
    }

    fn read_content(&mut self, line: Line, out: &mut Vec<Entry>) {
        if let Some(field) = self.find_puzzle(line) {
            self.run.end(&self.options, out);
            self.add_fields(field, out);
        } else if let Some((span, json)) = fpuzzles::link::find(line.span()) {
            self.run.end(&self.options, out);
            let read = |text: String| {
                fpuzzles::read(&text, &serde_json::from_str(&text), line.number)
                    .map_err(|error| span.error(error.cause()))
            };
            out.push(Entry::new(line.number, json.map_err(|cause| span.error(cause)).and_then(read)));
        } else if let Some(table) = Table::from_header(line) {
            self.run.end(&self.options, out);
            self.table = Some(table);
        } else if !embedded_object(line).is_some_and(|text| self.read_object(text, line.number, out)) {
            self.run.add(line, &self.options, out);
        }
    }

    fn find_puzzle<'a>(&self, line: Line<'a>) -> Option<Field<'a>> {
        let Some((table, column)) = self.table.and_then(|table| Some((table, table.puzzle(line)?))) else {
            return self.options.find_field(line.span());
        };
        // A grid in another column, such as the solution, must not stand in for a missing puzzle.
        self.options.find_field(column).or_else(|| match table.fits(line) && Table::from_header(line).is_none() {
            true => {
                Some(Field { span: column, puzzle: Err(column.error("this row has no puzzle in its puzzle column")) })
            }
            false => self.options.find_field(line.span()),
        })
    }

    /// Adds the line's puzzle with its stated solution; or in a list or markup, all its puzzles.
    fn add_fields(&mut self, Field { span, puzzle }: Field, out: &mut Vec<Entry>) {
        let line = span.line;
        let before = Span { end: span.start, ..line.span() };
        let mut entry = Entry::new(line.number, puzzle);
        if let Some(doubt) = self.doubt(&entry, before) {
            entry.puzzle = Err(span.error(doubt));
        }
        let mut rest = Span { start: span.end, ..line.span() };
        if self.options.solutions {
            let column = self.table.and_then(|table| table.solution(line));
            entry.solution = self.options.stated_solution(&entry, column, rest).map(Box::new);
        }
        out.push(entry);
        if before.text().iter().any(|byte| b"<[(".contains(byte)) && self.table.is_none() {
            while let Some(Field { span, puzzle }) = self.options.find_field(rest) {
                rest.start = span.end;
                out.extend((!puzzle.as_ref().is_ok_and(is_full)).then(|| Entry::new(line.number, puzzle)));
            }
        }
    }

    /// Why the lines above suggest that a field which reads well is not this line's puzzle.
    fn doubt(&mut self, entry: &Entry, before: Span) -> Option<&'static str> {
        let puzzle = entry.puzzle.as_ref().ok()?;
        let follows_classic = self.last_classic == Some(entry.line - 1);
        self.last_classic = (puzzle.givens.size() == 9).then_some(entry.line);
        if puzzle.givens.size() == 8 && follows_classic && self.options.boxes.is_none() {
            return Some(
                "this could be an 8×8 puzzle or a 9×9 one cut short; for 8×8, use --box 2x4 on a file of its own",
            );
        }
        let column = delimiters(before.text());
        if !is_full(puzzle) {
            self.column = Some(column);
            return None;
        }
        let is_late = self.column.is_some_and(|usual| usual < column) || before.words().any(is_fragment);
        (is_late && self.table.is_none()).then_some("this is a solution, and the puzzle before it is missing or broken")
    }
}

#[inline]
fn delimiters(text: &[u8]) -> usize {
    text.iter().filter(|byte| matches!(byte, b',' | b';' | b'\t')).count()
}

fn is_full(puzzle: &Puzzle) -> bool {
    !puzzle.givens.digits().contains(&BLANK)
}

/// The JSON in a line of source such as `const puzzle = {"size":9,…};`.
fn embedded_object(line: Line<'_>) -> Option<&[u8]> {
    let end = memchr::memrchr(b'}', line.text)?;
    line.text.get(line.span().find(b"{\"").filter(|&start| start > 0)?..=end)
}
