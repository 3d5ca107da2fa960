//! The records of a `.json` file: a list if they came in one, and otherwise one to a line.

pub struct JsonItems {
    is_list: bool,
    is_empty: bool,
}

impl JsonItems {
    pub fn new(is_list: bool) -> Self {
        Self {
            is_list,
            is_empty: true,
        }
    }

    /// The text for these further records.
    pub fn join(&mut self, records: Vec<Vec<u8>>) -> Vec<u8> {
        let mut text = Vec::new();
        for record in records {
            let (before, after) = match (self.is_list, self.is_empty) {
                (true, true) => ("[\n", ""),
                (true, false) => (",\n", ""),
                (false, _) => ("", "\n"),
            };
            text.extend(before.as_bytes());
            text.extend(record);
            text.extend(after.as_bytes());
            self.is_empty = false;
        }
        text
    }

    pub fn end(self) -> &'static [u8] {
        match (self.is_list, self.is_empty) {
            (true, true) => b"[]\n",
            (true, false) => b"\n]\n",
            (false, _) => b"",
        }
    }
}
