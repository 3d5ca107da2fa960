//! Parses the sources in turn, into chunks that can span many small files.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use sudoku_ilp::{Entry, ParseOptions, Parser};

use super::Source;
use super::bytes::{BLOCK, Bytes, Next};

/// The bytes of a plain puzzle line.
pub const LINE: usize = 82;

/// Text that counts as much as one puzzle, so that large puzzles make short chunks.
const BYTES_PER_WEIGHT: usize = 256;

const NOT_TEXT: &str = "not text (binary, or UTF-16 without a byte-order mark)";

#[derive(Default)]
pub struct Chunk {
    pub entries: Vec<Entry>,
    segments: Vec<Segment>,
    /// How many plain puzzles it is worth in memory.
    weight: usize,
    /// Whether it ended for want of room, and not of input.
    pub is_full: bool,
    /// The share of all input before and after it, if that can be known.
    shares: Option<(f64, f64)>,
}

/// The entries of a chunk that come from one source.
pub struct Segment {
    pub source: usize,
    entries: Range<usize>,
    /// Why the source could not be read, or not to its end.
    pub fault: Option<String>,
}

impl Chunk {
    pub fn segments(&self) -> impl Iterator<Item = (&Segment, &[Entry])> {
        let segments = self.segments.iter();
        segments.map(|segment| (segment, &self.entries[segment.entries.clone()]))
    }

    /// The share of all input that is done when this many of the entries are.
    pub fn progress(&self, done: usize) -> Option<f64> {
        self.shares.map(|(before, after)| {
            before + (after - before) * done as f64 / self.entries.len().max(1) as f64
        })
    }
}

pub struct Reader {
    sources: Arc<[Source]>,
    options: ParseOptions,
    /// The source being read, or to be read next.
    index: usize,
    open: Option<Open>,
    buffer: Vec<u8>,
}

struct Open {
    bytes: Bytes,
    parser: Parser,
    read: u64,
    found_any: bool,
}

/// Why reading from a source stopped.
enum Stop {
    Full,
    Silence,
    End,
}

impl Reader {
    pub fn new(sources: Arc<[Source]>, options: ParseOptions) -> Self {
        Self {
            sources,
            options,
            index: 0,
            open: None,
            buffer: Vec::new(),
        }
    }

    /// About `size` puzzles, or fewer if no more are at hand. `None` at the end; and if nothing
    /// is at hand, unless it may `wait`.
    pub fn next(&mut self, size: usize, wait: bool) -> Option<Chunk> {
        let mut chunk = Chunk::default();
        let before = self.share();
        while self.index < self.sources.len() {
            let source = self.index;
            let first = chunk.entries.len();
            let stop = self.read(&mut chunk, size, wait);
            let entries = first..chunk.entries.len();
            let name = &self.sources[source].name;
            let fault = stop.as_ref().err().map(|error| format!("{name}: {error}"));
            if !entries.is_empty() || fault.is_some() {
                chunk.segments.push(Segment {
                    source,
                    entries,
                    fault,
                });
            }
            chunk.is_full = matches!(stop, Ok(Stop::Full));
            if let Ok(Stop::Full | Stop::Silence) = stop {
                break;
            }
            self.open = None;
            self.index += 1;
        }
        let after = self.share();
        chunk.shares = after.map(|after| (before.unwrap_or_default(), after));
        (!chunk.segments.is_empty()).then_some(chunk)
    }

    /// Adds to the chunk from the current source.
    fn read(&mut self, chunk: &mut Chunk, size: usize, wait: bool) -> io::Result<Stop> {
        let open = match &mut self.open {
            Some(open) => open,
            None => self.open.insert(Open {
                bytes: Bytes::open(&self.sources[self.index])?,
                parser: Parser::new(self.options.clone()),
                read: 0,
                found_any: false,
            }),
        };
        let length = open.bytes.length();
        if chunk.entries.is_empty() && length.is_none_or(|length| length > BLOCK as u64) {
            chunk.entries.reserve(size + BLOCK / LINE);
        }
        let mut has_paused = false;
        loop {
            let is_empty = chunk.entries.is_empty() && chunk.segments.is_empty();
            if !is_empty && chunk.weight >= size {
                return Ok(Stop::Full);
            }
            // A writer may be waiting for the answer to rows that the parser is holding.
            let patience = if !is_empty || !wait {
                Duration::ZERO
            } else if length.is_none() && !has_paused {
                open.parser.patience().unwrap_or(Duration::MAX)
            } else {
                Duration::MAX
            };
            let next = open.bytes.next(&mut self.buffer, patience)?;
            has_paused = matches!(next, Next::Silence);
            if has_paused && patience.is_zero() {
                return Ok(Stop::Silence);
            }
            open.parse(&next, chunk)?;
            if let Next::End = next {
                return Ok(Stop::End);
            }
        }
    }

    /// Roughly how many puzzles remain, if this is the last source and its length is known.
    pub fn puzzles_left(&self) -> Option<usize> {
        let open = self
            .open
            .as_ref()
            .filter(|_| self.index + 1 == self.sources.len())?;
        Some(open.bytes.length()?.saturating_sub(open.read) as usize / LINE)
    }

    /// The share of all input that has been read, counting each source the same.
    fn share(&self) -> Option<f64> {
        let within = match &self.open {
            Some(open) => (open.read as f64 / open.bytes.length()?.max(1) as f64).min(1.0),
            None => 0.0,
        };
        Some((self.index as f64 + within) / self.sources.len() as f64)
    }
}

impl Open {
    fn parse(&mut self, next: &Next, chunk: &mut Chunk) -> io::Result<()> {
        let before = chunk.entries.len();
        let mut length = 0;
        match next {
            Next::Block(block) => {
                length = block.len();
                self.parser.feed(block, &mut chunk.entries);
            }
            Next::Silence => self.parser.pause(&mut chunk.entries),
            Next::End => self.parser.finish(&mut chunk.entries),
        }
        let added = chunk.entries.len() - before;
        chunk.weight += added.max(length / BYTES_PER_WEIGHT);
        self.read += length as u64;
        self.found_any |= added > 0;
        match next {
            _ if self.parser.is_binary() => Err(io::Error::other(NOT_TEXT)),
            Next::End if !self.found_any => Err(io::Error::other("found no puzzle")),
            _ => Ok(()),
        }
    }
}
