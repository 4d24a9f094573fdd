//! The derive macros of `fixed-loop`, which re-exports and documents them.
//!
//! Both run one pipeline: `item` reads the type, `attr` its attributes, and the derive's own
//! module decides what each field means and writes the impl. The impl is written even after a
//! mistake, so that one build reports every mistake, each once.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod attr;
mod bounds;
mod errors;
#[cfg(any(feature = "guide", test))]
mod guide;
mod interpolate;
mod item;
mod place;
mod spelling;
mod tick_input;

use errors::Errors;
use proc_macro::TokenStream;
use syn::DeriveInput;

/// Implemented by the `fixed-loop-derive` crate.
#[proc_macro_derive(Interpolate, attributes(interpolate))]
pub fn derive_interpolate(input: TokenStream) -> TokenStream {
    derive(input, interpolate::expand)
}

/// Implemented by the `fixed-loop-derive` crate.
#[proc_macro_derive(TickInput, attributes(tick_input))]
pub fn derive_tick_input(input: TokenStream) -> TokenStream {
    derive(input, tick_input::expand)
}

/// A page of the manual as a string, for fixed-loop's own rustdoc. It is not part of the API.
#[cfg(feature = "guide")]
#[doc(hidden)]
#[proc_macro]
pub fn __guide_page(input: TokenStream) -> TokenStream {
    let file = syn::parse_macro_input!(input as syn::LitStr);
    match guide::page(&file.value()) {
        Ok(page) => quote::quote!(#page).into(),
        Err(error) => syn::Error::new(file.span(), error).into_compile_error().into(),
    }
}

fn derive(
    input: TokenStream,
    expand: fn(&DeriveInput, &mut Errors) -> proc_macro2::TokenStream,
) -> TokenStream {
    let input = syn::parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let mut output = expand(&input, &mut errors);
    output.extend(errors.into_tokens());
    output.into()
}
