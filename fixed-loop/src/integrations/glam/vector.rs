//! Vectors, which behave as arrays of their components.

macro_rules! floats {
    ($float:ty: $($vector:ident)*) => {$(
        impl Interpolate for $vector {
            #[inline(always)]
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                Self::from_array(self.to_array().interpolate(&next.to_array(), alpha))
            }

            #[inline]
            fn snapshot(&self) -> Self {
                // As floats, which the compiler merges with their neighbours, and not as bytes.
                Self::from_array(self.to_array().snapshot())
            }
        }

        impl Slerp for $vector {
            fn interpolate_direction(&self, next: &Self, alpha: f32) -> Self {
                Self::from_array(self.to_array().interpolate_direction(&next.to_array(), alpha))
            }
        }

        impl Angle for $vector {
            fn interpolate_angle(&self, next: &Self, alpha: f32, full_turn: f64) -> Self {
                Self::from_array(self.to_array().interpolate_angle(&next.to_array(), alpha, full_turn))
            }
        }

        vector::wrap!($vector, $float, |bound: $float| bound);
        vector::wrap!($vector, $vector, |bound: $vector| bound.to_array());
        vector::numeric!($vector);
    )*};
}

macro_rules! wrap {
    ($vector:ident, $bound:ty, $convert:expr) => {
        impl Wrap<$bound> for $vector {
            fn interpolate_wrapped(&self, next: &Self, alpha: f32, range: Range<$bound>) -> Self {
                let [start, end] = [range.start, range.end].map($convert);
                Self::from_array(self.to_array().interpolate_wrapped(
                    &next.to_array(),
                    alpha,
                    start..end,
                ))
            }

            fn wrapped_distance(&self, next: &Self, range: Range<$bound>) -> f64 {
                let [start, end] = [range.start, range.end].map($convert);
                self.to_array().wrapped_distance(&next.to_array(), start..end)
            }
        }
    };
}

macro_rules! integers {
    ($($vector:ident)*) => {$(
        impl Round for $vector {
            #[inline]
            fn interpolate_rounded(&self, next: &Self, alpha: f32) -> Self {
                Self::from_array(self.to_array().interpolate_rounded(&next.to_array(), alpha))
            }
        }

        vector::discrete!($vector);
        vector::numeric!($vector);
    )*};
}

macro_rules! discrete {
    ($($vector:ident)*) => {$(
        impl Interpolate for $vector {
            #[inline]
            fn interpolate(&self, next: &Self, _: f32) -> Self {
                *next
            }
        }
    )*};
}

macro_rules! numeric {
    ($vector:ident) => {
        impl Distance for $vector {
            #[inline]
            fn distance_to(&self, next: &Self) -> f64 {
                self.to_array().distance_to(&next.to_array())
            }
        }

        impl Delta for $vector {
            #[inline]
            fn add_delta(&mut self, newer: &Self) {
                let mut sum = self.to_array();
                sum.add_delta(&newer.to_array());
                *self = sum.into();
            }

            #[inline]
            fn take_share(&mut self, ticks_left: u32) -> Self {
                vector::take(self, |rest| Delta::take_share(rest, ticks_left), Self::to_array)
            }

            #[inline]
            fn take_fraction(&mut self, fraction: f32) -> Self {
                vector::take(self, |rest| Delta::take_fraction(rest, fraction), Self::to_array)
            }
        }
    };
}

/// Takes a share out of a vector, by way of its components.
#[inline]
pub(super) fn take<V: From<A>, A>(
    vector: &mut V,
    take: impl FnOnce(&mut A) -> A,
    to_array: fn(&V) -> A,
) -> V {
    let mut rest = to_array(vector);
    let share = take(&mut rest);
    *vector = rest.into();
    share.into()
}

pub(super) use {discrete, floats, integers, numeric, wrap};
