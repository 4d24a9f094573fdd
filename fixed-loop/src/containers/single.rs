//! Containers of at most one element: `Option`, `Result` and `Box`.

use super::{Container, Walk, each_own};
use crate::blend::{Blend, Own, pass::Pass};
use crate::interpolate::Interpolate;

each_own!([T] Option<T> where T);

impl<T> Container for Option<T> {
    type Item = T;
    const HOLDS_ONE: bool = true;

    #[inline]
    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        Some(walk.make(lead.as_ref()?, other.and_then(Self::as_ref)))
    }

    #[inline]
    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        match (lead, out) {
            (Some(lead), Some(out)) => walk.fill(lead, other.and_then(Self::as_ref), out),
            (_, out) => *out = Self::build(lead, other, walk),
        }
    }

    #[inline]
    fn only<X>(&self, look: impl FnOnce(Option<&T>) -> X) -> X {
        look(self.as_ref())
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
        } else if P::WRITES && (previous.is_some() || next.is_some() || out.is_some()) {
            super::refill_apart(walk.rule, previous, next, walk.step, false, out);
        }
    }
}

each_own!([T, E: Interpolate] Result<T, E> where T);

/// `each` reaches the value. An error follows its own type.
impl<T, E: Interpolate> Container for Result<T, E> {
    type Item = T;
    const HOLDS_ONE: bool = true;

    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        let other = other.map(Self::as_ref);
        match lead {
            Ok(value) => Ok(walk.make(value, other.and_then(Result::ok))),
            Err(error) => Err(walk.by(&Own).make(error, other.and_then(Result::err))),
        }
    }

    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        let partner = other.map(Self::as_ref);
        match (lead, out) {
            (Ok(value), Ok(out)) => walk.fill(value, partner.and_then(Result::ok), out),
            (Err(error), Err(out)) => walk.by(&Own).fill(error, partner.and_then(Result::err), out),
            (_, out) => *out = Self::build(lead, other, walk),
        }
    }

    fn only<X>(&self, look: impl FnOnce(Option<&T>) -> X) -> X {
        look(self.as_ref().ok())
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
        match walk.ends::<T>(lead, other.map(|other| &**other)) {
            Some((previous, next, step)) => walk.rule.__boxed(Some(previous), next, step),
            None => walk.rule.__boxed(None, lead, walk.step),
        }
    }

    #[inline]
    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        walk.fill::<T>(lead, other.map(|other| &**other), out);
    }

    #[inline]
    fn only<X>(&self, look: impl FnOnce(Option<&T>) -> X) -> X {
        look(Some(self))
    }
}
