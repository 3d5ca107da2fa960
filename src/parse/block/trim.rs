//! Cuts away what stands on a row's line besides its cells.

use itertools::Itertools;

use crate::parse::cells::is_empty;
use crate::parse::text::{Line, Span};

pub fn cells_of(line: Line) -> Span {
    without_note(without_source(line.span()))
}

/// The row without words after its cells, such as `<- stuck here`.
fn without_note(span: Span) -> Span {
    let is_prose = |word: &Span| {
        word.len() > 2
            && !is_empty(word.text())
            && word.text().iter().all(u8::is_ascii_alphabetic)
            && word.text().iter().any(|byte| matches!(byte, b'a'..=b'w'))
    };
    let Some(note) = span.words().find(is_prose) else {
        return span;
    };
    let cells = Span {
        end: note.start,
        ..span
    };
    let arrow = cells.find(b"<-").or(cells
        .find(b" - ")
        .filter(|at| at + 3 == cells.len() && !cells.text()[..*at].contains(&b'-')));
    let cells = cells.part(0, arrow.unwrap_or(cells.len()));
    let is_row = cells.words().map(Span::len).all_equal()
        && cells.symbols().count().max(
            cells
                .delimiter()
                .map_or(0, |delimiter| cells.fields(delimiter).count()),
        ) >= 9;
    if is_row { cells } else { span }
}

/// The line without a comment after its cells, or program source around them.
fn without_source(mut span: Span) -> Span {
    if !span.text().iter().any(|byte| b"#/]}=([{:".contains(byte)) {
        return span;
    }
    for (mark, kept) in [
        (" #", 0),
        ("\t#", 0),
        (",#", 1),
        ("//", 0),
        ("/*", 0),
        ("]]", 2),
        ("}}", 2),
    ] {
        span = span
            .find(mark.as_bytes())
            .map_or(span, |at| span.part(0, at + kept));
    }
    if span.text().trim_ascii().starts_with(b"- [") {
        // An item of a YAML list.
        return span.after(span.find(b"[").unwrap_or(0));
    }
    let text = span.text();
    let is_name = |text: &[u8]| {
        text.iter()
            .any(|&byte| byte.is_ascii_lowercase() && byte != b'x')
            || text.iter().filter(|byte| byte.is_ascii_uppercase()).count() > 2
    };
    let assigned = text
        .iter()
        .rposition(|&byte| byte == b'=')
        .filter(|&at| text[..at].iter().any(u8::is_ascii_alphabetic));
    let from = assigned.map_or(0, |at| at + 1);
    let openers: &[u8] = if assigned.is_some() {
        b"[({\"'`"
    } else {
        b"[({"
    };
    match text[from..].iter().position(|byte| openers.contains(byte)) {
        // `<game data="` is markup, and `Puzzle (1 2 3 4)` a title: source has a comma or a quote.
        Some(at)
            if (assigned.is_some() || is_name(&text[..at]) && text[at..].contains(&b','))
                && !text.trim_ascii().starts_with(b"<") =>
        {
            span.after(from + at)
        }
        _ if text
            .trim_ascii()
            .get(..3)
            .is_some_and(|word| word.eq_ignore_ascii_case(b"row")) =>
        {
            span.find(b":").map_or(span, |at| span.after(at + 1))
        }
        _ => span,
    }
}
