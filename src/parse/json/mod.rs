//! JSON of any length. The library reads each value that is whole and within the limit. This steps
//! through the longer or broken lists and objects that hold such values.

mod collection;
mod header;
mod key;
mod syntax;
mod value;

use serde_json::value::RawValue;
pub use syntax::start;

use super::cursor::{Cursor, Line};
use super::entry::{Entry, Original};
use super::error::ParseError;
use super::members::Members;
use super::options::ParseOptions;
use super::series::{Out, Series};
use collection::{Collection, DEEPEST};
use key::{Key, Keys};
use syntax::parse;
use value::Value;

/// Puzzles wait no further than this for a later key, which may hold a rule or their answers.
const MOST_HELD: usize = 4096;

#[derive(Default)]
pub struct Json {
    options: ParseOptions,
    /// The source itself, and then each collection inside the one before, with its current key.
    open: Vec<(Collection, Option<String>)>,
    keys: Keys,
    series: Series,
    skipping: Option<Skip>,
    /// The first line of the last outermost value that was not whole.
    opening: Vec<u8>,
}

/// What is passed over after a fault.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Skip {
    Line,
    /// All up to a line that starts with a closing bracket, and that line.
    Document,
}

impl Json {
    pub fn new(options: &ParseOptions) -> Self {
        Self {
            options: options.clone(),
            open: vec![Default::default()],
            ..Self::default()
        }
    }

    /// Reads up to text that is not JSON. Gives `None` if more has to arrive first.
    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Out) -> Option<()> {
        let readable = syntax::readable(cursor.rest);
        loop {
            let text = &readable[readable.len() - cursor.rest.len()..];
            let first = *cursor.rest.first()?;
            let is_outside = self.open.len() == 1;
            let (top, key) = self.open.last_mut()?;
            match first {
                _ if let Some(skip) = self.skipping => {
                    let is_last =
                        skip == Skip::Line || cursor.offset == 0 && b"]}".contains(&first);
                    let rest_of_line = (!cursor.skip_line()).then_some(Skip::Line);
                    self.skipping = if is_last { rest_of_line } else { Some(skip) };
                }
                b'\n' | b'\r' => cursor.end_line(0),
                b' ' | b'\t' | b',' => cursor.advance(1),
                b':' if key.is_some() => cursor.advance(1),
                _ if is_outside && !b"[{".contains(&first) => {
                    let line = cursor.whole_line()?;
                    let is_word = matches!(line.text.trim_ascii(), b"null" | b"true" | b"false");
                    if !is_word && !line.text.contains(&b'"') {
                        return Some(());
                    }
                    self.opening = line.text.into();
                    self.fail(line.error("this line holds no JSON record"), cursor, out);
                }
                // Only a document of several lines has comments.
                b'#' | b'/' if top.line < cursor.number => self.skipping = Some(Skip::Line),
                b'}' | b']' if key.is_none() && top.is_object == (first == b'}') => {
                    self.leave(cursor.part(b""), out);
                    cursor.advance(1);
                }
                _ if top.is_object && key.is_none() => match parse(text, cursor)? {
                    Ok((name, length)) => {
                        *key = Some(name);
                        cursor.advance(length);
                    }
                    Err(error) => self.fail(syntax::placed(&error, text, *cursor), cursor, out),
                },
                _ => self.value(text, cursor, out)?,
            }
        }
    }

    pub fn end(&mut self, mut cursor: Cursor, out: &mut Out) {
        if self.open.len() > 1 {
            // The fault belongs to the last line, and not to what follows its line break.
            cursor.number -= u64::from(cursor.offset == 0);
            self.fail(cursor.peek().error("the JSON is cut short"), &cursor, out);
        }
    }

    /// Reads a whole value. A collection that is too long or broken is stepped into, for the records
    /// that are whole. But a line among JSON lines is one record.
    #[inline]
    fn value(&mut self, text: &str, cursor: &mut Cursor, out: &mut Out) -> Option<()> {
        let is_collection = text.starts_with(['[', '{']);
        let parsed = match is_collection {
            true => parse(text, cursor)?,
            false => parse::<&RawValue>(text, cursor)?.map(|(_, end)| (Members::default(), end)),
        };
        let depth = self.open.len() - 1;
        let (top, key) = &mut self.open[depth];
        let name = key.as_deref().unwrap_or_default();
        let error = match parsed {
            Ok((members, length)) => {
                let (json, raw) = (&text[..length], cursor.part(&cursor.rest[..length]));
                Value { json, raw, members }.read(name, top, &mut self.keys, &self.options);
                *key = None;
                cursor.advance(length);
                self.release(cursor.part(b""), out);
                return Some(());
            }
            Err(error) => error,
        };
        if depth == 0 {
            self.opening = cursor.peek().text.into();
        }
        let is_bad_line = depth == 0 && syntax::is_a_bad_line(text, &error);
        if is_collection && depth < DEEPEST && !is_bad_line {
            let json = syntax::up_to(&error, text);
            let key = self.keys.read(name, json, top.role, &self.options);
            let mut inner = top.open(key, cursor.peek());
            inner.fault =
                (!error.is_eof()).then(|| cursor.peek().error("this list is not valid JSON"));
            self.open.push((inner, None));
            cursor.advance(1);
        } else {
            self.fail(syntax::placed(&error, text, *cursor), cursor, out);
        }
        Some(())
    }

    /// Closes the innermost collection.
    fn leave(&mut self, end: Line, out: &mut Out) {
        if let Some((mut inner, _)) = self.open.pop()
            && let Some((outer, key)) = self.open.last_mut()
        {
            let first = outer.fields.grids.len();
            outer.absorb(&mut inner, end, &self.options);
            let name = &key.take().unwrap_or_default();
            outer.count(Key::plain(name), first, end, &self.options);
            // Puzzles that have been passed on cannot be called back, but their rule is reported.
            if inner.has_puzzles && outer.fields.grids.len() == first {
                out.extend(inner.fields.rule.map(Entry::invalid));
            }
        }
        self.release(end, out);
    }

    /// Passes on the puzzles that need wait no longer.
    #[inline]
    fn release(&mut self, place: Line, out: &mut Out) {
        let Some((top, _)) = self.open.last() else {
            return;
        };
        let held = &top.fields.grids;
        let is_column =
            || held[0].entry.solution.is_none() && (top.is_object || !held[0].is_record);
        let is_full = held.len() >= MOST_HELD && !(self.options.solutions && is_column());
        if is_full || top.has_puzzles && !self.open.iter().any(|(open, _)| open.is_object) {
            self.flush(place, out);
        }
    }

    #[inline]
    fn flush(&mut self, place: Line, out: &mut Out) {
        for depth in (1..self.open.len()).rev() {
            if let [.., (outer, _), (inner, _)] = &mut self.open[..=depth] {
                outer.absorb(inner, place, &self.options);
            }
        }
        let source = &mut self.open[0].0;
        for puzzle in source.fields.grids.drain(..).filter(|_| source.has_puzzles) {
            self.series.add(puzzle, &self.options, out);
        }
    }

    /// Reports a fault, and gives up the rest of the outermost value. The puzzles before it are
    /// passed on, except that of the broken record itself, whose rules may have been lost.
    #[cold]
    fn fail(&mut self, mut error: ParseError, cursor: &Cursor, out: &mut Out) {
        let outermost = self.open.get(1).map(|(open, _)| open);
        let is_one_line = outermost.is_none_or(|open| open.line == cursor.number);
        let is_listed = outermost.is_some_and(|open| !open.is_object);
        for (open, _) in self.open.iter_mut().filter(|(open, _)| open.is_object) {
            let is_record = open.fields.is_picked || open.line == cursor.number;
            if is_record && open.fields.grids.len() == 1 {
                open.fields.clear();
            }
        }
        let before = out.len();
        self.open[0].0.has_puzzles = true;
        self.flush(cursor.part(b""), out);
        self.open.truncate(1);
        if (!is_one_line || out.len() > before) && !cursor.rest.is_empty() {
            error = error.and("; the rest of this document is not read");
        }
        let line = if is_one_line {
            &self.opening
        } else {
            cursor.peek().text
        };
        let mut entry = Entry::new(cursor.number, Err(error));
        entry.is_listed = is_listed;
        entry.keep(&self.options, || Original::Json {
            text: serde_json::to_vec(&String::from_utf8_lossy(line)).unwrap_or_default(),
            is_part: false,
        });
        out.push_back(entry);
        self.skipping = Some(if is_one_line {
            Skip::Line
        } else {
            Skip::Document
        });
    }
}
