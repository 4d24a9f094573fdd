//! The five laws of a blend, and those of a shift, checked on values.
//! A type joins by saying what it is like:
//!
//! ```text
//! describe!(Vec2, Vec3 => |vector| vector.to_array());
//! describe!(Quat => |turn| curve(turn.to_array()));
//!
//! hold(|[x, y]| Vec2::new(x as f32, y as f32));
//! ```
//!
//! Only the calls into the library are generic, so a type adds little to the build.

mod cases;
mod check;
pub mod glam_types;
mod model;
mod shift_model;
mod std_types;
mod subject;
mod tree;

pub(crate) use glam_types::glam_version;
pub use tree::*;

use check::check;
use fixed_loop::Interpolate;
use std::any::type_name;
use subject::Make;

/// A small number that depends on every bit of `x`.
pub fn pick(x: f64, count: usize) -> usize {
    (x.to_bits() % 251) as usize % count
}

/// Up to `N - 1` of the values.
pub fn some<const N: usize>(values: [f64; N]) -> impl Iterator<Item = f64> {
    values.into_iter().skip(1).take(pick(values[0], N))
}

/// Checks values that `make` builds from `N` numbers. Law 4 on a curve needs [`extrapolates`].
///
/// They go through every method and every kind of `Step`, alone and in a long slice, and
/// through `Offset`.
#[track_caller]
pub fn hold<T, const N: usize>(make: impl Fn([f64; N]) -> T)
where
    T: Interpolate + Describe,
{
    let make: Make<T> = &|numbers| make(numbers.try_into().unwrap());
    check(type_name::<T>(), N, &make);
}

/// [`hold`], and again two containers deep.
#[track_caller]
pub fn hold_nested<T, const N: usize>(make: impl Fn([f64; N]) -> T)
where
    T: Interpolate + Describe,
{
    hold(&make);
    let nest: Make<Vec<Option<T>>> = &|numbers| {
        let slots = numbers.chunks(N + 1).filter(|slot| pick(slot[0], 5) != 0);
        slots
            .map(|slot| (pick(slot[0], 5) != 1).then(|| make(slot[1..].try_into().unwrap())))
            .collect()
    };
    check(type_name::<Vec<Option<T>>>(), 2 * (N + 1), &nest);
}

/// Law 4, for values that `make` puts along a path at a steady pace.
#[track_caller]
pub fn extrapolates<T: Interpolate + Describe>(make: impl Fn(f64) -> T) {
    for alpha in [0.5, 1.5, 2.0, 3.0] {
        let found = make(2.0).interpolate(&make(4.0), alpha);
        assert_near(found, make(2.0 + 2.0 * f64::from(alpha)), 1e-4);
    }
}

/// `Name(Type): [attributes] => |field| what it is like;` declares a struct of one field.
macro_rules! attributed {
    ($($name:ident($type:ty): [$($attribute:tt)*] => |$field:pat_param| $like:expr;)*) => {$(
        #[derive(fixed_loop::Interpolate, Clone, Debug, PartialEq)]
        struct $name(#[interpolate($($attribute)*)] $type);

        describe!($name => |whole| {
            let $field = &whole.0;
            fields![$like]
        });
    )*};
}

pub(crate) use attributed;

#[track_caller]
pub fn assert_near(found: impl IntoTree, expected: impl IntoTree, tolerance: f64) {
    assert_atoms_near(found.into_tree().into_atoms(), expected.into_tree().into_atoms(), tolerance);
}

#[track_caller]
fn assert_atoms_near(found: Vec<Atom>, expected: Vec<Atom>, tolerance: f64) {
    let is_near = |(a, b): (&Atom, &Atom)| match (a, b) {
        (Atom::Float(a), Atom::Float(b)) => (a - b).abs() < tolerance,
        _ => a == b,
    };
    let is_alike = !found.is_empty() && found.len() == expected.len();
    assert!(is_alike && found.iter().zip(&expected).all(is_near), "{found:?}, not {expected:?}");
}
