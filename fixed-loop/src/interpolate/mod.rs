//! The trait for values that blend, and its impls for values that hold no others.

mod discrete;
mod float;

use crate::blend::{Step, pass::Pass};
#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::hash::Hasher;
#[allow(unused_imports, reason = "only features use it")]
pub(crate) use discrete::discrete;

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
/// An impl should keep [the laws](crate::guide::state#the-laws), as all of this crate's do.
///
/// # Types
///
/// | type | result |
/// |---|---|
/// | `f32`, `f64`, `Duration`, `Instant`, float vectors | a straight line; where there is none, as to or from an infinity, the previous value until alpha 1 |
/// | quaternions, 2D rotations, unit vectors, `Rad`, `Deg` | they turn steadily, the short way round |
/// | affines and matrices | the axes turn together and keep their size, also with a shear or a zero scale; across a mirror flip they are `next`'s, while the position blends; a projection goes element by element |
/// | integers and their wrappers and vectors, `bool`, `char`, strings, `Rc`, `Arc`, sets, handles, [`Button`](crate::Button), `()`, `PhantomData` | `next` |
/// | `Option`, `Result`, a derived enum | blended within one variant, else `next` |
/// | `Box`, `Cow`, `Cell`, `RefCell`, ranges, arrays, tuples, poses | part by part. Like `Clone`, it panics on a `RefCell` that is borrowed mutably |
/// | `Vec<T>`, `VecDeque<T>`, `Box<[T]>`, `SmallVec`, `ArrayVec` | `next`'s length and order, paired by key if `T` has one, else by index; an element with no partner is as in `next` |
/// | `HashMap`, `BTreeMap`, `IndexMap`, `Slab`, arenas and slot maps | `next`'s entries, paired by their keys or handles |
///
/// Another crate's types need [its feature](crate#features).
///
/// <div class="warning">
///
/// Both ticks share whatever is behind an `Rc` or an `Arc`, so an `Rc<RefCell<f32>>` compiles and
/// never blends. Keep what moves in the state itself.
///
/// </div>
#[diagnostic::on_unimplemented(
    message = "`{Self}` can't be blended",
    label = "needs `Interpolate`, or an attribute",
    note = "if the type is yours, add `#[derive(Interpolate)]` to it",
    note = "if it is another crate's, turn on fixed-loop's feature for that crate's version, such as `glam-034`, `nalgebra-035` or `smallvec-1`, or blend it as a type that it converts to: `#[interpolate(via = [f32; 3])]`",
    note = "to copy it unblended, write `#[interpolate(skip)]`; to leave it out, `#[interpolate(omit)]`"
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

    /// [`interpolate`](Self::interpolate), told more about what lies between the two states.
    ///
    /// By default it sees only alpha. An impl that overrides this must override
    /// [`interpolate_step_into`](Self::interpolate_step_into) too.
    #[inline(always)]
    #[must_use]
    fn interpolate_step(&self, next: &Self, step: Step) -> Self {
        if step.is_alone() { next.snapshot() } else { self.interpolate(next, step.alpha()) }
    }

    /// [`interpolate_step`](Self::interpolate_step), reusing the memory of `out`.
    #[inline(always)]
    fn interpolate_step_into(&self, next: &Self, step: Step, out: &mut Self) {
        if step.is_alone() {
            next.snapshot_into(out)
        } else {
            self.interpolate_into(next, step.alpha(), out)
        }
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

    // The rest are `Blend`'s methods of the same names, for `Own` to call. None is public API.

    #[doc(hidden)]
    #[inline]
    fn __is_cut(&self, next: &Self, _: Step) -> bool {
        Self::KEYED && !self.same_key(next)
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __blend_in<P: Pass>(&self, next: &Self, step: Step, out: &mut Self, _: &mut P) {
        if P::WRITES {
            self.interpolate_step_into(next, step, out);
        }
    }

    #[doc(hidden)]
    #[cfg(feature = "alloc")]
    #[inline]
    fn __boxed(previous: Option<&Self>, next: &Self, step: Step) -> Box<Self> {
        Box::new(match previous {
            Some(previous) => previous.interpolate_step(next, step),
            None => next.snapshot(),
        })
    }
}

/// Makes a rule a type's `Interpolate`.
macro_rules! by_rule {
    ([$($generics:tt)*] $type:ty where [$($bounds:tt)*] $rule_type:ty = $rule:expr) => {
        const _: () = {
            use $crate::blend::{Blend, Step, pass::Pass};

            impl<$($generics)*> $crate::interpolate::Interpolate for $type where $($bounds)* {
                const KEYED: bool = <$rule_type as Blend<Self>>::KEYED;

                #[inline]
                fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                    $rule.blend(self, next, Step::new(alpha))
                }

                #[inline]
                fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
                    $rule.blend_into(self, next, Step::new(alpha), out);
                }

                #[inline(always)]
                fn interpolate_step(&self, next: &Self, step: Step) -> Self {
                    $rule.blend(self, next, step)
                }

                #[inline(always)]
                fn interpolate_step_into(&self, next: &Self, step: Step, out: &mut Self) {
                    $rule.blend_into(self, next, step, out);
                }

                #[inline]
                fn snapshot(&self) -> Self {
                    $rule.copy(self)
                }

                #[inline]
                fn snapshot_into(&self, out: &mut Self) {
                    $rule.copy_into(self, out);
                }

                #[inline]
                fn same_key(&self, next: &Self) -> bool {
                    $rule.same_key(self, next)
                }

                #[inline]
                fn hash_key<H: core::hash::Hasher>(&self, hasher: &mut H) {
                    $rule.hash_key(self, hasher);
                }

                #[inline]
                fn __is_cut(&self, next: &Self, step: Step) -> bool {
                    $rule.is_cut(self, next, step)
                }

                #[inline(always)]
                fn __blend_in<P: Pass>(&self, next: &Self, step: Step, out: &mut Self, pass: &mut P) {
                    $rule.__blend_in(self, next, step, out, pass);
                }

                #[cfg(feature = "alloc")]
                #[inline]
                fn __boxed(previous: Option<&Self>, next: &Self, step: Step) -> alloc::boxed::Box<Self> {
                    $rule.__boxed(previous, next, step)
                }
            }
        };
    };
}

pub(crate) use by_rule;
