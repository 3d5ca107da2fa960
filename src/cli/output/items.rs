//! The records of a `.json` file: a list if they came in one, and otherwise one to a line.

#[derive(Default)]
pub struct JsonItems {
    is_list: bool,
    has_started: bool,
    /// A first record waits for the second, since a list in the next input may still make this one.
    waiting: Vec<Vec<u8>>,
}

impl JsonItems {
    /// The text for these further records.
    pub fn join(&mut self, records: Vec<Vec<u8>>, are_listed: bool) -> Vec<u8> {
        self.is_list |= are_listed && !self.has_started;
        self.waiting.extend(records);
        match self.has_started || self.waiting.len() > 1 {
            true => self.flush(),
            false => Vec::new(),
        }
    }

    /// The rest of the file.
    pub fn end(mut self) -> Vec<u8> {
        let mut text = self.flush();
        if self.is_list {
            text.extend(if self.has_started { "\n]\n" } else { "[]\n" }.as_bytes());
        }
        text
    }

    fn flush(&mut self) -> Vec<u8> {
        let mut text = Vec::new();
        for record in self.waiting.drain(..) {
            let (before, after) = match (self.is_list, self.has_started) {
                (true, false) => ("[\n", ""),
                (true, true) => (",\n", ""),
                (false, _) => ("", "\n"),
            };
            text.extend(before.as_bytes());
            text.extend(record);
            text.extend(after.as_bytes());
            self.has_started = true;
        }
        text
    }
}
