//! JSON of any length. The library reads each record whole, and this steps from one to the next
//! through the lists and objects that hold them.

mod nest;
mod record;
mod syntax;

use serde_json::Error;
use serde_json::value::RawValue;
pub use syntax::start;

use super::cursor::{Cursor, Line};
use super::entry::Entry;
use super::error::ParseError;
use super::members::Members;
use super::names::Role;
use super::options::ParseOptions;
use super::record::{Found, Out, Pairing};
use super::text::unread_rule;
use super::{coded, field};
use nest::{Collection, Nest, Sought};
use record::{Roles, is_count, is_grid_key, names_puzzles, unnamed};
use syntax::parse;

/// Collections inside more than this many others are not looked into.
const DEEPEST: usize = 32;

/// A longer collection is not kept as the original of one puzzle in it.
const LONGEST_RECORD: usize = 64 << 10;

#[derive(Default)]
pub struct Json {
    options: ParseOptions,
    nest: Nest,
    roles: Roles,
    pairing: Pairing,
    /// The grids of the value being read, and then its entries.
    grids: Vec<Found>,
    given: Out,
    skipping: Option<Skip>,
    /// The line of the last outermost value that was not whole.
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
            ..Self::default()
        }
    }

    /// Reads up to text that is not JSON. Gives `None` if more has to arrive first.
    pub fn read(&mut self, cursor: &mut Cursor, out: &mut Out) -> Option<()> {
        let readable = syntax::readable(cursor.rest);
        loop {
            let text = &readable[readable.len() - cursor.rest.len()..];
            let first = *cursor.rest.first()?;
            let is_outside = self.nest.depth() == 0;
            let top = self.nest.top();
            let closer = if top.is_object { b'}' } else { b']' };
            match first {
                _ if let Some(skip) = self.skipping => {
                    let is_last =
                        skip == Skip::Line || cursor.offset == 0 && b"]}".contains(&first);
                    let has_ended = cursor.skip_line();
                    self.skipping = if is_last {
                        (!has_ended).then_some(Skip::Line)
                    } else {
                        Some(skip)
                    };
                }
                b'\n' | b'\r' => cursor.end_line(0),
                b' ' | b'\t' | b',' => cursor.advance(1),
                b':' if top.key.is_some() => cursor.advance(1),
                _ if is_outside && !b"[{".contains(&first) => {
                    let line = { *cursor }
                        .line()
                        .or((!cursor.expects_more()).then(|| cursor.peek()))?;
                    let is_word = matches!(line.text.trim_ascii(), b"null" | b"true" | b"false");
                    if !is_word && !line.text.contains(&b'"') {
                        return Some(());
                    }
                    self.opening = line.text.into();
                    self.fail(line.error("this line holds no JSON record"), cursor, out);
                }
                // Only a document of several lines has comments.
                b'#' | b'/' if top.line < cursor.number => self.skipping = Some(Skip::Line),
                _ if first == closer && top.key.is_none() => {
                    self.nest.leave(cursor.part(&cursor.rest[..1]));
                    cursor.advance(1);
                }
                _ if top.is_object && top.key.is_none() => match parse(text, cursor)? {
                    Ok((key, length)) => {
                        top.key = Some(key);
                        cursor.advance(length);
                    }
                    Err(error) => self.fail(syntax::placed(&error, text, *cursor), cursor, out),
                },
                _ => self.value(text, cursor, out)?,
            }
            self.nest.release(self.options.solutions, out);
        }
    }

    pub fn end(&mut self, mut cursor: Cursor, out: &mut Out) {
        if self.nest.depth() > 0 {
            // The fault belongs to the last line, and not to what follows its line break.
            cursor.number -= u64::from(cursor.offset == 0);
            self.fail(cursor.peek().error("the JSON is cut short"), &cursor, out);
        }
        self.nest.flush(out);
    }

    /// Reads a record, or steps into a collection.
    #[inline]
    fn value(&mut self, text: &str, cursor: &mut Cursor, out: &mut Out) -> Option<()> {
        let parsed = match text.starts_with('{') {
            true => parse(text, cursor)?.map(|(members, length)| (Some(members), length)),
            false => parse::<&RawValue>(text, cursor)?.map(|(_, length)| (None, length)),
        };
        let (members, json) = match parsed {
            Ok((members, length)) => (members, &text[..length]),
            Err(error) => {
                self.step_into_broken(&error, text, cursor, out);
                return Some(());
            }
        };
        let raw = cursor.part(&cursor.rest[..json.len()]);
        let original = self.options.originals.then_some(raw.text);
        let mut inner = self.prepare(json, raw);
        if self.read_whole(json, members, raw, &inner) || self.nest.depth() == DEEPEST {
            self.pairing
                .pair(&mut self.grids, &self.options, &mut self.given);
            if inner.is_named && self.given.is_empty() {
                self.given
                    .push_back(Entry::invalid(raw.error(nest::NO_PUZZLE)));
            }
            self.nest
                .top()
                .add(&mut self.given, false, &inner.sought, raw, original);
            cursor.advance(json.len());
        } else {
            inner.text = original
                .filter(|text| text.len() <= LONGEST_RECORD)
                .map(Vec::from);
            self.nest.0.push(inner);
            cursor.advance(1);
        }
        Some(())
    }

    /// The collection that the next value is, if it is one. Its key says what it is read for.
    #[inline]
    fn prepare(&mut self, json: &str, raw: Line) -> Collection {
        let top = self.nest.top();
        let mut inner = Collection::default();
        (inner.is_object, inner.line) = (json.starts_with('{'), raw.number);
        inner.sought = top.sought.clone();
        let (Sought::Puzzles | Sought::Notes, Some(key)) = (&top.sought, &top.key) else {
            return inner;
        };
        let role = self.options.role(key.as_bytes());
        // `"puzzles": 2` beside a list is its length.
        inner.is_named = role == Role::Puzzle && json != "[]" && !is_count(json.as_bytes());
        let has_puzzles = inner.is_named || names_puzzles(json, &self.options);
        let first_item = json.split('"').nth(1).filter(|_| json.starts_with('['));
        match role {
            // A key such as `"diagonal"` over a list of puzzles speaks only of those.
            Role::Rule if has_puzzles || first_item.is_some_and(is_grid_key) => {
                let is_variant = self.options.is_unread_rule(Role::Type, key.as_bytes());
                inner.rule = is_variant.then(|| unread_rule(key.as_bytes(), raw));
            }
            _ if has_puzzles => {}
            Role::Solution => inner.sought = Sought::Answers,
            Role::Rule | Role::Clues | Role::Type => inner.sought = Sought::Rule(key.clone()),
            _ if top.is_picked => inner.sought = Sought::Notes,
            _ => {}
        }
        // A singular key such as `puzzle` names the only puzzle of its object. A plural key may be
        // one list among several.
        if inner.is_named && !key.ends_with('s') {
            top.pick();
        }
        top.has_named_entries |= has_puzzles;
        inner
    }

    /// Reads a whole value for its purpose. Returns false if it is a collection to step into.
    #[inline]
    fn read_whole(
        &mut self,
        json: &str,
        members: Option<Members>,
        raw: Line,
        inner: &Collection,
    ) -> bool {
        let Self {
            options,
            roles,
            grids,
            ..
        } = self;
        let top = self.nest.top();
        let key = top.key.as_deref().unwrap_or_default();
        let is_column = |members: &Members| members.iter().all(|(key, _)| is_count(key.as_bytes()));
        let mut fields = match (&inner.sought, &members) {
            (Sought::Notes, _) => return members.is_none(),
            (Sought::Rule(_), Some(members)) if is_column(members) => return false,
            (Sought::Rule(name), _) => {
                let (name, value) = (name.as_bytes(), json.trim_matches('"').as_bytes());
                if top.rule.is_none() && options.is_unread_rule(options.role(name), value) {
                    top.rule = Some(unread_rule(name, raw));
                }
                return true;
            }
            _ if inner.rule.is_some() => return false,
            (_, Some(members)) if coded::is_telling(members) => {
                grids.push(coded::object(json, raw, options));
                return true;
            }
            // The keys under a plural such as `puzzles` may be needed to find their answers.
            (_, Some(_)) if inner.is_named && key.ends_with('s') => return false,
            (_, Some(members)) => {
                record::fields(json, members, raw, roles, options).unwrap_or_default()
            }
            _ if is_grid_key(key) => Vec::from_iter(unnamed(json, raw)),
            _ if let Some(field) = unnamed(json, raw) => {
                self.given
                    .extend(field.grid(options).map(|grid| grid.entry));
                top.has_bare_puzzles |= !self.given.is_empty();
                return true;
            }
            _ if key.ends_with('s') => return false,
            _ => record::row(json, raw).unwrap_or_default(),
        };
        // A key may spell the puzzle that its value speaks of.
        fields.splice(..0, unnamed(key, raw).filter(|_| is_grid_key(key)));
        field::read(&fields, options, grids);
        // A list is one record only if it has one grid with blanks, and at most an answer to that.
        let puzzles = grids.iter().filter(|grid| !grid.is_full);
        if json.starts_with('[') && (grids.len() > 2 || puzzles.count() != 1) {
            grids.clear();
        }
        !grids.is_empty()
    }

    /// A collection that is too long or broken is stepped into, for the records that are whole. But
    /// a line among JSON lines is one record.
    #[cold]
    fn step_into_broken(&mut self, error: &Error, text: &str, cursor: &mut Cursor, out: &mut Out) {
        let is_outermost = self.nest.depth() == 0;
        if is_outermost {
            self.opening = cursor.peek().text.into();
        }
        let is_bad_line = is_outermost && syntax::is_a_bad_line(text, error);
        if text.starts_with(['{', '[']) && self.nest.depth() < DEEPEST && !is_bad_line {
            let inner = self.prepare(syntax::up_to(error, text), cursor.peek());
            self.nest.0.push(inner);
            cursor.advance(1);
        } else {
            self.fail(syntax::placed(error, text, *cursor), cursor, out);
        }
    }

    /// Reports a fault, and gives up the rest of the outermost value.
    #[cold]
    fn fail(&mut self, mut error: ParseError, cursor: &Cursor, out: &mut Out) {
        let outermost = self.nest.0.get(1);
        let is_one_line = outermost.is_none_or(|outermost| outermost.line == cursor.number);
        let is_in_list = outermost.is_some_and(|outermost| !outermost.is_object);
        let before = out.len();
        self.nest.abandon(cursor.number, out);
        if (!is_one_line || out.len() > before) && !cursor.rest.is_empty() {
            error = error.and("; the rest of this document is not read");
        }
        let line = if is_one_line {
            &self.opening
        } else {
            cursor.peek().text
        };
        let quoted = || serde_json::Value::from(String::from_utf8_lossy(line)).to_string();
        let original = self.options.originals.then(quoted);
        let original = original.as_ref().map(String::as_bytes);
        let mut entry = Entry::new(cursor.number, Err(error));
        entry.is_listed = is_in_list;
        self.given.push_back(entry);
        self.nest.top().add(
            &mut self.given,
            true,
            &Sought::Puzzles,
            cursor.peek(),
            original,
        );
        self.skipping = Some(if is_one_line {
            Skip::Line
        } else {
            Skip::Document
        });
    }
}
