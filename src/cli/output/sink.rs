//! One stream or file of output. A file appears whole or not at all.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use super::target::{Target, duplicate};

pub struct Sink {
    name: String,
    writer: Stream,
    /// Whether there is a file with something in it already.
    pub is_occupied: bool,
    /// After a failed write, what has been written is incomplete and must not appear.
    has_failed: bool,
}

enum Stream {
    Direct(BufWriter<Box<dyn Write + Send>>),
    Atomic(BufWriter<AtomicWriteFile>),
    Comparing(Comparison),
}

/// A file that may not be replaced. Writing to it succeeds only while it holds the same bytes.
struct Comparison(BufReader<File>);

impl Comparison {
    fn difference() -> io::Error {
        io::Error::other("it holds something else; choose another name, or replace it with --force")
    }

    fn finish(mut self) -> io::Result<()> {
        self.0.fill_buf()?.is_empty().ok_or_else(Self::difference)
    }
}

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let held = self.0.fill_buf()?;
        let length = held.len().min(bytes.len());
        if held.is_empty() || held[..length] != bytes[..length] {
            return Err(Self::difference());
        }
        self.0.consume(length);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream {
    /// The writer, and whether the path leads to a file with something in it.
    fn open(path: &Path, force: bool) -> io::Result<(Self, bool)> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let path = match Target::of(path)? {
            Target::Descriptor(number) => return Ok((Self::direct(duplicate(number)?), false)),
            Target::Path(path) => path,
        };
        let is_occupied = path
            .metadata()
            .is_ok_and(|old| old.is_file() && old.len() > 0);
        if is_occupied && !force {
            let held = BufReader::new(File::open(path)?);
            return Ok((Self::Comparing(Comparison(held)), true));
        }
        if path.exists() {
            // Renaming would replace a read-only file, a device or a pipe, so ask each first.
            let file = File::options().write(true).open(&path)?;
            if !path.is_file() {
                return Ok((Self::direct(Box::new(file)), false));
            }
        }
        let file = BufWriter::new(AtomicWriteFile::open(path)?);
        Ok((Self::Atomic(file), is_occupied))
    }

    fn direct(stream: Box<dyn Write + Send>) -> Self {
        Self::Direct(BufWriter::new(stream))
    }
}

impl Sink {
    pub fn stdout() -> Self {
        Self {
            name: "standard output".into(),
            writer: Stream::direct(Box::new(io::stdout())),
            is_occupied: false,
            has_failed: false,
        }
    }

    /// Without `force`, a file that holds something is only compared with what is written.
    pub fn create(path: &Path, force: bool) -> Result<Self> {
        let name = path.display().to_string();
        let opened = Stream::open(path, force);
        let (writer, is_occupied) = opened.with_context(|| format!("cannot write to {name}"))?;
        Ok(Self {
            name,
            writer,
            is_occupied,
            has_failed: false,
        })
    }

    /// Runs an operation on the writer, and names the destination if that fails.
    pub fn with(&mut self, operation: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let outcome = match &mut self.writer {
            Stream::Direct(writer) => operation(writer),
            Stream::Atomic(writer) => operation(writer),
            Stream::Comparing(writer) => operation(writer),
        };
        self.has_failed |= outcome.is_err();
        outcome.with_context(|| format!("cannot write to {}", self.name))
    }

    /// Makes the file appear, unless a write to it has failed and been reported.
    pub fn commit(mut self) -> Result<()> {
        if self.has_failed {
            return Ok(());
        }
        self.with(|writer| writer.flush())?;
        let outcome = match self.writer {
            Stream::Direct(_) => Ok(()),
            Stream::Atomic(writer) => writer.into_parts().0.commit(),
            Stream::Comparing(comparison) => comparison.finish(),
        };
        outcome.with_context(|| format!("cannot write to {}", self.name))
    }
}
