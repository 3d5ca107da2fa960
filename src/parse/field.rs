//! A record with named fields: the row of a table, or a JSON object.

use std::borrow::Cow;

use super::cursor::Line;
use super::error::{ParseError, Setting};
use super::line;
use super::names::Role;
use super::options::ParseOptions;
use super::record::{Found, drop_figures, no_answer};
use super::text::{grids_in, unread_rule};
use crate::puzzle::{BoxShape, Grid, Puzzle};

const SHIFTED: &str = "the only grid with blanks is in the field named for the solution";
const SWAPPED: &str = "the field named for the puzzle is full, and another one has blanks";

/// The shortest text that is taken for a grid is one that a spreadsheet has rounded.
const SHORTEST: usize = "4E+78".len();

pub struct Field<'a> {
    pub name: &'a [u8],
    pub role: Role,
    /// Where the value stands.
    pub place: Line<'static>,
    pub text: Cow<'a, [u8]>,
}

impl Field<'_> {
    pub fn value(&self) -> Line<'_> {
        self.place.with(&self.text)
    }

    /// The grid in the field, in any form.
    #[inline]
    pub fn grid(&self, options: &ParseOptions) -> Option<Found> {
        if let Some(puzzle) = options.classic(&self.text) {
            return Some(Found::whole(self.place.number, puzzle));
        } else if self.text.len() < SHORTEST {
            return None;
        }
        let grids = grids_in(self.value(), options);
        if grids.iter().filter(|grid| grid.is_whole()).count() > 1 {
            let error = self.value().error("this field holds more than one grid");
            return Some(Found::broken(error, 81, false));
        }
        // A fault comes first, since the whole grid beside it may be only a part.
        let mut grid = grids.into_iter().min_by_key(Found::is_whole)?;
        grid.entry.line = self.place.number;
        Some(grid)
    }

    /// The error for a field that holds a rule, since a verdict without the rule would be wrong.
    #[inline]
    pub fn unread_rule(&self, options: &ParseOptions) -> Option<ParseError> {
        let is_rule = self.role.may_be_a_rule() && options.is_unread_rule(self.role, &self.text);
        is_rule.then(|| unread_rule(self.name, self.value()))
    }

    /// The grid in a field that is named for an answer, so that anything there is meant as one.
    #[inline]
    fn answer(&self, puzzle: &Puzzle) -> Box<Result<Grid, ParseError>> {
        if let Some(grid) = line::classic(&self.text).filter(|_| puzzle.givens.size() == 9) {
            return Box::new(Ok(grid));
        }
        let options = ParseOptions {
            boxes: puzzle.boxes.or(BoxShape::new(1, puzzle.givens.size())),
            alphabet: Some(puzzle.alphabet),
            ..ParseOptions::default()
        };
        let grid = self.grid(&options).ok_or_else(|| no_answer(self.value()));
        Box::new(grid.and_then(Found::into_grid))
    }
}

/// Adds the grids of a record, with the answers that its fields name.
#[inline]
pub fn read(fields: &[Field], options: &ParseOptions, grids: &mut Vec<Found>) {
    let options = &*options.with_stated(fields.iter().map(|field| (field.name, &*field.text)));
    let named = |role: Role| fields.iter().find(|field| field.role == role);
    let has_named_answer = named(Role::Solution).is_some() || options.solution_column.is_some();
    let fault = puzzles(fields, has_named_answer, options, grids).err();
    let rule = || {
        grids
            .first()
            .and_then(|_| fields.iter().find_map(|field| field.unread_rule(options)))
    };
    if let Some(error) = fault.or_else(rule) {
        let mut broken = Found::broken(error, 81, false);
        broken.entry.line = grids
            .first()
            .map_or(broken.entry.line, |first| first.entry.line);
        grids.clear();
        return grids.push(broken);
    }
    if has_named_answer && grids.iter().any(|grid| !grid.is_full) {
        grids.retain(|grid| !grid.is_full);
    }

    // This program's own records have the field even where the command gives no solution.
    let is_ours = || fields.iter().any(|field| field.name == b"solved_by");
    let is_empty = |field: &&Field| matches!(&*field.text, b"" | b"null");
    // Beside the grid, a field such as `solved` may hold only `true`.
    let answers = fields.iter().filter(|field| field.role == Role::Solution);
    let solution = answers.min_by_key(|field| field.text.len() < 16);
    let solution = solution.filter(|field| !(is_empty(field) && is_ours()));
    for Found { entry, .. } in grids {
        let Ok(puzzle) = &entry.puzzle else { continue };
        if let Some(field) = solution {
            entry.solution = Some(field.answer(puzzle));
        }
        if let Some(field) = named(Role::Progress) {
            entry.progress = Some(field.answer(puzzle));
        }
    }
}

/// Adds the grids in the fields that are named for puzzles, or else those in the unnamed fields.
#[inline]
fn puzzles(
    fields: &[Field],
    has_named_answer: bool,
    options: &ParseOptions,
    grids: &mut Vec<Found>,
) -> Result<(), ParseError> {
    let in_role = |role: Role| fields.iter().filter(move |field| field.role == role);
    let grids_in = |role: Role| in_role(role).filter_map(|field| field.grid(options));
    grids.extend(grids_in(Role::Puzzle));
    let Some(named) = grids.first() else {
        grids.extend(grids_in(Role::Other));
        drop_figures(grids);
        if let [only] = &grids[..]
            && only.is_full
            && grids_in(Role::Solution).any(|grid| grid.is_whole() && !grid.is_full)
        {
            return Err(only.entry.error(SHIFTED).cured_by(Setting::PuzzleColumn));
        }
        return check_names(in_role(Role::Puzzle).next(), grids, options);
    };
    if named.is_full && options.puzzle_column.is_none() {
        let mut others = grids_in(Role::Other).chain(grids_in(Role::Solution));
        if others.any(|grid| !grid.is_full && (grid.is_whole() || grid.cells >= named.cells)) {
            return Err(named.entry.error(SWAPPED).cured_by(Setting::PuzzleColumn));
        }
    }
    if !has_named_answer {
        let long = in_role(Role::Other).filter(|field| 2 * field.text.len() > named.cells);
        let others = long.filter_map(|field| field.grid(options));
        grids.extend(Vec::from_iter(others.filter(|other| other.answers(named))));
    }
    Ok(())
}

/// Where no field that is named for a puzzle holds one, whether the other grids will do instead.
fn check_names(
    named: Option<&Field>,
    others: &[Found],
    options: &ParseOptions,
) -> Result<(), ParseError> {
    match (named, &options.puzzle_column, others.first()) {
        (Some(_), None, _) if others.iter().any(|grid| !grid.is_full) => Ok(()),
        (Some(named), ..) => {
            let name = String::from_utf8_lossy(named.name);
            Err(named.value().error(&format!("`{name}` holds no puzzle")))
        }
        (None, Some(name), Some(other)) => {
            let error = other.entry.error(&format!("this record has no `{name}`"));
            Err(error.cured_by(Setting::PuzzleColumn))
        }
        (None, ..) => Ok(()),
    }
}
