//! What `#[tick_input(…)]` means on a field.

use crate::attr::{self, Entry, Vocabulary, Word};
use crate::errors::Errors;
use crate::item::{FieldRule, Site};
use proc_macro2::TokenStream;
use syn::{Path, Type, parse::Parse};

pub struct Rule {
    pub kind: Kind,
    /// The type that the kind acts on, if not the field's own.
    pub via: Option<Type>,
}

pub enum Kind {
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
        type_words: &[attr::CRATE, attr::BOUND],
        field_words: &[
            Word(&["held"]),
            Word(&["delta"]),
            Word(&["pulse"]),
            Word(&["events"]),
            Word(&["flags(keep = MASK)"]),
            Word(&["skip"]),
            Word(&["with = path::to::module"]),
            Word(&["via = Type"]),
        ],
    };
    const MISTAKEN: Self = Self { kind: Kind::Mistaken, via: None };

    fn new(entries: &[Entry], _: Site, errors: &mut Errors) -> Self {
        let (via, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.name == "via");
        let kind =
            attr::only_one(others, errors).map_or(Kind::Own, |entry| Kind::new(entry, errors));
        let via = via.first().and_then(|entry| entry.parse_type(errors));
        // These only copy or leave alone, which needs no conversion.
        let via = via.filter(|_| !matches!(kind, Kind::Held | Kind::Skip));
        Self { kind, via }
    }
}

impl Kind {
    fn new(entry: &Entry, errors: &mut Errors) -> Self {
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
