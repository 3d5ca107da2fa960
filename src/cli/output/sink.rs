//! One stream or file of output. A file appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

use super::target::{Target, duplicate};

pub struct Sink {
    name: String,
    writer: Writer,
}

enum Writer {
    Direct(BufWriter<Box<dyn Write + Send>>),
    Atomic(BufWriter<AtomicWriteFile>),
}

impl Writer {
    fn open(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let path = match Target::of(path)? {
            Target::Descriptor(number) => {
                return Ok(Self::Direct(BufWriter::new(duplicate(number)?)));
            }
            Target::Path(path) => path,
        };
        if path.exists() {
            // Renaming would replace a read-only file, a device or a pipe, so ask each first.
            let file = File::options().write(true).open(&path)?;
            if !path.is_file() {
                return Ok(Self::Direct(BufWriter::new(Box::new(file))));
            }
        }
        Ok(Self::Atomic(BufWriter::new(AtomicWriteFile::open(path)?)))
    }
}

impl Sink {
    pub fn stdout() -> Self {
        Self {
            name: "standard output".into(),
            writer: Writer::Direct(BufWriter::new(Box::new(io::stdout()))),
        }
    }

    pub fn create(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let writer = Writer::open(path).with_context(|| format!("cannot write to {name}"))?;
        Ok(Self { name, writer })
    }

    /// Runs an operation on the writer, and names the destination if that fails.
    pub fn with(&mut self, operation: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &mut self.writer {
            Writer::Direct(writer) => operation(writer),
            Writer::Atomic(writer) => operation(writer),
        }
        .with_context(|| format!("cannot write to {}", self.name))
    }

    pub fn commit(mut self) -> Result<()> {
        self.with(|writer| writer.flush())?;
        match self.writer {
            Writer::Direct(_) => Ok(()),
            Writer::Atomic(writer) => writer
                .into_parts()
                .0
                .commit()
                .with_context(|| format!("cannot write to {}", self.name)),
        }
    }
}
