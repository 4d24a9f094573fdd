//! The five laws, checked on values. A type joins by saying what it is like:
//!
//! ```text
//! describe!(Vec2, Vec3 => |vector| vector.to_array());
//! describe!(Quat => |turn| curve(turn.to_array()));
//!
//! hold(Previous, |[x, y]| Vec2::new(x as f32, y as f32));
//! ```
//!
//! Only the calls into the library are generic, so a type adds little to the build.

mod cases;
mod model;
mod std_types;
mod tree;

pub use tree::*;

use cases::{Case, wild_alpha};
use fastrand::Rng;
use fixed_loop::Interpolate;
use std::any::type_name;

/// What alpha 0 gives. It is also a check on the type's description.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// The previous value.
    Previous,
    /// The next one: the value is discrete.
    Next,
    /// The next one's shape, and the previous values in it.
    Mixed,
}

/// Checks values that `make` builds from `N` numbers. Law 4 on a curve needs [`extrapolates`].
#[track_caller]
pub fn hold<T, const N: usize>(start: Start, make: impl Fn([f64; N]) -> T)
where
    T: Interpolate + Describe,
{
    let make: Make<T> = &|numbers| make(numbers.try_into().unwrap());
    check(type_name::<T>(), start, N, &make);
}

/// Law 4, for values that `make` puts along a path at a steady pace.
#[track_caller]
pub fn extrapolates<T: Interpolate + Describe>(make: impl Fn(f64) -> T) {
    for alpha in [0.5, 1.5, 2.0, 3.0] {
        let found = make(2.0).interpolate(&make(4.0), alpha);
        assert_near(found, make(2.0 + 2.0 * f64::from(alpha)), 1e-4);
    }
}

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

type Make<'a, T> = &'a dyn Fn(&[f64]) -> T;

/// The library's methods on some type. Each pair is a method's result and its `_into` twin's.
trait Subject {
    fn value(&self, numbers: &[f64]) -> Tree;
    fn snapshots(&self, case: &Case) -> [Tree; 2];
    fn blends(&self, case: &Case, alpha: f32) -> [Tree; 2];
}

impl<T: Interpolate + Describe> Subject for Make<'_, T> {
    fn value(&self, numbers: &[f64]) -> Tree {
        self(numbers).tree()
    }

    fn snapshots(&self, case: &Case) -> [Tree; 2] {
        let (next, mut out) = (self(&case.next), self(&case.stale));
        next.snapshot_into(&mut out);
        [next.snapshot().tree(), out.tree()]
    }

    fn blends(&self, case: &Case, alpha: f32) -> [Tree; 2] {
        let (previous, next, mut out) = (self(&case.previous), self(&case.next), self(&case.stale));
        previous.interpolate_into(&next, alpha, &mut out);
        [previous.interpolate(&next, alpha).tree(), out.tree()]
    }
}

#[track_caller]
fn check(name: &str, start: Start, length: usize, subject: &dyn Subject) {
    let random = &mut Rng::with_seed(1);
    for index in 0..crate::seeded().cases {
        let case = Case::new(index, length, random);
        let (previous, next) = (subject.value(&case.previous), subject.value(&case.next));
        for copy in subject.snapshots(&case) {
            assert!(copy == next, "{name}: a snapshot of {next:?} is {copy:?}");
        }
        for alpha in [0.0, 1.0, 2.0 * random.f32(), wild_alpha(random)] {
            let [found, twin] = subject.blends(&case, alpha);
            let starts_right = match start {
                Start::Previous => alpha != 0.0 || found == previous,
                Start::Next => found == next,
                Start::Mixed => true,
            };
            let broken = if !starts_right || !model::allows(&previous, &next, alpha, &found) {
                "law 1, 2 or 4"
            } else if case.is_ordinary && (0.0..=2.0).contains(&alpha) && found.has_nan() {
                "law 3"
            } else if twin != found {
                "law 5"
            } else {
                continue;
            };
            panic!(
                "{name} breaks {broken} at {alpha}\n from {previous:?}\n   to {next:?}\ngives {found:?}\n into {twin:?}"
            );
        }
    }
}
