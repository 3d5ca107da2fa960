//! A line that may be one row of a grid, and the three ways to cut it into cells.

use itertools::Itertools;

use crate::parse::cells::{is_candidates, is_cell, is_empty};
use crate::parse::text::{Line, Span, is_blank};

/// Wider than any supported grid, so that one that is too large can be refused by name.
const WIDEST: usize = 49;

/// Longer than a framed row of 25 cells, or of nine cells' candidates.
const LONGEST: usize = 1000;

/// Stands for dashes that touch each other or a digit. Those are a rule unless the rows use them.
const DASHES: u8 = b'~';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// `5 3 0 12`, or candidates: `5 38 4 129`.
    Words,
    /// `53. .7. ...`
    Symbols,
    /// `5,3,,,7`
    Fields,
}

#[derive(Clone)]
pub struct Row {
    number: u64,
    text: Vec<u8>,
    /// Where the cells are, between any program source and any comment.
    start: usize,
    end: usize,
    /// The number of cells under each [`Reading`] that fits.
    widths: [Option<usize>; 3],
    /// The symbol that it uses for blanks.
    pub blank: Option<u8>,
    pub is_empty: bool,
    /// How many blank lines and rules stand before it.
    pub gap: usize,
}

/// What a line is to a block of rows.
pub enum Kind {
    Row(Row),
    /// A blank line, a rule or a frame.
    Gap,
    Text,
}

impl Row {
    pub fn classify(line: Line) -> Kind {
        // Most rows are digits and layout, and need none of the care below.
        let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b' ' | b',' | b'|');
        if line.text.iter().all(is_plain)
            && line.text.iter().any(u8::is_ascii_digit)
            && line.text.len() < 100
            && !is_date(line.text.trim_ascii())
        {
            return Some(Self::new(line.span())).filter(Self::is_wide_enough).map_or(Kind::Text, Kind::Row);
        }
        let body = without_note(without_source(line.span()));
        let text = body.text();
        let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() && !is_blank(*byte);
        if !text.iter().any(|byte| is_digit(byte) || !byte.is_ascii()) {
            let uniform = body.symbols().map(|symbol| symbol.text()[0]).all_equal();
            let row = (uniform && !text.contains(&b'+') && text.len() <= LONGEST).then(|| Self::new(body));
            return row
                .filter(|row| row.is_wide_enough() && (row.blank.is_some() || body.words().next().is_none()))
                .map_or(Kind::Gap, Kind::Row);
        }
        if text.len() > LONGEST || is_date(text.trim_ascii()) {
            return Kind::Text;
        }
        let words = body.words().filter(|word| !is_empty(word.text()) || word.len() == 1);
        let symbols = words.clone().flat_map(Span::symbols).map(|symbol| symbol.text()[0]);
        let letters = symbols.clone().filter(|&byte| !byte.is_ascii_digit() && !is_blank(byte));
        let (width, foreign) = (symbols.count(), letters.clone().count());
        // One wrong symbol for every blank is one slip.
        let foreign = if letters.clone().all_equal() { foreign.min(1) } else { foreign };
        let spaced = || body.words().all(|word| is_cell(word.text()));
        let is_row = match foreign {
            0 => true,
            // A slip of the finger must not turn a row into a title.
            1..=2 if (width >= 8 && words.clone().map(Span::len).all_equal()) || (width >= 4 && spaced()) => true,
            _ => {
                let one_case = letters.clone().all(|byte| byte.is_ascii_uppercase())
                    || letters.clone().all(|byte| byte.is_ascii_lowercase());
                let packed = width >= 10 && words.map(Span::len).all_equal() && foreign * 4 <= width * 3;
                one_case && (packed || spaced())
            }
        };
        is_row.then(|| Self::new(body)).filter(Self::is_wide_enough).map_or(Kind::Text, Kind::Row)
    }

    fn new(body: Span) -> Self {
        let fit = |count: usize, fits: bool| fits.then_some(count);
        let words = body.words();
        let as_words =
            fit(words.clone().count(), words.clone().all(|word| is_cell(word.text()) || is_candidates(word.text())));
        let as_fields =
            body.field_cells().and_then(|cells| fit(cells.len(), cells.iter().all(|cell| is_cell(cell.text()))));
        let blank = words.clone().find_map(|word| {
            let blank =
                word.text().iter().copied().find(|&byte| is_blank(byte)).or((word.text() == b"0").then_some(b'0'))?;
            Some(if blank == b'-' && word.len() > 1 { DASHES } else { blank })
        });
        Self {
            number: body.line.number,
            text: body.line.text[..body.line.text.len().min(body.end + LONGEST)].to_vec(),
            start: body.start,
            end: body.end,
            widths: [as_words, Some(body.symbols().count()), as_fields],
            blank,
            is_empty: words.flat_map(Span::text).all(|&byte| is_blank(byte)),
            gap: 0,
        }
    }

    fn is_wide_enough(&self) -> bool {
        self.widths.iter().flatten().any(|width| (4..=WIDEST).contains(width))
    }

    pub fn span(&self) -> Span<'_> {
        Span { line: Line { number: self.number, text: &self.text }, start: self.start, end: self.end }
    }

    pub fn width(&self, reading: Reading) -> Option<usize> {
        self.widths[reading as usize]
    }

    pub fn cells(&self, reading: Reading) -> Vec<Span<'_>> {
        match reading {
            Reading::Symbols => self.span().symbols().collect(),
            Reading::Fields => self.span().field_cells().unwrap_or_else(|| self.cells(Reading::Words)),
            Reading::Words => self.span().words().collect(),
        }
    }

    /// The row without its first word and the separator after that.
    pub fn unlabelled(&self) -> Self {
        let span = self.span();
        let label = span.words().next().map_or(span.start, |word| word.end);
        let quote = usize::from(self.text.get(label) == Some(&b'"'));
        let rest = Span { start: (label + quote + 1).min(span.end), ..span };
        // A pipe after the label may be the left edge of a frame.
        let framed = self.text.get(label) == Some(&b'|') && rest.text().trim_ascii().ends_with(b"|");
        Self::new(if framed { Span { start: label, ..span } } else { rest })
    }
}

/// Whether the text starts like `2024-01-15` or `15.1.2024`. No row has both zeros and other blanks.
fn is_date(text: &[u8]) -> bool {
    let parts = text.split(|byte| matches!(byte, b'-' | b'.' | b'/' | b' ')).next_array();
    let is_year = |part: &[u8]| matches!(part, [b'2', b'0', _, _]);
    let is_short = |part: &[u8]| (1..=2).contains(&part.len());
    matches!(parts, Some([a, b, c]) if is_short(b) && (is_year(a) && is_short(c) || is_short(a) && is_year(c)))
}

/// The row without words after its cells, such as `<- stuck here`.
fn without_note(span: Span) -> Span {
    let is_prose = |word: &Span| {
        word.len() > 2
            && !is_empty(word.text())
            && word.text().iter().all(u8::is_ascii_alphabetic)
            && word.text().iter().any(|byte| matches!(byte, b'a'..=b'w'))
    };
    let Some(note) = span.words().find(is_prose) else { return span };
    let cells = Span { end: note.start, ..span };
    let arrow = cells
        .find(b"<-")
        .or(cells.find(b" - ").filter(|at| at + 3 == cells.len() && !cells.text()[..*at].contains(&b'-')));
    let cells = cells.part(0, arrow.unwrap_or(cells.len()));
    let is_row = cells.words().map(Span::len).all_equal()
        && cells.symbols().count().max(cells.delimiter().map_or(0, |delimiter| cells.fields(delimiter).count())) >= 9;
    if is_row { cells } else { span }
}

/// The line without a comment after its cells, or program source around them.
fn without_source(mut span: Span) -> Span {
    if !span.text().iter().any(|byte| b"#/]}=([{:".contains(byte)) {
        return span;
    }
    for (mark, kept) in [(" #", 0), ("\t#", 0), (",#", 1), ("//", 0), ("/*", 0), ("]]", 2), ("}}", 2)] {
        span = span.find(mark.as_bytes()).map_or(span, |at| span.part(0, at + kept));
    }
    if span.text().trim_ascii().starts_with(b"- [") {
        // An item of a YAML list.
        return span.after(span.find(b"[").unwrap_or(0));
    }
    let text = span.text();
    let is_name = |text: &[u8]| {
        text.iter().any(|&byte| byte.is_ascii_lowercase() && byte != b'x')
            || text.iter().filter(|byte| byte.is_ascii_uppercase()).count() > 2
    };
    let assigned =
        text.iter().rposition(|&byte| byte == b'=').filter(|&at| text[..at].iter().any(u8::is_ascii_alphabetic));
    let from = assigned.map_or(0, |at| at + 1);
    let openers: &[u8] = if assigned.is_some() { b"[({\"'`" } else { b"[({" };
    match text[from..].iter().position(|byte| openers.contains(byte)) {
        // `<game data="` is markup, and `Puzzle (1 2 3 4)` a title: source has a comma or a quote.
        Some(at)
            if (assigned.is_some() || is_name(&text[..at]) && text[at..].contains(&b','))
                && !text.trim_ascii().starts_with(b"<") =>
        {
            span.after(from + at)
        }
        _ if text.trim_ascii().get(..3).is_some_and(|word| word.eq_ignore_ascii_case(b"row")) => {
            span.find(b":").map_or(span, |at| span.after(at + 1))
        }
        _ => span,
    }
}
