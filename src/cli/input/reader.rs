//! Parses the sources in turn, into chunks that can span many small files.

use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use sudoku_ilp::Parser;
use sudoku_ilp::parse::{Entries, Entry, ParseOptions, Silence};

use super::Source;
use super::bytes::Bytes;

/// The bytes of a plain puzzle line.
pub const LINE: usize = 82;

/// This many bytes of input count as one puzzle towards the size of a chunk. Chunks of large
/// puzzles are then shorter, and take no more memory.
const BYTES_PER_WEIGHT: usize = 256;

/// How long a writer has to be silent, after the wait before, to be taken to be waiting for an answer.
const PATIENCE: [(Duration, Silence); 3] = [
    (Duration::ZERO, Silence::Instant),
    (Duration::from_millis(20), Silence::Short),
    (Duration::from_secs(1), Silence::Long),
];

#[derive(Default)]
pub struct Chunk {
    pub entries: Vec<Entry>,
    segments: Vec<Segment>,
    /// How many plain puzzles it is worth in memory.
    weight: usize,
    /// Whether it has reached its size, so that more input is probably at hand.
    pub is_full: bool,
    /// The share of all input before and after it, if that can be known.
    shares: Option<(f64, f64)>,
}

/// The entries of a chunk that come from one source.
pub struct Segment {
    pub source: usize,
    pub entries: Range<usize>,
    /// Why the source could not be read, or not to its end.
    pub fault: Option<String>,
}

impl Chunk {
    pub fn segments(&self) -> impl Iterator<Item = (&Segment, &[Entry])> {
        let segments = self.segments.iter();
        segments.map(|segment| (segment, &self.entries[segment.entries.clone()]))
    }

    /// Takes the digits that players have placed out of the givens.
    pub fn unplay(&mut self) {
        self.entries.iter_mut().for_each(Entry::unplay);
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
    open: Option<OpenSource>,
}

struct OpenSource {
    entries: Entries<Bytes>,
    found_any: bool,
    /// How many of the waits in [`PATIENCE`] have passed, and how many bytes had come by then.
    waits: usize,
    count: u64,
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
            let is_marked = self
                .open
                .as_ref()
                .is_some_and(|open| open.entries.has_byte_order_mark);
            self.sources[source]
                .has_byte_order_mark
                .store(is_marked, Relaxed);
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
            None => self.open.insert(OpenSource {
                entries: Parser::new(self.options.clone())
                    .read(Bytes::open(&self.sources[self.index])?),
                found_any: false,
                waits: 0,
                count: 0,
            }),
        };
        let Bytes {
            count: start,
            length,
            ..
        } = open.entries.source;
        let weight = chunk.weight;
        let first = chunk.entries.len();
        chunk
            .entries
            .reserve(length.map_or(size, |length| size.min(length as usize / LINE)));
        loop {
            let bytes = (open.entries.source.count - start) as usize;
            chunk.weight = weight + (chunk.entries.len() - first).max(bytes / BYTES_PER_WEIGHT);
            let is_empty = chunk.entries.is_empty() && chunk.segments.is_empty();
            if !is_empty && chunk.weight >= size {
                return Ok(Stop::Full);
            }
            match open.entries.next() {
                Some(Ok(entry)) => {
                    chunk.entries.push(entry);
                    let room = size.saturating_sub(chunk.weight + 1);
                    chunk.entries.extend(open.entries.at_hand(room));
                    open.found_any = true;
                }
                Some(Err(error)) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                Some(Err(_)) if is_empty && wait => open.wait()?,
                Some(Err(_)) => return Ok(Stop::Silence),
                None if open.found_any => return Ok(Stop::End),
                None => return Err(io::Error::other("found no puzzle")),
            }
        }
    }

    /// Roughly how many puzzles remain, if this is the last source and its length is known.
    pub fn puzzles_left(&self) -> Option<usize> {
        let open = self
            .open
            .as_ref()
            .filter(|_| self.index + 1 == self.sources.len())?;
        let bytes = &open.entries.source;
        Some(bytes.length?.saturating_sub(bytes.count) as usize / LINE)
    }

    /// The share of all input that has been read, counting each source the same.
    fn share(&self) -> Option<f64> {
        let within = match self.open.as_ref().map(|open| &open.entries.source) {
            Some(bytes) => (bytes.count as f64 / bytes.length?.max(1) as f64).min(1.0),
            None => 0.0,
        };
        Some((self.index as f64 + within) / self.sources.len() as f64)
    }
}

impl OpenSource {
    /// Waits for a silent stream. Its writer may be waiting too, for the answer to what is held.
    fn wait(&mut self) -> io::Result<()> {
        let count = self.entries.source.count;
        if std::mem::replace(&mut self.count, count) != count {
            self.waits = 0;
        }
        let next = PATIENCE.get(self.waits);
        let patience = next.map_or(Duration::MAX, |next| next.0);
        if self.entries.source.wait(patience)? {
            return Ok(());
        }
        if let Some(&(_, silence)) = next {
            self.entries.note_silence(silence);
            self.waits += 1;
        }
        Ok(())
    }
}
