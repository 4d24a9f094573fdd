//! What only generated code calls. None of it is public API.
//!
//! The traits stand in for standard ones, so that a missing impl's error can name the attribute
//! that asked for it and say what to type.

pub use crate::input::ticks_for;
use core::hash::{Hash, Hasher};

/// Stands where a reported compile error leaves nothing true to write, so it never runs.
pub fn placeholder<T>() -> T {
    unreachable!("the derive reported an error")
}

/// Whether a move is short enough to blend. An infinity at rest has a NaN distance, and is.
#[inline]
pub fn within(distance: f64, limit: impl Into<f64>) -> bool {
    // In single precision, where a step of `0.1_f32` is no further than the literal `0.1`.
    distance.is_nan() || distance as f32 <= limit.into() as f32
}

#[diagnostic::on_unimplemented(
    message = "this field's attribute needs `{Self}: Default`",
    label = "add `#[derive(Default)]` to this type, or wrap it in an `Option`"
)]
pub trait Blank {
    fn blank() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Blank for T {
    #[inline]
    fn blank() -> Self {
        Self::default()
    }
}

/// Each trait has its own copying methods, so that a field needs one trait and gets one error.
macro_rules! copying_trait {
    ($(#[$message:meta])* $name:ident: [$($bounds:tt)*] $(fn $method:ident $(<$hasher:ident>)? ($($parameters:tt)*) -> $output:ty $body:block)*) => {
        $(#[$message])*
        pub trait $name: Sized {
            fn copy(&self) -> Self;
            fn copy_into(&self, out: &mut Self);
            $(fn $method $(<$hasher: Hasher>)? ($($parameters)*) -> $output;)*
        }

        #[diagnostic::do_not_recommend]
        impl<T: $($bounds)*> $name for T {
            #[inline]
            fn copy(&self) -> Self {
                self.clone()
            }

            #[inline]
            fn copy_into(&self, out: &mut Self) {
                out.clone_from(self);
            }

            $(#[inline] fn $method $(<$hasher: Hasher>)? ($($parameters)*) -> $output $body)*
        }
    };
}

copying_trait! {
    #[diagnostic::on_unimplemented(
        message = "this field's attribute needs `{Self}: Clone`",
        label = "add `#[derive(Clone)]` to this type",
        note = "to leave a field out of every copy, write `#[interpolate(omit)]` or `#[tick_input(skip)]`"
    )]
    Copied: [Clone]
}

copying_trait! {
    #[diagnostic::on_unimplemented(
        message = "`cut` needs `{Self}: Clone + PartialEq`",
        label = "add `#[derive(Clone, PartialEq)]` to this type"
    )]
    Cut: [Clone + PartialEq]
    fn same(&self, next: &Self) -> bool { self == next }
}

copying_trait! {
    #[diagnostic::on_unimplemented(
        message = "`key` needs `{Self}: Clone + Eq + Hash`",
        label = "use an integer, or add `#[derive(Clone, PartialEq, Eq, Hash)]` to this type"
    )]
    Key: [Clone + Eq + Hash]
    fn same(&self, next: &Self) -> bool { self == next }
    fn feed<H>(&self, hasher: &mut H) -> () { self.hash(hasher) }
}
