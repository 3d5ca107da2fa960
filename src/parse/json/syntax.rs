//! Has the library read one value from the text that has arrived, and places its faults.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Error;
use serde_json::value::RawValue;

use crate::parse::ParseError;
use crate::parse::cursor::{Cursor, LIMIT, Wait};

pub const BROKEN: &str = "this is not valid JSON";
pub const TOO_LONG: &str = "this record is longer than 1 MiB";

/// So many cells are a whole grid, since no row is that long.
const WHOLE_GRID: usize = 36;

/// The value at the start of the text, which is the rest at the cursor, and its length.
#[inline]
pub fn parse<'a, T: Deserialize<'a>>(
    text: &'a str,
    cursor: &Cursor,
) -> Result<Result<(T, usize), Error>, Wait> {
    // A number or a word that the text ends in may go on.
    let goes_on = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    let text = window(text).trim_end_matches(goes_on);
    // A fault is judged by its whole line.
    let is_settled =
        |error: &Error| !error.is_eof() && text.matches('\n').nth(error.line() - 1).is_some();
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    match values.next().unwrap_or_else(|| serde_json::from_str(text)) {
        Err(error) if !is_settled(&error) && cursor.expects_more() => Err(Wait),
        value => Ok(value.map(|value| (value, values.byte_offset()))),
    }
}

/// As much of the text as one record could take.
#[inline]
pub fn window(text: &str) -> &str {
    let end = (0..=text.len().min(LIMIT)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// The text, with a `?` for each byte that is not UTF-8. Titles come in any encoding.
pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let chunks = bytes.utf8_chunks();
    let parts = chunks.flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]]);
    parts.collect()
}

/// Where JSON starts in the line at the cursor: at an object, or at a list of more than rows.
/// Source code has the same brackets, and is read as text.
#[inline]
pub fn start(cursor: &Cursor, line: &[u8]) -> Result<Option<usize>, Wait> {
    let bracket = memchr::memchr2(b'{', b'[', line);
    let Some(start) = bracket.filter(|&start| cells(&line[..start]) < WHOLE_GRID) else {
        return Ok(None);
    };
    let text = &cursor.window()[start..];
    let inside = text[1..].trim_ascii_start();
    let is_json = match (text[0], inside) {
        (b'{', members) | (_, [b'{', members @ ..]) => starts_with_a_key(members, cursor)?,
        (_, []) if cursor.expects_more() => return Err(Wait),
        _ if !line[..start].trim_ascii().is_empty() => false,
        _ if starts_with_a_grid(inside, cursor)? => true,
        _ => line.trim_ascii() == b"[" && parse::<&RawValue>(&lossy(text), cursor)?.is_ok(),
    };
    Ok(is_json.then_some(start))
}

/// In source code, a string after a brace has a comma after it.
fn starts_with_a_key(members: &[u8], cursor: &Cursor) -> Result<bool, Wait> {
    let key = match members.trim_ascii_start() {
        [b'"', key @ ..] => key,
        [] if cursor.expects_more() => return Err(Wait),
        _ => return Ok(false),
    };
    let after = key.splitn(2, |&byte| byte == b'"').nth(1);
    match after.unwrap_or_default().trim_ascii_start() {
        [] if cursor.expects_more() => Err(Wait),
        after => Ok(!after.starts_with(b",")),
    }
}

fn starts_with_a_grid(items: &[u8], cursor: &Cursor) -> Result<bool, Wait> {
    let is_grid =
        |json: &str| cells(json.as_bytes()) >= WHOLE_GRID || json.matches('[').count() > 1;
    let items = lossy(items);
    let first = parse::<&RawValue>(&items, cursor)?;
    Ok(first.is_ok_and(|(first, _)| is_grid(first.get())))
}

fn cells(text: &[u8]) -> usize {
    text.iter()
        .filter(|&&byte| byte.is_ascii_digit() || byte == b'.')
        .count()
}

/// Whether the fault lies past the value's first line, and the next line is not its continuation.
pub fn is_a_line_cut_short(text: &str, error: &Error) -> bool {
    let mut lines = text
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty());
    let has_content = lines.next().is_some_and(|first| first.len() > 1);
    let stands_alone = |line: &str| !line.starts_with([' ', '\t', '"']) && !line.ends_with(',');
    error.line() > 1 && has_content && lines.next().is_some_and(stands_alone)
}

/// The library's error, at its place in the source.
pub fn placed(error: &Error, text: &str, mut cursor: Cursor) -> ParseError {
    if error.is_eof() && text.len() > LIMIT {
        return cursor.peek().error(TOO_LONG);
    } else if error.is_eof() || is_a_line_cut_short(text, error) {
        return cursor.peek().error("this JSON record is cut short");
    }
    let lines_above = text.split_inclusive('\n').take(error.line() - 1);
    cursor.advance(lines_above.map(str::len).sum());
    let line = cursor.peek();
    let column = error.column().min(line.text.len());
    line.error_at(column.saturating_sub(1)..column, BROKEN)
}
