//! Collects mistakes, so that none hides another.

use proc_macro2::TokenStream;
use quote::ToTokens;
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    pub fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(at, message));
    }

    /// Runs `check`, and keeps its result only if it found no mistake.
    pub fn unless_any<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let before = self.0.len();
        let result = check(self);
        (self.0.len() == before).then_some(result)
    }

    pub fn into_tokens(self) -> TokenStream {
        self.0.into_iter().map(syn::Error::into_compile_error).collect()
    }
}
