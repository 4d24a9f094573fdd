//! Gives another crate's type the impls of the shape that it has.
//!
//! ```text
//! adapt!(kind [generics] Type as Shape, |value| the shape, |shape| the value);
//! ```
//!
//! The kind says which traits, and so which attributes, the type takes. It may also be a list of
//! them, in braces. The round trip must be exact, unless the list has `Rebuilt` for `Interpolate`.

/// A type that is another's numbers under other names.
pub trait Adapted: Sized {
    type Shape;

    fn shape(&self) -> Self::Shape;
    fn from_shape(shape: Self::Shape) -> Self;

    #[inline(always)]
    fn change<R>(&mut self, change: impl FnOnce(&mut Self::Shape) -> R) -> R {
        let mut shape = self.shape();
        let result = change(&mut shape);
        *self = Self::from_shape(shape);
        result
    }
}

macro_rules! adapt {
    (@vector $($rest:tt)*) => { adapt!(@{Interpolate Distance Delta Wrap WrapBySelf Slerp Angle Velocity Round} $($rest)*); };
    (@floats $($rest:tt)*) => { adapt!(@{Interpolate Distance Delta Wrap WrapBySelf Slerp Angle Velocity} $($rest)*); };
    (@integers $($rest:tt)*) => { adapt!(@{Interpolate Distance Delta Wrap WrapBySelf Round} $($rest)*); };
    (@direction $($rest:tt)*) => { adapt!(@{Interpolate Turns Distance} $($rest)*); };
    (@rotation $($rest:tt)*) => { adapt!(@{Interpolate Turns Velocity} $($rest)*); };
    (@placed $($rest:tt)*) => { adapt!(@{Interpolate Distance} $($rest)*); };
    (@plain $($rest:tt)*) => { adapt!(@{Interpolate} $($rest)*); };
    (@{$($trait:ident)*} $generics:tt $type:ty, $shape:ty) => { $(forward!($trait $generics $type, $shape);)* };
    ($kind:tt [$($generics:tt)*] $type:ty as $shape:ty, |$value:pat_param| $to:expr, |$parts:pat_param| $from:expr) => {
        const _: () = {
            #[allow(unused_imports, reason = "each kind uses some")]
            use {
                ::core::ops::Range,
                $crate::blend::{Step, pass::Pass},
                $crate::field::{Angle, Delta, Distance, Round, Slerp, Velocity, Wrap},
                $crate::integrations::adapt::{Adapted, forward},
                $crate::interpolate::Interpolate,
            };

            impl<$($generics)*> Adapted for $type {
                type Shape = $shape;

                #[inline(always)]
                fn shape(&self) -> $shape {
                    let $value = self;
                    $to
                }

                #[inline(always)]
                fn from_shape($parts: $shape) -> Self {
                    $from
                }
            }

            adapt!(@$kind [$($generics)*] $type, $shape);
        };
    };
}

/// Implements one trait by way of the shape.
macro_rules! forward {
    (Interpolate [$($generics:tt)*] $type:ty, $shape:ty) => {
        impl<$($generics)*> Interpolate for $type where $shape: Interpolate {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                self.interpolate_step(next, Step::new(alpha))
            }

            #[inline(always)]
            fn interpolate_step(&self, next: &Self, step: Step) -> Self {
                // In place, as the compiler doesn't always inline the building of an array.
                let mut blended = Adapted::shape(next);
                Adapted::shape(self).__blend_in(&Adapted::shape(next), step, &mut blended, &mut $crate::blend::pass::Single);
                Self::from_shape(blended)
            }

            #[inline(always)]
            fn interpolate_step_into(&self, next: &Self, step: Step, out: &mut Self) {
                *out = self.interpolate_step(next, step);
            }

            #[inline]
            fn snapshot(&self) -> Self {
                // As numbers, which the compiler merges with their neighbours, and not as bytes.
                Self::from_shape(Adapted::shape(self).snapshot())
            }

            #[inline(always)]
            fn __blend_in<Run: Pass>(&self, next: &Self, step: Step, out: &mut Self, pass: &mut Run) {
                let mut blended = Adapted::shape(next);
                Adapted::shape(self).__blend_in(&Adapted::shape(next), step, &mut blended, pass);
                if Run::WRITES {
                    *out = Self::from_shape(blended);
                }
            }
        }
    };
    (Rebuilt [$($generics:tt)*] $type:ty, $shape:ty) => {
        impl<$($generics)*> Interpolate for $type where Self: Copy + PartialEq, $shape: Interpolate {
            #[inline]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                $crate::math::fixed_by_law(*self, *next, alpha).unwrap_or_else(|| {
                    Self::from_shape(Adapted::shape(self).interpolate(&Adapted::shape(next), alpha))
                })
            }
        }
    };
    // It turns unasked, so `slerp` changes nothing.
    (Turns [$($generics:tt)*] $type:ty, $shape:ty) => {
        impl<$($generics)*> Slerp for $type where Self: Interpolate {
            #[inline]
            fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
                self.interpolate(next, alpha)
            }
        }
    };
    (Distance [$($generics:tt)*] $type:ty, $shape:ty) => {
        impl<$($generics)*> Distance for $type where $shape: Distance {
            #[inline]
            fn distance_to(&self, next: &Self) -> f64 {
                Adapted::shape(self).distance_to(&Adapted::shape(next))
            }

            #[inline(always)]
            fn __is_within(&self, next: &Self, limit: f64) -> bool {
                Adapted::shape(self).__is_within(&Adapted::shape(next), limit)
            }
        }
    };
    (Round $($rest:tt)*) => { forward!(@blend Round interpolate_rounded() $($rest)*); };
    (Slerp $($rest:tt)*) => { forward!(@blend Slerp interpolate_direction() $($rest)*); };
    (Angle $($rest:tt)*) => { forward!(@blend Angle interpolate_angle(full_turn: f64) $($rest)*); };
    (@blend $trait:ident $method:ident($($more:ident: $more_type:ty)?) [$($generics:tt)*] $type:ty, $shape:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $trait for $type where $shape: $trait {
            #[inline(always)]
            fn $method(&self, next: &Self, alpha: f32 $(, $more: $more_type)?) -> Self {
                Self::from_shape(Adapted::shape(self).$method(&Adapted::shape(next), alpha $(, $more)?))
            }
        }
    };
    (Wrap [$($generics:tt)*] $type:ty, $shape:ty) => {
        forward!(@wrap [Bound, $($generics)*] $type, $shape, Bound as Bound, |range| range);
    };
    (WrapBySelf $generics:tt $type:ty, $shape:ty) => {
        forward!(@wrap $generics $type, $shape, Self as $shape, |range| Adapted::shape(&range.start)..Adapted::shape(&range.end));
    };
    (@wrap [$($generics:tt)*] $type:ty, $shape:ty, $bound:ty as $inner:ty, |$range:ident| $convert:expr) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Wrap<$bound> for $type where $shape: Wrap<$inner> {
            #[inline(always)]
            fn interpolate_wrapped(&self, next: &Self, alpha: f32, $range: Range<$bound>) -> Self {
                Self::from_shape(Adapted::shape(self).interpolate_wrapped(&Adapted::shape(next), alpha, $convert))
            }

            #[inline]
            fn wrapped_distance(&self, next: &Self, $range: Range<$bound>) -> f64 {
                Adapted::shape(self).wrapped_distance(&Adapted::shape(next), $convert)
            }

            #[inline]
            fn keep_inside(self, previous: &Self, next: &Self, $range: Range<$bound>) -> Self {
                Self::from_shape(Adapted::shape(&self).keep_inside(&Adapted::shape(previous), &Adapted::shape(next), $convert))
            }
        }
    };
    (Velocity [$($generics:tt)*] $type:ty, $shape:ty) => {
        impl<V: Adapted, $($generics)*> Velocity<V> for $type where Self: PartialEq, $shape: Velocity<V::Shape> {
            const __IS_STRAIGHT: bool = <$shape as Velocity<V::Shape>>::__IS_STRAIGHT;

            #[inline(always)]
            fn moved(&self, velocity: &V, seconds: f32) -> Self {
                Self::from_shape(Adapted::shape(self).moved(&velocity.shape(), seconds))
            }
        }
    };
    (Delta [$($generics:tt)*] $type:ty, $shape:ty) => {
        impl<$($generics)*> Delta for $type where $shape: Delta {
            #[inline]
            fn add_delta(&mut self, newer: &Self) {
                self.change(|sum| sum.add_delta(&Adapted::shape(newer)));
            }

            #[inline]
            fn take_share(&mut self, ticks_left: u32) -> Self {
                Self::from_shape(self.change(|rest| rest.take_share(ticks_left)))
            }

            #[inline]
            fn take_fraction(&mut self, fraction: f32) -> Self {
                Self::from_shape(self.change(|rest| rest.take_fraction(fraction)))
            }
        }
    };
}

/// `by_fields!(kind [generics] Type as Shape: x y z)`, for a struct whose fields are an array's elements.
macro_rules! by_fields {
    ($kind:tt $generics:tt $type:ty as $shape:ty: $($field:ident)*) => {
        $crate::integrations::adapt::adapt!($kind $generics $type as $shape,
            |value| [$(value.$field),*], |[$($field),*]| Self { $($field),* });
    };
}

pub(super) use {adapt, by_fields, forward};

// Plain numbers serve as the velocity of any crate's type.
adapt!({} [] f32 as f32, |value| *value, |value| value);
adapt!({} [] f64 as f64, |value| *value, |value| value);
adapt!({} [T: Copy, const N: usize] [T; N] as [T; N], |value| *value, |value| value);
