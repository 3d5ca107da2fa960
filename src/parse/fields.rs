//! A record with named fields: the row of a table, or a JSON object. A JSON field may hold any
//! number of records, so a column of puzzles beside a column of answers follows the same rules.

use std::collections::HashMap;
use std::iter::zip;

use super::cursor::Line;
use super::error::{ParseError, Setting};
use super::line;
use super::names::{Role, unread_rule};
use super::options::ParseOptions;
use super::record::{Found, drop_figures, invalidate, no_answer, pair};
use super::text::grid_in;
use crate::puzzle::{BLANK, BoxShape, Grid};

const SWAPPED: &str = "the field named for the puzzle is full, and another one has blanks";
const UNMATCHED: &str = "there is not one solution for each puzzle";

type Answer = Box<Result<Grid, ParseError>>;

/// What the fields so far have given.
#[derive(Default)]
pub struct Fields {
    pub grids: Vec<Found>,
    /// The named answers, each with the hash of its key.
    pub answers: Vec<(u64, Answer)>,
    pub rule: Option<ParseError>,
    /// Whether a field names the puzzle, so that the unnamed grids are none.
    pub is_picked: bool,
    progress: Option<Answer>,
    /// The errors for fields that lack what they are named for.
    no_puzzle: Option<ParseError>,
    no_answer: Option<ParseError>,
    /// This program's own records have a field for the solution even where the command gives none.
    is_ours: bool,
}

impl Fields {
    /// Reads a field that holds at most one grid.
    #[inline]
    pub fn add(&mut self, name: &[u8], role: Role, value: Line, options: &ParseOptions) {
        let is_far_longer = |puzzle: &Found| puzzle.cells >= 2 * value.text.len();
        match role {
            Role::Other if name == b"solved_by" => self.is_ours = true,
            // Beside a named puzzle, only what is nearly as long can be its answer.
            Role::Other if self.is_picked && self.grids.first().is_some_and(is_far_longer) => {}
            Role::Puzzle | Role::Other => match grid_in(value, options) {
                Some(grid) => self.add_grid(grid, role),
                None if role == Role::Puzzle => self.lack_puzzle(name, value),
                None => {}
            },
            // Beside the grid, a field such as `solved` may hold only `true`.
            Role::Solution => match self.answer(value, options) {
                Some(answer) => self.answers.push((0, answer)),
                None if self.answers.is_empty() => self.no_answer = Some(no_answer(value)),
                None => {}
            },
            Role::Progress => self.progress = self.answer(value, options),
            _ if self.rule.is_none() && options.is_unread_rule(role, value.text) => {
                self.rule = Some(unread_rule(name, value));
            }
            _ => {}
        }
    }

    #[inline]
    pub fn add_grid(&mut self, mut grid: Found, role: Role) {
        grid.is_named = role == Role::Puzzle;
        self.is_picked |= grid.is_named;
        self.grids.push(grid);
    }

    pub fn lack_puzzle(&mut self, name: &[u8], value: Line) {
        let name = String::from_utf8_lossy(name);
        self.no_puzzle = Some(value.error(&format!("`{name}` holds no puzzle")));
    }

    /// The grid in a field that is named for an answer, read like the puzzle if that came first.
    #[inline]
    fn answer(&self, value: Line, options: &ParseOptions) -> Option<Answer> {
        if let Some(grid) = line::classic(value.text) {
            return Some(Box::new(Ok(grid)));
        }
        let mut options = options.clone();
        if let Some(Ok(puzzle)) = self.grids.last().map(|grid| &grid.entry.puzzle) {
            options.boxes = BoxShape::new(1, puzzle.givens.size());
            options.alphabet = Some(puzzle.alphabet);
        }
        options.rules.clear();
        Some(Box::new(grid_in(value, &options)?.grid()))
    }

    /// Leaves only the puzzles in `grids`, each with its answer, or with the error for a rule.
    #[inline]
    pub fn finish(&mut self, options: &ParseOptions) {
        if let Err(error) = self.choose(options) {
            self.grids = vec![Found::broken(error)];
        }
        pair(&mut self.grids);
        if !self.grids.is_empty() {
            self.give_answers();
        }
        if let Some(rule) = &self.rule {
            invalidate(&mut self.grids, rule);
        }
    }

    /// Keeps the grids under names for puzzles, or else the unnamed ones. Where no answer is named,
    /// the full grids beside them stay too.
    #[inline]
    fn choose(&mut self, options: &ParseOptions) -> Result<(), ParseError> {
        let grids = &mut self.grids;
        let is_open = |grid: &Found| !grid.is_full && (grid.is_whole() || grid.cells >= 81);
        let has_blanks = grids.iter().any(is_open);
        let names_answer = !self.answers.is_empty() || self.no_answer.is_some();
        let takes_full = !(has_blanks && (names_answer || options.solution_column.is_some()));
        if grids.len() > 1 {
            grids.retain(|grid| match (grid.is_named, grid.is_record) {
                (true, _) => true,
                (false, false) if grid.is_full => takes_full,
                (false, _) => !self.is_picked,
            });
            grids.sort_by_key(|grid| self.is_picked && !grid.is_named);
            drop_figures(grids);
        }

        let no_puzzle = self.no_puzzle.take();
        let Some(first) = grids.first() else {
            return no_puzzle.map_or(Ok(()), Err);
        };
        let are_full = grids.iter().all(|grid| grid.is_full && !grid.is_record);
        let is_unfinished =
            |(_, answer): &(u64, Answer)| answer.iter().any(|grid| grid.digits().contains(&BLANK));
        let cause = match (&options.puzzle_column, no_puzzle) {
            (Some(_), _) if grids.iter().any(|grid| grid.is_named || grid.is_record) => {
                return Ok(());
            }
            (Some(_), Some(error)) => return Err(error),
            (Some(name), None) => &format!("this record has no `{name}`"),
            (None, _) if !are_full => return Ok(()),
            (None, Some(error)) => return Err(error),
            (None, None) if has_blanks || self.answers.iter().any(is_unfinished) => SWAPPED,
            (None, None) => return Ok(()),
        };
        Err(first.entry.error(cause).cured_by(Setting::PuzzleColumn))
    }

    /// Answers go to the puzzles in order, or by key if they have the same keys.
    #[inline]
    fn give_answers(&mut self) {
        let (grids, answers) = (&mut self.grids, &mut self.answers);
        if grids.len() == 1 {
            answers.dedup_by(|later, first| later.1 == first.1);
        } else if answers.len() > 1 {
            let places: HashMap<u64, usize> = zip(grids.iter().map(|grid| grid.key), 0..).collect();
            if answers.iter().all(|(key, _)| places.contains_key(key)) {
                answers.sort_by_key(|(key, _)| places[key]);
            }
        }
        let is_matched = answers.len() == grids.len();
        let missing = self.no_answer.take().filter(|_| !self.is_ours);
        let mut answers = answers.drain(..).map(|(_, answer)| answer);
        for grid in grids {
            let entry = &mut grid.entry;
            if is_matched {
                entry.solution = answers.next();
            } else if answers.len() > 0 {
                entry.solution = Some(Box::new(Err(entry
                    .error(UNMATCHED)
                    .cured_by(Setting::SolutionColumn))));
            } else if let Some(error) = missing.as_ref().filter(|_| !grid.is_record) {
                entry.solution = Some(Box::new(Err(error.clone())));
            }
            if self.progress.is_some() {
                entry.progress.clone_from(&self.progress);
            }
        }
    }

    /// Makes ready for the next record, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.grids.clear();
        self.answers.clear();
        (self.rule, self.progress) = (None, None);
        (self.no_puzzle, self.no_answer) = (None, None);
        (self.is_picked, self.is_ours) = (false, false);
    }
}
