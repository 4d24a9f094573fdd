//! The loops over slices, shaped so that they compile to vector instructions.
//!
//! Left alone, the compiler gathers each field from several elements, which costs more than it
//! saves. Given four elements in a row and a barrier, it works on neighbouring floats instead,
//! whichever elements they belong to. Neither loop is inlined, as that would lose the knowledge
//! that `out` overlaps nothing.

use crate::blend::pass::{Pass, Single, Survey};
use crate::blend::{Blend, Step};
use crate::math::arc::{LANES, Lanes};
use crate::math::is_between;
use core::hint::black_box;

/// Blends by index. The slices are of one length.
#[inline(never)]
pub(super) fn blend<T, R: Blend<T>>(
    rule: &R,
    mut previous: &[T],
    mut next: &[T],
    step: Step,
    mut out: &mut [T],
) {
    if !is_between(step.alpha()) || out.len() < 4 || size_of::<T>() > 1024 {
        for ((previous, next), out) in previous.iter().zip(next).zip(out) {
            rule.blend_into(previous, next, step, out);
        }
        return;
    }
    let mut turns = (Lanes::new(), Lanes::new());
    while !out.is_empty() {
        let mut survey = Survey::new(&mut turns);
        let length = look_ahead(rule, previous, next, step, out, &mut survey);
        let batch;
        (batch, out) = out.split_at_mut(length);
        match survey.solve(step.alpha()) {
            Some(mut solved) => finish(rule, previous, next, step, batch, &mut solved),
            None => finish(rule, previous, next, step, batch, &mut Single),
        }
        (previous, next) = (&previous[length..], &next[length..]);
    }
}

/// Surveys as many elements as fill the lanes, and returns how many to finish.
#[inline(always)]
fn look_ahead<T, R: Blend<T>>(
    rule: &R,
    previous: &[T],
    next: &[T],
    step: Step,
    out: &mut [T],
    survey: &mut Survey,
) -> usize {
    let (all, mut length) = (out.len(), 0);
    for ((previous, next), out) in previous.iter().zip(next).zip(out).take(LANES) {
        let before = survey.count();
        rule.__blend_in(previous, next, step, out, survey);
        length += 1;
        // Another like this one wouldn't fit.
        if 2 * survey.count() - before > LANES {
            break;
        }
    }
    // With no turn so far, there is most likely none at all.
    if survey.count() == 0 { all } else { length }
}

#[inline(always)]
fn finish<T, R: Blend<T>>(
    rule: &R,
    previous: &[T],
    next: &[T],
    step: Step,
    out: &mut [T],
    pass: &mut impl Pass,
) {
    let mut done = 0;
    if is_small::<T>() {
        let fours = previous.chunks_exact(4).zip(next.chunks_exact(4)).zip(out.chunks_exact_mut(4));
        done = 4 * fours.len();
        for ((previous, next), out) in fours {
            rule.__blend_in(&previous[0], &next[0], step, &mut out[0], pass);
            rule.__blend_in(&previous[1], &next[1], step, &mut out[1], pass);
            rule.__blend_in(&previous[2], &next[2], step, &mut out[2], pass);
            rule.__blend_in(&previous[3], &next[3], step, &mut out[3], pass);
            black_box(());
        }
    }
    for ((previous, next), out) in previous[done..].iter().zip(&next[done..]).zip(&mut out[done..])
    {
        rule.__blend_in(previous, next, step, out, pass);
    }
}

#[inline(never)]
pub(super) fn copy<T, R: Blend<T>>(rule: &R, values: &[T], out: &mut [T]) {
    let mut done = 0;
    if is_small::<T>() {
        let fours = values.chunks_exact(4).zip(out.chunks_exact_mut(4));
        done = 4 * fours.len();
        for (values, out) in fours {
            rule.copy_into(&values[0], &mut out[0]);
            rule.copy_into(&values[1], &mut out[1]);
            rule.copy_into(&values[2], &mut out[2]);
            rule.copy_into(&values[3], &mut out[3]);
            black_box(());
        }
    }
    for (value, out) in values[done..].iter().zip(&mut out[done..]) {
        rule.copy_into(value, out);
    }
}

/// Whether it is worth four copies of the code. A lone number vectorises best in a plain loop.
const fn is_small<T>() -> bool {
    matches!(size_of::<T>(), 5..=64) && !core::mem::needs_drop::<T>()
}
