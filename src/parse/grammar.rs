//! Decides what each line is. In order: JSON, a section name, a comment, a line with a puzzle in
//! it, a link, a table's header, or else a row of a grid, a gap or a title.

use super::block::Run;
use super::json::Json;
use super::line::List;
use super::line::table::Table;
use super::split::MAX_LINE;
use super::text::{Line, fold};
use super::{Entry, ParseOptions};
use crate::puzzle::{BoxShape, Classic};

/// What the lines so far mean for the next one.
#[derive(Default)]
pub struct Grammar {
    pub options: ParseOptions,
    list: List,
    run: Run,
    json: Option<Json>,
    /// `Some` in an `.sdk` file: whether this is its `[Puzzle]` section.
    in_puzzle_section: Option<bool>,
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
    pub fn add_classic(
        &mut self,
        line: u64,
        givens: Classic,
        boxes: BoxShape,
        out: &mut Vec<Entry>,
    ) {
        out.push(self.list.classic(line, givens, boxes, &self.options));
        self.found_any = true;
    }

    #[inline]
    pub fn read(&mut self, line: Line, out: &mut Vec<Entry>) {
        if !self.found_any && memchr::memchr(0, line.text).is_some() {
            self.is_binary = true;
        } else if line.text.len() > MAX_LINE {
            self.end(out);
            out.push(Entry::new(
                line.number,
                Err(line.span().error("the line is longer than 1 MiB")),
            ));
        } else if self
            .short_cut()
            .and_then(|boxes| self.list.read_bulk_row(line, boxes, &self.options, out))
            .is_none()
            && !self.gather_json(line, out)
        {
            self.read_text(line, out);
        }
    }

    pub fn pause(&mut self, out: &mut Vec<Entry>) {
        self.run.pause(&self.options, out);
    }

    pub fn end(&mut self, out: &mut Vec<Entry>) {
        self.end_json(out);
        self.add([], out);
    }

    /// Ends any block of rows, and adds these entries after its own.
    fn add(&mut self, entries: impl IntoIterator<Item = Entry>, out: &mut Vec<Entry>) {
        self.run.end(&self.options, out);
        out.extend(entries);
    }

    /// Returns whether the line was part of some JSON.
    fn gather_json(&mut self, line: Line, out: &mut Vec<Entry>) -> bool {
        if self
            .json
            .as_ref()
            .is_some_and(|json| !json.continues_with(line))
        {
            self.end_json(out);
        }
        self.json = self.json.take().or_else(|| Json::begin(line));
        let Some(json) = &mut self.json else {
            return false;
        };
        if json.add(line) {
            self.end_json(out);
        }
        true
    }

    fn end_json(&mut self, out: &mut Vec<Entry>) {
        let Some(json) = self.json.take() else { return };
        for (first, text) in json.objects() {
            match self.options.read_json(text, first) {
                Some(entries) => self.add(entries, out),
                // Braces also wrap the rows of C and Java arrays.
                None => (first..)
                    .zip(text.trim_ascii_end().split(|&byte| byte == b'\n'))
                    .for_each(|(number, text)| self.read_text(Line { number, text }, out)),
            }
        }
    }

    fn read_text(&mut self, line: Line, out: &mut Vec<Entry>) {
        let folded = (!line.text.is_ascii()).then(|| fold(line.text));
        let line = Line {
            text: folded.as_deref().unwrap_or(line.text),
            ..line
        };
        if let Some(name) = section_name(line) {
            self.add([], out);
            let is_puzzle = name.eq_ignore_ascii_case(b"puzzle");
            if is_puzzle || self.in_puzzle_section.is_some() || name.eq_ignore_ascii_case(b"state")
            {
                self.in_puzzle_section = Some(is_puzzle);
            }
        } else if self.in_puzzle_section == Some(false) || is_blank_or_comment(line) {
            self.run.add_gap();
        } else if let Some(entries) = self.list.read(line, &self.options) {
            self.add(entries, out);
        } else if let Some(entries) = self.options.read_embedded(line) {
            self.add(entries, out);
        } else if let Some(table) = Table::from_header(line) {
            self.add([], out);
            self.list.table = Some(table);
        } else {
            self.run.add(line, &self.options, out);
        }
    }
}

/// The word in a line such as `[Puzzle]`.
fn section_name(line: Line<'_>) -> Option<&[u8]> {
    let name = line
        .text
        .trim_ascii()
        .strip_prefix(b"[")?
        .strip_suffix(b"]")?;
    (name.iter().all(u8::is_ascii_alphabetic) && name.iter().any(|byte| !b"xX".contains(byte)))
        .then_some(name)
}

fn is_blank_or_comment(line: Line) -> bool {
    match line.text.trim_ascii() {
        // A line of tabs is an empty row of a spreadsheet.
        [] => !line.text.contains(&b'\t'),
        // `#` for blanks is not supported, but must be reported.
        text @ [b'#', ..] if text.len() == 81 && !text.contains(&b' ') => false,
        // `#12` is an id and `#,puzzle` a header, but `#` before a puzzle comments it out.
        [b'#', b'0'..=b'9' | b',' | b';' | b'\t', ..] => {
            line.span().words().next().is_some_and(|id| id.len() >= 9)
        }
        text => matches!(text, [b'#' | b'%', ..] | [b'/', b'/', ..]),
    }
}
