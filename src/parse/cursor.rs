//! A place in a text, with the line and column that messages need.

use std::ops::Range;

use super::error::ParseError;

/// The longest line, row of a table, or JSON record.
pub const LIMIT: usize = 1 << 20;

/// The part of the text that has arrived and is not yet read.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a [u8],
    /// Whether the text ends with this part.
    pub is_last: bool,
    pub number: u64,
    /// The bytes since the start of the line.
    pub offset: usize,
}

/// A line, or a part of one.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    /// The bytes of the line that come before `text`.
    pub offset: usize,
    pub text: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Line::new(1, text).cursor()
    }

    /// Whether more text may come, and still be part of a record that starts here.
    pub fn expects_more(&self) -> bool {
        !self.is_last && self.rest.len() <= LIMIT
    }

    /// The rest, as far as one record could reach and a byte more.
    pub fn window(&self) -> &'a [u8] {
        &self.rest[..self.rest.len().min(LIMIT + 1)]
    }

    /// As much of the rest of the line as has arrived.
    #[inline]
    pub fn peek(&self) -> Line<'a> {
        let window = self.window();
        let length = memchr::memchr2(b'\n', b'\r', window).unwrap_or(window.len());
        self.part(&window[..length])
    }

    /// The rest of the line, once all of it has arrived or it is known to be too long.
    #[inline]
    pub fn whole_line(&self) -> Option<Line<'a>> {
        let line = self.peek();
        (line.text.len() < self.rest.len() || !self.expects_more()).then_some(line)
    }

    /// Takes the rest of the line, if all of it has arrived.
    #[inline]
    pub fn line(&mut self) -> Option<Line<'a>> {
        let line = self.peek();
        match self.rest.get(line.text.len()) {
            Some(b'\n' | b'\r') => self.end_line(line.text.len()),
            None if self.is_last && !self.rest.is_empty() => self.advance(line.text.len()),
            _ => return None,
        }
        Some(line)
    }

    /// Passes over the rest of the line, however long. Returns whether its end had arrived.
    pub fn skip_line(&mut self) -> bool {
        let length = memchr::memchr2(b'\n', b'\r', self.rest);
        match length {
            Some(length) => self.end_line(length),
            None => self.advance(self.rest.len()),
        }
        length.is_some()
    }

    /// Moves past the line break that stands `length` bytes on.
    #[inline]
    pub fn end_line(&mut self, length: usize) {
        let is_pair = self.rest[length..].starts_with(b"\r\n");
        self.rest = &self.rest[length + 1 + usize::from(is_pair)..];
        self.number += 1;
        self.offset = 0;
    }

    /// Moves on by this many bytes, which may hold line breaks.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        let left = self.rest.len() - length;
        let passed = |cursor: &Self| &cursor.rest[..cursor.rest.len().saturating_sub(left)];
        while let Some(length) = memchr::memchr2(b'\n', b'\r', passed(self)) {
            self.end_line(length);
        }
        let length = passed(self).len();
        self.offset += length;
        self.rest = &self.rest[length..];
    }

    /// Text that stands at this place.
    pub fn part<'b>(&self, text: &'b [u8]) -> Line<'b> {
        Line {
            number: self.number,
            offset: self.offset,
            text,
        }
    }
}

impl<'a> Line<'a> {
    pub fn new(number: u64, text: &'a [u8]) -> Self {
        Self {
            number,
            offset: 0,
            text,
        }
    }

    /// Other text, which is reported at the same place.
    pub fn with<'b>(&self, text: &'b [u8]) -> Line<'b> {
        self.cursor().part(text)
    }

    /// For text that may go on for several lines.
    pub fn cursor(&self) -> Cursor<'a> {
        Cursor {
            rest: self.text,
            is_last: true,
            number: self.number,
            offset: self.offset,
        }
    }

    pub fn error(&self, cause: &str) -> ParseError {
        self.error_at(0..self.text.len(), cause)
    }

    pub fn error_at(&self, fault: Range<usize>, cause: &str) -> ParseError {
        ParseError::new(self.number, self.offset, self.text, fault, cause)
    }
}
