//! `#[derive(Interpolate)]`: arranges the code for each field into methods.

mod field;
mod remote;
mod rule;
mod words;

use crate::attr::Entry;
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

/// A type with more fields than this gains nothing from being inlined into a slice's loop.
const FEW_FIELDS: usize = 24;

pub fn expand(input: &DeriveInput, errors: &mut Errors) -> TokenStream {
    let item = &Item::new(input, errors);
    let mut bounds = Bounds::new(item);
    let body = if let Some(skip) = item.word("skip") {
        bounds.on_self(&quote!(::core::clone::Clone));
        discrete_methods(item, skip, errors)
    } else if let Data::Union(data) = &input.data {
        errors.add(
            data.union_token,
            "a union can't derive `Interpolate`: use an enum, or write the impl by hand",
        );
        let placeholder = item.placeholder();
        quote!(fn interpolate(&self, _: &Self, _: ::core::primitive::f32) -> Self { #placeholder })
    } else {
        for code in all_codes(item) {
            code.check_velocity(errors);
            code.add_bounds(&mut bounds);
        }
        let methods = [alpha_methods, blend_methods, copy_methods, cut_method, key_methods];
        methods.iter().map(|methods| methods(item)).collect()
    };
    let mut output = item.implement(quote!(Interpolate), bounds.into_predicates(), body);
    output.extend(item.word("remote").and_then(|entry| remote::conversions(item, entry, errors)));
    output
}

/// `skip` on the type.
fn discrete_methods(item: &Item, skip: &Entry, errors: &mut Errors) -> TokenStream {
    let is_marked = |attr: &&syn::Attribute| attr.path().is_ident("interpolate");
    for attr in item.fields().flat_map(|field| field.attrs).filter(is_marked) {
        errors.add(attr, "the whole type is `skip`, so this does nothing: remove one of the two");
    }
    let (krate, this) = (&item.krate, syn::parse_quote_spanned!(skip.name.span()=> Self));
    let (blend, step) = (item.site(&this).any_rule(), quote!(#krate::blend::Step));
    let rule = quote!(&#krate::__private::Skip);
    let alpha_methods = alpha_methods(item);
    quote! {
        #alpha_methods
        #[inline]
        fn interpolate_step(&self, __next: &Self, __step: #step) -> Self {
            #blend::blend(#rule, self, __next, __step)
        }
        #[inline]
        fn interpolate_step_into(&self, __next: &Self, __step: #step, __out: &mut Self) {
            #blend::blend_into(#rule, self, __next, __step, __out);
        }
        #[inline]
        fn snapshot_into(&self, __out: &mut Self) {
            #blend::copy_into(#rule, self, __out);
        }
    }
}

fn alpha_methods(item: &Item) -> TokenStream {
    let krate = &item.krate;
    let (this, step) =
        (quote!(<Self as #krate::Interpolate>), quote!(#krate::blend::Step::new(__alpha)));
    quote! {
        #[inline]
        fn interpolate(&self, __next: &Self, __alpha: ::core::primitive::f32) -> Self {
            #this::interpolate_step(self, __next, #step)
        }
        #[inline]
        fn interpolate_into(&self, __next: &Self, __alpha: ::core::primitive::f32, __out: &mut Self) {
            #this::interpolate_step_into(self, __next, #step, __out);
        }
    }
}

fn blend_methods(item: &Item) -> TokenStream {
    let krate = &item.krate;
    let (this, step) = (quote!(<Self as #krate::Interpolate>), quote!(#krate::blend::Step));
    let is_cut = quote!(#this::__is_cut(self, __next, __step));
    let unless = |is_cut, blend, copy: &TokenStream| match all_codes(item)
        .any(|code| code.field.rule.cuts)
    {
        true => quote!(if #is_cut { #copy } else { #blend }),
        false => blend,
    };
    let copy = quote!(#this::snapshot(#step::pick(__step, self, __next)));
    let blend =
        |variant: &Variant| variant.construct(|field| FieldCode { item, variant, field }.blend());
    let blend = unless(is_cut.clone(), when_alike(item, &[NEXT], blend, &copy), &copy);

    let [copy, mismatch] = [quote!(stand), quote!(mismatch)]
        .map(|name| quote!(#krate::__private::#name::<_, __Pass>(self, __next, __step, __out)));
    let blend_in = |variant: &Variant| codes(item, variant).map(FieldCode::blend_in).collect();
    let is_cut = quote!(#krate::__private::Pass::is_cut(__pass, || #is_cut));
    let blend_in = unless(is_cut, when_alike(item, &[NEXT, OUT], blend_in, &mismatch), &copy);
    let always = (item.fields().count() <= FEW_FIELDS).then(|| quote!((always)));
    quote! {
        #[inline]
        fn interpolate_step(&self, __next: &Self, __step: #step) -> Self { #blend }
        #[inline]
        fn interpolate_step_into(&self, __next: &Self, __step: #step, __out: &mut Self) {
            #this::__blend_in(self, __next, __step, __out, &mut #krate::__private::Single);
        }
        #[inline #always]
        fn __blend_in<__Pass: #krate::__private::Pass>(
            &self, __next: &Self, __step: #step, __out: &mut Self, __pass: &mut __Pass,
        ) { #blend_in }
    }
}

fn copy_methods(item: &Item) -> TokenStream {
    let krate = &item.krate;
    let copy = by_variant(item, |variant| {
        variant.construct(|field| FieldCode { item, variant, field }.copy())
    });
    let copy_into = |variant: &Variant| codes(item, variant).map(FieldCode::copy_into).collect();
    let replace = quote!(*__out = <Self as #krate::Interpolate>::snapshot(self));
    let copy_into = when_alike(item, &[OUT], copy_into, &replace);
    quote! {
        #[inline]
        fn snapshot(&self) -> Self { #copy }
        #[inline]
        fn snapshot_into(&self, __out: &mut Self) { #copy_into }
    }
}

fn cut_method(item: &Item) -> TokenStream {
    if !all_codes(item).any(|code| code.field.rule.cuts) {
        return TokenStream::new();
    }
    let krate = &item.krate;
    let any_cut =
        |variant: &Variant| joined(codes(item, variant).filter_map(FieldCode::is_cut), false);
    // Two variants are two keys, where there are keys.
    let is_cut = when_alike(item, &[NEXT], any_cut, &quote!(<Self as #krate::Interpolate>::KEYED));
    quote! {
        #[inline]
        fn __is_cut(&self, __next: &Self, __step: #krate::blend::Step) -> ::core::primitive::bool { #is_cut }
    }
}

fn key_methods(item: &Item) -> TokenStream {
    if all_codes(item).all(|code| code.keyed().is_none()) {
        return TokenStream::new();
    }
    let keyed = all_codes(item).filter_map(FieldCode::keyed);
    let keyed = if item.fields().any(|field| field.rule.is_key) {
        quote!(true)
    } else {
        joined(keyed, false)
    };
    let all_same =
        |variant: &Variant| joined(codes(item, variant).filter_map(FieldCode::same_key), true);
    let same_key = when_alike(item, &[NEXT], all_same, &quote!(false));
    let hash_key = by_variant(item, |variant| {
        let calls = codes(item, variant).filter_map(FieldCode::hash_key);
        quote!(#(let () = #calls;)*)
    });
    let hash_variant = item
        .is_enum()
        .then(|| quote!(::core::hash::Hash::hash(&::core::mem::discriminant(self), __hasher);));
    quote! {
        const KEYED: ::core::primitive::bool = #keyed;
        #[inline]
        fn same_key(&self, __next: &Self) -> ::core::primitive::bool { #same_key }
        #[inline]
        fn hash_key<__Hasher: ::core::hash::Hasher>(&self, __hasher: &mut __Hasher) {
            #hash_variant
            #hash_key
        }
    }
}

/// Whether `all` the conditions hold, or else whether any does.
fn joined(conditions: impl Iterator<Item = TokenStream>, all: bool) -> TokenStream {
    let join = |a, b| if all { quote!(#a && #b) } else { quote!(#a || #b) };
    conditions.map(|condition| quote!((#condition))).reduce(join).unwrap_or(quote!(#all))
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

/// Returns `body` if `self` and all the `others` are one variant, else `otherwise`.
fn when_alike(
    item: &Item,
    others: &[Place],
    body: impl Fn(&Variant) -> TokenStream,
    otherwise: &TokenStream,
) -> TokenStream {
    if !item.is_enum() || item.variants.is_empty() {
        return by_variant(item, body);
    }
    let can_differ = item.variants.len() > 1;
    let matches = by_variant(item, |variant| {
        let body = body(variant);
        let body = if can_differ { quote!(return { #body }) } else { body };
        others.iter().fold(body, |body, place| {
            let (value, pattern) = (place.ident(), place.pattern(variant));
            let fall_through = can_differ.then(|| quote!(_ => {}));
            quote!(match #value { #pattern => { #body } #fall_through })
        })
    });
    if can_differ { quote!(#matches #otherwise) } else { matches }
}

fn codes<'a>(item: &'a Item, variant: &'a Variant) -> impl Iterator<Item = FieldCode<'a>> {
    variant.fields.iter().map(move |field| FieldCode { item, variant, field })
}

fn all_codes<'a>(item: &'a Item) -> impl Iterator<Item = FieldCode<'a>> {
    item.variants.iter().flat_map(move |variant| codes(item, variant))
}
