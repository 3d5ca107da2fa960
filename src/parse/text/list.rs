//! The records of a text, in order. A line is held to what the lines above it have shown.

use super::labels::{self, Label, Labels};
use super::{keys, scan};
use crate::parse::cells::likeness::{counts_up, is_range};
use crate::parse::cells::words::words;
use crate::parse::cells::{Cut, is_blank};
use crate::parse::cursor::Line;
use crate::parse::entry::{Entry, Original};
use crate::parse::error::{ParseError, Setting};
use crate::parse::foreign;
use crate::parse::options::ParseOptions;
use crate::parse::record::{Found, invalidate, pair};
use crate::parse::series::{Out, Series};

const MISSING: &str = "this row has no puzzle, though the rows above have one";
const STUMP: &str = "these digits are too few for a puzzle; is the line cut short?";
const SIXTY_FOUR: &str = "this could be an 8×8 puzzle with 2x4 boxes, or a 9×9 one cut short";
const COLUMN: &str = "this looks like one cell to a line, which is not read; join the lines";
const SPACES: &str = "these digits make no grid; if spaces stand for blanks, \
                      some may have been trimmed, so write each blank as `.` or `0`";

/// A passage with as many digits and lines as the smallest grid is more than a heading.
const PASSAGE_DIGITS: usize = 16;
const PASSAGE_LINES: usize = 4;

#[derive(Default)]
pub struct List {
    pub options: ParseOptions,
    /// The cells and the delimiters of the line above, if it held a puzzle.
    cells: usize,
    delimiters: usize,
    /// If the line above was a digit and then 81 cells: that digit, and the puzzle that they make.
    numbered: Option<(u8, Entry)>,
    /// The options for the next block, if its headline says `24 givens, rules=diagonal` or the like.
    pub headline: Option<ParseOptions>,
    series: Series,
    pub labels: Labels,
    passage: Passage,
}

/// Neighbouring lines that are mostly digits, and part of no grid.
#[derive(Default)]
struct Passage {
    /// The number and the text of its first line.
    start: (u64, Vec<u8>),
    is_reported: bool,
    lines: usize,
    digits: usize,
}

impl List {
    pub fn new(options: &ParseOptions) -> Self {
        Self {
            options: options.clone(),
            ..Self::default()
        }
    }

    pub fn is_under_way(&self) -> bool {
        self.cells > 0
    }

    /// Whether a line of 81 characters would be a puzzle, with nothing more to it.
    #[inline]
    pub fn takes_bare_puzzles(&self) -> bool {
        !self.series.wants_answer(&self.options) && !self.labels.is_pending()
    }

    #[inline]
    pub fn note_plain_lines(&mut self, count: usize) {
        if count > 0 {
            (self.cells, self.delimiters, self.numbered) = (81, 0, None);
            self.series.has_bare_puzzles = true;
            self.passage = Passage::default();
            self.labels.note_entries(count);
        }
    }

    /// Starts a section of an `.sdk` file. Returns whether it holds only a player's notes.
    pub fn enter_section(&mut self, name: &[u8]) -> bool {
        let name = name.to_ascii_lowercase();
        self.leave_list();
        self.labels.next =
            labels::of(&name, &self.options).or((name == b"state").then_some(Label::State));
        matches!(&name[..], b"pencilmarks" | b"colours" | b"colors")
    }

    /// Adds the grids that stand side by side from this row down.
    pub fn add_block(&mut self, top: Line, grids: Vec<Found>, out: &mut Out) {
        self.leave_list();
        self.add(top, grids, out);
    }

    /// Adds lines that could have been rows, and are in no grid.
    pub fn add_loose(&mut self, lines: &[Line], out: &mut Out) {
        let is_content = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'.';
        for &line in lines.iter().filter(|line| line.text.iter().any(is_content)) {
            self.add_line(line, line.text, scan::grids(line, &self.options), out);
        }
    }

    /// Adds the entries of a line that is no row of a grid. `raw` is its text as it was written.
    pub fn add_line(&mut self, line: Line, raw: &[u8], mut grids: Vec<Found>, out: &mut Out) {
        let delimiters = memchr::memchr3_iter(b',', b';', b'\t', line.text).count();
        let stated = self.options.for_line(line.text);
        let is_headline =
            grids.is_empty() && line.text.array_windows().any(|word| word == b" given");
        // Elsewhere than beside a grid or in our own headline, a rule has no clear reach.
        let has_reach = is_headline || !grids.is_empty();
        let rule = match has_reach {
            true => keys::rule_beside_grid(line, &stated),
            false => keys::rule_on(line, &self.options),
        };
        if is_headline {
            self.headline = Some(stated.into_owned());
        }
        self.drop_small_id(line, &mut grids, out);
        match &mut grids[..] {
            [] => match rule.or_else(|| self.fault(line, delimiters)) {
                Some(error) => grids.push(Found::nearly(error, self.cells, false)),
                None => return,
            },
            _ if let Some(rule) = rule => {
                invalidate(grids.iter_mut().filter(|grid| !grid.is_coded), &rule)
            }
            [grid] if grid.is_whole() && (grid.cells, self.cells) == (64, 81) => {
                *grid = Found::broken(line.error(SIXTY_FOUR).cured_by(Setting::Boxes));
            }
            [first, ..] if first.is_whole() => {
                // In source code, a comma at the end of a line divides no fields.
                let is_code = delimiters == 1 && line.text.ends_with(b",");
                self.cells = first.cells;
                self.delimiters = if is_code { 0 } else { delimiters };
            }
            _ => {}
        }
        let before = out.len();
        self.add(line, grids, out);
        // With a quote left open, the record goes on in the next line.
        let is_closed = || memchr::memchr_iter(b'"', raw).count().is_multiple_of(2);
        if self.options.originals && out.len() == before + 1 && is_closed() {
            out[before].keep(&self.options, || Original::Line(raw.into()));
        }
    }

    fn add(&mut self, line: Line, mut grids: Vec<Found>, out: &mut Out) {
        if grids[0].cells > 0 {
            self.passage = Passage::default();
        }
        self.headline = None;
        let above = self.labels.next.take();
        if grids.len() == 1
            && let Some(label) = labels::of(line.text, &self.options).or(above)
        {
            let grid = grids.remove(0);
            grids.extend(self.labels.attach(label, grid, out));
        }
        if let Some(first) = grids.first_mut()
            && let Some(state) = self.labels.early_state.take()
        {
            first.entry.progress = Some(state);
        }
        let before = out.len();
        pair(&mut grids);
        for puzzle in grids {
            self.series.add(puzzle, &self.options, out);
        }
        self.labels.note_entries(out.len() - before);
    }

    /// A single digit before 81 delimited cells could be an id or a mistyped 82nd cell. It is taken
    /// for an id if it is one more than the digit on the line above, and that line is then read in
    /// the same way.
    fn drop_small_id(&mut self, line: Line, grids: &mut Vec<Found>, out: &mut Out) {
        let above = self.numbered.take();
        let ([grid], [id @ b'0'..=b'9', b',' | b';' | b'\t' | b' ', rest @ ..]) =
            (&grids[..], line.text.trim_ascii_start())
        else {
            return;
        };
        let Some(whole) = (grid.cells == 82)
            .then(|| scan::grids(line.with(rest), &self.options).pop())
            .flatten()
        else {
            return;
        };
        self.numbered = Some((*id, (*whole.entry).clone()));
        if let Some((_, entry)) = above.filter(|(before, _)| before + 1 == *id) {
            if let Some(held) = out
                .back_mut()
                .filter(|held| self.labels.is_open && held.line == entry.line)
            {
                held.puzzle = entry.puzzle;
            }
            *grids = vec![whole];
        }
    }

    /// Why a line without a grid cannot pass as prose or layout, if it cannot.
    fn fault(&mut self, line: Line, delimiters: usize) -> Option<ParseError> {
        let text = line.text;
        let has_content = text
            .iter()
            .any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
        let is_number = text
            .iter()
            .all(|byte| byte.is_ascii_digit() || b" ,;\t".contains(byte));
        if has_content && delimiters > 0 && delimiters == self.delimiters {
            return Some(line.error(MISSING));
        } else if self.cells == 81 && is_number && digits > "20240115".len() {
            return Some(line.error(STUMP));
        } else if let Some(cause) = foreign::line(text) {
            return Some(line.error(cause));
        }
        self.leave_list();
        if has_content {
            self.labels.note_line(line.text, &self.options);
        }
        keys::clue_on(line, &self.options).or_else(|| self.passage.add(line))
    }

    fn leave_list(&mut self) {
        if self.is_under_way() {
            (self.cells, self.delimiters) = (0, 0);
            self.series = Series::default();
        }
    }
}

impl Passage {
    /// Takes the next line. Gives an error once, when the passage has become too long for prose.
    fn add(&mut self, line: Line) -> Option<ParseError> {
        let digits = loose_digits(line.text);
        if digits == 0 {
            if self.is_reported || line.text.iter().any(u8::is_ascii_alphabetic) {
                *self = Self::default();
            }
            return None;
        }
        let mut cells = Vec::new();
        let is_row = Cut::Words.may_be_a_row(line.text) && Cut::Words.row(line.text, &mut cells);
        if is_row && cells.len() > 3 && counts_up(&cells) {
            return None;
        }
        if self.lines == 0 {
            self.start = (line.number, line.text.into());
        }
        self.lines += 1;
        self.digits += digits;
        let is_long_line = digits >= PASSAGE_DIGITS && line.text.len() >= 3 * PASSAGE_DIGITS;
        let is_long = self.digits >= PASSAGE_DIGITS && self.lines >= PASSAGE_LINES || is_long_line;
        let cause = match self.digits {
            all if all == self.lines => COLUMN,
            all if all == 3 * self.lines => scan::COORDINATES,
            _ => SPACES,
        };
        let is_new = is_long && !std::mem::replace(&mut self.is_reported, true);
        is_new.then(|| Line::new(self.start.0, &self.start.1).error(cause))
    }
}

/// The digits of a line that is mostly digits and lone symbols, and 0 for any other line.
fn loose_digits(text: &[u8]) -> usize {
    let (mut all, mut loose, mut digits) = (0, 0, 0);
    for word in words(text, 0).map(|place| &text[place]) {
        all += word.len();
        if word.len() == 1
            || word
                .iter()
                .all(|&byte| byte.is_ascii_digit() || is_blank(byte))
                && !is_range(word)
        {
            loose += word.len();
            digits += word.iter().filter(|byte| byte.is_ascii_digit()).count();
        }
    }
    if 2 * loose >= all { digits } else { 0 }
}
