//! Diagnostics for standard error.

use std::fmt::Display;
use std::io::{Write, stderr};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use sudoku_ilp::parse::{ParseError, Setting};

use crate::text::escaped;

const ERROR: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();

pub enum Message {
    Error(String),
    /// About the puzzle on this line of this source.
    Remark(String, u64, String),
    /// Something in this source that is nearly a puzzle.
    Invalid(String, ParseError),
}

impl Message {
    /// One line, with styles that the stream may strip.
    pub fn render(&self) -> String {
        match self {
            Self::Error(text) => format!("{ERROR}error{ERROR:#}: {}", escaped(text)),
            Self::Remark(source, line, text) => format!(
                "{BOLD}{}:{line}{BOLD:#}: {}",
                escaped(source),
                escaped(text)
            ),
            Self::Invalid(source, error) => Self::Error(headline(source, error)).render(),
        }
    }

    /// With the text at fault, if there is any, cut to fit a terminal this wide.
    pub fn render_with_snippet(&self, width: usize) -> String {
        let Self::Invalid(source, error) = self else {
            return self.render();
        };
        let (excerpt, fault) = error.excerpt();
        let snippet = Snippet::source(excerpt)
            .line_start(error.line() as usize)
            .annotation(AnnotationKind::Primary.span(fault));
        let report = Level::ERROR
            .primary_title(escaped(&headline(source, error)))
            .element(snippet);
        Renderer::styled().term_width(width).render(&[report])
    }
}

fn headline(source: &str, error: &ParseError) -> String {
    let line = error.line();
    let column = error.column();
    format!("{source}:{line}:{column}: {}{}", error.cause(), cure(error))
}

/// The end of an error's sentence: the option that would settle it, if one would.
pub fn cure(error: &ParseError) -> &'static str {
    match error.setting() {
        None => "",
        Some(Setting::Boxes) => "; give the shape with --box",
        Some(Setting::Alphabet) => "; say which with --alphabet 1 or --alphabet 0",
        Some(Setting::PuzzleColumn) => "; name the right one with --puzzle-column",
        Some(Setting::SolutionColumn) => "; pick one with --solution-column",
    }
}

/// There is nowhere left to report a failure to write to standard error.
pub fn say(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// The columns of the terminal. Without one, a snippet has room for an 81-character line and its margins.
pub fn width() -> usize {
    terminal_size::terminal_size_of(stderr()).map_or(140, |(width, _)| width.0.into())
}
