//! Takes a text in pieces of any size, and hands it to the reader for its kind.

use std::time::Duration;

use super::cursor::{Cursor, Line, Place, Sequel, Wait};
use super::json::Json;
use super::table::Table;
use super::text::Text;
use super::{Entry, ParseOptions, foreign};
use crate::puzzle::BLANK;

/// Text is taken in pieces no longer than this, so that little of it is looked at twice.
const PIECE: usize = 64 << 10;

/// The silence after which a writer is taken to be waiting: if its rows make sound grids, and if
/// more rows might mend them.
const PATIENCE: Duration = Duration::from_millis(20);
const PATIENCE_IN_DOUBT: Duration = Duration::from_secs(1);

/// Finds the puzzles in one text, which may arrive in pieces of any size.
///
/// The text is UTF-8, or any encoding that agrees with ASCII, without a byte-order mark.
#[derive(Default)]
pub struct Parser {
    options: ParseOptions,
    kind: Kind,
    /// What has arrived and is not yet settled, and where it starts.
    pending: Vec<u8>,
    place: Place,
    found_any: bool,
}

pub enum Kind {
    Text(Box<Text>),
    Table(Box<Table>),
    Json(Json),
    /// The rest is not read, and an entry has said why.
    Refused,
    Binary,
}

impl Default for Kind {
    fn default() -> Self {
        Self::Text(Box::default())
    }
}

impl Parser {
    /// A parser at the start of a text.
    pub fn new(options: ParseOptions) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    /// For a text that is a field of another.
    pub(super) fn starting_at(mut self, field: &Line) -> Self {
        self.place = field.cursor().place;
        self
    }

    /// All the entries of a whole text.
    pub fn parse(mut self, text: &[u8]) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.feed(text, &mut entries);
        self.finish(&mut entries);
        entries
    }

    /// Reads the next piece of the text, and adds the entries that it completes to `out`.
    pub fn feed(&mut self, bytes: &[u8], out: &mut Vec<Entry>) {
        for mut piece in bytes.chunks(PIECE) {
            if std::mem::take(&mut self.place.after_return) {
                piece = piece.strip_prefix(b"\n").unwrap_or(piece);
            }
            // Finishing the pending line first mostly spares copying the piece.
            if !self.pending.is_empty() && self.pending.len() < 100 {
                let end = memchr::memchr(b'\n', piece).map_or(0, |at| at + 1);
                self.read(&piece[..end], Sequel::More, out);
                piece = &piece[end..];
            }
            self.read(piece, Sequel::More, out);
        }
    }

    /// If rows are being held until it is known what follows them: how long the writer has to be
    /// silent before it can be taken to be waiting for their answer.
    pub fn patience(&self) -> Option<Duration> {
        let Kind::Text(text) = &self.kind else {
            return None;
        };
        let mut trial = Self {
            options: self.options.clone(),
            kind: Kind::Text(text.clone()),
            pending: self.pending.clone(),
            ..*self
        };
        let mut entries = Vec::new();
        trial.pause(&mut entries);
        match &entries[..] {
            [] => None,
            entries if entries.iter().any(is_doubtful) => Some(PATIENCE_IN_DOUBT),
            _ => Some(PATIENCE),
        }
    }

    /// Releases the rows being held if they end in a whole grid. Call this when the writer has been
    /// silent for as long as [`patience`](Self::patience) says.
    pub fn pause(&mut self, out: &mut Vec<Entry>) {
        if matches!(self.pending.last(), Some(b'\n' | b'\r')) {
            self.read(b"", Sequel::Silence, out);
        }
    }

    /// Ends the text, and adds its last entries to `out`.
    pub fn finish(&mut self, out: &mut Vec<Entry>) {
        let is_ended = self.pending.ends_with(b"\n");
        self.read(if is_ended { b"" } else { b"\n" }, Sequel::End, out);
        if let Kind::Json(json) = &mut self.kind {
            let end = Cursor {
                place: self.place,
                ..Cursor::default()
            };
            json.finish(&end, out);
        }
    }

    /// Whether a zero byte came before any puzzle. The rest of such a text is not read.
    pub fn is_binary(&self) -> bool {
        matches!(self.kind, Kind::Binary)
    }

    fn read(&mut self, piece: &[u8], sequel: Sequel, out: &mut Vec<Entry>) {
        let mut pending = std::mem::take(&mut self.pending);
        if pending.is_empty() {
            let settled = self.settle(piece, sequel, out);
            pending.extend(&piece[settled..]);
        } else {
            pending.extend(piece);
            let settled = self.settle(&pending, sequel, out);
            pending.drain(..settled);
        }
        self.pending = pending;
    }

    /// Reads as much of the text as can be judged now, and returns its length.
    fn settle(&mut self, text: &[u8], sequel: Sequel, out: &mut Vec<Entry>) -> usize {
        let mut cursor = Cursor {
            rest: text,
            sequel,
            place: self.place,
        };
        while !cursor.rest.is_empty() {
            let before = out.len();
            let outcome = self.step(&mut cursor, out);
            self.found_any |= out.len() > before;
            match outcome {
                Ok(Some(kind)) => self.kind = kind,
                Ok(None) => {}
                Err(Wait) => break,
            }
        }
        self.place = cursor.place;
        text.len() - cursor.rest.len()
    }

    #[inline]
    fn step(&mut self, cursor: &mut Cursor, out: &mut Vec<Entry>) -> Result<Option<Kind>, Wait> {
        let options = &self.options;
        match &mut self.kind {
            _ if cursor.place.is_skipping => cursor.skip_line(),
            Kind::Text(text) => {
                if !self.found_any
                    && let Some(kind) = refusal(*cursor, out)?
                {
                    return Ok(Some(kind));
                }
                return text.step(cursor, options, out);
            }
            Kind::Table(table) => table.step(cursor, options, out)?,
            Kind::Json(json) => return json.read(cursor, options, out),
            Kind::Refused | Kind::Binary => cursor.rest = b"",
        }
        Ok(None)
    }
}

/// Refuses a source whose next line shows that it is no text of puzzles.
fn refusal(mut cursor: Cursor, out: &mut Vec<Entry>) -> Result<Option<Kind>, Wait> {
    let Some(line) = cursor.line()? else {
        return Ok(None);
    };
    if let Some(cause) = foreign::cause(&line.text) {
        out.push(Entry::invalid(line.with(b"").error(cause)));
        return Ok(Some(Kind::Refused));
    }
    Ok(line.text.contains(&0).then_some(Kind::Binary))
}

/// A grid that is cut in the wrong place has clashes, or a ruler or an empty row on top.
fn is_doubtful(entry: &Entry) -> bool {
    let Ok(puzzle) = &entry.puzzle else {
        return true;
    };
    let top = &puzzle.givens.digits()[..puzzle.givens.size().into()];
    let is_empty = top.iter().all(|&digit| digit == BLANK);
    is_empty || top.is_sorted() || !puzzle.clashes().is_empty()
}
