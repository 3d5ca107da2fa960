//! The main thread's share of a run: it takes the parts in order, and sends them to the output.

use std::sync::Arc;

use anyhow::Result;

use super::filter::Filter;
use crate::console::{Console, Message, Tally, say};
use crate::input::Chunk;
use crate::output::Output;
use crate::record::{Exit, Record, View};
use crate::runner::Outlet;
use crate::write::{Place, Writer, Written};

const ABRIDGED: &str = "note: some puzzles are written without the text around them; only a row, \
    a line or a JSON record that holds one puzzle comes through whole";
const MIXED: &str = "the output joins records with different columns or formats; \
    keep the inputs apart with --output-dir";

/// The records of some neighbouring puzzles from one source.
#[derive(Default)]
pub struct Part {
    pub source: usize,
    /// The source's name, already quoted for the format.
    pub name: Vec<u8>,
    pub written: Written,
    /// The records that a filter has yet to see, each with the index of its entry in the chunk, and
    /// with whether `--only` keeps it.
    pub held: Vec<(usize, Record, bool)>,
    pub chunk: Option<Arc<Chunk>>,
    pub messages: Vec<Message>,
    pub tally: Tally,
    /// The share of all input that is done once this is written, if that can be known.
    pub progress: Option<f64>,
}

impl Part {
    pub fn new(source: usize, name: Vec<u8>) -> Self {
        Self {
            source,
            name,
            ..Self::default()
        }
    }

    pub fn hold(&mut self, index: usize, record: &mut Record, is_kept: bool) {
        let emptied = Record::new(record.status, record.exit, View::Hidden);
        self.held
            .push((index, std::mem::replace(record, emptied), is_kept));
    }

    /// Gives back the room that it will not need.
    pub fn shrink(&mut self) {
        self.written.text.shrink_to_fit();
        self.held.shrink_to_fit();
    }

    /// Reports a fault of the input that belongs to no record.
    pub fn refuse(&mut self, cause: String) {
        self.messages.push(Message::Error(cause));
        self.tally.exit = self.tally.exit.max(Exit::BadInput);
    }
}

pub struct Delivery {
    pub writer: Arc<Writer>,
    pub filter: Option<Box<dyn Filter>>,
    pub console: Console,
    pub tally: Tally,
    output: Output,
    is_abridged: bool,
}

impl Delivery {
    pub fn new(writer: Arc<Writer>, output: Output, console: Console) -> Self {
        Self {
            writer,
            filter: None,
            console,
            tally: Tally::default(),
            output,
            is_abridged: false,
        }
    }

    /// Makes the output appear. Inputs that held no puzzle must not replace an earlier run's answers.
    pub fn commit(&mut self) -> Result<()> {
        match self.tally.puzzles() {
            0 => Ok(()),
            _ => self.output.commit(),
        }
    }

    /// Says what the output lacks, or has got mixed up.
    pub fn report_losses(&mut self) {
        if self.is_abridged {
            say(ABRIDGED);
        }
        if self.output.is_mixed {
            say(Message::Error(MIXED.into()).render());
            self.tally.exit = self.tally.exit.max(Exit::BadInput);
        }
    }
}

impl Outlet<Part> for Delivery {
    fn take(&mut self, mut part: Part) -> Result<()> {
        let entries = part.chunk.as_ref().map_or(&[][..], |chunk| &chunk.entries);
        for (index, record, is_kept) in &mut part.held {
            let place = Place::of(&entries[*index], &part.name);
            self.writer.head(place, record, &mut part.written);
            if *is_kept
                && self
                    .filter
                    .as_mut()
                    .is_none_or(|filter| filter.keeps(record))
            {
                self.writer.write(place, record, &mut part.written);
            }
        }
        self.tally.add(part.tally);
        self.is_abridged |= part.written.is_abridged;
        self.console
            .report(part.messages, &mut self.output, part.source, part.written)?;
        self.console.show_progress(part.progress, &self.tally);
        Ok(())
    }

    fn pause(&mut self) -> Result<()> {
        self.output.flush()
    }
}
