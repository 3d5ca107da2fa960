//! A record with named fields: the row of a table, or a JSON object.

use super::{Found, MISSING, Pairing, Role, fault};
use crate::parse::cursor::Line;
use crate::parse::text::{folded, grids};
use crate::parse::{Entry, ParseError, ParseOptions, Parser, Setting};
use crate::puzzle::{BoxShape, Grid, Puzzle};

const SWAPPED: &str = "the field named for the puzzle is full, and another one has blanks";

pub struct Field<'a> {
    pub name: &'a [u8],
    pub role: Role,
    pub value: Line<'a>,
}

/// Adds the record's puzzles. Returns whether it has any, or a field that is named for one.
#[inline]
pub fn read_fields(
    fields: &[Field],
    pairing: &mut Pairing,
    options: &ParseOptions,
    out: &mut Vec<Entry>,
) -> bool {
    let found = puzzles(fields, options);
    let Some(first) = found.first() else {
        return false;
    };
    if let Some(error) = fields.iter().find_map(|field| field.unread_rule(options)) {
        out.push(Entry::new(first.entry.line, Err(error)));
        return true;
    }
    let mut stated = fields.iter().filter(|field| field.role == Role::Solution);
    let is_part_filled =
        |field: &&Field| read_value(&field.value, options).is_some_and(|grid| !grid.is_full);
    let progress = stated
        .clone()
        .filter(|_| options.progress)
        .find(is_part_filled);
    let solution = progress.or_else(|| stated.next());
    if solution.is_none() && options.solution_column.is_none() {
        pairing.pair(found, false, options, out);
        return true;
    }
    // This program's records have the field even where the command gives no solution.
    let is_ours = || fields.iter().any(|field| field.name == b"solved_by");
    let solution =
        solution.filter(|field| !(matches!(&*field.value.text, b"" | b"null") && is_ours()));
    let has_blanks = found.iter().any(|grid| !grid.is_full);
    for mut puzzle in found
        .into_iter()
        .filter(|grid| !(has_blanks && grid.is_full))
    {
        let answer = match (&puzzle.entry.puzzle, solution) {
            (Ok(puzzle), Some(field)) if options.solutions => {
                Some(read_answer(&field.value, puzzle))
            }
            _ => None,
        };
        // With its answer named beside it, a full grid is no stray solution.
        puzzle.is_full = false;
        pairing.add(puzzle, answer, options, out);
    }
    true
}

/// The grids in the fields that are named for puzzles, or else in the unnamed ones; and any
/// unnamed answer to them.
#[inline]
fn puzzles(fields: &[Field], options: &ParseOptions) -> Vec<Found> {
    let in_role = |role: Role| fields.iter().filter(move |field| field.role == role);
    let grids_in = |role: Role| in_role(role).filter_map(|field| read_value(&field.value, options));
    let broken = |error| vec![Found::broken(error, 0, false)];

    let mut found: Vec<Found> = grids_in(Role::Puzzle).collect();
    let Some(named) = found.first() else {
        found.extend(grids_in(Role::Other));
        Found::drop_figures(&mut found);
        return misnamed(fields, &found, options).map_or(found, broken);
    };
    if named.is_full && options.puzzle_column.is_none() {
        let mut others = grids_in(Role::Other).chain(grids_in(Role::Solution));
        if others.any(|grid| grid.is_whole() && !grid.is_full) {
            return broken(fault(&named.entry, SWAPPED).cured_by(Setting::PuzzleColumn));
        }
    }
    let is_unnamed = options.solution_column.is_none() && in_role(Role::Solution).next().is_none();
    if options.solutions && is_unnamed {
        let answers = grids_in(Role::Other).filter(|other| other.answers(named, false, options));
        found.extend(Vec::from_iter(answers));
        Found::drop_figures(&mut found);
    }
    found
}

/// Where no field that is named for a puzzle holds one: why the other grids will not do instead.
fn misnamed(fields: &[Field], others: &[Found], options: &ParseOptions) -> Option<ParseError> {
    let named = fields.iter().find(|field| field.role == Role::Puzzle);
    match (named, &options.puzzle_column) {
        (Some(_), None) if others.iter().any(|grid| !grid.is_full) => None,
        (Some(named), _) => {
            let name = String::from_utf8_lossy(named.name);
            Some(named.value.error(format!("`{name}` holds no puzzle")))
        }
        (None, Some(name)) => {
            let error = fault(
                &others.first()?.entry,
                &format!("this record has no `{name}`"),
            );
            Some(error.cured_by(Setting::PuzzleColumn))
        }
        (None, None) => None,
    }
}

impl<'a> Field<'a> {
    #[inline]
    pub fn new(name: &'a [u8], role: Role, value: Line<'a>) -> Self {
        Self { name, role, value }
    }

    /// The error for a field that holds a rule, since a verdict without the rule would be wrong.
    #[inline]
    pub fn unread_rule(&self, options: &ParseOptions) -> Option<ParseError> {
        let is_rule = self.role.may_be_a_rule();
        (is_rule && self.role.adds_a_rule(&self.value.text, options)).then(|| {
            let name = String::from_utf8_lossy(&self.name[..self.name.len().min(40)]);
            self.value.error(format!(
                "`{name}` holds rules that are not read; give a variant as f-puzzles JSON"
            ))
        })
    }
}

/// The grid in one field, in any form.
#[inline]
pub fn read_value(value: &Line, options: &ParseOptions) -> Option<Found> {
    const SHORTEST: usize = "4E+78".len();
    if let Some(puzzle) = options.classic(&value.text) {
        return Some(Found::whole(value.number, puzzle));
    } else if value.text.len() < SHORTEST {
        return None;
    }
    let is_source = memchr::memchr3(b'\n', b'\r', b'{', &value.text).is_some();
    let found = match is_source {
        true => read_as_source(value, options),
        false => grids::find(&folded(value.clone()), options),
    };
    if found.iter().filter(|grid| grid.is_whole()).count() > 1 {
        let error = value.error("this field holds more than one grid");
        return Some(Found::broken(error, 81, false));
    }
    // A fault comes first, since the whole grid beside it may be only a part.
    found.into_iter().min_by_key(Found::is_whole)
}

/// The grids of a field that holds a block of rows, or JSON.
fn read_as_source(value: &Line, options: &ParseOptions) -> Vec<Found> {
    let parser = Parser::new(options.clone()).starting_at(value);
    let found = |mut entry: Entry| {
        entry.line = value.number;
        match entry.puzzle {
            Ok(puzzle) if entry.solution.is_none() => Found::whole(entry.line, puzzle),
            _ => Found::coded(entry),
        }
    };
    parser.parse(&value.text).into_iter().map(found).collect()
}

/// The solution in a field that is named for it, so that anything there is meant as one.
#[inline]
pub fn read_answer(value: &Line, puzzle: &Puzzle) -> Result<Grid, ParseError> {
    let options = ParseOptions {
        boxes: puzzle.boxes.or(BoxShape::new(1, puzzle.givens.size())),
        alphabet: Some(puzzle.alphabet),
        ..ParseOptions::default()
    };
    let found = read_value(value, &options).ok_or_else(|| value.error(MISSING))?;
    found.into_grid()
}
