//! Puzzles in JSON: `gather` finds where an object ends, `fpuzzles` reads that program's objects
//! and links, and `record` reads everyone else's.

mod fpuzzles;
mod gather;
mod record;

pub use gather::Json;

use super::text::Line;
use super::{Entry, ParseOptions};

impl ParseOptions {
    /// The entries of JSON that starts on line `first`. `None` if the text is not JSON, unless it
    /// is a broken object from f-puzzles.
    pub(super) fn read_json(&self, text: &[u8], first: u64) -> Option<Vec<Entry>> {
        // Titles come in any encoding, and are not needed.
        let text = String::from_utf8_lossy(text);
        let (json, mut entries) = (serde_json::from_str(&text), Vec::new());
        if fpuzzles::recognises(&text, json.as_ref().ok()) {
            let mut entry = Entry::new(first, fpuzzles::read(&text, &json, first));
            self.add_solution(
                &mut entry,
                json.as_ref().ok().and_then(|json| json.get("solution")),
            );
            entries.push(entry);
        } else {
            self.read_record(&json.ok()?, first, &mut entries);
        }
        Some(entries)
    }

    /// The entries of a line that holds a link, or an object as in `const puzzle = {"size":9,…};`.
    pub(super) fn read_embedded(&self, line: Line) -> Option<Vec<Entry>> {
        let Some((link, payload)) = fpuzzles::link::find(line.span()) else {
            let end = memchr::memrchr(b'}', line.text)?;
            return self.read_json(line.text.get(line.span().find(b"{\"")?..=end)?, line.number);
        };
        let entry = payload.and_then(|text| {
            self.read_json(text.as_bytes(), line.number)
                .and_then(|mut entries| entries.pop())
                .ok_or("the link holds no puzzle")
        });
        // A fault inside the payload is shown at the link, which is all that the user can see.
        let entry = entry.unwrap_or_else(|cause| Entry::new(line.number, Err(link.error(cause))));
        Some(vec![Entry {
            puzzle: entry.puzzle.map_err(|error| link.error(error.cause())),
            ..entry
        }])
    }
}
