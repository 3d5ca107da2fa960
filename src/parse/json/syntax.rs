//! Where JSON starts in a text, and how the library is given one value of it.

use std::borrow::Cow;

use memchr::memmem;
use serde::Deserialize;
use serde_json::Error;
use serde_json::value::RawValue;

use super::header::is_row_of_names;
use crate::parse::cells::words::is_cell;
use crate::parse::cursor::{Cursor, LIMIT};
use crate::parse::error::ParseError;

/// So many cells are a whole grid, since no row is that long.
const WHOLE_GRID: usize = 36;

/// Where JSON starts in the line at the cursor: at an object, or at a list of more than rows. Source
/// code has the same brackets, and is read as text. The outer `None` says that more has to arrive.
#[inline]
pub fn start(cursor: &Cursor, line: &[u8]) -> Option<Option<usize>> {
    let bracket = memchr::memchr2(b'{', b'[', line);
    let Some(start) = bracket.filter(|&start| cells(&line[..start]) < WHOLE_GRID) else {
        return Some(None);
    };
    let text = &cursor.window()[start..];
    let opening = text
        .iter()
        .take_while(|&&byte| byte == b'[' || byte.is_ascii_whitespace());
    let is_json = match &text[opening.count()..] {
        [] if cursor.expects_more() => return None,
        [b'{', members @ ..] if starts_with_a_key(members, cursor)? => true,
        _ if text[0] == b'{' || !line[..start].trim_ascii().is_empty() => false,
        _ => starts_with_more_than_a_row(text[1..].trim_ascii_start(), line.trim_ascii(), cursor)?,
    };
    Some(is_json.then_some(start))
}

/// In source code, a string after a brace has a comma after it.
fn starts_with_a_key(members: &[u8], cursor: &Cursor) -> Option<bool> {
    let after_key = match members.trim_ascii_start() {
        [b'"', key @ ..] => key
            .splitn(2, |&byte| byte == b'"')
            .nth(1)
            .unwrap_or_default(),
        [] => b"",
        _ => return Some(false),
    };
    match after_key.trim_ascii_start() {
        [] if cursor.expects_more() => None,
        after => Some(!after.starts_with(b",")),
    }
}

/// Whether a list's first item is a whole grid or a header, or is laid out with one cell to a line.
fn starts_with_more_than_a_row(items: &[u8], line: &[u8], cursor: &Cursor) -> Option<bool> {
    let mut values = serde_json::Deserializer::from_slice(items).into_iter::<&RawValue>();
    let first = match values.next() {
        Some(Ok(first)) => first.get(),
        Some(Err(error)) if error.is_eof() && cursor.expects_more() => return None,
        // Only a list of lists is too long to parse.
        Some(Err(error)) => return Some(error.is_eof() && items.len() >= LIMIT / 2),
        None => return Some(false),
    };
    let after = items[values.byte_offset()..].trim_prefix(b",");
    if after.is_empty() && cursor.expects_more() {
        return None;
    }
    let is_lone_cell =
        line == b"[" && first.len() <= "null".len() && matches!(after, [b'\n' | b'\r', ..]);
    let is_grid = cells(first.as_bytes()) >= WHOLE_GRID || first.matches('[').count() > 1;
    let is_header = is_row_of_names(first.as_bytes())
        || is_row_of_names(line) && memmem::find(line, b"\"puzzle\"").is_some();
    Some(is_grid || is_header || is_lone_cell || first.contains(['\n', '\r', '{']))
}

fn cells(text: &[u8]) -> usize {
    text.iter().filter(|byte| is_cell(byte)).count()
}

/// The text as the library can read it, with every byte in its place. Titles come in any encoding,
/// so a byte that is not UTF-8 becomes `?`. Python's `NaN` and `Infinity` become an empty string.
pub fn readable(bytes: &[u8]) -> Cow<'_, str> {
    let mut text = str::from_utf8(bytes).map_or_else(
        |_| {
            bytes
                .utf8_chunks()
                .flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]])
                .collect()
        },
        Cow::from,
    );
    for word in ["NaN", "-Infinity", "Infinity"] {
        for start in memmem::find_iter(bytes, word) {
            let end = start + word.len();
            // Inside a string the quotes would do harm, but there the word has other neighbours.
            let before = bytes[..start].trim_ascii_end();
            let follows_key = before.ends_with(b"\":") || matches!(before, b"" | b":");
            let is_value =
                follows_key || matches!(before, [.., b'[' | b',']) && !is_in_string(before);
            if is_value
                && matches!(
                    bytes[end..].trim_ascii_start(),
                    [] | [b',' | b']' | b'}', ..]
                )
            {
                text.to_mut()
                    .replace_range(start..end, &format!("{:1$}", "\"\"", word.len()));
            }
        }
    }
    text
}

/// Whether the last quote of the text opens a string. One that closes it has punctuation after it.
fn is_in_string(text: &[u8]) -> bool {
    let after_quote = memchr::memrchr(b'"', text).map(|quote| text[quote + 1..].trim_ascii_start());
    after_quote.is_some_and(|after| !matches!(after, [b':' | b',' | b']' | b'}', ..]))
}

/// The value at the start of the text, which is the rest at the cursor, and its length. `None` if
/// more has to arrive first.
#[inline]
pub fn parse<'a, T: Deserialize<'a>>(
    text: &'a str,
    cursor: &Cursor,
) -> Option<Result<(T, usize), Error>> {
    let text = window(text);
    // A fault is judged together with the rest of its line, and the start of the next.
    let is_settled =
        |error: &Error| !error.is_eof() && text.matches('\n').nth(error.line() - 1).is_some();
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    match values.next().unwrap_or_else(|| serde_json::from_str(text)) {
        Err(error) if !is_settled(&error) && cursor.expects_more() => None,
        // A number that the text ends in may go on.
        Ok(_)
            if values.byte_offset() == text.len()
                && !text.ends_with([']', '}', '"'])
                && cursor.expects_more() =>
        {
            None
        }
        value => Some(value.map(|value| (value, values.byte_offset()))),
    }
}

/// As much of the text as one record could take.
#[inline]
pub fn window(text: &str) -> &str {
    &text[..text.floor_char_boundary(LIMIT)]
}

/// The lines of the text up to the one with this fault.
pub fn up_to<'a>(error: &Error, text: &'a str) -> &'a str {
    let lines = window(text).split_inclusive('\n').take(error.line());
    &text[..lines.map(str::len).sum()]
}

/// Whether a value that is not whole is one of several lines, each of which should be a value. Then
/// it is cut short, and the next line does not go on with it.
pub fn is_a_bad_line(text: &str, error: &Error) -> bool {
    let mut lines = window(text)
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty());
    let has_content = lines.next().is_some_and(|first| first.len() > 1);
    let stands_alone =
        |next: &str| !next.starts_with([' ', '\t', '"', ']', '}']) && !next.ends_with(',');
    has_content
        && error.line() > 1
        && !is_too_long(text, error)
        && lines.next().is_some_and(stands_alone)
}

pub fn is_too_long(text: &str, error: &Error) -> bool {
    error.is_eof() && text.len() > LIMIT
}

/// The library's error, at its place in the source.
pub fn placed(error: &Error, text: &str, mut cursor: Cursor) -> ParseError {
    if is_too_long(text, error) {
        return cursor.peek().error("this record is longer than 1 MiB");
    } else if error.is_eof() || error.line() > 1 {
        return cursor.peek().error("this JSON record is cut short");
    }
    cursor.advance(
        error
            .column()
            .saturating_sub(1)
            .min(cursor.peek().text.len()),
    );
    let line = cursor.peek();
    line.error_at(0..line.text.len().min(1), "this is not valid JSON")
}
