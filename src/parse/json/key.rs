//! What the key of a JSON value says of it.

use rustc_hash::FxHashMap;

use crate::parse::cells::words::is_cell;
use crate::parse::names::Role;
use crate::parse::options::ParseOptions;

/// Beyond so many different keys, they are ids or titles that will not come again.
const MOST_KEYS: usize = 1000;

/// An item of a list has the default key.
#[derive(Clone, Copy, Default)]
pub struct Key<'a> {
    pub name: &'a str,
    pub role: Role,
    /// Whether it names a variant over a list of puzzles, and so speaks only of those.
    pub is_heading: bool,
}

impl<'a> Key<'a> {
    /// A key that says nothing of its value.
    #[inline]
    pub fn plain(name: &'a str) -> Self {
        Self {
            name,
            ..Self::default()
        }
    }

    /// Whether it is an item of a list. pandas writes a list as an object whose keys are numbers.
    #[inline]
    pub fn is_item(self) -> bool {
        self.name.is_empty() || is_count(self.name)
    }
}

/// The roles of the names that have been met, since most records repeat them.
#[derive(Default)]
pub struct Keys(FxHashMap<String, Role>);

impl Keys {
    /// The key of a value in a collection with the role `outer`.
    #[inline]
    pub fn read<'a>(
        &mut self,
        name: &'a str,
        json: &str,
        outer: Role,
        options: &ParseOptions,
    ) -> Key<'a> {
        let mut key = Key::plain(name);
        if outer.may_be_a_rule() {
            // All that lies under a rule's key is part of that rule.
            return Key { role: outer, ..key };
        } else if !key.is_item() {
            key.role = self.role(name, options);
        }
        // `"puzzles": 2` beside a list is its length.
        let is_length =
            key.role == Role::Puzzle && name.ends_with('s') && (is_count(json) || json == "[]");
        if is_length {
            key.role = Role::Other;
        } else if key.role.may_be_a_rule() && self.holds_puzzles(json, options) {
            key.is_heading =
                key.role == Role::Rule && options.is_unread_rule(Role::Type, name.as_bytes());
            key.role = Role::Other;
        }
        key
    }

    fn holds_puzzles(&mut self, json: &str, options: &ParseOptions) -> bool {
        let mut strings = json.split('"').skip(1).step_by(2);
        let is_telling = |text: &str| is_grid(text) || self.role(text, options) == Role::Puzzle;
        json.starts_with(['[', '{']) && strings.any(is_telling)
    }

    #[inline]
    fn role(&mut self, name: &str, options: &ParseOptions) -> Role {
        if let Some(&role) = self.0.get(name) {
            return role;
        }
        let role = options.role(name.as_bytes());
        if self.0.len() < MOST_KEYS && name.len() < 100 {
            self.0.insert(name.into(), role);
        }
        role
    }
}

/// Whether a string spells a puzzle. A short one has to be exactly a small grid, and no number.
#[inline]
pub fn is_grid(text: &str) -> bool {
    let cells = || text.bytes().filter(is_cell).count();
    match text.len() {
        16 => cells() == 16 && text.contains(".."),
        36 | 64 => cells() == text.len() && text.bytes().all(|byte| byte != b'9'),
        length => length > 64 && cells() > 64,
    }
}

#[inline]
pub fn is_count(text: &str) -> bool {
    (1..10).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}
