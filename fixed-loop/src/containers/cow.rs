//! `Cow`, which blends as what it holds, and stays borrowed while nothing changes.

use super::pairing::{Pairing, View};
use super::{Container, Ordered, Walk, each_own};
use crate::blend::Blend;
use alloc::borrow::{Cow, ToOwned};

/// The lead, if it is borrowed and there is nothing else to blend it with.
fn shared<'a, B: ToOwned + ?Sized>(
    lead: &Cow<'a, B>,
    other: Option<&Cow<'a, B>>,
) -> Option<Cow<'a, B>> {
    let is_alone = other.is_none_or(|other| core::ptr::eq::<B>(&**lead, &**other));
    if let (Cow::Borrowed(value), true) = (lead, is_alone) {
        Some(Cow::Borrowed(value))
    } else {
        None
    }
}

each_own!([T: Clone] Cow<'_, T> where T);

impl<T: Clone> Container for Cow<'_, T> {
    type Item = T;
    const HOLDS_ONE: bool = true;

    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        let blend = || Cow::Owned(walk.make::<T>(lead, other.map(|other| &**other)));
        shared(lead, other).unwrap_or_else(blend)
    }

    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        match (shared(lead, other), out) {
            (None, Cow::Owned(out)) => walk.fill::<T>(lead, other.map(|other| &**other), out),
            (_, out) => *out = Self::build(lead, other, walk),
        }
    }

    fn only<X>(&self, look: impl FnOnce(Option<&T>) -> X) -> X {
        look(Some(self))
    }
}

each_own!([T: Clone] Cow<'_, [T]> where T);

#[diagnostic::do_not_recommend]
impl<T: Clone> Ordered<T> for Cow<'_, [T]> {}

impl<T: Clone> Container for Cow<'_, [T]> {
    type Item = T;

    fn build<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>) -> Self {
        let mut out = Cow::Borrowed(&[][..]);
        Self::refill(lead, other, walk, &mut out);
        out
    }

    fn refill<R: Blend<T>>(lead: &Self, other: Option<&Self>, walk: Walk<R>, out: &mut Self) {
        if let Some(shared) = shared(lead, other) {
            *out = shared;
            return;
        }
        if let Cow::Borrowed(_) = out {
            *out = Cow::default();
        }
        let other = View::of(other.map_or(&[], |other| &other[..]));
        let pairing = Pairing::new(View::of(lead), other, walk.rule, R::KEYED);
        super::sequence::refill_by(pairing, walk, out.to_mut());
    }
}
