//! What the name of a column or a key says of its contents.

use crate::parse::{ParseOptions, variants};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    Solution,
    /// A variant's rule, unless it is switched off.
    Rule,
    /// It may name a variant.
    Type,
    /// A `region`, which is a jigsaw's map if it is long, and otherwise a place.
    Region,
    Other,
}

const PUZZLE: &str = "puzzle puzzles quiz quizzes question questions";
const SOLUTION: &str = "solution solutions answer answers solved sol solution_string solution_grid \
    solved_board solved_grid solved_puzzle";
const PROGRESS: &str = "progress entries";
const TYPE: &str = "type kind mode category puzzle_type game_type sudoku_type puzzletype gametype \
    columns";

/// Parts of the names of variants, and names that mean a rule only as a whole.
const RULE_PARTS: &str = "antiking arrow betweenline cage consecutive diagonal disjoint hyper \
    inequalit irregular jigsaw killer knight kropki palindrome quadruple region renban sandwich \
    skyscraper thermo whisper windoku";
const RULES: &str = "areas blocks boxes constraint constraints difference dots even extra_rules \
    greater_than odd parity ratio rule rules ruleset sums variant variants xv";

/// Words that only happen to contain one of those parts.
const EVERYDAY: &str = "hyperlink hyperparam hypertext narrow regional sparrow";

/// What a rule's key may say of a classic puzzle.
const CLASSIC: &str = "0 3x3 9x9 apply classic false n na nan no none normal null plain regular \
    rules standard sudoku vanilla";

pub fn role(name: &[u8], options: &ParseOptions) -> Role {
    let is_chosen = |chosen: &Option<String>| {
        let chosen = chosen.as_ref()?;
        Some(name.trim_ascii().eq_ignore_ascii_case(chosen.as_bytes()))
    };
    let is_rule = names_a_variant(name);
    let name = name.trim_ascii();
    let is_in = |list: &str| {
        list.split_whitespace()
            .any(|known| name.eq_ignore_ascii_case(known.as_bytes()))
    };
    let as_puzzle = is_chosen(&options.puzzle_column);
    let as_solution = is_chosen(&options.solution_column);
    match (as_puzzle, as_solution) {
        (Some(true), _) => Role::Puzzle,
        (_, Some(true)) => Role::Solution,
        (None, _) if is_in(PUZZLE) => Role::Puzzle,
        (_, None) if is_in(SOLUTION) || options.progress && is_in(PROGRESS) => Role::Solution,
        _ if is_in(TYPE) => Role::Type,
        _ if is_in("region") => Role::Region,
        _ if is_rule || is_in(RULES) => Role::Rule,
        _ => Role::Other,
    }
}

impl Role {
    pub fn may_be_a_rule(self) -> bool {
        matches!(self, Self::Rule | Self::Type | Self::Region)
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Self::Puzzle | Self::Solution)
    }

    /// Whether a field in this role and with this text adds a rule that the options do not have.
    pub fn adds_a_rule(self, text: &[u8], options: &ParseOptions) -> bool {
        let is_known = |word: &String| {
            let is_asked_for = |rule: &crate::GridRule| letters(rule.name().as_bytes()) == *word;
            word.is_empty()
                || CLASSIC.split(' ').any(|known| known == word)
                || options.rules.iter().any(is_asked_for)
        };
        // Among keys and values, as in `{"0": false}`, only the values count.
        let words = text.split(|byte| b" ,".contains(byte));
        let words = words
            .filter_map(|word| word.rsplit(|&byte| byte == b':').next())
            .map(letters);
        let mut unknown = words.filter(|word| !is_known(word));
        match self {
            Self::Rule => unknown.next().is_some(),
            Self::Type => unknown.any(|word| {
                let word = word.as_bytes();
                names_a_variant(word) || variants::named_in(word).is_some() || word == b"x"
            }),
            Self::Region => text.len() >= 36,
            Self::Puzzle | Self::Solution | Self::Other => false,
        }
    }
}

pub fn names_a_variant(name: &[u8]) -> bool {
    let name = letters(name);
    let has_any = |parts: &str| parts.split_whitespace().any(|part| name.contains(part));
    has_any(RULE_PARTS) && !has_any(EVERYDAY)
}

/// The letters and digits, in lower case.
fn letters(text: &[u8]) -> String {
    let kept = text.iter().filter(|byte| byte.is_ascii_alphanumeric());
    kept.map(|byte| char::from(byte.to_ascii_lowercase()))
        .collect()
}
