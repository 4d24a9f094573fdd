//! The code for one field: a single call on its rule for each method.
//!
//! Every call is the same but for the method's name, and the rule stands where the field's type
//! does, so the compiler folds the errors for a missing impl into one, on that type.

use super::rule::{Need, Rule};
use super::{Item, NEXT, OUT, SELF, Variant};
use crate::bounds::Bounds;
use crate::errors::Errors;
use crate::item::Field;
use crate::place::Place;
use crate::spelling;
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

#[derive(Clone, Copy)]
pub struct FieldCode<'a> {
    pub item: &'a Item<'a>,
    pub variant: &'a Variant<'a>,
    pub field: &'a Field<'a, Rule>,
}

impl<'a> FieldCode<'a> {
    pub fn blend(self) -> TokenStream {
        self.call(("blend", "interpolate_step"), &[SELF, NEXT], quote!(__step))
    }

    pub fn blend_in(self) -> TokenStream {
        self.write(|out| {
            self.call(("__blend_in", "__blend_in"), &[SELF, NEXT], quote!(__step, #out, __pass))
        })
    }

    pub fn copy(self) -> TokenStream {
        self.call(("copy", "snapshot"), &[SELF], quote!())
    }

    pub fn copy_into(self) -> TokenStream {
        self.write(|out| self.call(("copy_into", "snapshot_into"), &[SELF], out))
    }

    pub fn is_cut(self) -> Option<TokenStream> {
        self.field
            .rule
            .cuts
            .then(|| self.call(("is_cut", "__is_cut"), &[SELF, NEXT], quote!(__step)))
    }

    /// A constant that says whether it gives its holder a key, if it may.
    pub fn keyed(self) -> Option<TokenStream> {
        let (krate, Rule { is_key, flattens, subject, .. }) = (&self.item.krate, &self.field.rule);
        if *flattens {
            Some(quote!(<#subject as #krate::Interpolate>::KEYED))
        } else {
            is_key.then(|| quote!(true))
        }
    }

    pub fn same_key(self) -> Option<TokenStream> {
        self.keyed().map(|_| self.call(("same_key", "same_key"), &[SELF, NEXT], quote!()))
    }

    pub fn hash_key(self) -> Option<TokenStream> {
        self.keyed().map(|_| self.call(("hash_key", "hash_key"), &[SELF], quote!(__hasher)))
    }

    pub fn add_bounds(self, bounds: &mut Bounds) {
        let krate = &self.item.krate;
        for need in &self.field.rule.needs {
            match need {
                Need::Interpolate(ty) => bounds.on_blended(ty, &quote!(#krate::Interpolate)),
                Need::Trait(ty, bound) => bounds.on_type(ty, bound),
            }
        }
        if let (Some(subject), Some(velocity)) = (&self.field.rule.subject, self.velocity()) {
            let read_as = &velocity.rule.subject;
            bounds.on_type(subject, &quote!(#krate::field::Velocity<#read_as>));
            bounds.on_type(velocity.ty, &quote!(#krate::__private::Convert<#read_as>));
        }
    }

    pub fn check_velocity(self, errors: &mut Errors) {
        let Some(member) = &self.field.rule.velocity else { return };
        let name = member.to_token_stream().to_string();
        let siblings = self.variant.fields.iter().filter(|field| field.index != self.field.index);
        let names: Vec<_> =
            siblings.map(|field| field.member.to_token_stream().to_string()).collect();
        let message = match self.sibling() {
            Some(sibling) if sibling.rule.is_omitted => {
                format!(
                    "the previous tick has no `{name}`, as it is `omit`: mark it `skip` instead"
                )
            }
            Some(_) => return,
            None => match spelling::nearest(&name, names.iter().map(String::as_str)) {
                Some(near) => format!("there is no other field `{name}`: did you mean `{near}`?"),
                None => {
                    format!("there is no other field `{name}`: name one of this struct or variant")
                }
            },
        };
        errors.add(member, message);
    }

    fn sibling(self) -> Option<&'a Field<'a, Rule>> {
        let member = self.field.rule.velocity.as_ref()?;
        self.variant
            .fields
            .iter()
            .find(|field| field.member == *member && field.index != self.field.index)
    }

    /// The field that `velocity` names, unless either has a mistake.
    fn velocity(self) -> Option<&'a Field<'a, Rule>> {
        self.sibling().filter(|field| field.rule.expression.is_some() && !field.rule.is_omitted)
    }

    /// Calls a method, named as in `Blend` and as in `Interpolate`, on this field of each of `places`.
    fn call(self, method: (&str, &str), places: &[Place], more: TokenStream) -> TokenStream {
        let Self { item, field, .. } = self;
        let Some(rule) = &field.rule.expression else { return item.placeholder() };
        let (private, ty) = (item.site(field.ty).private(), field.ty);
        let values = places.iter().map(|place| place.read(item, field));
        if field.rule.is_own {
            // The same as going through `Own`, and quicker to compile.
            let (krate, method) = (&item.krate, format_ident!("{}", method.1));
            return quote!(<#ty as #krate::Interpolate>::#method(#(#values,)* #more));
        }
        let (callee, method) = (item.site(ty).any_rule(), format_ident!("{}", method.0));
        let call = quote!(#callee::#method(&#rule, #(#values,)* #more));
        match (&field.rule.velocity, self.velocity()) {
            (None, _) => call,
            (Some(_), None) => item.placeholder(),
            (Some(_), Some(velocity)) => {
                let read_as = &velocity.rule.subject;
                let ends =
                    [places[0], places[places.len() - 1]].map(|place| place.read(item, velocity));
                quote!(match #private::Velocities::<_, #read_as>([#(#ends),*], ::core::marker::PhantomData) {
                    __velocities => #call,
                })
            }
        }
    }

    fn write(self, statement: impl FnOnce(TokenStream) -> TokenStream) -> TokenStream {
        let statement = OUT.modify(self.item, self.field, statement);
        quote!(let () = #statement;)
    }
}
