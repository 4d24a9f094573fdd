//! The words of `#[interpolate(…)]`, and which may stand together.

use crate::attr::{self, Entry, Vocabulary, Word};
use crate::errors::Errors;

pub const VOCABULARY: Vocabulary = Vocabulary {
    attribute: "interpolate",
    type_words: &[attr::CRATE, attr::BOUND, Word(&["remote = path::to::Type"]), Word(&["skip"])],
    field_words: &[
        Word(&["skip"]),
        Word(&["snap", "snap = 0.25"]),
        Word(&["omit"]),
        Word(&["round"]),
        Word(&["radians"]),
        Word(&["degrees"]),
        Word(&["wrap = START..END", "wrap"]),
        Word(&["slerp"]),
        Word(&["with = path::to::function"]),
        Word(&["rule = VALUE"]),
        Word(&["each(ATTRIBUTES)"]),
        Word(&["by_index"]),
        Word(&["key", "key = FUNCTION"]),
        Word(&["cut"]),
        Word(&["teleport = DISTANCE"]),
        Word(&["velocity = FIELD"]),
        Word(&["via = Type"]),
        Word(&["flatten"]),
    ],
};

/// The words that add to another, each with those that it can't add to.
const MODIFIERS: [(&str, &[&str]); 4] = [
    ("teleport", &["skip", "snap", "omit", "key", "cut"]),
    (
        "velocity",
        &[
            "skip", "snap", "omit", "key", "cut", "round", "slerp", "with", "rule", "each",
            "by_index",
        ],
    ),
    (
        "flatten",
        &[
            "skip", "snap", "omit", "key", "cut", "round", "radians", "degrees", "wrap", "slerp",
            "with", "each", "by_index",
        ],
    ),
    ("via", &["omit"]),
];

/// These act on the struct that holds a field, and an element has none.
const NOT_IN_EACH: [&str; 4] = ["omit", "cut", "flatten", "velocity"];

/// The attributes of a field, or of its elements.
pub struct Words<'a> {
    entries: &'a [Entry],
    /// The one that says how the value blends.
    pub main: Option<&'a Entry>,
    /// The function of `each(key = …)`.
    pub pairing: Option<&'a Entry>,
}

impl<'a> Words<'a> {
    pub fn new(entries: &'a [Entry], in_each: bool, errors: &mut Errors) -> Self {
        let (mut pairing, mut mains) = (None, Vec::new());
        for entry in entries {
            let name = entry.name.to_string();
            if name == "key" && in_each && !entry.value.is_empty() {
                pairing = Some(entry);
            } else if name == "key" && in_each {
                errors.add(&entry.name, "say what the key is: `each(key = |element| element.id)`");
            } else if name == "key" && !entry.value.is_empty() {
                errors.add(
                    &entry.name,
                    "write `key` on an element's id, or `each(key = …)` on a sequence",
                );
            } else if in_each && NOT_IN_EACH.contains(&name.as_str()) {
                errors.add(
                    &entry.name,
                    format!(
                        "`{name}` can't go in `each`: put it on a field of the element's own struct"
                    ),
                );
            } else if name == "by_index" && entries.iter().any(|other| other.name == "each") {
                // Alone it says how the value blends, as `each` does with nothing in it.
            } else if MODIFIERS.iter().all(|&(modifier, _)| modifier != name) {
                mains.push(entry);
            }
        }
        let words = Self { entries, main: attr::only_one(mains, errors), pairing };
        if let Some(main) = words.main {
            words.check_modifiers(main, errors);
        }
        words
    }

    pub fn get(&self, name: &str) -> Option<&'a Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    pub fn is(&self, names: &[&str]) -> bool {
        self.main.is_some_and(|main| names.iter().any(|name| main.name == name))
    }

    fn check_modifiers(&self, main: &Entry, errors: &mut Errors) {
        let clash = MODIFIERS.iter().filter(|(_, clashes)| self.is(clashes));
        if let Some(modifier) = clash.filter_map(|(name, _)| self.get(name)).next() {
            attr::only_one([main, modifier], errors);
        } else if self.is(&["radians", "degrees"]) && self.get("teleport").is_some() {
            errors.add(
                &main.name,
                "to use `teleport` on an angle, give its range instead: `wrap = 0.0..360.0`",
            );
        }
    }
}
