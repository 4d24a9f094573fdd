//! `#[derive(Interpolate)]`: names the type's rule, and lists its fields for that rule.

mod field;
mod remote;
mod rule;
mod words;

use crate::bounds::Bounds;
use crate::errors::Errors;
use crate::place::Place;
use field::FieldCode;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Data, DeriveInput};

type Item<'a> = crate::item::Item<'a, rule::Rule>;
type Variant<'a> = crate::item::Variant<'a, rule::Rule>;

const SELF: Place = Place("self");
const NEXT: Place = Place("__next");
const OUT: Place = Place("__out");

/// A type with more fields than this gains nothing from being inlined into a slice's loop.
const FEW_FIELDS: usize = 24;

pub fn expand(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let item = &Item::new(input, errors);
    let mut bounds = Bounds::new(item);
    let mut span = Span::call_site();
    let (rule, fields) = if let Some(skip) = item.word("skip") {
        bounds.on_self(&quote!(::core::clone::Clone));
        refuse_field_attributes(item, errors);
        // So that a missing `Clone` is reported on the word.
        span = span.located_at(skip.name.span());
        (quote!(&__private::Skip), None)
    } else {
        if let Data::Union(data) = &input.data {
            let message =
                "a union can't derive `Interpolate`: use an enum, or write the impl by hand";
            errors.add(data.union_token, message);
        }
        for code in all_codes(item) {
            code.check_velocity(errors);
            code.add_bounds(&mut bounds);
        }
        let rule = match item.fields().any(|field| field.rule.cuts) {
            true => quote!(&__private::UnlessCut(__private::ByFields)),
            false => quote!(&__private::ByFields),
        };
        (rule, Some(fields(item)))
    };
    let (krate, bounds) = (&item.krate, bounds.into_predicates());
    let rule_type = quote_spanned!(span=> &'static (impl __private::Blend<Self> + 'static));
    let interpolate = item.implement(
        quote!(#krate::Interpolate),
        &bounds,
        quote! {
            const __HAS_RULE: ::core::primitive::bool = true;
            #[inline(always)]
            fn __rule() -> #rule_type { #rule }
            #[inline]
            fn interpolate(&self, __next: &Self, __alpha: ::core::primitive::f32) -> Self {
                #krate::Interpolate::interpolate_step(self, __next, __private::Step::new(__alpha))
            }
        },
    );
    let fields = fields.map(|body| item.implement(quote!(__private::Fields), &bounds, body));
    let remote = item.word("remote").and_then(|entry| remote::conversions(item, entry, errors));
    quote!(const _: () = { use #krate::__private; #interpolate #fields #remote };)
}

fn refuse_field_attributes(item: &Item, errors: &mut Errors) {
    let is_marked = |attr: &&syn::Attribute| attr.path().is_ident("interpolate");
    for attr in item.fields().flat_map(|field| field.attrs).filter(is_marked) {
        errors.add(attr, "the whole type is `skip`, so this does nothing: remove one of the two");
    }
}

/// The body of the impl of `Fields`.
fn fields(item: &Item) -> TokenStream {
    let keyed = if item.fields().any(|field| field.rule.keys && !field.rule.flattens) {
        quote!(true)
    } else {
        let flattened = all_codes(item).filter_map(FieldCode::flattened_key);
        flattened.reduce(|a, b| quote!((#a) || (#b))).unwrap_or(quote!(false))
    };
    let is_enum = item.is_enum();
    let make = in_one_variant(item, &[NEXT], |variant| {
        variant.construct(|field| FieldCode { item, variant, field }.make())
    });
    let update = in_one_variant(item, &[NEXT, OUT], |variant| {
        codes(item, variant).map(FieldCode::update).collect()
    });
    let look = in_one_variant(item, &[NEXT], |variant| {
        codes(item, variant).map(FieldCode::look).collect()
    });
    let always = (item.fields().count() <= FEW_FIELDS).then(|| quote!((always)));
    let bare = item.fields().next().is_none().then(|| {
        quote!(
            const IS_BARE: ::core::primitive::bool = true;
        )
    });
    quote! {
        #bare
        const KEYED: ::core::primitive::bool = #keyed;
        const IS_ENUM: ::core::primitive::bool = #is_enum;
        #[inline]
        fn make(&self, __next: &Self, __operation: &impl __private::Make) -> Self { #make }
        #[inline #always]
        fn update(&self, __next: &Self, __out: &mut Self, __operation: &mut impl __private::Update) { #update }
        #[inline #always]
        fn look(&self, __next: &Self, __operation: &mut impl __private::Look) { #look }
    }
}

/// `body` for the variant that `self` and all the `others` are, with their fields bound.
fn in_one_variant(
    item: &Item,
    others: &[Place],
    body: impl Fn(&Variant) -> TokenStream,
) -> TokenStream {
    let never = item.placeholder();
    if item.variants.is_empty() {
        return never;
    }
    if !item.is_enum() {
        return body(&item.variants[0]);
    }
    // One match inside another, as a match on a tuple takes quadratic time to compile.
    let can_differ = item.variants.len() > 1;
    let arms = item.variants.iter().map(|variant| {
        let body = body(variant);
        let body = if can_differ { quote!(return { #body }) } else { body };
        let body = others.iter().fold(body, |body, place| {
            let (value, pattern) = (place.ident(), place.pattern(variant));
            let fall_through = can_differ.then(|| quote!(_ => {}));
            quote!(match #value { #pattern => { #body } #fall_through })
        });
        let pattern = SELF.pattern(variant);
        quote!(#pattern => { #body })
    });
    let otherwise = can_differ.then_some(never);
    quote!(match self { #(#arms)* } #otherwise)
}

fn codes<'a>(item: &'a Item, variant: &'a Variant) -> impl Iterator<Item = FieldCode<'a>> {
    variant.fields.iter().map(move |field| FieldCode { item, variant, field })
}

fn all_codes<'a>(item: &'a Item) -> impl Iterator<Item = FieldCode<'a>> {
    item.variants.iter().flat_map(move |variant| codes(item, variant))
}
