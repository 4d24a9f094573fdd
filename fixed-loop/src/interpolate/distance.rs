//! How far a value moved.

/// A type that can take `#[interpolate(teleport = d)]`: a number, or a vector of them.
///
/// ```
/// use fixed_loop::field::Distance;
///
/// assert_eq!([0.0, 0.0].distance_to(&[3.0, 4.0]), 5.0);
/// ```
#[diagnostic::on_unimplemented(
    message = "`teleport` can't measure how far a `{Self}` moved",
    label = "needs a number or a vector",
    note = "move `teleport` to the field that holds the position, or implement `fixed_loop::field::Distance` for this type"
)]
pub trait Distance {
    /// The length of the straight line to `next`.
    fn distance_to(&self, next: &Self) -> f64;
}

macro_rules! distances {
    ($($number:ty)* => |$from:ident, $to:ident| $distance:expr) => {$(
        impl Distance for $number {
            #[inline]
            fn distance_to(&self, next: &Self) -> f64 {
                let ($from, $to) = (*self, *next);
                $distance
            }
        }
    )*};
}

distances!(f32 => |from, to| (f64::from(to) - f64::from(from)).abs());
distances!(f64 => |from, to| (to - from).abs());
distances!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize => |from, to| from.abs_diff(to) as f64);

impl<T: Distance, const N: usize> Distance for [T; N] {
    #[inline]
    fn distance_to(&self, next: &Self) -> f64 {
        length::<N>(core::array::from_fn(|i| self[i].distance_to(&next[i])))
    }
}

#[inline]
pub(crate) fn dot<const N: usize>(a: [f64; N], b: [f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline]
pub(crate) fn length<const N: usize>(vector: [f64; N]) -> f64 {
    libm::sqrt(dot(vector, vector))
}
