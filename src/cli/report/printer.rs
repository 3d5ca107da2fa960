//! Turns each record into what its format needs: text, or cards for pages.

use clap::ValueEnum;
use sudoku_ilp::print::Book;
use sudoku_ilp::{Error, Original, Solver};

use super::pages::{self, Leaf};
use super::{Record, Reply, append, csv, json, text};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// A boxed grid under its source
    Grid,
    /// One line for each puzzle
    Line,
    /// One JSON object a line
    Json,
    /// A header, and one row for each puzzle
    Csv,
    /// One picture of all the grids
    Svg,
    /// Printable pages
    Pdf,
}

impl Format {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Svg | Self::Pdf)
    }

    /// The format that a record came in.
    fn of(original: &Original) -> Self {
        match original {
            Original::Line(_) => Self::Line,
            Original::Json { .. } => Self::Json,
            Original::Row { .. } => Self::Csv,
        }
    }
}

/// Which records are written as they came, with our fields after their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Append {
    None,
    All,
    /// Rows and objects, unless another format is asked for.
    Fields(Option<Format>),
}

pub struct Printer {
    pub format: Format,
    pub append: Append,
    /// Whether each line starts with `path:line:`.
    pub prefixed: bool,
    /// Whether colours and bold type may be used.
    pub styled: bool,
    /// Whether a terminal would obey control characters in the user's own text.
    pub on_terminal: bool,
    /// The words of `--only`, if any.
    pub only: Vec<String>,
    pub book: Book,
    pub answers: bool,
    /// Finds the levels and answers of a book.
    pub solver: Solver,
}

/// Some neighbouring records, ready to be written.
#[derive(Default)]
pub struct Printed {
    /// The headers that the first and the last of them stand under. Others are in the text.
    pub headers: Option<[Vec<u8>; 2]>,
    /// The user's own header at the last record.
    theirs: Option<std::sync::Arc<[u8]>>,
    pub text: Vec<u8>,
    pub leaves: Vec<Leaf>,
}

/// Where a puzzle stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// As [`Printer::source`] gives it.
    pub source: &'a [u8],
    pub line: u64,
    pub original: Option<&'a Original>,
}

impl Printer {
    /// A source's name as this format writes it.
    pub fn source(&self, name: &str) -> Vec<u8> {
        match self.format {
            Format::Json => json::quoted(name),
            Format::Csv => csv::quoted(name),
            _ => text::escaped(name).into_bytes(),
        }
    }

    /// Whether the record passes `--only`.
    #[inline]
    pub fn keeps<R: Reply>(&self, record: &Record<R>) -> bool {
        self.only.is_empty() || self.only.iter().any(|word| record.is(word))
    }

    /// Sees to it that the next record stands under the right header, if its format has one.
    #[inline]
    pub fn head<R: Reply>(&self, place: Place, out: &mut Printed) {
        let original = self.original(place);
        let theirs = match original {
            Some(Original::Row { header, .. }) => Some(header),
            _ => None,
        };
        if out.headers.is_some() && theirs == out.theirs.as_ref() {
            return;
        }
        out.theirs = theirs.cloned();
        let header = match original {
            Some(original) => append::header::<R>(original),
            None if self.format == Format::Csv => csv::header::<R>().into_bytes(),
            None => Vec::new(),
        };
        let header = if self.on_terminal {
            text::harmless(&header)
        } else {
            header
        };
        match &mut out.headers {
            None => out.headers = Some([header.clone(), header]),
            Some([_, last]) => {
                out.text.extend(&header);
                *last = header;
            }
        }
    }

    /// Adds a record, unless it cannot be drawn.
    #[inline]
    pub fn write<R: Reply>(
        &self,
        place: Place,
        record: &Record<R>,
        out: &mut Printed,
    ) -> Result<(), Error> {
        let text = &mut out.text;
        match (self.original(place), self.format) {
            (Some(original), _) => self.write_original(original, record, text),
            (_, Format::Line) => {
                if self.prefixed {
                    write_place(place, text);
                }
                if let Some(puzzle) = record.puzzle().filter(|_| self.append == Append::All) {
                    // It came as a block of rows, or the like.
                    let line = Original::Line(puzzle.to_string().into_bytes());
                    append::write(&line, record, text);
                } else {
                    record.line(text);
                }
            }
            (_, Format::Grid) => {
                write_place(place, text);
                text.push(b' ');
                match record {
                    Record::Replied(puzzle, reply) => {
                        text.extend(reply.draw(puzzle, self.styled).as_bytes())
                    }
                    _ => text.extend(record.status().word().bytes().chain([b'\n'])),
                }
            }
            (_, Format::Json) => json::write(place.source, place.line, record, text),
            (_, Format::Csv) => csv::write(place.source, place.line, record, text),
            (_, Format::Svg | Format::Pdf) => {
                if let Record::Replied(puzzle, reply) = record {
                    out.leaves
                        .extend(pages::leaves(*reply, puzzle, self.answers, &self.solver)?);
                }
                return Ok(());
            }
        }
        text.push(b'\n');
        Ok(())
    }

    #[inline]
    fn original<'a>(&self, place: Place<'a>) -> Option<&'a Original> {
        place
            .original
            .filter(|original| match (self.append, Format::of(original)) {
                (Append::All, _) => true,
                (Append::None, _) | (Append::Fields(_), Format::Line) => false,
                (Append::Fields(asked), own) => asked.is_none_or(|asked| asked == own),
            })
    }

    fn write_original<R: Reply>(&self, original: &Original, record: &Record<R>, out: &mut Vec<u8>) {
        let start = out.len();
        append::write(original, record, out);
        if self.on_terminal {
            let raw = out.split_off(start);
            out.extend(text::harmless(&raw));
        }
    }
}

fn write_place(place: Place, out: &mut Vec<u8>) {
    for part in [
        place.source,
        itoa::Buffer::new().format(place.line).as_bytes(),
    ] {
        out.extend(part);
        out.push(b':');
    }
}
