//! Parses the arguments, and allows for the ways in which people get them nearly right.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Subcommand};

use super::{Cli, Command, help};

impl Cli {
    /// Options and inputs may also come before the command, as in `-j 1 count`.
    pub fn from_env() -> Self {
        let mut arguments = Vec::from_iter(std::env::args_os().map(shield_dashes));
        arguments
            .get(1)
            .into_iter()
            .for_each(|first| refuse_misspelling(first));
        let cli = parse(&arguments);
        let inputs = &cli.solve.solving.batch.inputs;
        inputs
            .iter()
            .for_each(|input| refuse_misspelling(input.as_os_str()));
        let is_command =
            |input: &&PathBuf| loose_word(input.as_os_str()).is_some_and(Command::has_subcommand);
        let Some(command) = inputs.iter().find(is_command) else {
            return cli;
        };
        let at = arguments
            .iter()
            .position(|argument| argument == command)
            .unwrap_or(1);
        arguments[1..=at].rotate_right(1);
        parse(&arguments)
    }
}

fn parse(arguments: &[OsString]) -> Cli {
    let matches = help::grouped().get_matches_from(arguments);
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// A space in front keeps a puzzle or a row that starts with a dash from being taken for an option.
fn shield_dashes(argument: OsString) -> OsString {
    const SHORTEST_ROW: usize = 4;
    let text = argument.as_encoded_bytes();
    let is_cell = |byte: &u8| !byte.is_ascii_lowercase() && *byte != b'=';
    match text.starts_with(b"-") && text.len() >= SHORTEST_ROW && text.iter().all(is_cell) {
        true => OsString::from_iter([OsStr::new(" "), &argument]),
        false => argument,
    }
}

/// The argument, if it is only letters and names no file.
fn loose_word(argument: &OsStr) -> Option<&str> {
    let word = argument
        .to_str()
        .filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))?;
    (!Path::new(word).exists()).then_some(word)
}

/// Exits if the argument is a letter or two away from a command.
fn refuse_misspelling(argument: &OsStr) {
    let Some(word) = loose_word(argument) else {
        return;
    };
    let mut cli = Cli::command();
    cli.build();
    if cli.find_subcommand(word).is_some() {
        return;
    }
    let lower = word.to_ascii_lowercase();
    let distance = |name: &str| match name.starts_with(&lower) && lower.len() > 2 {
        true => 0,
        false => strsim::damerau_levenshtein(&lower, name),
    };
    let nearest = cli
        .get_subcommands()
        .map(|command| command.get_name())
        .min_by_key(|name| distance(name));
    if let Some(name) = nearest.filter(|&name| distance(name) <= 2.min(name.len() / 2)) {
        let message = format!("`{word}` is not a command or a file; did you mean `{name}`?\n");
        clap::Error::raw(ErrorKind::InvalidSubcommand, message).exit();
    }
}
