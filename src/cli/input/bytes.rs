//! The bytes of one source, without a byte-order mark and never in UTF-16.

use std::fs::File;
use std::io::{self, BufReader, Cursor, IsTerminal, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::typed::Typed;
use super::{Kind, Source};
use crate::console::say;

/// Small enough to be parsed while it is still in the cache.
pub const BLOCK: usize = 64 << 10;

/// Blocks of a stream that may wait to be parsed: enough for a full chunk.
const BACKLOG: usize = 16;

pub enum Bytes {
    /// Never keeps its reader waiting, and has this length.
    Stored(Box<dyn Read + Send>, u64),
    /// Read by a thread, so that a silent writer can be told from a busy one.
    Streamed(Receiver<io::Result<Vec<u8>>>),
}

pub enum Next<'a> {
    Block(&'a [u8]),
    Silence,
    End,
}

impl Bytes {
    pub fn open(source: &Source) -> io::Result<Self> {
        match &source.kind {
            Kind::File(path) => {
                let file = File::open(path)?;
                let length = file.metadata()?.len();
                Ok(Self::Stored(
                    Box::new(decoded(BufReader::new(file))),
                    length,
                ))
            }
            Kind::Text(text) => Ok(Self::Stored(
                Box::new(Cursor::new(text.clone())),
                text.len() as u64,
            )),
            Kind::Stream(path) => {
                let path = path.clone();
                Self::stream(move || File::open(path))
            }
            Kind::Stdin if io::stdin().is_terminal() && io::stderr().is_terminal() => {
                Self::stream(|| Ok(Typed::new(io::stdin().lock(), say)))
            }
            Kind::Stdin => Self::stream(|| Ok(io::stdin())),
            Kind::Unreadable(reason) => Err(io::Error::other(reason.clone())),
        }
    }

    fn stream<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(BACKLOG);
        std::thread::Builder::new().spawn(move || {
            let pump = || {
                let mut stream = decoded(open()?);
                let mut block = vec![0; BLOCK];
                loop {
                    let length = stream.read(&mut block)?;
                    let is_over = length == 0 || sender.send(Ok(block[..length].to_vec())).is_err();
                    if is_over {
                        return Ok(());
                    }
                }
            };
            pump().or_else(|error| sender.send(Err(error)))
        })?;
        Ok(Self::Streamed(receiver))
    }

    /// The next block, in `buffer`, if it comes within the given time.
    pub fn next<'a>(
        &mut self,
        buffer: &'a mut Vec<u8>,
        patience: Duration,
    ) -> io::Result<Next<'a>> {
        match self {
            Self::Stored(bytes, length) => {
                // A small file should not pay for a large buffer.
                buffer.resize(buffer.len().max(BLOCK.min(*length as usize + 4096)), 0);
                let length = bytes.read(buffer)?;
                Ok(if length == 0 {
                    Next::End
                } else {
                    Next::Block(&buffer[..length])
                })
            }
            Self::Streamed(blocks) => match blocks.recv_timeout(patience) {
                Ok(block) => {
                    *buffer = block?;
                    Ok(Next::Block(buffer))
                }
                Err(RecvTimeoutError::Timeout) => Ok(Next::Silence),
                Err(RecvTimeoutError::Disconnected) => Ok(Next::End),
            },
        }
    }

    pub fn length(&self) -> Option<u64> {
        if let Self::Stored(_, length) = self {
            Some(*length)
        } else {
            None
        }
    }
}

fn decoded<R: Read>(bytes: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}
