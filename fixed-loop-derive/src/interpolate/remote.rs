//! `remote = Path`: conversions between a mirror and the other crate's type.

use super::{Item, Variant};
use crate::attr::Entry;
use crate::errors::Errors;
use crate::place::Place;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{PathArguments, Type};

const VALUE: Place = Place("__value");

pub fn conversions(item: &Item, entry: &Entry, errors: &mut Errors) -> Option<TokenStream> {
    let remote = entry.parse_type(errors)?;
    let mut path = match without_groups(&remote) {
        Type::Path(remote) if remote.qself.is_none() => remote.path.clone(),
        _ => {
            errors.add(&remote, "`remote` takes the path of a struct or an enum");
            return None;
        }
    };
    // A pattern infers its arguments.
    path.segments.iter_mut().for_each(|segment| segment.arguments = PathArguments::None);

    let (name, path) = (item.name(), path.to_token_stream());
    let (parameters, arguments, bounds) = item.input.generics.split_for_impl();
    let from_remote = convert(item, &path, &quote!(#name), &quote!(from_remote));
    let into_remote = convert(item, &quote!(#name), &path, &quote!(into_remote));
    let allows = &item.allows;
    Some(quote! {
        #(#allows)*
        #[automatically_derived]
        impl #parameters ::core::convert::From<#remote> for #name #arguments #bounds {
            #[inline]
            fn from(__value: #remote) -> Self { #from_remote }
        }

        #(#allows)*
        #[automatically_derived]
        impl #parameters ::core::convert::From<#name #arguments> for #remote #bounds {
            #[inline]
            fn from(__value: #name #arguments) -> Self { #into_remote }
        }
    })
}

fn convert(item: &Item, from: &TokenStream, to: &TokenStream, method: &TokenStream) -> TokenStream {
    let arm = |variant: &Variant| {
        let name = variant.name.iter().map(|name| quote!(::#name)).collect::<TokenStream>();
        let members: Vec<_> = variant.fields.iter().map(|field| &field.member).collect();
        let bindings = variant.fields.iter().map(|field| VALUE.binding(field));
        let values = variant.fields.iter().map(|field| {
            let (ty, value) = (field.ty, VALUE.binding(field));
            quote!(<#ty as __private::Mirrors<_>>::#method(#value))
        });
        // With `..`, a field that the mirror lacks is reported only where the other type is built.
        quote!(#from #name { #(#members: #bindings,)* .. } => #to #name { #(#members: #values),* },)
    };
    let arms = item.variants.iter().map(arm);
    quote!(match __value { #(#arms)* })
}

/// What `macro_rules!` makes of `$remote:ty`.
fn without_groups(ty: &Type) -> &Type {
    if let Type::Group(group) = ty { without_groups(&group.elem) } else { ty }
}
