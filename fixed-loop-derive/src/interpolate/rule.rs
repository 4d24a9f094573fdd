//! What `#[interpolate(…)]` means on a field.

use crate::attr::{self, Entry, Vocabulary, Word, is_punct};
use crate::errors::Errors;
use crate::item::FieldRule;
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::{ExprPath, parse::Parse};

pub struct Rule {
    pub blend: Blend,
    pub teleport: Option<TokenStream>,
}

pub enum Blend {
    /// By the type's own `Interpolate`.
    Own,
    Skip,
    Snap {
        at: TokenStream,
    },
    Omit,
    Round,
    Angle {
        full_turn: TokenStream,
    },
    Wrap {
        range: TokenStream,
    },
    Slerp,
    With(ExprPath),
    Key,
    Cut,
    Mistaken,
}

impl FieldRule for Rule {
    const VOCABULARY: Vocabulary = Vocabulary {
        attribute: "interpolate",
        field_words: &[
            Word(&["skip"]),
            Word(&["snap", "snap = 0.25"]),
            Word(&["omit"]),
            Word(&["round"]),
            Word(&["radians"]),
            Word(&["degrees"]),
            Word(&["wrap = START..END"]),
            Word(&["slerp"]),
            Word(&["with = path::to::function"]),
            Word(&["key"]),
            Word(&["cut"]),
            Word(&["teleport = DISTANCE"]),
        ],
    };
    const MISTAKEN: Self = Self { blend: Blend::Mistaken, teleport: None };

    fn new(entries: &[Entry], errors: &mut Errors) -> Self {
        let (teleport, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| entry.name == "teleport");
        let entry = attr::only_one(others, errors);
        let blend = entry.map_or(Blend::Own, |entry| Blend::new(entry, errors));
        if let (Some(teleport), Some(entry)) = (teleport.first(), entry) {
            match blend {
                Blend::Wrap { .. }
                | Blend::Round
                | Blend::Slerp
                | Blend::With(_)
                | Blend::Mistaken => {}
                Blend::Angle { .. } => errors.add(
                    &entry.name,
                    "to use `teleport` on an angle, give its range instead: `wrap = 0.0..360.0`",
                ),
                _ => drop(attr::only_one([entry, teleport], errors)),
            }
        }
        Self { blend, teleport: teleport.first().map(|entry| expression(entry, errors)) }
    }
}

impl Blend {
    fn new(entry: &Entry, errors: &mut Errors) -> Self {
        match entry.name.to_string().as_str() {
            "skip" => Self::Skip,
            "snap" if entry.value.is_empty() => Self::Snap { at: quote!(0.5) },
            "snap" => Self::Snap { at: expression(entry, errors) },
            "omit" => Self::Omit,
            "round" => Self::Round,
            "radians" => Self::Angle { full_turn: quote!(::core::f64::consts::TAU) },
            "degrees" => Self::Angle { full_turn: quote!(360.0) },
            "wrap" => Self::Wrap { range: range(entry, errors) },
            "slerp" => Self::Slerp,
            "with" => entry
                .parse(ExprPath::parse, "the path of a `fn(&T, &T, f32) -> T`", errors)
                .map_or(Self::Mistaken, Self::With),
            "key" => Self::Key,
            "cut" => Self::Cut,
            other => unreachable!("`{other}` is in the vocabulary but has no meaning"),
        }
    }
}

fn expression(entry: &Entry, errors: &mut Errors) -> TokenStream {
    if syn::parse2::<syn::LitStr>(entry.value.clone()).is_ok() {
        errors
            .add(&entry.value, format!("`{}` takes an expression: remove the quotes", entry.name));
    }
    entry.value.clone()
}

/// Catches what is plainly not `a..b`. The compiler checks the rest.
fn range(entry: &Entry, errors: &mut Errors) -> TokenStream {
    let tokens: Vec<_> = entry.value.clone().into_iter().collect();
    let is_number =
        matches!(&tokens[..], [TokenTree::Literal(value)] if !value.to_string().ends_with('"'));
    let is_open =
        [tokens.first(), tokens.last()].into_iter().flatten().any(|end| is_punct(end, '.'));
    let is_inclusive =
        tokens.windows(2).any(|pair| is_punct(&pair[0], '.') && is_punct(&pair[1], '='));
    if is_number || is_open || is_inclusive {
        errors.add(
            &entry.value,
            "`wrap` takes a half-open range with both ends: `wrap = 0.0..100.0`",
        );
    }
    expression(entry, errors)
}
