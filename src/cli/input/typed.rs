//! A puzzle that a person types, row by row. A row of the wrong length is asked for again.

use std::io::{self, BufRead, Read};

use crate::text::counted;

const PROMPT: &str = "Type or paste a puzzle, row by row or on one line.\n\
    Use . for an empty cell, and Ctrl-D to end.";

/// A typed line with this many cells is taken for a row. A longer one may be something else, such
/// as a whole 4×4 puzzle.
const WIDTHS: std::ops::RangeInclusive<usize> = 4..=12;

pub struct Typed<R, S> {
    keyboard: R,
    say: S,
    /// The rows of the grid so far, which are held back until it is whole.
    rows: Vec<Vec<u8>>,
    ready: io::Cursor<Vec<u8>>,
    /// Whether the input has ended. A terminal reports that only once, so it has to be remembered.
    has_ended: bool,
}

impl<R: BufRead, S: FnMut(String)> Typed<R, S> {
    pub fn new(keyboard: R, mut say: S) -> Self {
        say(PROMPT.into());
        Self {
            keyboard,
            say,
            rows: Vec::new(),
            ready: io::Cursor::default(),
            has_ended: false,
        }
    }

    /// Reads lines until there is something to pass on, or the input ends.
    fn gather(&mut self) -> io::Result<Vec<u8>> {
        let mut is_queried = false;
        loop {
            let mut line = Vec::new();
            self.keyboard.read_until(b'\n', &mut line)?;
            self.has_ended = !line.ends_with(b"\n");
            let cells = symbols(&line);
            let width = self.rows.first().map(|row| symbols(row).len());
            let is_row = cells.iter().all(is_cell)
                && width.map_or(WIDTHS.contains(&cells.len()), |width| width == cells.len());
            match width {
                _ if self.has_ended => {}
                _ if is_row && self.rows.len() + 1 < cells.len() => {
                    self.rows.push(line);
                    continue;
                }
                // Pasted grids have gaps and rules between their bands.
                Some(_) if !is_row && cells.iter().all(|byte| b"-+=".contains(byte)) => {
                    if std::mem::take(&mut is_queried) && self.rows.len() == 1 {
                        self.rows.clear();
                    }
                    continue;
                }
                Some(width) if !is_row && cells.len() < 2 * width => {
                    is_queried = true;
                    self.query(&cells, width);
                    continue;
                }
                _ => {}
            }
            return Ok([std::mem::take(&mut self.rows).concat(), line].concat());
        }
    }

    fn query(&mut self, cells: &[u8], width: usize) {
        let row = self.rows.len() + 1;
        let fault = match cells.iter().find(|byte| !is_cell(byte)) {
            Some(byte) => format!("`{}`, which is not a digit or a dot", byte.escape_ascii()),
            None => format!("{}, but row 1 has {width}", counted(cells.len(), "cell")),
        };
        let other = if row == 2 {
            "\nOr press Enter to start again from row 1."
        } else {
            ""
        };
        (self.say)(format!("Row {row} has {fault}. Type it again.{other}"));
    }
}

impl<R: BufRead, S: FnMut(String)> Read for Typed<R, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() && !self.has_ended {
            self.ready = io::Cursor::new(self.gather()?);
        }
        self.ready.read(buffer)
    }
}

fn symbols(line: &[u8]) -> Vec<u8> {
    line.iter()
        .copied()
        .filter(|byte| !b" |\r\n".contains(byte))
        .collect()
}

fn is_cell(byte: &u8) -> bool {
    b"0123456789._-xX*?".contains(byte)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    fn typed(keys: &str) -> (String, Vec<String>) {
        let mut said = Vec::new();
        let mut text = String::new();
        super::Typed::new(keys.as_bytes(), |message| said.push(message))
            .read_to_string(&mut text)
            .unwrap();
        (text, said.split_off(1))
    }

    #[test]
    fn a_short_row_is_asked_for_again() {
        let (text, said) = typed("1...\n..2.\n.3.\n.3..\n...4\n");
        assert_eq!(text, "1...\n..2.\n.3..\n...4\n");
        assert_eq!(said, ["Row 3 has 3 cells, but row 1 has 4. Type it again."]);
    }

    #[test]
    fn a_wrong_symbol_is_named_and_dashes_are_cells() {
        let (text, said) = typed("1...\n----\n--+--\n.O..\n.3..\n...4\n");
        assert_eq!(text, "1...\n----\n.3..\n...4\n");
        assert!(said.len() == 1 && said[0].starts_with("Row 3 has `O`"));
    }

    #[test]
    fn other_text_and_an_unfinished_grid_are_passed_on() {
        let keys = "title\n1.....2..3.....4\n1...\n..2.\n";
        assert_eq!(typed(keys), (keys.into(), Vec::new()));
    }
}
