//! A JSON value that holds at most one grid: a string, a number, or a list of cells or of rows.

use std::borrow::Cow;

use crate::parse::members::Members;
use crate::puzzle::SIZES;

/// Its text, with a list as a line or a block. `None` for any other value.
#[inline]
pub fn text<'a>(json: &'a str, members: &Members) -> Option<Cow<'a, str>> {
    Some(match json.as_bytes() {
        [b'"', ..] if memchr::memchr(b'\\', json.as_bytes()).is_none() => {
            json[1..json.len() - 1].into()
        }
        [b'"', ..] => serde_json::from_str(json).map_or(json.into(), Cow::Owned),
        [b'[', ..] => line(members).or_else(|| block(members))?.into(),
        [b'{', ..] => return None,
        _ => json.into(),
    })
}

fn line(cells: &Members) -> Option<String> {
    let mut line = String::new();
    for (_, cell) in cells.iter() {
        (cell.len() <= "null".len() && !cell.starts_with(['[', '{'])).then_some(())?;
        let bare = cell.trim_matches(['"', ' ']);
        line.extend([if bare.is_empty() { "." } else { bare }, " "]);
    }
    Some(line)
}

fn block(rows: &Members) -> Option<String> {
    let mut block = String::new();
    for (_, json) in rows.iter() {
        let cells = Members::of(json);
        let (row, width) = match json.strip_circumfix('"', '"') {
            Some(row) => (row.into(), row.replace([' ', ',', '|'], "").len()),
            None => (
                line(&cells).filter(|_| json.starts_with('['))?,
                cells.0.len(),
            ),
        };
        // Sixteen cells may be a puzzle by themselves.
        (width <= *SIZES.end() && (width != 16 || rows.0.len() == 16)).then_some(())?;
        block.extend([&row, "\n"]);
    }
    Some(block)
}
