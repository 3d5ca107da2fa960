//! A place in the text that has arrived so far.
//!
//! A reader looks ahead with a copy of the cursor, and moves the real one only past what it has
//! settled. If it must [`Wait`], it starts again from the same place when there is more. So the
//! result cannot depend on how the text was delivered.

use std::borrow::Cow;
use std::ops::Range;

use super::ParseError;

/// The longest line, row of a table, or JSON record.
pub const LIMIT: usize = 1 << 20;

/// More text must arrive before anything can be said.
pub struct Wait;

/// What comes after the text at hand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sequel {
    #[default]
    More,
    /// Perhaps more, but the writer may be waiting for an answer first.
    Silence,
    End,
}

#[derive(Clone, Copy, Default)]
pub struct Cursor<'a> {
    pub rest: &'a [u8],
    pub sequel: Sequel,
    pub place: Place,
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub lines_before: u64,
    /// Bytes since the start of the line.
    pub column: usize,
    /// The last byte was a carriage return, which a line feed may complete.
    pub after_return: bool,
    /// The rest of the line is being passed over as it arrives.
    pub is_skipping: bool,
}

#[derive(Clone)]
pub struct Line<'a> {
    pub number: u64,
    /// The bytes of the line that come before `text`.
    pub offset: usize,
    pub text: Cow<'a, [u8]>,
}

impl<'a> Cursor<'a> {
    pub fn number(&self) -> u64 {
        self.place.lines_before + 1
    }

    /// Whether more text may come, and still be part of a record that starts here.
    pub fn expects_more(&self) -> bool {
        self.sequel != Sequel::End && self.rest.len() <= LIMIT
    }

    /// Takes the rest of the line. One that is too long is cut off just past [`LIMIT`].
    #[inline]
    pub fn line(&mut self) -> Result<Option<Line<'a>>, Wait> {
        let line = self.peek();
        let length = line.text.len();
        if length > LIMIT {
            self.skip_line();
        } else if length < self.rest.len() {
            self.end_line(length);
        } else if self.sequel == Sequel::End {
            return Ok(None);
        } else {
            return Err(Wait);
        }
        Ok(Some(line))
    }

    /// Passes over the rest of the line, however long, without keeping it.
    pub fn skip_line(&mut self) {
        let length = memchr::memchr2(b'\n', b'\r', self.rest);
        self.place.is_skipping = length.is_none();
        match length {
            Some(length) => self.end_line(length),
            None => self.advance(self.rest.len()),
        }
    }

    /// As much of the rest of the line as has arrived.
    #[inline]
    pub fn peek(&self) -> Line<'a> {
        let window = self.window();
        let length = memchr::memchr2(b'\n', b'\r', window).unwrap_or(window.len());
        self.part(&window[..length])
    }

    /// The rest, as far as one record could reach and a byte more.
    pub fn window(&self) -> &'a [u8] {
        &self.rest[..self.rest.len().min(LIMIT + 1)]
    }

    /// Text that stands at this place.
    pub fn part<'b>(&self, text: impl Into<Cow<'b, [u8]>>) -> Line<'b> {
        Line {
            number: self.number(),
            offset: self.place.column,
            text: text.into(),
        }
    }

    /// Moves past the line break that stands `length` bytes on.
    #[inline]
    pub fn end_line(&mut self, length: usize) {
        let is_pair = self.rest[length..].starts_with(b"\r\n");
        self.place.after_return = self.rest[length..] == *b"\r";
        self.rest = &self.rest[length + 1 + usize::from(is_pair)..];
        self.place.lines_before += 1;
        self.place.column = 0;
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
        self.place.column += length;
        self.rest = &self.rest[length..];
    }
}

impl Line<'_> {
    /// Other text, which is reported at the same place.
    pub fn with<'b>(&self, text: impl Into<Cow<'b, [u8]>>) -> Line<'b> {
        Line {
            number: self.number,
            offset: self.offset,
            text: text.into(),
        }
    }

    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        self.error_at(0..self.text.len(), cause)
    }

    /// An error at the first place where these words stand, in text that may go on for lines.
    pub fn error_on(&self, words: &str, cause: &str) -> ParseError {
        let start = memchr::memmem::find(&self.text, words.as_bytes()).unwrap_or(0);
        let mut cursor = self.cursor();
        cursor.advance(start);
        let line = cursor.peek();
        line.error_at(0..words.len().min(line.text.len()), cause)
    }

    pub fn cursor(&self) -> Cursor<'_> {
        let mut cursor = Cursor {
            rest: &self.text,
            ..Cursor::default()
        };
        cursor.place.lines_before = self.number - 1;
        cursor.place.column = self.offset;
        cursor
    }

    pub fn error_at(&self, fault: Range<usize>, cause: impl Into<String>) -> ParseError {
        ParseError::new(self, fault, cause.into())
    }
}
