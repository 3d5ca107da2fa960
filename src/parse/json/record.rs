//! A JSON value that is one record: a grid, an object with a puzzle among its values, or a row.

use std::borrow::Cow;

use itertools::Itertools;
use memchr::memmem;
use serde_json::value::RawValue;

use crate::parse::cursor::Line;
use crate::parse::field::Field;
use crate::parse::members::Members;
use crate::parse::names::Role;
use crate::parse::options::ParseOptions;

/// An object or a list with more grids than this is a collection.
const MOST_GRIDS: usize = 8;

/// The keys of the last object and their roles, since the next one mostly has the same.
pub type Roles = Vec<(String, Role)>;

/// The fields of an object that stands at `place`. `None` if it is a collection, or has objects
/// inside it that have to be looked into.
#[inline]
pub fn fields<'a>(
    json: &str,
    members: &Members<'a>,
    place: Line,
    roles: &mut Roles,
    options: &ParseOptions,
) -> Option<Vec<Field<'a>>> {
    let mut fields = Vec::with_capacity(members.iter().len());
    let mut cursor = place.with(json.as_bytes()).cursor();
    for (index, (name, value)) in members.iter().enumerate() {
        if roles.get(index).is_none_or(|known| known.0 != name) {
            roles.truncate(index);
            roles.push((name.into(), options.role(name.as_bytes())));
        }
        let role = roles[index].1;
        let start = cursor.rest.subslice_range(value.as_bytes())?.start;
        cursor.advance(start + usize::from(value.starts_with('"')));
        let is_rule = role.may_be_a_rule() && value.starts_with(['[', '{']);
        let text = match leaf(value) {
            _ if is_grid_key(name) => return None,
            Some(_) if is_rule => value.as_bytes().into(),
            text => text?,
        };
        let (name, place) = (name.as_bytes(), cursor.part(b""));
        fields.push(Field {
            name,
            role,
            place,
            text,
        });
    }
    let is_named = fields.iter().any(|field| field.role == Role::Puzzle);
    (is_named || !is_catalogue(&fields)).then_some(fields)
}

/// The items of a list such as `[17, "53..7…", "534678…"]`, if it may be one record.
pub fn row<'a>(json: &'a str, place: Line) -> Option<Vec<Field<'a>>> {
    let items =
        items(json).filter(|items| items.len() <= MOST_GRIDS && !items.contains(&"null"))?;
    items.into_iter().map(|item| unnamed(item, place)).collect()
}

/// A value that holds at most one grid, as a field.
pub fn unnamed<'a>(json: &'a str, place: Line) -> Option<Field<'a>> {
    let (place, text) = (place.with(b""), leaf(json)?);
    Some(Field {
        name: b"",
        role: Role::Other,
        place,
        text,
    })
}

/// Whether the fields are many grids, numbered ones or only full ones, and so make no one record.
fn is_catalogue(fields: &[Field]) -> bool {
    let has_blanks = |field: &Field| field.text.iter().any(|c| b".0".contains(c));
    let mut grids = fields.iter().filter(|field| field.text.len() >= 81);
    let count = grids.clone().count();
    let are_full = count > 1 && grids.all(|grid| grid.role == Role::Other && !has_blanks(grid));
    count > MOST_GRIDS || are_full || fields.iter().all(|field| is_count(field.name))
}

/// Whether the value has a key such as `puzzle`, at any depth.
pub fn names_puzzles(json: &str, options: &ParseOptions) -> bool {
    let keys =
        memmem::find_iter(json.as_bytes(), b"\":").filter_map(|end| json[..end].rsplit('"').next());
    json.starts_with(['[', '{']) && { keys }
        .any(|key| options.grid_role(key.as_bytes()) == Role::Puzzle)
}

/// Whether a key spells a puzzle. A shorter one is a name or an id, even if it is all digits.
#[inline]
pub fn is_grid_key(name: &str) -> bool {
    let cells = name
        .bytes()
        .filter(|byte| byte.is_ascii_digit() || *byte == b'.');
    name.len() > 64 && cells.count() > 64
}

pub fn is_count(text: &[u8]) -> bool {
    (1..10).contains(&text.len()) && text.iter().all(u8::is_ascii_digit)
}

fn items(json: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// The text of a value that holds at most one grid: a string, a number, or a list of cells or rows.
#[inline]
fn leaf(json: &str) -> Option<Cow<'_, [u8]>> {
    let text = match json.as_bytes() {
        [b'"', text @ .., b'"'] if !text.contains(&b'\\') => return Some(text.into()),
        [b'"', ..] => serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()),
        [b'[', ..] => {
            let list = items(json)?;
            let rows = || {
                list.iter()
                    .map(|item| row_of(item, list.len()))
                    .collect::<Option<Vec<_>>>()
            };
            line_of(&list).or_else(|| Some(rows()?.join("\n")))?
        }
        [b'{', ..] => return None,
        text => return Some(text.into()),
    };
    Some(text.into_bytes().into())
}

/// A list of cells as one line.
fn line_of(cells: &[&str]) -> Option<String> {
    let is_cell = |cell: &&str| cell.len() <= "null".len() && !cell.starts_with(['[', '{']);
    let bare = cells.iter().map(|cell| cell.trim_matches(['"', ' ']));
    let spelled = bare.map(|cell| if cell.is_empty() { "." } else { cell });
    cells
        .iter()
        .all(is_cell)
        .then(|| spelled.collect_vec().join(" "))
}

/// An item of a list of so many, if it is a row. Sixteen cells may be a puzzle by themselves.
fn row_of(item: &str, rows: usize) -> Option<String> {
    let (text, cells) = match item.strip_circumfix('"', '"') {
        Some(text) => (text.into(), text.replace([' ', ',', '|'], "").len()),
        None => items(item).and_then(|cells| Some((line_of(&cells)?, cells.len())))?,
    };
    (cells <= 25 && (cells != 16 || rows == 16)).then_some(text)
}
