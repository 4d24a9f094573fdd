//! Containers of at most one element: `Option` and `Box`.

use super::{Container, Walk, each_own};
use crate::blend::{Blend, pass::Pass};

each_own!([T] Option<T> where T);

impl<T> Container for Option<T> {
    type Item = T;
    const HOLDS_ONE: bool = true;

    #[inline]
    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        Some(walk.make(lead.as_ref()?, other.and_then(Self::only)))
    }

    #[inline]
    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        match (lead, out) {
            (Some(lead), Some(out)) => walk.fill(lead, other.and_then(Self::only), out),
            (_, out) => *out = Self::build(lead, other, walk),
        }
    }

    #[inline]
    fn only(&self) -> Option<&T> {
        self.as_ref()
    }

    #[inline(always)]
    fn refill_in<R: Blend<T>, P: Pass>(
        previous: &Self,
        next: &Self,
        walk: Walk<R>,
        out: &mut Self,
        pass: &mut P,
    ) {
        if let (Some(previous), Some(next), Some(out)) = (previous, next, &mut *out) {
            walk.rule.__blend_in(previous, next, walk.step, out, pass);
        } else if P::WRITES {
            let (lead, other) = walk.step.pick((previous, next), (next, previous));
            Self::refill(lead, Some(other), walk, out);
        }
    }
}

#[cfg(feature = "alloc")]
each_own!([T] alloc::boxed::Box<T> where T);

#[cfg(feature = "alloc")]
impl<T> Container for alloc::boxed::Box<T> {
    type Item = T;
    const HOLDS_ONE: bool = true;

    #[inline]
    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        match walk.ends::<T>(lead, other.and_then(Self::only)) {
            Some((previous, next, step)) => walk.rule.__boxed(Some(previous), next, step),
            None => walk.rule.__boxed(None, lead, walk.step),
        }
    }

    #[inline]
    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        walk.fill::<T>(lead, other.and_then(Self::only), out);
    }

    #[inline]
    fn only(&self) -> Option<&T> {
        Some(self)
    }
}
