//! From replies to text: one record for each puzzle, in one of four formats.

mod columns;
mod csv;
mod grid;
mod json;
mod listed;
mod message;
pub mod pencil;
mod record;
pub mod text;

use clap::ValueEnum;
pub use grid::Picture;
pub use listed::Listed;
pub use message::{Message, cure};
pub use record::{Exit, Record, Reply, STAGES, Status, stage_word};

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
}

#[derive(Clone, Copy)]
pub struct Printer {
    pub format: Format,
    /// Whether each line starts with `path:line:`.
    pub prefixed: bool,
    /// Whether colours and bold type may be used.
    pub styled: bool,
}

impl Printer {
    /// What an output file starts with.
    pub fn header<R: Reply>(&self) -> String {
        if self.format == Format::Csv {
            csv::header::<R>()
        } else {
            String::new()
        }
    }

    /// A source's name as this format writes it.
    pub fn source(&self, name: &str) -> Vec<u8> {
        match self.format {
            Format::Json => json::quoted(name),
            Format::Csv => csv::quoted(name),
            Format::Grid | Format::Line => text::escaped(name).into_bytes(),
        }
    }

    /// Appends the record of the puzzle at `line` of a [`source`](Self::source).
    #[inline]
    pub fn write<R: Reply>(&self, source: &[u8], line: u64, record: &Record<R>, out: &mut Vec<u8>) {
        match self.format {
            Format::Line => {
                if self.prefixed {
                    write_place(source, line, out);
                }
                match record {
                    Record::Replied(puzzle, reply) => reply.line(puzzle, out),
                    _ => out.extend(record.status().word().as_bytes()),
                }
            }
            Format::Grid => {
                write_place(source, line, out);
                let text = match record {
                    Record::Replied(puzzle, reply) => {
                        format!(" {}", reply.draw(puzzle, self.styled))
                    }
                    _ => format!(" {}\n", record.status().word()),
                };
                out.extend(text.as_bytes());
            }
            Format::Json => json::write(source, line, record, out),
            Format::Csv => csv::write(source, line, record, out),
        }
        out.push(b'\n');
    }
}

fn write_place(source: &[u8], line: u64, out: &mut Vec<u8>) {
    for part in [source, itoa::Buffer::new().format(line).as_bytes()] {
        out.extend(part);
        out.push(b':');
    }
}
