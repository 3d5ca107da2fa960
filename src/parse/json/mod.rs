//! JSON of any length. The library reads each record whole, and this walks from one to the next
//! through the lists and objects that hold them.

mod collection;
mod record;
mod syntax;
mod value;

use serde_json::Error;
use serde_json::value::RawValue;
pub use syntax::start;
pub use value::Members;

use super::cursor::{Cursor, LIMIT, Line, Wait};
use super::original::{Original, keep};
use super::record::{Field, Role, read_value, role};
use super::{Entry, Kind, ParseError, ParseOptions};
use collection::Nest;
use record::{Records, is_count, is_grid_key, names_puzzles};
use syntax::{BROKEN, TOO_LONG, parse};

/// Collections inside more than this many others are not looked into.
const DEEPEST: usize = 32;

const NO_PUZZLE: &str = "this holds no puzzle";

pub struct Json {
    nest: Nest,
    records: Records,
    /// The spaces at the start of the line.
    indent: usize,
    /// After a fault, lines that are indented further than this belong to the broken value.
    broken_indent: Option<usize>,
    /// What the value being read has given.
    given: Vec<Entry>,
    /// If originals are wanted: the line of the last outermost value that was not whole.
    opening: Option<(u64, Vec<u8>)>,
}

impl Json {
    pub fn new() -> Self {
        Self {
            nest: Nest::new(),
            records: Records::default(),
            indent: 0,
            broken_indent: None,
            given: Vec::new(),
            opening: None,
        }
    }

    /// Reads all that is at hand. Returns the kind of text that follows, if that is another.
    pub fn read(
        &mut self,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<Option<Kind>, Wait> {
        let text = syntax::lossy(cursor.rest);
        while let Some(&first) = cursor.rest.first() {
            let text = &text[text.len() - cursor.rest.len()..];
            let is_outside = self.nest.depth() == 0;
            let top = self.nest.top();
            let closer = if top.is_object { b'}' } else { b']' };
            match first {
                _ if self.broken_indent.is_some() => self.skip_broken_line(cursor)?,
                b'\n' | b'\r' => {
                    cursor.end_line(0);
                    self.indent = 0;
                }
                b' ' | b'\t' | b',' => {
                    self.indent += usize::from(first != b',' && cursor.place.column == self.indent);
                    cursor.advance(1);
                }
                b':' if top.key.is_some() => cursor.advance(1),
                b'{' | b'[' => self.step(text, cursor, options, out)?,
                _ if is_outside => {
                    let mut ahead = *cursor;
                    let line = ahead.line()?.unwrap_or(cursor.peek());
                    if matches!(line.text.trim_ascii(), b"null" | b"true" | b"false") {
                        self.step(text, cursor, options, out)?;
                    } else if line.text.contains(&b'"') {
                        self.fail(line.error(BROKEN), cursor, options, out);
                    } else {
                        return Ok(Some(Kind::default()));
                    }
                }
                b'#' | b'/' => drop(cursor.line()?),
                _ if first == closer && top.key.is_none() => {
                    self.nest.leave(&cursor.part(&cursor.rest[..1]));
                    cursor.advance(1);
                }
                _ => self.step(text, cursor, options, out)?,
            }
            self.nest.release(out);
        }
        Ok(None)
    }

    pub fn finish(&mut self, cursor: &Cursor, out: &mut Vec<Entry>) {
        let is_cut_short = self.nest.depth() > 0 && self.broken_indent.is_none();
        self.nest.abandon(out);
        self.nest.flush(out);
        if is_cut_short {
            out.push(Entry::invalid(cursor.peek().error("the JSON is cut short")));
        }
    }

    /// Reads a key or a value, or steps into a collection.
    #[inline]
    fn step(
        &mut self,
        text: &str,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) -> Result<(), Wait> {
        let is_in_list = self.nest.depth() > 0 && !self.nest.top().is_object;
        let top = self.nest.top();
        if is_in_list && cursor.place.column == self.indent {
            top.indent.get_or_insert(self.indent);
        }
        if top.is_object && top.key.is_none() {
            match parse::<String>(text, cursor)? {
                Ok((name, length)) => {
                    let role = role(name.as_bytes(), options);
                    top.key = Some((name.into_bytes(), role));
                    cursor.advance(length);
                }
                Err(_) => self.fail(cursor.peek().error(BROKEN), cursor, options, out),
            }
            return Ok(());
        }
        let parsed = match text.starts_with('{') {
            true => {
                parse::<Members>(text, cursor)?.map(|(members, length)| (Some(members), length))
            }
            false => parse::<&RawValue>(text, cursor)?.map(|(_, length)| (None, length)),
        };
        let value = parsed
            .as_ref()
            .map_or(syntax::window(text), |parsed| &text[..parsed.1]);
        let top = self.nest.top();
        if top.is_object && names_puzzles(top.role(), value) {
            top.meet_named_puzzles();
        }
        match parsed {
            Ok((members, length)) => self.whole(&text[..length], members, cursor, options),
            Err(error) => self.not_whole(&error, text, cursor, options, out),
        }
        Ok(())
    }

    #[inline]
    fn whole(
        &mut self,
        json: &str,
        members: Option<Members>,
        cursor: &mut Cursor,
        options: &ParseOptions,
    ) {
        let at = cursor.part(json.as_bytes());
        let role = self.nest.top().role();
        if !self.nest.wants_value(options.solutions) {
            let top = self.nest.top();
            let name = top.key.take().map(|key| key.0).unwrap_or_default();
            if let Some(rule) = Field::new(&name, role, at.clone()).unread_rule(options) {
                top.add_rule(rule, &at);
            }
        } else if self.read_record(json, members, &at, options) {
            if self.given.is_empty()
                && role == Role::Puzzle
                && json != "[]"
                && !is_count(json.as_bytes())
            {
                self.given.push(Entry::invalid(at.error(NO_PUZZLE)));
            }
            keep(&mut self.given, options, || Original::json(&at.text));
            self.nest.top().add(&mut self.given, false, &at);
            self.nest
                .top()
                .own_last(options.originals.then_some(&at.text));
        } else {
            self.enter(cursor, (role == Role::Puzzle).then_some(NO_PUZZLE));
            return self
                .nest
                .top()
                .remember(options.originals.then_some(&at.text));
        }
        cursor.advance(json.len());
    }

    /// Reads the value, unless it is a collection.
    #[inline]
    fn read_record(
        &mut self,
        json: &str,
        members: Option<Members>,
        at: &Line,
        options: &ParseOptions,
    ) -> bool {
        let key = self.nest.top().key.as_ref().map(|key| &key.0[..]);
        let is_record = if let Some(key) = key.filter(|key| is_grid_key(key, options)) {
            self.records.keyed(
                at.with(key),
                json,
                members.as_ref(),
                options,
                &mut self.given,
            )
        } else if let Some(members) = members {
            self.records
                .object(json, &members, at, options, &mut self.given)
        } else if let Some(text) = value::leaf(json) {
            // Under a key, a link that is not read is just a link.
            let grid = read_value(&at.with(text), options);
            let grid = grid.filter(|grid| grid.cells > 0 || key.is_none());
            self.nest.awaits_answers |= options.solutions && grid.is_some();
            self.given.extend(grid.map(|grid| grid.entry));
            true
        } else {
            self.records.row(json, at, options, &mut self.given)
        };
        is_record || self.nest.depth() == DEEPEST
    }

    /// A collection that is too long or broken is stepped into, for the records that are whole.
    /// But a line of JSON lines is one record, and so is an item of an indented list.
    #[cold]
    fn not_whole(
        &mut self,
        error: &Error,
        text: &str,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) {
        if options.originals && self.nest.depth() == 0 {
            self.opening = Some((cursor.number(), cursor.peek().text.into()));
        }
        let is_too_long = error.is_eof() && text.len() > LIMIT;
        let is_record = match self.nest.depth() {
            0 => syntax::is_a_line_cut_short(text, error),
            _ => self.nest.top().indent.is_some(),
        };
        if text.starts_with(['{', '['])
            && self.nest.depth() < DEEPEST
            && (is_too_long || !is_record)
        {
            self.enter(cursor, is_too_long.then_some(TOO_LONG));
        } else {
            self.fail(syntax::placed(error, text, *cursor), cursor, options, out);
        }
    }

    fn enter(&mut self, cursor: &mut Cursor, if_empty: Option<&str>) {
        let opener = cursor.part(&cursor.rest[..1]);
        let if_empty = if_empty.map(|cause| opener.error(cause));
        self.nest.enter(cursor.rest[0] == b'{', if_empty);
        cursor.advance(1);
    }

    /// Reports a fault, and goes on at the next item if indentation shows where that is.
    /// Otherwise the rest of the outermost value is given up.
    #[cold]
    fn fail(
        &mut self,
        mut error: ParseError,
        cursor: &mut Cursor,
        options: &ParseOptions,
        out: &mut Vec<Entry>,
    ) {
        let indent = self.nest.top().indent;
        if indent.is_none() && self.nest.abandon(out) {
            error = error.and("; what follows it in the same list or object is not read");
        }
        let mut entries = vec![Entry::new(cursor.number(), Err(error))];
        let opening = self.opening.take().filter(|line| line.0 == cursor.number());
        let line = opening.map_or(cursor.peek().text, |line| line.1.into());
        let quoted = || serde_json::Value::from(String::from_utf8_lossy(&line)).to_string();
        keep(&mut entries, options, || {
            Original::json(quoted().as_bytes())
        });
        self.nest.top().add(&mut entries, true, &cursor.peek());
        self.broken_indent = Some(indent.unwrap_or(0));
        cursor.skip_line();
    }

    fn skip_broken_line(&mut self, cursor: &mut Cursor) -> Result<(), Wait> {
        let line = cursor.peek();
        let text = line.text.trim_ascii_start();
        let indent = Some(line.text.len() - text.len());
        let is_next = match text {
            _ if cursor.place.is_skipping => false,
            [] if line.text.len() == cursor.rest.len() && cursor.expects_more() => {
                return Err(Wait);
            }
            [] => false,
            [b'}' | b']', ..] => indent < self.broken_indent,
            _ => indent <= self.broken_indent,
        };
        if is_next {
            self.broken_indent = None;
            self.indent = 0;
        } else {
            cursor.skip_line();
        }
        Ok(())
    }
}
