//! How generated code reaches a field: by name in a struct, by a binding in an enum, and through
//! a copy in a packed struct, whose fields can't be borrowed.

use crate::item::{Field, Item, Variant};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

/// A parameter that refers to a `Self`: `self`, or one such as `__next`.
#[derive(Clone, Copy)]
pub struct Place(pub &'static str);

impl Place {
    /// A pattern that binds each field of an enum's variant.
    pub fn pattern<Rule>(self, variant: &Variant<Rule>) -> TokenStream {
        variant.construct(|field| {
            let binding = self.binding(field);
            quote!(#binding)
        })
    }

    /// A shared reference to the field.
    pub fn read<Rule>(self, item: &Item<Rule>, field: &Field<Rule>) -> TokenStream {
        let (owner, member) = (self.ident(), &field.member);
        if item.is_enum() {
            let binding = self.binding(field);
            quote!(#binding)
        } else if item.packed {
            quote!(&{ #owner.#member })
        } else {
            quote!(&#owner.#member)
        }
    }

    /// The expression that `change` makes from a mutable reference to the field.
    pub fn modify<Rule>(
        self,
        item: &Item<Rule>,
        field: &Field<Rule>,
        change: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (owner, member) = (self.ident(), &field.member);
        if item.is_enum() {
            let binding = self.binding(field);
            change(quote!(#binding))
        } else if item.packed {
            let change = change(quote!(&mut __aligned));
            quote!({
                let mut __aligned = #owner.#member;
                let __result = #change;
                #owner.#member = __aligned;
                __result
            })
        } else {
            change(quote!(&mut #owner.#member))
        }
    }

    pub fn ident(self) -> Ident {
        Ident::new(self.0, Span::call_site())
    }

    pub fn binding<Rule>(self, field: &Field<Rule>) -> Ident {
        format_ident!("__{}_{}", self.0.trim_start_matches('_'), field.index)
    }
}
