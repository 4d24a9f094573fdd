//! Pairs the elements of two sequences by key, in linear time. Of elements that share a key, the
//! first pairs with the first, the second with the second, and so on.
//!
//! In most ticks nothing comes or goes, so this only compares keys until two differ. Then a `Plan`
//! is made for the rest.

mod fill;
#[cfg(feature = "alloc")]
mod keys;
pub(crate) mod pairs;
#[cfg(feature = "alloc")]
mod plan;
#[cfg(feature = "alloc")]
mod table;
mod view;

use crate::blend::Blend;
pub(crate) use view::View;

/// How many keys are compared ahead, so that the elements are still in the cache when blended.
const AHEAD: usize = 256;

/// Elements that pair one after another, from these two indices on.
#[derive(Clone, Copy)]
struct Run {
    lead: usize,
    other: usize,
    length: usize,
}

/// Two sequences, and how to compare their elements.
struct Sides<'a, T, R> {
    lead: View<'a, T>,
    other: View<'a, T>,
    rule: &'a R,
}

impl<T, R: Blend<T>> Sides<'_, T, R> {
    /// For how many elements from these two on the keys agree and `is_free` holds. It looks no
    /// further than `AHEAD`, or than the end of a piece.
    #[inline]
    fn agreement(&self, lead: usize, other: usize, is_free: impl Fn(&T) -> bool) -> usize {
        let lead = self.lead.piece(lead, AHEAD);
        let other = self.other.piece(other, lead.len());
        let (lead, mut length) = (&lead[..other.len()], 0);
        while length < other.len()
            && self.rule.same_key(&other[length], &lead[length])
            && is_free(&lead[length])
        {
            length += 1;
        }
        length
    }
}

/// Answers for the lead's elements in order, each at most once.
pub(crate) struct Pairing<'a, T, R> {
    sides: Sides<'a, T, R>,
    by_key: bool,
    /// Elements before this are known to pair by index.
    agreed: usize,
    #[cfg(feature = "alloc")]
    plan: Option<plan::Lent>,
}

impl<'a, T, R: Blend<T>> Pairing<'a, T, R> {
    #[inline]
    pub(crate) fn new(lead: View<'a, T>, other: View<'a, T>, rule: &'a R, by_key: bool) -> Self {
        Self {
            sides: Sides { lead, other, rule },
            by_key,
            agreed: if by_key { 0 } else { lead.len().min(other.len()) },
            #[cfg(feature = "alloc")]
            plan: None,
        }
    }

    #[inline]
    pub(crate) fn lead(&self) -> View<'a, T> {
        self.sides.lead
    }

    #[inline]
    pub(crate) fn partner(&mut self, index: usize) -> Option<&'a T> {
        let other = match self.agrees_at(index) {
            true => index,
            false if self.is_spent() => return None,
            false => self.search(index)?,
        };
        Some(self.sides.other.at(other))
    }

    /// Whether the element, and all before it, pair by index.
    #[inline]
    fn agrees_at(&mut self, index: usize) -> bool {
        if R::KEYED && self.by_key && index == self.agreed {
            self.agreed += self.sides.agreement(index, index, |_| true);
        }
        index < self.agreed
    }

    /// Whether no partner is left beyond those that pair by index.
    #[inline]
    fn is_spent(&self) -> bool {
        !R::KEYED || self.agreed == self.sides.other.len()
    }

    #[cfg(feature = "alloc")]
    fn search(&mut self, index: usize) -> Option<usize> {
        if self.plan.is_none() {
            self.plan.insert(plan::Lent::new()).list(&self.sides, self.agreed, keys::Side::Lead);
        }
        self.plan.as_mut()?.partners()[index]
    }

    /// With no memory for a table it takes quadratic time, but then sequences are short.
    #[cfg(not(feature = "alloc"))]
    fn search(&mut self, index: usize) -> Option<usize> {
        let Sides { lead, other, rule } = self.sides;
        let twins = (self.agreed..index).filter(|&at| rule.same_key(lead.at(at), lead.at(index)));
        (self.agreed..other.len())
            .filter(|&at| rule.same_key(other.at(at), lead.at(index)))
            .nth(twins.count())
    }
}
