//! Types with no values in between, which take the current one.

use core::marker::PhantomData;
use core::num;

/// Each type follows its generic parameters, in brackets.
macro_rules! discrete {
    ($([$($generics:tt)*] $type:ty),* $(,)?) => {$(
        impl<$($generics)*> $crate::interpolate::Interpolate for $type {
            #[inline]
            fn interpolate(&self, next: &Self, _: f32) -> Self {
                Clone::clone(next)
            }

            #[inline]
            fn interpolate_into(&self, next: &Self, _: f32, out: &mut Self) {
                Clone::clone_from(out, next);
            }

            #[inline]
            fn interpolate_step(&self, next: &Self, step: $crate::blend::Step) -> Self {
                Clone::clone(step.pick(self, next))
            }

            #[inline]
            fn interpolate_step_into(&self, next: &Self, step: $crate::blend::Step, out: &mut Self) {
                Clone::clone_from(out, step.pick(self, next));
            }

            #[inline]
            fn snapshot_into(&self, out: &mut Self) {
                Clone::clone_from(out, self);
            }
        }
    )*};
}

pub(crate) use discrete;

macro_rules! integers {
    ($($integer:ty)*) => {
        discrete!($([] $integer, [] num::NonZero<$integer>),*);
    };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
// No other reference: with one `&` too many, a call would compile and not blend.
discrete!([] bool, [] char, [] (), [] &str, [T: ?Sized] PhantomData<T>);
discrete!([] crate::input::Button);

#[cfg(feature = "alloc")]
discrete!(
    [] alloc::string::String,
    [] alloc::boxed::Box<str>,
    [] alloc::borrow::Cow<'_, str>,
    [T: ?Sized] alloc::rc::Rc<T>,
    [T: Clone] alloc::collections::BTreeSet<T>,
    [K: Clone] crate::input::Buttons<K>,
);

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
discrete!([T: ?Sized] alloc::sync::Arc<T>);

#[cfg(feature = "std")]
discrete!([T: Clone, S: Clone] std::collections::HashSet<T, S>, [] alloc::borrow::Cow<'_, std::path::Path>);
