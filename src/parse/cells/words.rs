//! Cuts a line into words, and says which words are cells.

use std::borrow::Cow;
use std::iter::from_fn;
use std::ops::Range;

use super::token::{Token, UNKNOWN, is_blank};

/// Whether the byte can stand between cells: spaces, delimiters, brackets, quotes and frames.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    const SEPARATORS: [bool; 256] = {
        let mut list: &[u8] = b" \t\n\r\x0c\x1a,;:|!/\\=[](){}<>&\"'`";
        let mut table = [false; 256];
        while let [byte, rest @ ..] = list {
            table[*byte as usize] = true;
            list = rest;
        }
        table
    };
    SEPARATORS[usize::from(byte)]
}

/// Whether the byte is a cell as it is nearly always written.
#[inline]
pub fn is_cell(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'.')
}

/// The runs of bytes between separators, from `at` on. Tag names, arrows and joints are layout.
#[inline]
pub fn words(text: &[u8], mut at: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let runs = from_fn(move || {
        let start = at + text[at..].iter().position(|&byte| !is_separator(byte))?;
        let length = text[start..].iter().position(|&byte| is_separator(byte));
        at = length.map_or(text.len(), |length| start + length);
        Some(start..at)
    });
    runs.filter(|word| match text[word.clone()] {
        [b'+'] => false,
        [b'-'] => !text[..word.start].ends_with(b"<") && !text[word.end..].starts_with(b">"),
        [b'a'..=b'w', ..] => !matches!(text[..word.start], [.., b'<'] | [.., b'<', b'/']),
        _ => true,
    })
}

/// The word as one cell: a symbol, a number, a program's word for nothing, or candidates.
#[inline]
pub fn cell(text: &[u8], word: Range<usize>) -> Option<Token> {
    let (symbol, candidates) = match text[word.clone()] {
        [symbol] if symbol.is_ascii_alphanumeric() || is_blank(symbol) => (symbol, 0),
        ref long => long_cell(long)?,
    };
    Some(Token {
        candidates,
        ..Token::new(symbol, word)
    })
}

fn long_cell(word: &[u8]) -> Option<(u8, u16)> {
    const NOTHING: [&str; 11] = [
        "None", "null", "nil", "NaN", "nan", "NA", "-1", "__", "--", "..", "**",
    ];
    if NOTHING.iter().any(|name| name.as_bytes() == word) {
        return Some((b'.', 0));
    }
    // NumPy and pandas write whole numbers as `5.` and `5.0`.
    let whole = word.strip_suffix(b".0").or(word.strip_suffix(b"."));
    let number = match *whole.unwrap_or(word) {
        [units @ b'0'..=b'9'] => Some(units - b'0'),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (units - b'0')),
        _ => None,
    };
    // Forums flag the cells that they speak of.
    let digits = whole.filter(|whole| whole.len() == 1).unwrap_or(word);
    let digits = digits.iter().filter(|byte| !b"*#-+^@".contains(byte));
    let is_list = digits.clone().all(|byte| matches!(byte, b'1'..=b'9'))
        && digits.clone().is_sorted_by(|a, b| a < b);
    let bits = digits.filter(|_| is_list).map(|digit| 1 << (digit - b'0'));
    let candidates = bits.sum();
    let symbol = number.and_then(|number| char::from_digit(number.into(), 26));
    let symbol = symbol.map_or(UNKNOWN, |symbol| symbol.to_ascii_uppercase() as u8);
    (number.is_some() || candidates != 0).then_some((symbol, candidates))
}

/// Adds each character of the word as a cell. HoDoKu puts a `+` before some.
#[inline]
pub fn push_symbols(text: &[u8], word: Range<usize>, out: &mut Vec<Token>) {
    out.reserve(word.len());
    for at in word {
        match (text[at], out.last_mut()) {
            (b'+', _) => {}
            // The rest of a character in UTF-8.
            (0x80..0xc0, Some(last)) => last.end += 1,
            _ => out.push(Token::single(text, at)),
        }
    }
}

/// Replaces what word processors, web pages and box drawing put in place of ASCII.
#[inline(always)]
pub fn folded(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        text.into()
    } else {
        fold(text).into_bytes().into()
    }
}

fn fold(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        // Text in other encodings only has to stay apart from cells. 0xA0 is a space in most.
        let others = chunk.invalid().iter().map(|&byte| match byte {
            0xa0 => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        });
        for c in chunk.valid().chars().chain(others) {
            match c {
                '\u{feff}' | '\u{200b}'..='\u{200f}' => {}
                '…' => text.push_str("..."),
                '·' | '•' | '∙' | '⋅' | '・' | '□' => text.push('.'),
                '‐'..='―' | '−' => text.push('-'),
                '‘' | '’' | '“' | '”' => text.push('\''),
                '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => text.push('|'),
                '\u{2500}'..='\u{257f}' => text.push('+'),
                '！'..='～' => text.push(char::from((c as u32 - 0xfee0) as u8)),
                _ if !c.is_ascii() && c.is_whitespace() => text.push(' '),
                _ => text.push(c),
            }
        }
    }
    text
}
