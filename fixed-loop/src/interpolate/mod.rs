//! Blending two states: the trait, its impls, and the traits behind the field attributes.

mod containers;
pub(crate) mod direction;
mod discrete;
pub(crate) mod distance;
mod float;
#[cfg(feature = "alloc")]
mod maps;
#[cfg(feature = "alloc")]
mod pairing;
pub(crate) mod round;
#[cfg(feature = "alloc")]
mod sequences;
#[cfg(feature = "alloc")]
mod slices;
pub(crate) mod wrap;

use core::hash::Hasher;

/// A value that can be drawn part-way between two ticks.
///
/// [Derive it](derive@crate::Interpolate) for your own types. An impl written by hand needs only
/// [`interpolate`](Self::interpolate):
///
/// ```
/// use fixed_loop::Interpolate;
///
/// struct Zoom(f32);
///
/// impl Interpolate for Zoom {
///     fn interpolate(&self, next: &Self, alpha: f32) -> Self {
///         Zoom(self.0.log2().interpolate(&next.0.log2(), alpha).exp2())
///     }
/// }
///
/// assert_eq!(Zoom(1.0).interpolate(&Zoom(4.0), 0.5).0, 2.0);
/// ```
///
/// # Laws
///
/// Every blended field keeps these:
///
/// 1. Alpha 0 gives `self` and alpha 1 gives `next`, exactly.
/// 2. A value at rest stays exactly as it is at every alpha, even an infinity.
/// 3. Nothing panics, and ordinary finite values give no NaN.
/// 4. An alpha above 1 extrapolates.
/// 5. The `_into` methods leave in `out` what their twins return, whatever `out` held.
///
/// # Types
///
/// | type | result |
/// |---|---|
/// | `f32`, `f64`, `Duration`, glam's float vectors | a straight line; where there is none, as to or from an infinity, the previous value until alpha 1 |
/// | `Quat`, `DQuat` | slerp, the short way round |
/// | glam's affines and matrices | as scale, rotation and translation; element by element if there is a zero scale, a shear, a projection or a flip between the two |
/// | integers, `bool`, `char`, strings, `Rc`, `Arc`, sets, glam's integer and boolean vectors, `()`, `PhantomData` | `next` |
/// | `Option<T>` | blended when both are `Some`, else `next` |
/// | `Box<T>`, arrays, tuples | element by element |
/// | `Vec<T>`, `VecDeque<T>`, `Box<[T]>` | `next`'s length and order, paired by key if `T` has one, else by index; an element with no partner is as in `next` |
/// | `HashMap`, `BTreeMap`, slotmap's maps | `next`'s entries, paired by the map's keys |
/// | a derived enum | field by field within one variant, else `next` |
///
/// glam's types need the feature for your version of glam: `glam-027`, `glam-032`, `glam-033` or
/// `glam-034`. slotmap's need the feature `slotmap` and `V: Clone`, and may allocate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be blended",
    label = "needs `Interpolate`, or an attribute",
    note = "if the type is yours, add `#[derive(Interpolate)]` to it",
    note = "or mark the field `#[interpolate(skip)]` (copied), `#[interpolate(omit)]` (left out) or `#[interpolate(with = function)]`",
    note = "for a glam type, turn on fixed-loop's feature for your glam version: `glam-027`, `glam-032`, `glam-033` or `glam-034`; for a slot map, `slotmap`"
)]
pub trait Interpolate: Sized {
    /// Whether sequences pair these values by [`same_key`](Self::same_key), not by index.
    ///
    /// `#[interpolate(key)]` sets this and writes the two key methods.
    const KEYED: bool = false;

    /// The value `alpha` of the way from `self`, the previous tick, to `next`.
    #[must_use]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self;

    /// [`interpolate`](Self::interpolate), reusing the memory of `out`.
    ///
    /// ```
    /// # use fixed_loop::Interpolate;
    /// let mut drawn = Vec::new();
    /// vec![0.0, 10.0].interpolate_into(&vec![4.0, 20.0], 0.5, &mut drawn);
    /// assert_eq!(drawn, [2.0, 15.0]);
    /// ```
    #[inline(always)]
    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        *out = self.interpolate(next, alpha);
    }

    /// The copy that is kept as the previous tick. Unlike a clone, it leaves out `omit` fields.
    #[inline]
    #[must_use]
    fn snapshot(&self) -> Self {
        self.interpolate(self, 1.0)
    }

    /// [`snapshot`](Self::snapshot), reusing the memory of `out`.
    #[inline]
    fn snapshot_into(&self, out: &mut Self) {
        *out = self.snapshot();
    }

    /// `interpolate_into` for four neighbours in a slice, so that they can share vector
    /// instructions. It is not public API.
    #[doc(hidden)]
    #[inline(always)]
    fn __interpolate_four(previous: [&Self; 4], next: [&Self; 4], alpha: f32, out: [&mut Self; 4]) {
        previous[0].interpolate_into(next[0], alpha, out[0]);
        previous[1].interpolate_into(next[1], alpha, out[1]);
        previous[2].interpolate_into(next[2], alpha, out[2]);
        previous[3].interpolate_into(next[3], alpha, out[3]);
    }

    /// Whether `self` and `next` are the same entity. Asked only if [`KEYED`](Self::KEYED).
    #[inline]
    fn same_key(&self, next: &Self) -> bool {
        let _ = next;
        true
    }

    /// Hashes what [`same_key`](Self::same_key) compares, and nothing else.
    #[inline]
    fn hash_key<H: Hasher>(&self, hasher: &mut H) {
        let _ = hasher;
    }
}

/// Blends from `previous` if there is one. What has only just appeared is drawn where it is.
#[inline]
pub(crate) fn blend_or_copy<T: Interpolate>(previous: Option<&T>, next: &T, alpha: f32) -> T {
    match previous {
        Some(previous) => previous.interpolate(next, alpha),
        None => next.snapshot(),
    }
}

/// [`blend_or_copy`], reusing the memory of `out`.
#[inline]
pub(crate) fn blend_or_copy_into<T: Interpolate>(
    previous: Option<&T>,
    next: &T,
    alpha: f32,
    out: &mut T,
) {
    match previous {
        Some(previous) => previous.interpolate_into(next, alpha, out),
        None => next.snapshot_into(out),
    }
}

/// Whether alpha is above 0, at most 2, and not 1. A loop that asks once spares each float in it
/// from looking for the ends.
#[inline]
pub(crate) fn is_moving(alpha: f32) -> bool {
    // On the bits, as the compiler carries what it knows of an integer into a loop.
    let bits = alpha.to_bits();
    bits.wrapping_sub(1) < 2.0_f32.to_bits() && bits != 1.0_f32.to_bits()
}

/// The result where the laws leave no choice: at either end, and at rest.
#[inline]
pub(crate) fn fixed_by_law<T: Copy + PartialEq>(previous: T, next: T, alpha: f32) -> Option<T> {
    if alpha == 0.0 {
        Some(previous)
    } else if alpha == 1.0 || alpha.is_nan() || previous == next {
        Some(next)
    } else {
        None
    }
}
