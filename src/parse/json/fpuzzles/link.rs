//! f-puzzles and SudokuPad links, which carry their JSON compressed with lz-string.

use percent_encoding::percent_decode;

use crate::parse::split::MAX_LINE;
use crate::parse::text::Span;

const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The JSON in the line's link, or why there is none; `None` if the line has no puzzle link.
pub fn find(line: Span) -> Option<(Span, Result<String, &'static str>)> {
    memchr::memchr2(b'/', b'?', line.text())?;
    // Every object that starts with `{"` compresses to text that starts with `N4`.
    let after = |mark: &str| {
        line.find(format!("{mark}N4").as_bytes())
            .map(|at| at + mark.len())
    };
    let on = |site: &[u8]| line.find(site).is_some();
    let known_site = on(b"f-puzzles.com/") || on(b"sudokupad.") || on(b"crackingthecryptic.com/");
    if let Some(start) = ["load=", "fpuzzles", "fpuz"].into_iter().find_map(after) {
        let rest = line.after(start);
        let length = rest
            .text()
            .iter()
            .take_while(|byte| BASE64.contains(byte) || b"%=-$ ".contains(byte))
            .count();
        Some((
            rest.part(0, length),
            decompress(rest.part(0, length).text()),
        ))
    } else if known_site && !line.text().trim_ascii().contains(&b' ') {
        Some((
            line,
            Err(
                "this link does not carry an f-puzzles puzzle; short links and other formats cannot be read",
            ),
        ))
    } else {
        None
    }
}

/// lz-string's LZW. The lz-str crate cannot be stopped, and a link of 100 kB can grow to gigabytes.
fn decompress(payload: &[u8]) -> Result<String, &'static str> {
    const DAMAGED: &str = "the link is damaged or cut short";
    // Mail and chat programs turn `+` into a space, and lz-string's URI alphabet has `-` for `/`.
    let sextets = percent_decode(payload).map_while(|byte| match byte {
        b' ' => Some(62),
        b'-' => Some(63),
        _ => BASE64.iter().position(|&symbol| symbol == byte),
    });
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |k| sextet >> k & 1));
    let mut read = |width: u32| {
        (0..width)
            .try_fold(0, |value, k| Some(value | bits.next()? << k))
            .ok_or(DAMAGED)
    };

    // Each phrase is a stretch of the text so far. Codes 0 to 2 are commands.
    let mut text: Vec<u16> = Vec::new();
    let mut phrases = vec![0..0; 3];
    let mut previous = None;
    loop {
        let start = text.len();
        let largest_code = phrases.len() - usize::from(previous.is_none());
        let code = read(largest_code.ilog2() + 1)?;
        if code == 2 {
            return Ok(String::from_utf16_lossy(&text));
        } else if code < 2 {
            text.push(read(8 << code)? as u16);
            phrases.push(start..start + 1);
        }
        // The phrase before, and the first character of this one.
        phrases.extend(previous.replace(start).map(|previous| previous..start + 1));
        if code > 2 {
            for at in phrases.get(code).ok_or(DAMAGED)?.clone() {
                text.push(text[at]);
            }
        }
        if text.len() > MAX_LINE {
            return Err("the link expands to more than 1 MiB");
        }
    }
}
