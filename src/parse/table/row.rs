//! One row of a table, cut into fields by the CSV library.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::parse::cursor::Cursor;

/// More columns than a puzzle and its solution need at a cell each.
const MOST_COLUMNS: usize = 2048;

/// The library's reader, and the row that it read last.
pub struct Row {
    pub delimiter: u8,
    reader: Box<Reader>,
    /// The fields without their quotes, one after another, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    pub width: usize,
}

impl Row {
    pub fn new(delimiter: u8) -> Self {
        Self {
            delimiter,
            reader: Box::new(ReaderBuilder::new().delimiter(delimiter).build()),
            text: Vec::new(),
            ends: vec![0; MOST_COLUMNS],
            width: 0,
        }
    }

    /// Reads the row at the cursor, and moves past it. Gives whether it was within the limits, or
    /// `None` if more has to arrive first.
    #[inline]
    pub fn read(&mut self, cursor: &mut Cursor) -> Option<bool> {
        let Self {
            reader, text, ends, ..
        } = self;
        let input = cursor.window();
        text.resize(text.len().max(input.len() + 1), 0);
        reader.reset();
        let (mut result, read, written, width) = reader.read_record(input, text, ends);
        self.width = width;
        if result == ReadRecordResult::InputEmpty && cursor.expects_more() {
            return None;
        } else if result == ReadRecordResult::InputEmpty
            && cursor.rest.len() == input.len()
            && cursor.is_last
        {
            // No input is how the library is told of the end.
            let (last, .., more) =
                reader.read_record(&[], &mut text[written..], &mut ends[width..]);
            result = last;
            self.width += more;
        }
        cursor.advance(read);
        Some(result == ReadRecordResult::Record)
    }

    /// Where so many fields end in the text of a row that has more.
    pub fn end_of(&self, fields: usize, text: &[u8]) -> usize {
        let mut reader = ReaderBuilder::new().delimiter(self.delimiter).build();
        let mut field = vec![0; text.len()];
        let next = (0..fields).fold(0, |at, _| at + reader.read_field(&text[at..], &mut field).1);
        next.saturating_sub(1)
    }

    /// The length of the fields before this one.
    #[inline]
    pub fn start(&self, index: usize) -> usize {
        let before = &self.ends[..index.min(self.width)];
        before.last().copied().unwrap_or(0)
    }

    /// A field, which is empty if the row is too short.
    #[inline]
    pub fn field(&self, index: usize) -> &[u8] {
        &self.text[self.start(index)..self.start(index + 1)]
    }

    pub fn fields(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.width).map(|index| self.field(index))
    }

    /// Whether no field starts with a digit or is empty, except that an index column has no name.
    pub fn is_names(&self) -> bool {
        let is_name = |field: &[u8]| {
            field
                .trim_ascii()
                .first()
                .is_some_and(|first| !first.is_ascii_digit())
        };
        self.fields()
            .skip(usize::from(self.field(0).is_empty()))
            .all(is_name)
    }
}
