//! The code for one field: a single call into the runtime crate for each method.

use super::rule::Rule;
use crate::item::{Field, Item};
use crate::place::Place;
use proc_macro2::TokenStream;
use quote::quote;

const SELF: Place = Place("self");
const NEWER: Place = Place("__newer");

/// Which of the two splitting methods is being written.
#[derive(Clone, Copy, PartialEq)]
pub enum Share {
    Even,
    Fraction,
}

pub struct FieldCode<'a> {
    pub item: &'a Item<'a, Rule>,
    pub field: &'a Field<'a, Rule>,
}

impl FieldCode<'_> {
    pub fn accumulate(&self) -> TokenStream {
        let (via, newer) = (self.via(), NEWER.read(self.item, self.field));
        self.statement(|value| match &self.field.rule {
            Rule::Own | Rule::With(_) => quote!(#via::accumulate(#value, #newer)),
            Rule::Held => quote!(#via::copy_into(#newer, #value)),
            Rule::Delta => quote!(#via::add_delta(#value, #newer)),
            Rule::Pulse => quote!(#via::merge_pulse(#value, #newer)),
            Rule::Events => quote!(#via::append_events(#value, #newer)),
            Rule::Flags { keep } => quote!(#via::merge_flags(#value, #newer, { #keep })),
            Rule::Skip | Rule::Mistaken => quote!(()),
        })
    }

    pub fn split(&self, share: Share) -> TokenStream {
        let (via, krate) = (self.via(), &self.item.krate);
        SELF.modify(self.item, self.field, |value| match (&self.field.rule, share) {
            (Rule::Own | Rule::With(_), Share::Even) => quote!(#via::split(#value, __ticks_left)),
            (Rule::Own, Share::Fraction) => quote!(#via::split_fraction(#value, __fraction)),
            (Rule::With(_), Share::Fraction) => {
                quote!(#via::split(#value, #krate::__private::ticks_for(__fraction)))
            }
            (Rule::Delta, Share::Even) => quote!(#via::take_share(#value, __ticks_left)),
            (Rule::Delta, Share::Fraction) => quote!(#via::take_fraction(#value, __fraction)),
            (Rule::Held, _) => quote!(#via::copy(#value)),
            (Rule::Pulse, _) => quote!(#via::take_pulse(#value)),
            (Rule::Events, _) => quote!(#via::take_events(#value)),
            (Rule::Flags { keep }, _) => quote!(#via::take_flags(#value, { #keep })),
            (Rule::Skip, _) => quote!(#via::blank()),
            (Rule::Mistaken, _) => self.item.placeholder(),
        })
    }

    pub fn clear(&self) -> TokenStream {
        let via = self.via();
        self.statement(|value| match &self.field.rule {
            Rule::Own | Rule::With(_) => quote!(#via::clear(#value)),
            Rule::Delta => quote!(#via::take_share(#value, 1)),
            Rule::Pulse => quote!(#via::take_pulse(#value)),
            Rule::Events => quote!(#via::clear_events(#value)),
            Rule::Flags { keep } => quote!(#via::take_flags(#value, { #keep })),
            Rule::Held | Rule::Skip | Rule::Mistaken => quote!(()),
        })
    }

    /// The trait that the field's type needs. `mask` is the type of a `flags` mask.
    pub fn required_trait(&self, mask: &TokenStream) -> Option<TokenStream> {
        let krate = &self.item.krate;
        Some(match self.field.rule {
            Rule::Own => quote!(#krate::TickInput),
            Rule::Held => quote!(#krate::__private::Copied),
            Rule::Delta => quote!(#krate::field::Delta),
            Rule::Pulse => quote!(#krate::field::Pulse),
            Rule::Events => quote!(#krate::field::Events),
            Rule::Flags { .. } => quote!(#krate::field::Flags<#mask>),
            Rule::Skip => quote!(#krate::__private::Blank),
            Rule::With(_) | Rule::Mistaken => return None,
        })
    }

    /// One `<Type as Trait>` for all calls, so the compiler folds a missing impl's errors into one.
    /// A mask stands in braces for the same reason: its error then doesn't name the method.
    fn via(&self) -> TokenStream {
        let (ty, required) = (self.field.ty, self.required_trait(&quote!(_)));
        match &self.field.rule {
            Rule::With(module) => quote!(#module),
            _ => quote!(<#ty as #required>),
        }
    }

    fn statement(&self, call: impl FnOnce(TokenStream) -> TokenStream) -> TokenStream {
        let call = SELF.modify(self.item, self.field, call);
        quote!(let _ = #call;)
    }
}
