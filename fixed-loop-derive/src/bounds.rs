//! Infers the where clause of a generic impl.

use crate::item::Item;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, GenericArgument, PathArguments, Type};

/// Types that implement `Interpolate` whatever they hold. They are bounded whole, which is right
/// for any type of that name, so the spelling decides only how widely the impl applies.
const OPAQUE: [&str; 3] = ["PhantomData", "Rc", "Arc"];
/// Only their second argument is blended: keys and hashers need no `Interpolate`.
const MAPS: [&str; 2] = ["HashMap", "BTreeMap"];

pub struct Bounds<'a> {
    input: &'a DeriveInput,
    predicates: Vec<TokenStream>,
}

impl<'a> Bounds<'a> {
    pub fn new<Rule>(item: &Item<'a, Rule>) -> Self {
        let mut bounds = Self { input: item.input, predicates: Vec::new() };
        for field in item.fields().filter(|_| item.packed) {
            bounds.on_type(field.ty, &quote!(::core::marker::Copy));
        }
        bounds
    }

    /// Requires `ty: bound` if `ty` is generic. Other types are checked where they are used,
    /// which puts the error on the field.
    pub fn on_type(&mut self, ty: &Type, bound: &TokenStream) {
        if self.mentions_parameter(ty.to_token_stream()) {
            self.predicates.push(quote!(#ty: #bound));
        }
    }

    /// Requires `bound` of each parameter and associated type within `ty`. A bound on `ty` itself
    /// would send the compiler round in circles when the type is recursive.
    pub fn on_parameters(&mut self, ty: &Type, bound: &TokenStream) {
        match ty {
            Type::Array(array) => self.on_parameters(&array.elem, bound),
            Type::Slice(slice) => self.on_parameters(&slice.elem, bound),
            Type::Group(group) => self.on_parameters(&group.elem, bound),
            Type::Paren(paren) => self.on_parameters(&paren.elem, bound),
            Type::Tuple(tuple) => tuple.elems.iter().for_each(|ty| self.on_parameters(ty, bound)),
            Type::Path(path) if path.qself.is_none() => {
                let segments = &path.path.segments;
                let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return };
                if self.is_parameter(&first.ident) || OPAQUE.iter().any(|name| last.ident == name) {
                    self.on_type(ty, bound);
                } else if first.ident == self.input.ident {
                    // The type itself, which needs only what its other fields need.
                } else if let PathArguments::AngleBracketed(arguments) = &last.arguments {
                    let is_map = MAPS.iter().any(|name| last.ident == name);
                    let (skip, take) = if is_map { (1, 1) } else { (0, usize::MAX) };
                    for argument in arguments.args.iter().skip(skip).take(take) {
                        if let GenericArgument::Type(ty) = argument {
                            self.on_parameters(ty, bound);
                        }
                    }
                }
            }
            _ => self.on_type(ty, bound),
        }
    }

    pub fn into_predicates(self) -> Vec<TokenStream> {
        self.predicates
    }

    fn is_parameter(&self, name: &syn::Ident) -> bool {
        self.input.generics.type_params().any(|parameter| parameter.ident == *name)
    }

    fn mentions_parameter(&self, tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(name) => self.is_parameter(&name),
            TokenTree::Group(group) => self.mentions_parameter(group.stream()),
            _ => false,
        })
    }
}
