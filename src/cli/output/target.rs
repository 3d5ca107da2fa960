//! What a path leads to, once its symbolic links have been followed.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Target {
    /// Not a link, though perhaps nothing yet.
    Path(PathBuf),
    /// One of this process's open files, as `/dev/stdout` and `/dev/fd/3` are.
    Descriptor(i32),
}

impl Target {
    /// Follows links one at a time, since the last may dangle and any may name a descriptor.
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            if let Some(number) = descriptor(&path) {
                return Ok(Self::Descriptor(number));
            }
            match path.read_link() {
                Ok(next) => path.set_file_name(next),
                Err(_) => return Ok(Self::Path(path)),
            }
        }
        Err(io::Error::other("symbolic links form a loop"))
    }
}

fn descriptor(path: &Path) -> Option<i32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    (folder == Path::new("/dev/fd").canonicalize().ok()?).then_some(number)
}

/// A copy of the descriptor, which shares its position. Opening its path again would not.
#[cfg(unix)]
pub fn duplicate(number: i32) -> io::Result<Box<dyn Write + Send>> {
    let copy = filedescriptor::FileDescriptor::dup(&number).map_err(io::Error::other)?;
    Ok(Box::new(copy))
}

#[cfg(not(unix))]
pub fn duplicate(_: i32) -> io::Result<Box<dyn Write + Send>> {
    Err(io::ErrorKind::Unsupported.into())
}
