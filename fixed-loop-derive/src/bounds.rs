//! Infers the where clause of a generic impl.
//!
//! A bound goes on a field's whole type, which is right whatever that type asks of its arguments.
//! But in a recursive type it would send the compiler round in circles, so wherever the field may
//! lead back to this type, the bound goes on the parameters in it.

use crate::item::Item;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, GenericArgument, PathArguments, Type, TypePath, WherePredicate};

/// These never look at what they point to, so they lead nowhere. A whole bound is right for any
/// type of such a name: the spelling decides only how widely the impl applies.
const OPAQUE: [&str; 3] = ["PhantomData", "Rc", "Arc"];

pub struct Bounds<'a> {
    input: &'a DeriveInput,
    predicates: Vec<TokenStream>,
    /// The types of the fields that blend, with the bound that says so.
    blended: Vec<(Type, TokenStream)>,
}

impl<'a> Bounds<'a> {
    pub fn new<Rule>(item: &Item<'a, Rule>) -> Self {
        let mut bounds = Self { input: item.input, predicates: Vec::new(), blended: Vec::new() };
        for field in item.fields().filter(|_| item.packed) {
            bounds.on_type(field.ty, &quote!(::core::marker::Copy));
        }
        bounds
    }

    /// Requires `ty: bound` if `ty` is generic. Other types are checked where they are used,
    /// which puts the error on the field.
    pub fn on_type(&mut self, ty: &Type, bound: &TokenStream) {
        if self.parameters_in(ty).next().is_some() {
            self.predicates.push(quote!(#ty: #bound));
        }
    }

    pub fn on_self(&mut self, bound: &TokenStream) {
        if self.input.generics.type_params().next().is_some() {
            self.predicates.push(quote!(Self: #bound));
        }
    }

    /// As `on_type`, for the trait being derived, where `ty` may be recursive.
    pub fn on_blended(&mut self, ty: &Type, bound: &TokenStream) {
        self.blended.push((ty.clone(), bound.clone()));
    }

    pub fn into_predicates(mut self) -> Vec<TokenStream> {
        for (ty, bound) in self.blended.clone() {
            self.within(&ty, &bound, false);
        }
        self.predicates
    }

    fn within(&mut self, ty: &Type, bound: &TokenStream, is_nested: bool) {
        match ty {
            Type::Array(array) => self.within(&array.elem, bound, is_nested),
            Type::Slice(slice) => self.within(&slice.elem, bound, is_nested),
            Type::Group(group) => self.within(&group.elem, bound, is_nested),
            Type::Paren(paren) => self.within(&paren.elem, bound, is_nested),
            Type::Tuple(tuple) => {
                tuple.elems.iter().for_each(|ty| self.within(ty, bound, is_nested))
            }
            Type::Path(path) if path.qself.is_none() && self.may_lead_back(path, is_nested) => {
                let is_self = |name: &Ident| name == "Self" || *name == self.input.ident;
                let arguments = arguments(path);
                if path.path.segments.first().is_some_and(|first| is_self(&first.ident)) {
                    // The type itself, which needs only what its other fields need.
                    return;
                }
                for argument in &arguments {
                    // Beside `Self`, a parameter with bounds of its own is a key or a hasher.
                    let is_beside_self = self.names_self(ty) && !self.names_self(argument);
                    if !(is_beside_self && self.has_bounds(argument)) {
                        self.within(argument, bound, true);
                    }
                }
            }
            // A projection, such as the element that `each` reaches.
            Type::Path(path) if self.names_self(ty) => {
                path.qself.iter().for_each(|inner| self.within(&inner.ty, bound, true));
            }
            _ => self.on_type(ty, bound),
        }
    }

    /// Recursion needs a pointer, so some type in the circle holds the next as an argument.
    fn may_lead_back(&self, path: &TypePath, is_nested: bool) -> bool {
        let arguments = arguments(path);
        let is_opaque =
            path.path.segments.iter().any(|last| OPAQUE.iter().any(|name| last.ident == name));
        let is_parameter =
            path.path.segments.first().is_some_and(|first| self.is_parameter(&first.ident));
        if is_opaque || is_parameter || arguments.is_empty() {
            return false;
        }
        // An alias can hide that pointer. A parameter that is also a field loses nothing by it.
        let is_field =
            |name: Ident| self.blended.iter().any(|(ty, _)| names(ty).eq([name.clone()]));
        let is_covered = arguments.len() == 1 && self.parameters_in(path).all(is_field);
        let is_deep = is_nested || arguments.iter().any(|argument| names(argument).count() > 1);
        let is_keyed = arguments.len() > 1 && self.has_bounds(path);
        self.names_self(path) || is_covered || (is_deep && !is_keyed)
    }

    fn is_parameter(&self, name: &Ident) -> bool {
        self.input.generics.type_params().any(|parameter| parameter.ident == *name)
    }

    fn parameters_in(&self, ty: &impl ToTokens) -> impl Iterator<Item = Ident> {
        names(ty).filter(|name| self.is_parameter(name))
    }

    fn names_self(&self, ty: &impl ToTokens) -> bool {
        names(ty).any(|name| name == "Self" || name == self.input.ident)
    }

    /// Whether the user has bounded a parameter in `ty`.
    fn has_bounds(&self, ty: &impl ToTokens) -> bool {
        let generics = &self.input.generics;
        self.parameters_in(ty).any(|name| {
            let in_clause =
                |predicate: &WherePredicate| names(predicate).next().as_ref() == Some(&name);
            generics
                .type_params()
                .any(|parameter| parameter.ident == name && !parameter.bounds.is_empty())
                || generics.where_clause.iter().flat_map(|clause| &clause.predicates).any(in_clause)
        })
    }
}

fn arguments(path: &TypePath) -> Vec<&Type> {
    let Some(PathArguments::AngleBracketed(list)) =
        path.path.segments.last().map(|last| &last.arguments)
    else {
        return Vec::new();
    };
    let types = list.args.iter().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    types.collect()
}

fn names<T: ToTokens>(tokens: &T) -> std::vec::IntoIter<Ident> {
    let in_tree = |token| match token {
        TokenTree::Ident(name) => vec![name],
        TokenTree::Group(group) => names(&group.stream()).collect(),
        _ => Vec::new(),
    };
    tokens.to_token_stream().into_iter().flat_map(in_tree).collect::<Vec<_>>().into_iter()
}
