//! The small parts of the grammar: lines, words, delimited fields and blanks.

use std::iter::from_fn;

use super::ParseError;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

/// Part of a line.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub line: Line<'a>,
    pub start: usize,
    pub end: usize,
}

/// Whether the byte is a blank cell. `0` is not among these, because it can also be a digit.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'x' | b'X' | b'*' | b'?' | b'-')
}

/// Whether the byte is a cell of a 9×9 grid.
#[inline]
pub fn is_plain(byte: u8) -> bool {
    byte.is_ascii_digit() || is_blank(byte)
}

/// Whether the byte can stand between cells: spaces, delimiters, brackets, quotes and frames.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    const SEPARATORS: [bool; 256] = {
        let (list, mut table, mut i) = (b" \t\x0c\x1a,;:|!/\\+=[](){}<>&\"'`", [false; 256], 0);
        while i < list.len() {
            table[list[i] as usize] = true;
            i += 1;
        }
        table
    };
    SEPARATORS[usize::from(byte)]
}

impl<'a> Line<'a> {
    pub fn span(self) -> Span<'a> {
        Span {
            line: self,
            start: 0,
            end: self.text.len(),
        }
    }
}

impl<'a> Span<'a> {
    #[inline]
    pub fn text(self) -> &'a [u8] {
        &self.line.text[self.start..self.end]
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    /// The part from `start` to `end`, both counted within this span.
    pub fn part(self, start: usize, end: usize) -> Self {
        Self {
            start: self.start + start,
            end: self.start + end,
            ..self
        }
    }

    pub fn after(self, start: usize) -> Self {
        self.part(start, self.len())
    }

    /// From the start of this span to the end of `last`.
    pub fn through(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }

    pub fn error(self, cause: impl Into<String>) -> ParseError {
        ParseError::new(self, cause)
    }

    /// The span from its first word on.
    #[inline]
    pub fn skip_separators(self) -> Self {
        self.after(
            self.text()
                .iter()
                .take_while(|&&byte| is_separator(byte))
                .count(),
        )
    }

    /// Whether the line has no word besides those of this span.
    pub fn is_alone(self) -> bool {
        self.line.span().after(self.end).words().next().is_none()
            && self.line.span().skip_separators().start == self.start
    }

    /// The span with the rest of the words at its two ends.
    pub fn widened(self) -> Self {
        let in_word = |byte: &&u8| !is_separator(**byte);
        let before = self.line.text[..self.start]
            .iter()
            .rev()
            .take_while(in_word)
            .count();
        Self {
            start: self.start - before,
            end: self.end
                + self.line.text[self.end..]
                    .iter()
                    .take_while(in_word)
                    .count(),
            ..self
        }
    }

    /// The runs of bytes between separators.
    pub fn words(mut self) -> impl Iterator<Item = Self> + Clone {
        from_fn(move || {
            let rest = self.skip_separators();
            let length = rest
                .text()
                .iter()
                .take_while(|&&byte| !is_separator(byte))
                .count();
            self = rest.after(length);
            (length > 0).then(|| rest.part(0, length))
        })
    }

    /// Each character of each word.
    pub fn symbols(self) -> impl Iterator<Item = Self> + Clone {
        let text = self.text();
        let continues = |byte: u8| byte & 0xc0 == 0x80;
        (0..text.len())
            .filter(move |&i| !is_separator(text[i]) && !continues(text[i]))
            .map(move |i| {
                self.part(
                    i,
                    i + 1
                        + text[i + 1..]
                            .iter()
                            .take_while(|&&byte| continues(byte))
                            .count(),
                )
            })
    }

    /// The byte that divides this span into fields, if any does.
    pub fn delimiter(self) -> Option<u8> {
        self.text()
            .iter()
            .find(|byte| matches!(byte, b'|' | b'\t' | b',' | b';'))?;
        let count = |delimiter| {
            self.text()
                .iter()
                .filter(|&&byte| byte == delimiter)
                .count()
        };
        // On a tie, the last: a pipe or a tab beside commas is only layout.
        b"|\t,;"
            .iter()
            .copied()
            .filter(|&delimiter| count(delimiter) > 0)
            .max_by_key(|&delimiter| count(delimiter))
    }

    /// The fields between delimiters, empty ones too. Double quotes protect a delimiter.
    pub fn fields(self, delimiter: u8) -> impl Iterator<Item = Self> + Clone {
        let mut rest = Some(self);
        from_fn(move || {
            let (span, mut quoted) = (rest?, false);
            let text = span.text();
            let end = memchr::memchr2_iter(delimiter, b'"', text).find(|&i| {
                quoted ^= text[i] == b'"';
                text[i] == delimiter && !quoted
            });
            rest = end.map(|end| span.after(end + 1));
            Some(span.part(0, end.unwrap_or(text.len())))
        })
    }

    /// Each field as one cell: its word, or an empty span if it has none. `None` if one has two.
    pub fn field_cells(self) -> Option<Vec<Self>> {
        let delimiter = self.delimiter()?;
        // In a Markdown table, the outer pipes are a frame.
        let inner = match self.text().trim_ascii() {
            [b'|', .., b'|'] if delimiter == b'|' => {
                self.part(self.find(b"|")? + 1, memchr::memrchr(b'|', self.text())?)
            }
            _ => self,
        };
        let cell = |field: Self| {
            let mut words = field.words();
            let cell = words.next().unwrap_or(field.part(0, 0));
            words.next().is_none().then_some(cell)
        };
        inner.fields(delimiter).map(cell).collect()
    }

    pub fn find(self, needle: &[u8]) -> Option<usize> {
        self.text()
            .windows(needle.len())
            .position(|window| window == needle)
    }
}

/// Replaces what word processors, web pages and box drawing put in place of ASCII.
pub fn fold(text: &[u8]) -> Vec<u8> {
    let mut folded = String::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\u{feff}' | '\u{200b}'..='\u{200f}' => {}
                '…' => folded.push_str("..."),
                '·' | '•' | '∙' | '⋅' | '・' | '□' => folded.push('.'),
                '‐'..='―' | '−' => folded.push('-'),
                '‘' | '’' | '“' | '”' => folded.push('\''),
                '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => folded.push('|'),
                '\u{2500}'..='\u{257f}' => folded.push('+'),
                '！'..='～' => folded.push(char::from((c as u32 - 0xfee0) as u8)),
                _ if !c.is_ascii() && c.is_whitespace() => folded.push(' '),
                _ => folded.push(c),
            }
        }
        // Text in other encodings only has to stay apart from cells. 0xA0 is a space in most of them.
        folded.extend(chunk.invalid().iter().map(|&byte| {
            if byte == 0xa0 {
                ' '
            } else {
                char::REPLACEMENT_CHARACTER
            }
        }));
    }
    folded.into_bytes()
}
