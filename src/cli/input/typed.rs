//! A puzzle that a person types, row by row. A row of the wrong length is asked for again.

use std::io::{self, BufRead, Read};

const PROMPT: &str = "Type or paste a puzzle, row by row or on one line, with . for an empty cell. \
    Ctrl-D ends.";

/// Rows of these lengths are followed. Longer ones may be something else, such as a 4×4 puzzle.
const WIDTHS: std::ops::RangeInclusive<usize> = 4..=12;

pub struct Typed<R, S> {
    keyboard: R,
    say: S,
    /// The rows of the grid so far, which are held back until it is whole.
    rows: Vec<Vec<u8>>,
    ready: io::Cursor<Vec<u8>>,
}

impl<R: BufRead, S: FnMut(String)> Typed<R, S> {
    pub fn new(keyboard: R, mut say: S) -> Self {
        say(PROMPT.into());
        Self {
            keyboard,
            say,
            rows: Vec::new(),
            ready: io::Cursor::default(),
        }
    }

    /// Reads lines until there is something to pass on, or the input ends.
    fn gather(&mut self) -> io::Result<Vec<u8>> {
        let mut is_queried = false;
        loop {
            let mut line = Vec::new();
            self.keyboard.read_until(b'\n', &mut line)?;
            let width = self.rows.first().and_then(|row| cells(row));
            match (cells(&line), width) {
                // Pasted grids have gaps and rules between their bands.
                (None, Some(_)) if is_layout(&line) && !(is_queried && self.rows.len() == 1) => {}
                (None, Some(_)) if is_layout(&line) => self.rows.clear(),
                (Some(count), Some(width)) if count != width => {
                    is_queried = true;
                    let row = self.rows.len() + 1;
                    let other = if row == 2 {
                        ", or press Enter to start again"
                    } else {
                        ""
                    };
                    (self.say)(format!(
                        "Row {row} has {count} cells, but row 1 has {width}. Type it again{other}."
                    ));
                }
                (Some(count), _) if WIDTHS.contains(&count) && self.rows.len() + 1 < count => {
                    self.rows.push(line)
                }
                _ => return Ok([std::mem::take(&mut self.rows).concat(), line].concat()),
            }
        }
    }
}

impl<R: BufRead, S: FnMut(String)> Read for Typed<R, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.fill_buf()?.is_empty() {
            self.ready = io::Cursor::new(self.gather()?);
        }
        self.ready.read(buffer)
    }
}

/// The number of cells, if the line is a plain row of at most 15.
fn cells(line: &[u8]) -> Option<usize> {
    let symbols = line.iter().filter(|byte| !b" |\r\n".contains(byte));
    let count = symbols.clone().count();
    let is_plain = symbols
        .into_iter()
        .all(|byte| b"0123456789._".contains(byte));
    (is_plain && (1..16).contains(&count)).then_some(count)
}

fn is_layout(line: &[u8]) -> bool {
    line.ends_with(b"\n") && line.iter().all(|byte| b" -+|=\r\n".contains(byte))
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
    fn other_text_and_an_unfinished_grid_are_passed_on() {
        let keys = "title\n1.....2..3.....4\n1...\n..2.\n";
        assert_eq!(typed(keys), (keys.into(), Vec::new()));
    }
}
