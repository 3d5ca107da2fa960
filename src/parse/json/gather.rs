//! Gathers the lines of JSON objects, which may span lines or share one.

use std::ops::Range;

use crate::parse::split::MAX_LINE;
use crate::parse::text::Line;

/// JSON that has begun and not yet ended.
#[derive(Default)]
pub struct Json {
    first_line: u64,
    text: Vec<u8>,
    /// The outermost objects so far.
    objects: Vec<Range<usize>>,
    start: usize,
    depth: usize,
    /// The last byte that was not white space.
    last: u8,
    /// Whether this is a list of cells with a line for each, as indenting printers write it.
    is_list: bool,
}

impl Json {
    /// Begins at a line whose first brace, after any bracket, opens an object or ends the line;
    /// or at a lone bracket.
    #[inline]
    pub fn begin(line: Line) -> Option<Self> {
        if line.text == b"[" {
            return Some(Self {
                first_line: line.number,
                is_list: true,
                ..Self::default()
            });
        }
        let opening = line
            .text
            .iter()
            .take_while(|byte| b"[, \t".contains(byte))
            .count();
        let inside = line.text[opening..].strip_prefix(b"{")?.trim_ascii();
        matches!(inside.first(), None | Some(b'"')).then(|| Self {
            first_line: line.number,
            ..Self::default()
        })
    }

    /// Whether the line can belong to this JSON. One that cannot is never swallowed by it.
    pub fn continues_with(&self, line: Line) -> bool {
        let text = line.text.trim_ascii();
        let bare_brace = self.last == b'{';
        let next_record = line.text.starts_with(b"{\"") && !matches!(self.last, b',' | b'[' | b':')
            || line.text.starts_with(b"{\"size\"");
        let is_json = match text.first() {
            _ if self.is_list => text.len() < 7 && !text.contains(&b'{') && line.text != b"[",

            None | Some(b'"' | b'}') => true,
            Some(b'{' | b'[' | b']' | b',') => !bare_brace,
            _ => {
                !bare_brace
                    && (text.len() < 16
                        || text.contains(&b',')
                            && text.split(|&byte| byte == b',').all(|item| item.len() < 16))
            }
        };
        is_json && !next_record && self.text.len() + line.text.len() < MAX_LINE
    }

    /// Adds a line, and returns whether every object has now ended.
    pub fn add(&mut self, line: Line) -> bool {
        let (mut in_string, mut escaped) = (false, false);
        let [opener, closer] = if self.is_list { *b"[]" } else { *b"{}" };
        for (at, &byte) in (self.text.len()..).zip(line.text) {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                _ if byte == opener && !in_string => {
                    self.start = if self.depth == 0 { at } else { self.start };
                    self.depth += 1;
                }
                _ if byte == closer && !in_string && self.depth > 0 => {
                    self.depth -= 1;
                    self.objects
                        .extend((self.depth == 0).then_some(self.start..at + 1));
                }
                _ => {}
            }
        }
        self.last = line.text.trim_ascii().last().copied().unwrap_or(self.last);
        self.text.extend(line.text);
        self.text.push(b'\n');
        self.depth == 0
    }

    /// Each object's text, an unfinished one too, with the line on which it starts.
    pub fn objects(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let unfinished = (self.depth > 0).then_some(self.start..self.text.len());
        let (mut line, mut counted) = (self.first_line, 0);
        self.objects
            .iter()
            .cloned()
            .chain(unfinished)
            .map(move |range| {
                line += memchr::memchr_iter(b'\n', &self.text[counted..range.start]).count() as u64;
                counted = range.start;
                (line, &self.text[range])
            })
    }
}
