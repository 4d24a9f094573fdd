//! Pairs the elements of two sequences by key, in linear time. Of elements that share a key, the
//! first pairs with the first, the second with the second, and so on.
//!
//! In most ticks nothing comes or goes, so this only compares keys until two differ. Then a `Plan`
//! is made for the rest.

#[cfg(feature = "alloc")]
mod plan;
#[cfg(feature = "alloc")]
mod table;
mod view;

use crate::blend::Blend;
pub(crate) use view::View;

/// How many keys are compared ahead, so that the elements are still in the cache when blended.
const AHEAD: usize = 256;

/// Two sequences, and how to compare their elements.
struct Sides<'a, T, R> {
    lead: View<'a, T>,
    other: View<'a, T>,
    rule: &'a R,
}

impl<T, R: Blend<T>> Sides<'_, T, R> {
    #[inline]
    fn same(&self, lead: usize, other: usize) -> bool {
        self.rule.same_key(self.other.at(other), self.lead.at(lead))
    }

    /// For how many elements from these two on the keys agree, within one piece of each side.
    #[inline]
    fn agreement(&self, lead: usize, other: usize, most: usize) -> usize {
        let (lead, other) = (self.lead.piece(lead, most), self.other.piece(other, most));
        let differs = |(lead, other)| !self.rule.same_key(other, lead);
        lead.iter().zip(other).position(differs).unwrap_or(lead.len().min(other.len()))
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
        self.find(index).0.map(|other| self.sides.other.at(other))
    }

    /// Some elements from `start` on and before `end`, at least one, and their partners.
    #[inline]
    pub(crate) fn run(&mut self, start: usize, end: usize) -> (&'a [T], Option<&'a [T]>) {
        let (other, length) = self.find(start);
        let lead = self.sides.lead.piece(start, length.min(end - start));
        let partners = other.map(|other| self.sides.other.piece(other, lead.len()));
        (&lead[..partners.unwrap_or(lead).len()], partners)
    }

    /// The index of the partner, and how many elements in a row pair likewise.
    #[inline(always)]
    fn find(&mut self, index: usize) -> (Option<usize>, usize) {
        #[cfg(feature = "alloc")]
        if let (true, Some(plan)) = (R::KEYED, &mut self.plan) {
            return plan.find(&self.sides, index);
        }
        if R::KEYED && self.by_key && index == self.agreed {
            self.agreed += self.sides.agreement(index, index, AHEAD);
        }
        if index < self.agreed {
            (Some(index), self.agreed - index)
        } else if !R::KEYED || self.agreed == self.sides.other.len() {
            (None, usize::MAX)
        } else {
            self.find_stray(index)
        }
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn find_stray(&mut self, index: usize) -> (Option<usize>, usize) {
        self.plan.insert(plan::Lent::new(&self.sides, index)).find(&self.sides, index)
    }

    /// With no memory for a table it searches, but then sequences are short.
    #[cfg(not(feature = "alloc"))]
    fn find_stray(&mut self, index: usize) -> (Option<usize>, usize) {
        let Sides { lead, other, rule } = self.sides;
        let twins = (self.agreed..index).filter(|&at| rule.same_key(lead.at(at), lead.at(index)));
        let mut candidates = (self.agreed..other.len()).filter(|&at| self.sides.same(index, at));
        (candidates.nth(twins.count()), 1)
    }

    /// Moves each element of `out` to where the lead has its key, so that its memory still fits.
    #[cfg(feature = "alloc")]
    pub(crate) fn reorder(&self, out: &mut [T]) {
        if !(R::KEYED && self.by_key) {
            return;
        }
        let sides = Sides { other: View::of(out), ..self.sides };
        let agreed = sides.agreement(0, 0, usize::MAX);
        if agreed < sides.lead.len().min(out.len()) {
            let mut plan = plan::Lent::new(&sides, agreed);
            let places = plan.places(&sides, agreed);
            for index in agreed..out.len() {
                while places[index] < out.len() && places[index] != index {
                    let place = places[index];
                    out.swap(index, place);
                    places.swap(index, place);
                }
            }
        }
    }
}
