//! Pairs the elements of two sequences by key, in linear time.
//!
//! Entities mostly keep their order, so two cursors walk the sequences side by side and step over
//! what was added or removed. Only what they step over is hashed.

mod strays;

use super::Interpolate;
use alloc::collections::VecDeque;
use core::ops::Index;
use strays::Strays;

pub(super) trait Sequence<T>: Index<usize, Output = T> {
    /// The elements from `start` on that lie together in memory. Empty only at the end.
    fn run_from(&self, start: usize) -> &[T];
    fn len(&self) -> usize;
}

impl<T> Sequence<T> for [T] {
    #[inline]
    fn run_from(&self, start: usize) -> &[T] {
        &self[start..]
    }

    #[inline]
    fn len(&self) -> usize {
        <[T]>::len(self)
    }
}

impl<T> Sequence<T> for VecDeque<T> {
    #[inline]
    fn run_from(&self, start: usize) -> &[T] {
        let (front, back) = self.as_slices();
        if start < front.len() { &front[start..] } else { &back[start - front.len()..] }
    }

    #[inline]
    fn len(&self) -> usize {
        VecDeque::len(self)
    }
}

/// Blends each element of `next` from its partner in `previous`. `out` is as long as `next`.
pub(super) fn blend_by_key<T: Interpolate, S: Sequence<T> + ?Sized>(
    previous: &S,
    next: &S,
    alpha: f32,
    out: &mut [T],
) {
    let mut from = blend_run(previous.run_from(0), next.run_from(0), alpha, out);
    let mut to = from;
    if to == next.len() {
        return;
    }
    Strays::with(|strays| {
        let mut misses = 0;
        while from < previous.len() && to < next.len() {
            if previous[from].same_key(&next[to]) {
                // At least one, so that even a key whose `Eq` changes its mind can't hang this.
                let run =
                    blend_run(previous.run_from(from), next.run_from(to), alpha, &mut out[to..])
                        .max(1);
                (from, to, misses) = (from + run, to + run, 0);
            } else {
                misses += 1;
                let (removed, added) = gap(previous, from, next, to, misses);
                strays.add(from..from + removed, to..to + added);
                (from, to) = (from + removed, to + added);
            }
        }
        strays.add(from..previous.len(), to..next.len());
        strays.blend(previous, next, alpha, out);
    });
}

/// Blends for as long as the keys agree, and returns how long that was.
#[inline]
fn blend_run<T: Interpolate>(previous: &[T], next: &[T], alpha: f32, out: &mut [T]) -> usize {
    let mut length = 0;
    for ((previous, next), out) in previous.iter().zip(next).zip(out) {
        if !previous.same_key(next) {
            break;
        }
        previous.interpolate_into(next, alpha, out);
        length += 1;
    }
    length
}

/// How many elements of each sequence to step over, after `misses` disagreements in a row.
///
/// It looks further ahead the longer the cursors disagree, but ever more rarely, so it gets over a
/// gap of any size while a shuffle still costs a constant for each element.
#[inline]
fn gap<T: Interpolate, S: Sequence<T> + ?Sized>(
    previous: &S,
    from: usize,
    next: &S,
    to: usize,
    misses: usize,
) -> (usize, usize) {
    if misses.is_power_of_two() {
        for ahead in 1..misses.saturating_add(2).saturating_mul(2) {
            if ahead < previous.len() - from && previous[from + ahead].same_key(&next[to]) {
                return (ahead, 0);
            }
            if ahead < next.len() - to && previous[from].same_key(&next[to + ahead]) {
                return (0, ahead);
            }
        }
    }
    (1, 1)
}
