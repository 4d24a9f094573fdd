//! The loops over slices, shaped so that they compile to vector instructions.
//!
//! Left alone, the compiler gathers each field from several elements, which costs more than it
//! saves. Given four elements in a row and a barrier, it works on neighbouring floats instead,
//! whichever elements they belong to. Neither loop is inlined, as that would lose the knowledge
//! that `out` overlaps nothing.

use super::{Interpolate, is_moving};
use core::hint::black_box;

/// Blends by index, as far as the shortest slice goes.
#[inline(never)]
pub(super) fn blend_slices<T: Interpolate>(previous: &[T], next: &[T], alpha: f32, out: &mut [T]) {
    let mut done = 0;
    if is_small::<T>() && is_moving(alpha) {
        let fours = previous.chunks_exact(4).zip(next.chunks_exact(4)).zip(out.chunks_exact_mut(4));
        done = 4 * fours.len();
        for ((previous, next), out) in fours {
            if let ([a, b, c, d], [e, f, g, h], [i, j, k, l]) = (previous, next, out) {
                T::__interpolate_four([a, b, c, d], [e, f, g, h], alpha, [i, j, k, l]);
            }
            black_box(());
        }
    }
    for ((previous, next), out) in previous[done..].iter().zip(&next[done..]).zip(&mut out[done..])
    {
        previous.interpolate_into(next, alpha, out);
    }
}

#[inline(never)]
pub(super) fn copy_slice<T: Interpolate>(values: &[T], out: &mut [T]) {
    let mut done = 0;
    if is_small::<T>() {
        let fours = values.chunks_exact(4).zip(out.chunks_exact_mut(4));
        done = 4 * fours.len();
        for (values, out) in fours {
            values[0].snapshot_into(&mut out[0]);
            values[1].snapshot_into(&mut out[1]);
            values[2].snapshot_into(&mut out[2]);
            values[3].snapshot_into(&mut out[3]);
            black_box(());
        }
    }
    for (value, out) in values[done..].iter().zip(&mut out[done..]) {
        value.snapshot_into(out);
    }
}

/// Whether it is worth four copies of the code. A lone number vectorises best in a plain loop.
const fn is_small<T>() -> bool {
    matches!(size_of::<T>(), 5..=64) && !core::mem::needs_drop::<T>()
}
