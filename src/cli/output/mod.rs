//! Sends records to standard output, to one file, or to one file for each source.

mod destination;
mod earlier;
mod sink;
mod target;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use destination::Destination;
use destination::Place;
use sink::Sink;

use super::input::Source;
use crate::report::Format;

pub struct Output {
    sink: Option<Sink>,
    /// With an output directory, the file for each source.
    targets: Vec<PathBuf>,
    /// The source of the last record written.
    source: Option<usize>,
    header: String,
    is_terminal: bool,
}

impl Output {
    /// Fails now if the destination cannot be written, before any work is done.
    pub fn open(
        destination: Destination,
        sources: &[Source],
        others: &[Source],
        format: Format,
        header: String,
    ) -> Result<Self> {
        let targets = destination.plan(sources, others, format)?;
        let sink = match &destination.place {
            Place::Stdout => Some(Sink::stdout()),
            Place::File(path) => Some(Sink::create(path)?),
            Place::Directory(directory) => {
                create(&directory.join(".sudoku-ilp"))?;
                targets
                    .iter()
                    .filter(|target| target.exists())
                    .try_for_each(|target| Sink::create(target).map(drop))?;
                None
            }
        };
        Ok(Self {
            sink,
            targets,
            source: None,
            header,
            is_terminal: destination.is_terminal(),
        })
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    pub fn write(&mut self, source: usize, text: &[u8]) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        let previous = self.source.replace(source);
        let new_file = previous != Some(source) && !self.targets.is_empty();
        if new_file {
            self.commit()?;
            self.sink = Some(create(&self.targets[source])?);
        }
        let header = if new_file || previous.is_none() {
            self.header.as_bytes()
        } else {
            b""
        };
        self.sink.iter_mut().try_for_each(|sink| {
            sink.with(|writer| {
                writer
                    .write_all(header)
                    .and_then(|()| writer.write_all(text))
            })
        })
    }

    pub fn flush(&mut self) -> Result<()> {
        self.sink
            .iter_mut()
            .try_for_each(|sink| sink.with(|writer| writer.flush()))
    }

    /// Makes the file being written appear. Without this it is discarded.
    pub fn commit(&mut self) -> Result<()> {
        self.sink.take().map_or(Ok(()), Sink::commit)
    }
}

/// Whether the reader has seen enough, as `head` does. That is not a fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Creates a file, and the directories above it.
fn create(path: &Path) -> Result<Sink> {
    let parent = path.parent().unwrap_or(path);
    std::fs::create_dir_all(parent)
        .with_context(|| format!("cannot write to {}", parent.display()))?;
    Sink::create(path)
}
