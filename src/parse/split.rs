//! Cuts a stream into lines, holding no more than one line of bounded length.

use super::text::Line;

/// The longest line, and the longest JSON document.
pub const MAX_LINE: usize = 1 << 20;

#[derive(Default)]
pub struct Lines {
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    /// Lines that have ended.
    count: u64,
    /// The current line is too long, and is being skipped.
    skipping: bool,
    /// The last byte was a carriage return, which a line feed may complete.
    after_return: bool,
}

impl Lines {
    pub fn is_between_lines(&self) -> bool {
        self.partial.is_empty() && !self.skipping
    }

    /// Takes the next line off the front of `bytes`, if it is `length` long and `read` accepts it.
    /// This spares the search for the end of the line; `read` must refuse any line break.
    #[inline]
    pub fn take_if<T>(
        &mut self,
        bytes: &mut &[u8],
        length: usize,
        read: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<(u64, T)> {
        let (text, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]) =
            bytes.split_at_checked(length)?
        else {
            return None;
        };
        if !self.is_between_lines() {
            return None;
        }
        let value = read(text)?;
        (*bytes, self.after_return) = (rest, false);
        self.count += 1;
        Some((self.count, value))
    }

    /// Consumes `bytes` up to the next line break, and shows `visit` the line if it is whole. A line
    /// that grows too long is shown at once, cut off just past [`MAX_LINE`].
    #[inline]
    pub fn advance(&mut self, bytes: &mut &[u8], visit: impl FnOnce(Line)) {
        if std::mem::take(&mut self.after_return) && bytes.first() == Some(&b'\n') {
            *bytes = &bytes[1..];
            return;
        }
        let end = memchr::memchr2(b'\n', b'\r', bytes);
        let (text, rest) = bytes.split_at(end.unwrap_or(bytes.len()));
        let number = self.count + 1;
        if end.is_some() && self.is_between_lines() {
            visit(Line { number, text });
        } else if !self.skipping {
            self.partial
                .extend(&text[..text.len().min(MAX_LINE + 1 - self.partial.len())]);
            self.skipping = self.partial.len() > MAX_LINE;
            if end.is_some() || self.skipping {
                visit(Line {
                    number,
                    text: &self.partial,
                });
                self.partial.clear();
            }
        }
        *bytes = rest.get(1..).unwrap_or_default();
        if end.is_some() {
            (self.count, self.skipping, self.after_return) = (number, false, rest[0] == b'\r');
        }
    }
}
