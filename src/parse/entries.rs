//! Pulls bytes from a source, and hands them to the reader for their kind of text.
//!
//! A reader takes as much as it can judge, and leaves the rest until more has arrived. So the
//! entries do not depend on how the source cuts its bytes into pieces.

use std::io::{self, Read};

use super::cursor::{Cursor, LIMIT, Line};
use super::entry::Entry;
use super::foreign;
use super::json::{self, Json};
use super::options::ParseOptions;
use super::series::Out;
use super::table::Table;
use super::text::{Silence, Text};

/// The bytes that are asked for at first, which suit a small file, and the most, which still stay
/// in the cache while they are read.
const FIRST_PIECE: usize = 4 << 10;
const LARGEST_PIECE: usize = 32 << 10;

const BINARY: &str = "not text (binary, or UTF-16 without a byte-order mark)";

/// The entries of a source, from [`Parser::read`](crate::Parser::read).
///
/// An error is the source's own, or says that the source is binary. After
/// [`WouldBlock`](io::ErrorKind::WouldBlock), the iterator can be asked again.
pub struct Entries<R> {
    /// Where the bytes come from. It must not be read from directly.
    pub source: R,
    /// Whether the text began with the byte-order mark of UTF-8.
    pub has_byte_order_mark: bool,
    /// Its first `unread` bytes have arrived and are not yet read. They start at `place`.
    buffer: Vec<u8>,
    unread: usize,
    place: Cursor<'static>,
    /// Whether the last line ended in a carriage return, which a line feed may still complete.
    follows_return: bool,
    /// Whether the rest of a line that is too long is being passed over.
    is_skipping: bool,
    has_entries: bool,
    options: ParseOptions,
    mode: Mode,
    text: Text,
    ready: Out,
}

/// What the bytes at the cursor are.
enum Mode {
    Text,
    Table(Box<Table>),
    Json(Box<Json>),
    /// The rest is not read, and an entry has said why.
    Refused,
    Binary,
}

impl<R: Read> Entries<R> {
    pub(super) fn new(source: R, options: ParseOptions) -> Self {
        Self {
            source,
            has_byte_order_mark: false,
            buffer: Vec::new(),
            unread: 0,
            place: Cursor {
                is_last: false,
                ..Cursor::new(b"")
            },
            follows_return: false,
            is_skipping: false,
            has_entries: false,
            mode: Mode::Text,
            text: Text::new(&options),
            ready: Out::new(),
            options,
        }
    }

    /// Says that the source has been silent, so that its writer may be waiting for an answer. Rows
    /// that make whole grids are then given without waiting for what follows them.
    pub fn note_silence(&mut self, silence: Silence) {
        if self.unread == 0 || silence == Silence::Long {
            self.text.pause(silence, &mut self.ready);
        }
    }

    /// Up to so many further entries that need nothing more from the source. On a long list this is
    /// quicker than taking them one by one.
    #[inline]
    pub fn at_hand(&mut self, most: usize) -> impl Iterator<Item = Entry> {
        let held = usize::from(self.text.holds_last_entry());
        let count = self.ready.len().saturating_sub(held).min(most);
        self.ready.drain(..count)
    }

    /// Takes the next piece of the source, and reads as much as can then be judged.
    fn advance(&mut self) -> io::Result<()> {
        let room = (2 * self.buffer.len()).clamp(FIRST_PIECE, LARGEST_PIECE);
        // A long record is tried again with each piece, so its pieces grow with it.
        let end = self.unread + room.max(self.unread);
        self.buffer.resize(self.buffer.len().max(end), 0);
        let length = self.source.read(&mut self.buffer[self.unread..end])?;
        let end = self.unread + length;
        self.place.is_last = length == 0;

        let mut buffer = std::mem::take(&mut self.buffer);
        self.unread = self.read(&buffer[..end]);
        buffer.copy_within(end - self.unread..end, 0);
        self.buffer = buffer;
        let is_binary = matches!(self.mode, Mode::Binary);
        self.place.is_last |= is_binary;
        (!is_binary).ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, BINARY))
    }

    /// Returns how many bytes at the end cannot be judged yet.
    fn read(&mut self, mut rest: &[u8]) -> usize {
        let is_at_start = (self.place.number, self.place.offset) == (1, 0);
        if let Some(text) = rest
            .strip_prefix("\u{feff}".as_bytes())
            .filter(|_| is_at_start)
        {
            (self.has_byte_order_mark, rest) = (true, text);
        } else if self.follows_return {
            rest = rest.trim_prefix(b"\n");
        }
        let mut cursor = Cursor { rest, ..self.place };
        while !cursor.rest.is_empty() && self.step(&mut cursor).is_some() {
            self.has_entries |= !self.ready.is_empty();
        }
        if cursor.is_last {
            self.text.end(&mut self.ready);
            if let Mode::Json(json) = &mut self.mode {
                json.end(cursor, &mut self.ready);
            }
        }
        self.follows_return = cursor.rest.is_empty() && rest.ends_with(b"\r");
        self.place = Cursor {
            rest: b"",
            ..cursor
        };
        cursor.rest.len()
    }

    /// Reads a little. Gives `None` if more has to arrive first.
    fn step(&mut self, cursor: &mut Cursor) -> Option<()> {
        match &mut self.mode {
            _ if self.is_skipping => self.is_skipping = !cursor.skip_line(),
            Mode::Text if self.text.read_plain_lines(cursor, &mut self.ready) => {}
            Mode::Text if self.text.hold_plain_rows(cursor, &mut self.ready) => {}
            Mode::Text => self.read_text(cursor)?,
            Mode::Table(_) if is_overlong(cursor) => self.refuse_line(cursor.peek()),
            Mode::Table(table) => table.read_row(cursor, &mut self.ready)?,
            Mode::Json(json) => {
                json.read(cursor, &mut self.ready)?;
                self.mode = Mode::Text;
            }
            Mode::Refused | Mode::Binary => cursor.rest = b"",
        }
        Some(())
    }

    /// Reads a line of text, or finds that another kind starts there.
    fn read_text(&mut self, cursor: &mut Cursor) -> Option<()> {
        let mut below = *cursor;
        let line = below
            .line()
            .or_else(|| is_overlong(cursor).then(|| cursor.peek()))?;
        let is_read = !self.text.passes_over(line);
        let may_be_header = is_read && !self.text.is_in_list();
        if let Some(cause) = (!self.has_entries)
            .then(|| foreign::file(line.text))
            .flatten()
        {
            self.switch(Mode::Refused);
            self.ready
                .push_back(Entry::invalid(line.with(b"").error(cause)));
        } else if !self.has_entries && line.text.contains(&0) {
            self.switch(Mode::Binary);
        } else if is_read && let Some(start) = json::start(cursor, line.text)? {
            self.switch(Mode::Json(Box::new(Json::new(&self.options))));
            cursor.advance(start);
        } else if line.text.len() > LIMIT {
            self.refuse_line(line);
        } else if may_be_header
            && let Some(mut table) = Table::new(line, &self.options)
            && table.is_borne_out(below)?
        {
            self.switch(Mode::Table(Box::new(table)));
            *cursor = below;
        } else {
            self.text.read_line(line, &mut self.ready);
            *cursor = below;
        }
        Some(())
    }

    fn switch(&mut self, mode: Mode) {
        self.text.end(&mut self.ready);
        self.mode = mode;
    }

    /// A line past the limit is refused at once, and not kept.
    fn refuse_line(&mut self, line: Line) {
        self.text.end(&mut self.ready);
        let error = line.error("the line is longer than 1 MiB");
        self.ready.push_back(Entry::invalid(error));
        self.is_skipping = true;
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = io::Result<Entry>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() <= usize::from(self.text.holds_last_entry()) && !self.place.is_last {
            match self.advance() {
                Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                    return Some(Err(error));
                }
                _ => {}
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

fn is_overlong(cursor: &Cursor) -> bool {
    cursor.rest.len() > LIMIT && cursor.peek().text.len() > LIMIT
}
