//! Turns each record into what its format needs: text, or cards for pages.

use std::sync::Arc;

use clap::ValueEnum;
use sudoku_ilp::parse::Original;
use sudoku_ilp::print::Book;
use sudoku_ilp::{Error, Solver};

use super::pages::{self, Leaf};
use super::{Append, Record, Reply, append, csv, json, text};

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
    /// Whether only the first few records are shown.
    pub is_brief: bool,
    pub book: Book,
    pub answers: bool,
    /// Finds the levels and answers of a book.
    pub solver: Solver,
}

/// The format of some records, and the header that they stand under.
#[derive(Clone, PartialEq, Eq)]
pub struct Heading {
    pub format: Format,
    pub text: Vec<u8>,
}

/// Some neighbouring records, ready to be written.
#[derive(Default)]
pub struct Printed {
    /// That of the first record, and each that differs from the one before. Those are in the text.
    pub headings: Vec<Heading>,
    /// The format of the last record, and the user's own header above it.
    last: Option<(Format, Option<Arc<[u8]>>)>,
    pub text: Vec<u8>,
    pub leaves: Vec<Leaf>,
    /// Whether text that should have come through with a puzzle could not.
    pub is_abridged: bool,
    /// Whether their source began with a byte-order mark.
    pub has_byte_order_mark: bool,
}

/// Where a puzzle stands.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// As [`Printer::source`] gives it.
    pub source: &'a [u8],
    pub line: u64,
    pub original: Option<&'a Original>,
    /// Whether there is no puzzle to write in place of the original.
    pub is_invalid: bool,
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
    #[inline(always)]
    pub fn head<R: Reply>(&self, place: Place, out: &mut Printed) {
        if self.append != Append::None || out.headings.is_empty() {
            self.change_heading::<R>(place, out);
        }
    }

    #[inline(never)]
    fn change_heading<R: Reply>(&self, place: Place, out: &mut Printed) {
        let original = self.original(place);
        let theirs = match original {
            Some(Original::Row { header, .. }) => Some(header),
            _ => None,
        };
        let format = original.map_or(self.format, |original| self.format_of(original));
        if out
            .last
            .as_ref()
            .is_some_and(|last| (last.0, last.1.as_ref()) == (format, theirs))
        {
            return;
        }
        out.last = Some((format, theirs.cloned()));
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
        if !out.headings.is_empty() {
            out.text.extend(&header);
        }
        out.headings.push(Heading {
            format,
            text: header,
        });
    }

    /// Adds a record, unless it cannot be drawn.
    #[inline(always)]
    pub fn write<R: Reply>(
        &self,
        place: Place,
        record: &Record<R>,
        out: &mut Printed,
    ) -> Result<(), Error> {
        // A plain line takes so few nanoseconds that the choices below would show.
        if self.format != Format::Line || self.append != Append::None || self.prefixed {
            return self.write_any(place, record, out);
        }
        record.line(&mut out.text);
        out.text.push(b'\n');
        Ok(())
    }

    #[inline(never)]
    fn write_any<R: Reply>(
        &self,
        place: Place,
        record: &Record<R>,
        out: &mut Printed,
    ) -> Result<(), Error> {
        out.is_abridged |= self.abridges(place);
        let text = &mut out.text;
        match (self.original(place), self.format) {
            (Some(original), _) => self.write_original(original, record, text),
            (_, Format::Line) => {
                if self.prefixed {
                    write_place(place, text);
                }
                if let Some(puzzle) = record
                    .puzzle()
                    .filter(|_| matches!(self.append, Append::All(_)))
                {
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
                    Record::Replied(puzzle, reply) => reply.draw(puzzle, self.styled, text),
                    _ => text.extend(record.status().word().bytes().chain(*b"\n")),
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
}

fn write_place(place: Place, out: &mut Vec<u8>) {
    out.extend(place.source);
    out.push(b':');
    text::write_number(place.line, out);
    out.push(b':');
}
