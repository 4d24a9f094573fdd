//! Containers of a fixed shape: `Option`, `Box`, arrays and tuples.

use super::{Interpolate, blend_or_copy, blend_or_copy_into};
use core::hash::Hasher;

impl<T: Interpolate> Interpolate for Option<T> {
    const KEYED: bool = T::KEYED;

    #[inline]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        next.as_ref().map(|next| blend_or_copy(self.as_ref(), next, alpha))
    }

    #[inline]
    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        match (next, out) {
            (Some(next), Some(out)) => blend_or_copy_into(self.as_ref(), next, alpha, out),
            (_, out) => *out = self.interpolate(next, alpha),
        }
    }

    #[inline]
    fn snapshot(&self) -> Self {
        self.as_ref().map(T::snapshot)
    }

    #[inline]
    fn snapshot_into(&self, out: &mut Self) {
        None.interpolate_into(self, 1.0, out);
    }

    #[inline]
    fn same_key(&self, next: &Self) -> bool {
        match (self, next) {
            (Some(previous), Some(next)) => previous.same_key(next),
            _ => self.is_none() && next.is_none(),
        }
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, hasher: &mut H) {
        if let Some(value) = self {
            value.hash_key(hasher);
        }
    }
}

#[cfg(feature = "alloc")]
impl<T: Interpolate> Interpolate for alloc::boxed::Box<T> {
    const KEYED: bool = T::KEYED;

    #[inline]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        Self::new(T::interpolate(self, next, alpha))
    }

    #[inline]
    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        T::interpolate_into(self, next, alpha, out);
    }

    #[inline]
    fn snapshot(&self) -> Self {
        Self::new(T::snapshot(self))
    }

    #[inline]
    fn snapshot_into(&self, out: &mut Self) {
        T::snapshot_into(self, out);
    }

    #[inline]
    fn same_key(&self, next: &Self) -> bool {
        T::same_key(self, next)
    }

    #[inline]
    fn hash_key<H: Hasher>(&self, hasher: &mut H) {
        T::hash_key(self, hasher);
    }
}

impl<T: Interpolate, const N: usize> Interpolate for [T; N] {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        core::array::from_fn(|i| self[i].interpolate(&next[i], alpha))
    }

    #[inline]
    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        for ((previous, next), out) in self.iter().zip(next).zip(out) {
            previous.interpolate_into(next, alpha, out);
        }
    }

    #[inline]
    fn snapshot(&self) -> Self {
        core::array::from_fn(|i| self[i].snapshot())
    }

    #[inline]
    fn snapshot_into(&self, out: &mut Self) {
        self.iter().zip(out).for_each(|(value, out)| value.snapshot_into(out));
    }
}

macro_rules! tuple {
    ($($index:tt $type:ident)*) => {
        impl<$($type: Interpolate),*> Interpolate for ($($type,)*) {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                ($(self.$index.interpolate(&next.$index, alpha),)*)
            }

            #[inline]
            fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
                $(self.$index.interpolate_into(&next.$index, alpha, &mut out.$index);)*
            }

            #[inline]
            fn snapshot(&self) -> Self {
                ($(self.$index.snapshot(),)*)
            }

            #[inline]
            fn snapshot_into(&self, out: &mut Self) {
                $(self.$index.snapshot_into(&mut out.$index);)*
            }
        }
    };
}

crate::tuples::for_each_tuple!(tuple);
