//! Strict reading of other programs' JSON. Every value must have the type that its key calls for,
//! and every key must be read, because a key that is passed over may be part of a rule.

use itertools::Itertools;
use serde_json::Value;

use crate::parse::members::Members;

/// A value, or what is wrong with it.
pub type Read<T> = Result<T, String>;

/// A JSON object, with those of its keys that have not been read yet.
pub struct Object<'a> {
    unread: Vec<(&'a String, &'a Value)>,
}

impl<'a> Object<'a> {
    /// Lets `read` take the keys that it knows, and refuses any other that says something.
    pub fn read<T>(json: &'a Value, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        let keys = json.as_object().ok_or_else(|| not(json, "an object"))?;
        let unread = keys.iter().collect();
        let mut object = Self { unread };
        let value = read(&mut object)?;
        // Even `false` may change a clue, as `"unique": false` would a cage.
        let says_something = |json: &Value| !is_void(json) || json.is_boolean();
        match object.unread.iter().find(|(_, json)| says_something(json)) {
            Some((key, _)) => Err(format!("the key `{}` is not supported", brief(key))),
            None => Ok(value),
        }
    }

    /// Passes over keys that are known to constrain nothing.
    pub fn skip(&mut self, keys: &[&str]) {
        self.unread.retain(|(key, _)| !keys.contains(&key.as_str()));
    }

    /// Passes over the keys that are switched off.
    pub fn skip_false(&mut self) {
        self.unread.retain(|(_, json)| **json != false);
    }

    /// Passes over all the keys that are left.
    pub fn skip_all(&mut self) {
        self.unread.clear();
    }

    /// The value of a key as it stands, if the object has the key.
    pub fn take(&mut self, key: &str) -> Option<&'a Value> {
        let place = self.unread.iter().position(|(name, _)| *name == key)?;
        Some(self.unread.remove(place).1)
    }

    /// The value of a key that may be missing, `null` or an empty text.
    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Read<T>,
    ) -> Read<Option<T>> {
        let json = self.take(key).filter(|json| !json.is_null() && *json != "");
        let value = json.map(read).transpose();
        value.map_err(|fault| format!("`{key}`: {fault}"))
    }

    pub fn required<T>(&mut self, key: &str, read: impl FnOnce(&'a Value) -> Read<T>) -> Read<T> {
        let value = self.optional(key, read)?;
        value.ok_or_else(|| format!("`{key}` is missing"))
    }

    /// The elements of a list that may be missing.
    pub fn each<T>(&mut self, key: &str, read: impl FnMut(&'a Value) -> Read<T>) -> Read<Vec<T>> {
        let elements = self.optional(key, |json| list(json, read))?;
        Ok(elements.unwrap_or_default())
    }
}

pub fn list<'a, T>(json: &'a Value, read: impl FnMut(&'a Value) -> Read<T>) -> Read<Vec<T>> {
    let elements = json.as_array().ok_or_else(|| not(json, "a list"))?;
    elements.iter().map(read).collect()
}

pub fn text(json: &Value) -> Read<&str> {
    json.as_str().ok_or_else(|| not(json, "a text"))
}

/// Scripts write `1` and `0` for true and false.
pub fn flag(json: &Value) -> Read<bool> {
    match (json.as_bool(), json.as_u64()) {
        (Some(true), _) | (_, Some(1)) => Ok(true),
        (Some(false), _) | (_, Some(0)) => Ok(false),
        _ => Err(not(json, "true or false")),
    }
}

/// f-puzzles writes numbers as text, and some programs write every number as `9.0`.
pub fn number<T: TryFrom<i64>>(json: &Value) -> Read<T> {
    let number = json.as_f64().or_else(|| json.as_str()?.trim().parse().ok());
    let whole = number.filter(|number| number.fract() == 0.0);
    let fitting = whole.and_then(|whole| T::try_from(whole as i64).ok());
    fitting.ok_or_else(|| not(json, "a number that fits here"))
}

/// Whether the value says nothing, as when a rule is listed but switched off.
pub fn is_void(json: &Value) -> bool {
    matches!(json, Value::Null | Value::Bool(false))
        || json == ""
        || json.as_array().is_some_and(Vec::is_empty)
}

/// The fault of a value that is not what was wanted.
pub fn not(json: &Value, wanted: &str) -> String {
    format!("{} is not {wanted}", brief(&json.to_string()))
}

/// Enough of a text to find it by.
pub fn brief(text: &str) -> &str {
    &text[..text.floor_char_boundary(40)]
}

/// The value of a text. The library would keep only the last of two keys with one name, so keys are
/// first looked at as they are written.
pub fn parse(json: &str) -> Read<Value> {
    let value = serde_json::from_str(json).map_err(|_| "this is not valid JSON")?;
    let may_lack_a_key = count_keys(&value) < json.matches(':').count();
    match may_lack_a_key.then(|| repeated_key(json)).flatten() {
        Some(key) => Err(format!("the key `{}` comes twice", brief(key))),
        None => Ok(value),
    }
}

fn count_keys(json: &Value) -> usize {
    match json {
        Value::Object(keys) => keys.len() + keys.values().map(count_keys).sum::<usize>(),
        Value::Array(items) => items.iter().map(count_keys).sum(),
        _ => 0,
    }
}

fn repeated_key(json: &str) -> Option<&str> {
    let members = Members::of(json.trim_start());
    let keys = members.iter().map(|(key, _)| key);
    let own = keys.filter(|key| !key.is_empty()).duplicates().next();
    own.or_else(|| members.iter().find_map(|(_, value)| repeated_key(value)))
}
