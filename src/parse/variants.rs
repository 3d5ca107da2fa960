//! The names of variants, as they occur in a link's address or in a record's `type`.

use itertools::Itertools;

/// Each is known with `sudoku` before or after it, too.
const VARIANTS: &str = "antiking antiknight argyle arrow asterisk centerdot centredot colour consecutive \
    diagonal disjoint evenodd futoshiki gattai girandola greaterthan hyper inequality irregular \
    jigsaw kakuro kenken killer kropki littlekiller nonconsecutive nonomino oddeven palindrome \
    renban samurai sandwich skyscraper squiggly sumdoku thermo thermometer whispers windoku xv";

/// The variant that a word of the text names, or two words in succession do.
pub fn named_in(text: &[u8]) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let words = text.split(|byte| !byte.is_ascii_alphabetic());
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    let phrases = words.windows(2).chain(words.windows(1));
    phrases.map(<[_]>::concat).find_map(|phrase| {
        let bare = phrase.trim_prefix(b"sudoku").trim_suffix(b"sudoku");
        match bare {
            b"x" if bare != phrase => Some("diagonal"),
            _ => VARIANTS.split(' ').find(|name| name.as_bytes() == bare),
        }
    })
}
