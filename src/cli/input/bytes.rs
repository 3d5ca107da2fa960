//! The bytes of one source, never in UTF-16.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::typed::Typed;
use super::{Origin, Source};
use crate::console::say;

/// The bytes that a pipe holds.
const BLOCK: usize = 64 << 10;

/// Blocks of a stream that may wait to be parsed: enough for a full chunk.
const BACKLOG: usize = 16;

/// A source that never blocks. A silent stream gives [`io::ErrorKind::WouldBlock`] instead.
pub struct Bytes {
    supply: Supply,
    /// How many have been read, and how many there are if that is known.
    pub count: u64,
    pub length: Option<u64>,
}

enum Supply {
    Stored(Box<dyn Read + Send>),
    /// Read by a thread, so that a silent writer can be told from a busy one.
    Streamed {
        blocks: Receiver<io::Result<Vec<u8>>>,
        block: Cursor<Vec<u8>>,
    },
}

impl Bytes {
    pub fn open(source: &Source) -> io::Result<Self> {
        let (supply, length) = match &source.origin {
            Origin::File(path) => {
                let file = File::open(path)?;
                let length = file.metadata()?.len();
                (Supply::Stored(Box::new(decoded(file))), Some(length))
            }
            Origin::Text(text) => (
                Supply::Stored(Box::new(Cursor::new(text.clone()))),
                Some(text.len() as u64),
            ),
            Origin::Stream(path) => {
                let path = path.clone();
                (stream(move || File::open(path))?, None)
            }
            Origin::Stdin if io::stdin().is_terminal() && io::stderr().is_terminal() => {
                (stream(|| Ok(Typed::new(io::stdin().lock(), say)))?, None)
            }
            Origin::Stdin => (stream(|| Ok(io::stdin()))?, None),
            Origin::Unreadable(reason) => return Err(io::Error::other(reason.clone())),
        };
        Ok(Self {
            supply,
            count: 0,
            length,
        })
    }

    /// Waits up to this long for more bytes, or for the end. Returns whether either came.
    pub fn wait(&mut self, patience: Duration) -> io::Result<bool> {
        match &mut self.supply {
            Supply::Streamed { blocks, block }
                if block.position() == block.get_ref().len() as u64 =>
            {
                match blocks.recv_timeout(patience) {
                    Ok(next) => *block = Cursor::new(next?),
                    Err(RecvTimeoutError::Timeout) => return Ok(false),
                    Err(RecvTimeoutError::Disconnected) => {}
                }
            }
            _ => {}
        }
        Ok(true)
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait(Duration::ZERO)?
            .ok_or(io::ErrorKind::WouldBlock)?;
        let length = match &mut self.supply {
            Supply::Stored(bytes) => bytes.read(buffer)?,
            Supply::Streamed { block, .. } => block.read(buffer)?,
        };
        self.count += length as u64;
        Ok(length)
    }
}

fn stream<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> io::Result<Supply> {
    let (sender, blocks) = sync_channel(BACKLOG);
    std::thread::Builder::new().spawn(move || {
        let pump = || {
            let mut stream = decoded(open()?);
            let mut block = vec![0; BLOCK];
            loop {
                let length = stream.read(&mut block)?;
                if length == 0 || sender.send(Ok(block[..length].to_vec())).is_err() {
                    return Ok(());
                }
            }
        };
        pump().or_else(|error| sender.send(Err(error)))
    })?;
    Ok(Supply::Streamed {
        blocks,
        block: Cursor::default(),
    })
}

fn decoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(bytes)
}
