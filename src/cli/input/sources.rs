//! Turns each INPUT argument into the files, streams and texts that it stands for.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sudoku_ilp::Parser;
use walkdir::WalkDir;

use super::natural;
use crate::cli::args::EXAMPLES;
use crate::cli::console::say;
use crate::cli::output::Destination;
use crate::print::Exit;

/// In a directory, files with one of these extensions or with none are read.
const EXTENSIONS: [&str; 14] = [
    "txt",
    "csv",
    "tsv",
    "json",
    "jsonl",
    "ndjson",
    "sdk",
    "sdm",
    "ss",
    "opensudoku",
    "sud",
    "sudoku",
    "dat",
    "in",
];

pub struct Source {
    pub name: String,
    pub kind: Kind,
    /// Where its answers go, below an output directory.
    pub relative: PathBuf,
}

pub enum Kind {
    File(PathBuf),
    /// A named pipe or a device.
    Stream(PathBuf),
    Stdin,
    Text(Vec<u8>),
    /// It cannot be read, for this reason.
    Unreadable(String),
}

#[derive(Default)]
pub struct Inputs {
    pub sources: Vec<Source>,
    /// Entries of directories that were passed over.
    pub skipped: usize,
    /// Whether records need their source's name to be told apart.
    pub several: bool,
}

impl Inputs {
    pub fn find(arguments: &[PathBuf], destination: &Destination) -> Result<Self> {
        let stdin = [PathBuf::from("-")];
        if arguments.is_empty() && std::io::stdin().is_terminal() {
            say(format!(
                "Usage: sudoku-ilp [COMMAND] [OPTIONS] [INPUT]...\n\n{EXAMPLES}\n\nFor more, run sudoku-ilp --help"
            ));
            std::process::exit(Exit::BadInput as i32);
        }
        let mut inputs = Self::default();
        for path in if arguments.is_empty() {
            &stdin
        } else {
            arguments
        } {
            let text = path.as_os_str().as_encoded_bytes();
            let (name, kind) = match path.metadata() {
                _ if text == b"-" => ("stdin", Kind::Stdin),
                Ok(metadata) if metadata.is_dir() => {
                    inputs.walk(path, arguments.len() > 1, destination)?;
                    continue;
                }
                Ok(metadata) if metadata.is_file() => ("", Kind::File(path.clone())),
                Ok(_) => ("", Kind::Stream(path.clone())),
                Err(_)
                    if !Parser::default().parse(text).is_empty() && !has_puzzle_extension(path) =>
                {
                    ("argument", Kind::Text(text.to_vec()))
                }
                Err(error) => ("", Kind::Unreadable(error.to_string())),
            };
            inputs.several |= arguments.len() > 1 && !matches!(kind, Kind::Text(_));
            let source = match name {
                "" => Source::at(path, kind, path.file_name().unwrap_or_default().into()),
                _ => Source {
                    name: format!("<{name}>"),
                    kind,
                    relative: format!("{name}.txt").into(),
                },
            };
            destination.spare(&source)?;
            inputs.sources.push(source);
        }
        Ok(inputs)
    }

    /// Adds a directory's files in natural order. `named` keeps its name in their output paths.
    fn walk(&mut self, root: &Path, named: bool, destination: &Destination) -> Result<()> {
        if destination.is_directory(root) {
            bail!(
                "{} is an input, and its files would be overwritten",
                root.display()
            );
        }
        let base = root
            .parent()
            .filter(|_| named && root.file_name().is_some())
            .unwrap_or(root);
        let (first, walk) = (
            self.sources.len(),
            WalkDir::new(root).follow_links(true).min_depth(1),
        );
        let mut walk = walk
            .sort_by(|a, b| natural::order(a.file_name(), b.file_name()))
            .into_iter();
        while let Some(entry) = walk.next() {
            let path = entry
                .as_ref()
                .map_or_else(|error| error.path().unwrap_or(root), |entry| entry.path())
                .to_owned();
            let is_hidden = path != root
                && path
                    .file_name()
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let is_wanted =
                !is_hidden && (path.extension().is_none() || has_puzzle_extension(&path));
            let kind = match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if is_hidden || destination.is_directory(&path) {
                        self.skipped += usize::from(is_hidden);
                        walk.skip_current_dir();
                    }
                    continue;
                }
                Ok(_) if is_wanted && destination.is_earlier_output(&path)? => continue,
                Ok(entry) if is_wanted && entry.file_type().is_file() => Kind::File(path.clone()),
                Err(error) if error.loop_ancestor().is_some() && !is_hidden => {
                    Kind::Unreadable("symbolic links form a loop".into())
                }
                Err(error) if is_wanted || path.is_dir() && !is_hidden => Kind::Unreadable(
                    error
                        .io_error()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                ),
                _ => {
                    self.skipped += 1;
                    continue;
                }
            };
            self.sources.push(Source::at(
                &path,
                kind,
                path.strip_prefix(base).unwrap_or(&path).into(),
            ));
        }
        if self.sources.len() == first {
            self.sources.push(Source::at(
                root,
                Kind::Unreadable("found no puzzle files".into()),
                PathBuf::new(),
            ));
        }
        self.several = true;
        Ok(())
    }
}

impl Source {
    fn at(path: &Path, kind: Kind, relative: PathBuf) -> Self {
        Self {
            name: path.to_string_lossy().into_owned(),
            kind,
            relative,
        }
    }
}

fn has_puzzle_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        EXTENSIONS
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}
