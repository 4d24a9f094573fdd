//! What `#[tick_input(…)]` means on a field.

use crate::attr::{self, Entry, Vocabulary, Word};
use crate::errors::Errors;
use crate::item::FieldRule;
use proc_macro2::TokenStream;
use syn::{Path, parse::Parse};

pub enum Rule {
    /// By the type's own `TickInput`.
    Own,
    Held,
    Delta,
    Pulse,
    Events,
    Flags {
        keep: TokenStream,
    },
    Skip,
    With(Path),
    Mistaken,
}

impl FieldRule for Rule {
    const VOCABULARY: Vocabulary = Vocabulary {
        attribute: "tick_input",
        field_words: &[
            Word(&["held"]),
            Word(&["delta"]),
            Word(&["pulse"]),
            Word(&["events"]),
            Word(&["flags(keep = MASK)"]),
            Word(&["skip"]),
            Word(&["with = path::to::module"]),
        ],
    };
    const MISTAKEN: Self = Self::Mistaken;

    fn new(entries: &[Entry], errors: &mut Errors) -> Self {
        let Some(entry) = attr::only_one(entries, errors) else { return Self::Own };
        match entry.name.to_string().as_str() {
            "held" => Self::Held,
            "delta" => Self::Delta,
            "pulse" => Self::Pulse,
            "events" => Self::Events,
            "flags" => {
                entry.inner_value("keep").map(|keep| Self::Flags { keep }).unwrap_or_else(|| {
                    errors.add(
                        &entry.name,
                        "write `flags(keep = MASK)`, where `MASK` has the bits that are held",
                    );
                    Self::Mistaken
                })
            }
            "skip" => Self::Skip,
            "with" => entry
                .parse(
                    Path::parse,
                    "the path of a module with `accumulate`, `split` and `clear`",
                    errors,
                )
                .map_or(Self::Mistaken, Self::With),
            other => unreachable!("`{other}` is in the vocabulary but has no meaning"),
        }
    }
}
