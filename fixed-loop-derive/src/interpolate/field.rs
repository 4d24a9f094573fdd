//! The code for one field: a single call into the runtime crate for each method.
//!
//! All calls for a field go through one `<Type as Trait>`, so the compiler folds the errors for a
//! missing impl into one, on the field's type.

use super::rule::{Blend, Rule};
use super::{NEXT, OUT, SELF};
use crate::bounds::Bounds;
use crate::item::{Field, Item};
use crate::place::Place;
use proc_macro2::TokenStream;
use quote::quote;

pub struct FieldCode<'a> {
    pub item: &'a Item<'a, Rule>,
    pub field: &'a Field<'a, Rule>,
}

impl FieldCode<'_> {
    pub fn interpolate(&self) -> TokenStream {
        self.blend(&self.read(SELF), &self.read(NEXT), &quote!(__alpha))
    }

    pub fn interpolate_into(&self) -> TokenStream {
        let (via, previous, next) = (self.via(), self.read(SELF), self.read(NEXT));
        self.write(|out| match &self.field.rule.blend {
            Blend::Own => quote!(#via::interpolate_into(#previous, #next, __alpha, #out)),
            Blend::Skip | Blend::Key | Blend::Cut => quote!(#via::copy_into(#next, #out)),
            Blend::Snap { at } => {
                quote!(#via::copy_into(if __alpha < (#at) { #previous } else { #next }, #out))
            }
            _ => assign(&out, &self.interpolate()),
        })
    }

    pub fn is_plain(&self) -> bool {
        matches!(self.field.rule, Rule { blend: Blend::Own, teleport: None })
    }

    pub fn interpolate_four(&self) -> TokenStream {
        let (via, member) = (self.via(), &self.field.member);
        quote!(#via::__interpolate_four(
            [&__self0.#member, &__self1.#member, &__self2.#member, &__self3.#member],
            [&__next0.#member, &__next1.#member, &__next2.#member, &__next3.#member],
            __alpha,
            [&mut __out0.#member, &mut __out1.#member, &mut __out2.#member, &mut __out3.#member],
        );)
    }

    pub fn snapshot(&self) -> TokenStream {
        let (via, value) = (self.via(), self.read(SELF));
        match self.field.rule.blend {
            Blend::Own => quote!(#via::snapshot(#value)),
            Blend::Snap { .. } | Blend::With(_) => quote!(#via::copy(#value)),
            _ => self.blend(&value, &value, &quote!(1.0)),
        }
    }

    pub fn snapshot_into(&self) -> TokenStream {
        let (via, value) = (self.via(), self.read(SELF));
        self.write(|out| match self.field.rule.blend {
            Blend::Own => quote!(#via::snapshot_into(#value, #out)),
            Blend::Skip | Blend::Snap { .. } | Blend::With(_) | Blend::Key | Blend::Cut => {
                quote!(#via::copy_into(#value, #out))
            }
            _ => assign(&out, &self.snapshot()),
        })
    }

    /// The condition on which this field lets the value that holds it be blended.
    pub fn continuity(&self) -> Option<TokenStream> {
        let (via, previous, next) = (self.via(), self.read(SELF), self.read(NEXT));
        let (krate, ty) = (&self.item.krate, self.field.ty);
        let distance = match &self.field.rule.blend {
            Blend::Key | Blend::Cut => return Some(quote!(#via::same(#previous, #next))),
            Blend::Wrap { range } => quote!(#via::wrapped_distance(#previous, #next, #range)),
            _ => quote!(<#ty as #krate::field::Distance>::distance_to(#previous, #next)),
        };
        let limit = self.field.rule.teleport.as_ref()?;
        Some(quote!(#krate::__private::within(#distance, #limit)))
    }

    pub fn is_key(&self) -> bool {
        matches!(self.field.rule.blend, Blend::Key)
    }

    pub fn hash_key(&self) -> TokenStream {
        let (via, value) = (self.via(), self.read(SELF));
        quote!(#via::feed(#value, __hasher);)
    }

    pub fn add_bounds(&self, bounds: &mut Bounds) {
        let (krate, Field { ty, rule, .. }) = (&self.item.krate, self.field);
        match rule.blend {
            Blend::Own => bounds.on_parameters(ty, &self.required_trait()),
            Blend::Wrap { .. } => {
                return bounds.on_type(ty, &quote!(#krate::field::Wrap<::core::primitive::f32>));
            }
            Blend::Mistaken => {}
            _ => bounds.on_type(ty, &self.required_trait()),
        }
        if rule.teleport.is_some() {
            bounds.on_type(ty, &quote!(#krate::field::Distance));
        }
    }

    fn blend(
        &self,
        previous: &TokenStream,
        next: &TokenStream,
        alpha: &TokenStream,
    ) -> TokenStream {
        let (via, ty) = (self.via(), self.field.ty);
        let arguments = quote!(#previous, #next, #alpha);
        match &self.field.rule.blend {
            Blend::Own => quote!(#via::interpolate(#arguments)),
            Blend::Skip | Blend::Key | Blend::Cut => quote!(#via::copy(#next)),
            Blend::Snap { at } => {
                quote!(#via::copy(if #alpha < (#at) { #previous } else { #next }))
            }
            Blend::Omit => quote!(#via::blank()),
            Blend::Round => quote!(#via::interpolate_rounded(#arguments)),
            Blend::Angle { full_turn } => quote!(#via::interpolate_angle(#arguments, #full_turn)),
            Blend::Wrap { range } => quote!(#via::interpolate_wrapped(#arguments, #range)),
            Blend::Slerp => quote!(#via::interpolate_direction(#arguments)),
            // The annotation makes a wrong signature one error, which shows the right one.
            Blend::With(path) => quote!({
                let __with: fn(&#ty, &#ty, ::core::primitive::f32) -> #ty = #path;
                __with(#arguments)
            }),
            Blend::Mistaken => self.item.placeholder(),
        }
    }

    fn required_trait(&self) -> TokenStream {
        let krate = &self.item.krate;
        match self.field.rule.blend {
            Blend::Own | Blend::Mistaken => quote!(#krate::Interpolate),
            Blend::Skip | Blend::Snap { .. } | Blend::With(_) => quote!(#krate::__private::Copied),
            Blend::Omit => quote!(#krate::__private::Blank),
            Blend::Round => quote!(#krate::field::Round),
            Blend::Angle { .. } => quote!(#krate::field::Angle),
            Blend::Wrap { .. } => quote!(#krate::field::Wrap<_>),
            Blend::Slerp => quote!(#krate::field::Slerp),
            Blend::Key => quote!(#krate::__private::Key),
            Blend::Cut => quote!(#krate::__private::Cut),
        }
    }

    fn via(&self) -> TokenStream {
        let (ty, required) = (self.field.ty, self.required_trait());
        quote!(<#ty as #required>)
    }

    fn read(&self, place: Place) -> TokenStream {
        place.read(self.item, self.field)
    }

    fn write(&self, statement: impl FnOnce(TokenStream) -> TokenStream) -> TokenStream {
        if matches!(self.field.rule.blend, Blend::Omit | Blend::Mistaken) {
            return TokenStream::new();
        }
        let statement = OUT.modify(self.item, self.field, statement);
        quote!(#statement;)
    }
}

fn assign(out: &TokenStream, value: &TokenStream) -> TokenStream {
    quote!(*#out = #value)
}
