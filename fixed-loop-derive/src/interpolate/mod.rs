//! `#[derive(Interpolate)]`: arranges the code for each field into methods.

mod field;
mod rule;

use crate::bounds::Bounds;
use crate::errors::Errors;
use crate::place::Place;
use field::FieldCode;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput};

type Item<'a> = crate::item::Item<'a, rule::Rule>;
type Variant<'a> = crate::item::Variant<'a, rule::Rule>;

const SELF: Place = Place("self");
const NEXT: Place = Place("__next");
const OUT: Place = Place("__out");

pub fn expand(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let item = Item::new(input, errors);
    let mut bounds = Bounds::new(&item);
    item.fields().for_each(|field| FieldCode { item: &item, field }.add_bounds(&mut bounds));
    let body = if let Data::Union(data) = &input.data {
        errors.add(
            data.union_token,
            "a union can't derive `Interpolate`: use an enum, or write the impl by hand",
        );
        let placeholder = item.placeholder();
        quote!(fn interpolate(&self, _: &Self, _: ::core::primitive::f32) -> Self { #placeholder })
    } else {
        [blend_methods(&item), four_method(&item), snapshot_methods(&item), key_methods(&item)]
            .into_iter()
            .collect()
    };
    item.implement(quote!(Interpolate), bounds.into_predicates(), body)
}

fn blend_methods(item: &Item) -> TokenStream {
    let krate = &item.krate;
    let this = quote!(<Self as #krate::Interpolate>);
    let continuity =
        |variant: &Variant| codes(item, variant).filter_map(|code| code.continuity()).collect();
    let interpolate = when_alike(item, continuity, quote!(#this::snapshot(__next)), |variant| {
        variant.construct(|field| FieldCode { item, field }.interpolate())
    });
    let interpolate_into =
        when_alike(item, continuity, quote!(#this::snapshot_into(__next, __out)), |variant| {
            let statements = codes(item, variant).map(|code| code.interpolate_into()).collect();
            overwrite(item, variant, statements, quote!(#this::interpolate(self, __next, __alpha)))
        });
    quote! {
        #[inline]
        fn interpolate(&self, __next: &Self, __alpha: ::core::primitive::f32) -> Self {
            #interpolate
        }
        #[inline]
        fn interpolate_into(&self, __next: &Self, __alpha: ::core::primitive::f32, __out: &mut Self) {
            #interpolate_into
        }
    }
}

/// Hands each field four values at once. That takes a small struct with no attributes.
fn four_method(item: &Item) -> TokenStream {
    let fields = || item.fields().map(|field| FieldCode { item, field });
    let is_plain = !item.is_enum() && !item.packed && fields().all(|code| code.is_plain());
    if !is_plain || !(1..=16).contains(&fields().count()) {
        return TokenStream::new();
    }
    let statements = fields().map(|code| code.interpolate_four());
    quote! {
        #[inline(always)]
        fn __interpolate_four(
            [__self0, __self1, __self2, __self3]: [&Self; 4],
            [__next0, __next1, __next2, __next3]: [&Self; 4],
            __alpha: ::core::primitive::f32,
            [__out0, __out1, __out2, __out3]: [&mut Self; 4],
        ) {
            #(#statements)*
        }
    }
}

fn snapshot_methods(item: &Item) -> TokenStream {
    let krate = &item.krate;
    let snapshot =
        by_variant(item, |variant| variant.construct(|field| FieldCode { item, field }.snapshot()));
    let snapshot_into = by_variant(item, |variant| {
        let statements = codes(item, variant).map(|code| code.snapshot_into()).collect();
        overwrite(item, variant, statements, quote!(<Self as #krate::Interpolate>::snapshot(self)))
    });
    quote! {
        #[inline]
        fn snapshot(&self) -> Self { #snapshot }
        #[inline]
        fn snapshot_into(&self, __out: &mut Self) { #snapshot_into }
    }
}

fn key_methods(item: &Item) -> TokenStream {
    if !item.fields().any(|field| FieldCode { item, field }.is_key()) {
        return TokenStream::new();
    }
    let same_keys = |variant: &Variant| {
        codes(item, variant)
            .filter(FieldCode::is_key)
            .filter_map(|code| code.continuity())
            .collect()
    };
    let same_key = when_alike(item, same_keys, quote!(false), |_| quote!(true));
    let hash_key = by_variant(item, |variant| {
        codes(item, variant).filter(FieldCode::is_key).map(|code| code.hash_key()).collect()
    });
    let hash_variant = item
        .is_enum()
        .then(|| quote!(::core::hash::Hash::hash(&::core::mem::discriminant(self), __hasher);));
    quote! {
        const KEYED: ::core::primitive::bool = true;
        #[inline]
        fn same_key(&self, __next: &Self) -> ::core::primitive::bool { #same_key }
        #[inline]
        fn hash_key<__Hasher: ::core::hash::Hasher>(&self, __hasher: &mut __Hasher) {
            #hash_variant
            #hash_key
        }
    }
}

/// `body`, for whichever variant `self` is.
fn by_variant(item: &Item, body: impl Fn(&Variant) -> TokenStream) -> TokenStream {
    let patterns = item.variants.iter().map(|variant| SELF.pattern(variant));
    let bodies = item.variants.iter().map(body);
    if !item.is_enum() {
        bodies.collect()
    } else if item.variants.is_empty() {
        quote!(match *self {})
    } else {
        quote!(match self { #(#patterns => { #bodies })* })
    }
}

/// `body` if `self` and `next` are one variant and meet its `conditions`, else `otherwise`.
fn when_alike(
    item: &Item,
    conditions: impl Fn(&Variant) -> Vec<TokenStream>,
    otherwise: TokenStream,
    body: impl Fn(&Variant) -> TokenStream,
) -> TokenStream {
    by_variant(item, |variant| {
        let (conditions, mut body) = (conditions(variant), body(variant));
        if !conditions.is_empty() {
            body = quote!(if #(#conditions)&&* { #body } else { #otherwise });
        }
        if_variant(item, NEXT, variant, body, &otherwise)
    })
}

/// Runs `statements` on `out`'s fields, or replaces `out` with `whole` if it is another variant.
fn overwrite(
    item: &Item,
    variant: &Variant,
    statements: TokenStream,
    whole: TokenStream,
) -> TokenStream {
    if_variant(item, OUT, variant, statements, &quote!(*__out = #whole))
}

fn if_variant(
    item: &Item,
    place: Place,
    variant: &Variant,
    body: TokenStream,
    otherwise: &TokenStream,
) -> TokenStream {
    if !item.is_enum() {
        return body;
    }
    let (value, pattern) = (place.ident(), place.pattern(variant));
    let others = (item.variants.len() > 1).then(|| quote!(_ => { #otherwise }));
    quote!(match #value { #pattern => { #body } #others })
}

fn codes<'a>(item: &'a Item, variant: &'a Variant) -> impl Iterator<Item = FieldCode<'a>> {
    variant.fields.iter().map(move |field| FieldCode { item, field })
}
