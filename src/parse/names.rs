//! What the name of a column, a key or a label says of what stands under it.

use itertools::Itertools;

use super::cursor::Line;
use super::error::ParseError;
use super::options::ParseOptions;
use super::stated::box_shape;
use crate::puzzle::BoxShape;

const UNREAD_RULE: &str =
    "holds rules that are not read; give a variant as valid f-puzzles JSON, as in docs/variants.md";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    Solution,
    Progress,
    /// A variant's rule, unless it is switched off.
    Rule,
    /// An everyday word such as `ratio`, which is a rule only if it holds clues.
    Clues,
    /// A word such as `type`, whose value may name a variant.
    Type,
    /// `box`, whose value may be a shape.
    Box,
    #[default]
    Other,
}

const PUZZLE: &[&str] = &[
    "puzzle",
    "puzzles",
    "quiz",
    "quizzes",
    "question",
    "questions",
];
const PROGRESS: &[&str] = &["progress", "entries"];

#[rustfmt::skip]
const SOLUTION: &[&str] = &[
    "solution", "solutions", "answer", "answers", "solved", "sol", "solution_string",
    "solution_grid", "solved_board", "solved_grid", "solved_puzzle",
];

#[rustfmt::skip]
const TYPE: &[&str] = &[
    "type", "kind", "mode", "category", "puzzle_type", "game_type", "sudoku_type", "puzzletype",
    "gametype",
];

/// Names under which any text that is not [`CLASSIC`] is a rule.
#[rustfmt::skip]
const RULES: &[&str] = &[
    "rule", "rules", "ruleset", "extra_rules", "constraint", "constraints", "variant", "variants",
];

#[rustfmt::skip]
const CLUES: &[&str] = &[
    "areas", "blocks", "boxes", "clone", "difference", "dots", "even", "maximum", "minimum",
    "negative", "odd", "parity", "ratio", "region", "sums",
];

/// Variants and their clues, in alphabetical order. Each is also known in the plural, and
/// with `line` after it or `sudoku` on either side.
#[rustfmt::skip]
const VARIANTS: &[&str] = &[
    "antiking", "antiknight", "argyle", "arrow", "asterisk", "between", "boxindexer", "cage",
    "centerdot", "centredot", "coloursudoku", "columnindexer", "consecutive", "diagonal", "disjoint",
    "disjointgroup", "doublearrow", "entropic", "evenodd", "extraregion", "futoshiki", "gattai",
    "girandola", "greaterthan", "hyper", "inequalities", "inequality", "irregular", "jigsaw",
    "kakuro", "kenken", "killer", "killercage", "knight", "knightsmove", "kropki", "littlekiller",
    "littlekillersum", "lockout", "modular", "nabner", "nonconsecutive", "nonomino", "oddeven",
    "palindrome", "quadruple", "regionmap", "regions", "regionsum", "renban", "rowindexer",
    "samurai", "sandwich", "sandwiches", "sandwichsum", "skyscraper", "slowthermometer", "squiggly",
    "sumdoku", "thermo", "thermometer", "whisper", "windoku", "xsum", "xv", "zipper",
];

/// What a rule's key may say of a classic puzzle.
#[rustfmt::skip]
const CLASSIC: &[&str] = &[
    "", "0", "00", "3x3", "9x9", "apply", "classic", "false", "n", "na", "nan", "no", "none",
    "normal", "null", "off", "plain", "regular", "rules", "standard", "sudoku", "vanilla",
];

/// A map of regions or a list of clues is at least this long, and a place's name is not.
const SHORTEST_CLUES: usize = 36;

impl ParseOptions {
    pub(super) fn role(&self, name: &[u8]) -> Role {
        let name = name.trim_ascii();
        let is_in = |list: &[&str]| is_among(name, list);
        match self.grid_role(name) {
            Role::Other if is_in(&["box"]) => Role::Box,
            Role::Other if is_in(TYPE) => Role::Type,
            Role::Other if is_in(CLUES) => Role::Clues,
            Role::Other if is_in(RULES) || variant(name).is_some() => Role::Rule,
            role => role,
        }
    }

    /// The role of a name, among those that a grid can have.
    pub(super) fn grid_role(&self, name: &[u8]) -> Role {
        let is_named = |chosen: &Option<String>, usual: &[&str]| match chosen {
            Some(chosen) => is_among(name, &[chosen]),
            None => is_among(name, usual),
        };
        // A name that the user has chosen wins over what it usually means.
        if is_named(&self.solution_column, &[]) {
            Role::Solution
        } else if is_named(&self.puzzle_column, PUZZLE) {
            Role::Puzzle
        } else if is_named(&self.solution_column, SOLUTION) {
            Role::Solution
        } else if is_among(name, PROGRESS) {
            Role::Progress
        } else {
            Role::Other
        }
    }

    /// Whether a value in this role adds a rule that the options do not have.
    pub(super) fn is_unread_rule(&self, role: Role, value: &[u8]) -> bool {
        let is_asked_for = |word: &str| {
            self.rules
                .iter()
                .any(|rule| letters(rule.name().as_bytes()) == word)
        };
        let is_unknown = |word: String| !CLASSIC.contains(&&*word) && !is_asked_for(&word);
        // Among keys and values, as in `{"on": false}`, only the values count.
        let words = value.split(|byte| b" ,".contains(byte));
        let mut words = words.filter_map(|word| word.rsplit(|&byte| byte == b':').next());
        match role {
            Role::Rule => words.any(|word| is_unknown(letters(word))),
            Role::Clues => {
                let is_switch = is_among(value, &["true", "yes"]);
                let is_list =
                    matches!(value, [b'[' | b'{', ..]) && self.is_unread_rule(Role::Rule, value);
                is_switch || is_list || value.len() >= SHORTEST_CLUES || names_a_cell(value)
            }
            Role::Box => {
                // The value may be a column of shapes.
                let values = value.split(|&byte| byte == b',').chain([value]);
                let usual = |shape: BoxShape| BoxShape::squarest(shape.size().into());
                values
                    .filter_map(box_shape)
                    .any(|shape| self.boxes.or(usual(shape)) != Some(shape))
            }
            Role::Type if letters(value) == "x" => !is_asked_for("diagonal"),
            Role::Type => variants(value).any(|name| !is_asked_for(name)),
            _ => false,
        }
    }
}

impl Role {
    pub fn may_be_a_rule(self) -> bool {
        matches!(self, Self::Rule | Self::Clues | Self::Type | Self::Box)
    }
}

/// The error for a value that holds a rule, since a verdict without the rule would be wrong.
pub fn unread_rule(name: &[u8], value: Line) -> ParseError {
    let name = String::from_utf8_lossy(name);
    value.error(&format!("`{name:.40}` {UNREAD_RULE}"))
}

/// Whether a list of objects under this name would be a variant's clues.
pub fn is_clue(name: &[u8]) -> bool {
    is_among(name, CLUES) || variant(name).is_some()
}

/// The first variant that the text names.
pub fn variant(text: &[u8]) -> Option<&'static str> {
    variants(text).next()
}

/// The variants that the words of a text name, alone or two in succession. A capital letter starts
/// a word, as in `antiKnight`.
fn variants(text: &[u8]) -> impl Iterator<Item = &'static str> {
    let is_one_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic()
            && (b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase())
    };
    let words = text
        .chunk_by(is_one_word)
        .filter(|word| word[0].is_ascii_alphabetic());
    let mut words = words.map(letters).peekable();
    let phrases = std::iter::from_fn(move || {
        let word = words.next()?;
        let pair = words
            .peek()
            .and_then(|next| known_variant(&(word.clone() + next)));
        Some(
            pair.inspect(|_| drop(words.next()))
                .or_else(|| known_variant(&word)),
        )
    });
    phrases.flatten()
}

fn known_variant(phrase: &str) -> Option<&'static str> {
    let bare = phrase.trim_prefix("sudoku").trim_suffix("sudoku");
    let singular = bare.trim_suffix('s').trim_suffix("line");
    match bare {
        "x" if bare != phrase => Some("diagonal"),
        _ => [phrase, bare, singular]
            .into_iter()
            .dedup()
            .find_map(|name| Some(VARIANTS[VARIANTS.binary_search(&name).ok()?])),
    }
}

/// Whether the text has a name such as `r1c2`.
pub fn names_a_cell(text: &[u8]) -> bool {
    let is_name =
        |four: &[u8; 4]| matches!(four, [b'r' | b'R', b'1'..=b'9', b'c' | b'C', b'1'..=b'9']);
    text.array_windows().any(is_name)
}

fn is_among(name: &[u8], list: &[&str]) -> bool {
    list.iter()
        .any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

/// The letters and digits, in lower case.
fn letters(text: &[u8]) -> String {
    let kept = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
    kept.map(|byte| char::from(byte.to_ascii_lowercase()))
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_variants_are_in_order_for_a_binary_search() {
        assert!(super::VARIANTS.is_sorted());
    }
}
