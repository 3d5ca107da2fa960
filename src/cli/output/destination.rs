//! Where output is to go, and the checks that keep it apart from the inputs.

use std::collections::HashSet;
use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use same_file::{Handle, is_same_file};
use sudoku_ilp::{Entry, Parser};

use crate::cli::input::{Kind, Source, decoded};
use crate::print::Format;

pub struct Destination {
    pub place: Place,
    /// The regular file that will be written or replaced, if it exists already.
    existing: Option<(Handle, u64)>,
}

pub enum Place {
    Stdout,
    File(PathBuf),
    Directory(PathBuf),
}

impl Destination {
    pub fn new(file: Option<&Path>, directory: Option<&Path>) -> Self {
        let (place, handle) = match (file.filter(|file| file.as_os_str() != "-"), directory) {
            // Opening a named pipe would wait for its other end.
            (Some(file), _) => (
                Place::File(file.into()),
                file.is_file().then(|| Handle::from_path(file)),
            ),
            (_, Some(directory)) => (Place::Directory(directory.into()), None),
            _ => (Place::Stdout, Some(Handle::stdout())),
        };
        let regular = |handle: Handle| {
            let metadata = handle
                .as_file()
                .metadata()
                .ok()
                .filter(|metadata| metadata.is_file())?;
            Some((handle, metadata.len()))
        };
        Self {
            place,
            existing: handle.and_then(Result::ok).and_then(regular),
        }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.place, Place::Stdout)
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && std::io::stdout().is_terminal()
    }

    pub fn is_directory(&self, path: &Path) -> bool {
        matches!(&self.place, Place::Directory(directory) if is_same_file(directory, path).unwrap_or(false))
    }

    /// Whether a file in an input directory is the output, and holds only an earlier run's records.
    /// If it holds anything else, it is an input that would be lost.
    pub fn is_earlier_output(&self, path: &Path) -> Result<bool> {
        let is_output = self.is_file(path);
        ensure!(
            !is_output || is_records(&sample(path)),
            "{} is both an input and the output",
            path.display()
        );
        Ok(is_output)
    }

    /// Refuses a file, or standard input, that is also the output.
    pub fn spare(&self, source: &Source) -> Result<()> {
        let is_output = match (&source.kind, &self.existing) {
            (Kind::File(path), _) => self.is_file(path),
            (Kind::Stdin, Some((output, _))) => Handle::stdin().is_ok_and(|stdin| stdin == *output),
            _ => false,
        };
        ensure!(
            !is_output,
            "{} is both an input and the output",
            source.name
        );
        Ok(())
    }

    fn is_file(&self, path: &Path) -> bool {
        // Comparing lengths first spares opening every input twice.
        self.existing.as_ref().is_some_and(|(handle, length)| {
            path.metadata()
                .is_ok_and(|metadata| metadata.len() == *length)
                && Handle::from_path(path).is_ok_and(|input| input == *handle)
        })
    }

    /// For an output directory, the file for each source. Refuses to write over puzzles.
    pub fn plan(&self, sources: &[Source], format: Format) -> Result<Vec<PathBuf>> {
        let Place::Directory(directory) = &self.place else {
            return Ok(Vec::new());
        };

        let (mut targets, mut taken) = (Vec::new(), HashSet::new());
        let real_path = |source: &Source| {
            if let Kind::File(path) = &source.kind {
                path.canonicalize().ok()
            } else {
                None
            }
        };
        let inputs: HashSet<_> = sources.iter().filter_map(real_path).collect();
        for source in sources {
            let mut target = directory.join(&source.relative).into_os_string();
            target.push(match format {
                Format::Json => ".jsonl",
                Format::Csv => ".csv",
                Format::Grid | Format::Line => "",
            });
            let target = PathBuf::from(target);
            if !matches!(source.kind, Kind::Unreadable(_)) {
                if !taken.insert(target.clone()) {
                    bail!("two inputs would both be written to {}", target.display());
                }
                if target
                    .canonicalize()
                    .is_ok_and(|real| inputs.contains(&real) || holds_puzzles(&real))
                {
                    bail!(
                        "{} holds puzzles, and would be overwritten",
                        target.display()
                    );
                }
            }
            targets.push(target);
        }
        Ok(targets)
    }
}

/// How much of an existing file is looked at.
const SAMPLE: usize = 1 << 16;

fn sample(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // A file that cannot be read is found out when it is opened to be written.
    let _ =
        File::open(path).and_then(|file| decoded(file).take(SAMPLE as u64).read_to_end(&mut start));
    start
}

/// Whether the text is empty, or starts with one of this program's records that names its source.
fn is_records(text: &[u8]) -> bool {
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let mut parts = first_line.split(|&byte| byte == b':').tuple_windows();
    let has_place = parts.any(|(path, line, _)| {
        !line.is_empty()
            && line.iter().all(u8::is_ascii_digit)
            && path.iter().any(|byte| b"/\\.>".contains(byte))
            && Parser::default().parse(path).is_empty()
    });
    text.is_empty()
        || has_place
        || text.starts_with(b"{\"source\":")
        || text.starts_with(b"source,line,puzzle,status,")
}

/// Whether the file starts with puzzles to solve.
fn holds_puzzles(path: &Path) -> bool {
    let text = if path.is_file() {
        sample(path)
    } else {
        Vec::new()
    };
    let mut entries = Parser::default().parse(&text);
    // The last one may have been cut.
    entries.truncate(
        entries
            .len()
            .saturating_sub(usize::from(text.len() == SAMPLE)),
    );
    let is_open = |entry: &Entry| {
        entry
            .puzzle
            .as_ref()
            .map_or(true, |puzzle| puzzle.givens().blanks().next().is_some())
    };
    let is_relaxation = text
        .split(|&byte| byte == b'\n')
        .any(|line| line.ends_with(b" fractional"));
    !is_records(&text) && !is_relaxation && entries.iter().any(is_open)
}
