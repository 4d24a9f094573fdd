//! The five laws, checked by one helper.

use fixed_loop::Interpolate;
use proptest::{prelude::*, test_runner::TestRunner};
use std::fmt::Debug;

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    /// Alpha 0 gives the previous value.
    Previous,
    /// Alpha 0 gives the next one: the value is discrete.
    Next,
    /// Alpha 0 gives the next one's shape, and the previous values in it.
    Mixed,
}

fn ordinary() -> BoxedStrategy<f64> {
    prop_oneof![-1.0..1.0, -1e8..1e8, -1e-6..1e-6, Just(0.0), Just(0.1)].boxed()
}

/// Everything but NaN, which equals nothing.
fn extreme() -> BoxedStrategy<f64> {
    let edges = [f64::INFINITY, f64::MAX, f32::MAX.into(), f64::MIN_POSITIVE, 1e-44, 0.0];
    let edges = edges.iter().flat_map(|&edge| [edge, -edge]).collect::<Vec<_>>();
    prop_oneof![ordinary(), prop::sample::select(edges)].boxed()
}

fn wild_alpha() -> impl Strategy<Value = f32> {
    prop_oneof![-3.0_f32..3.0, extreme().prop_map(|alpha| alpha as f32), Just(f32::NAN)]
}

/// Checks values that `make` builds from `N` numbers. Law 4 needs to know the type: see `extrapolates`.
#[track_caller]
pub fn hold<T, const N: usize>(start: Start, make: impl Fn([f64; N]) -> T)
where
    T: Interpolate + PartialEq + Debug,
{
    use prop::array::uniform;
    let with_nan = prop_oneof![4 => extreme(), 1 => Just(f64::NAN)].boxed();
    let cases = (
        uniform::<_, 3>(uniform(ordinary())),
        uniform::<_, 2>(uniform(extreme())),
        uniform(with_nan),
        (0.0_f32..2.0, wild_alpha()),
    );
    let outcome =
        TestRunner::new(crate::seeded()).run(&cases, |(plain, far, nan, (alpha, wild))| {
            let ([a, b, mut out], [x, y]) = (plain.map(&make), far.map(&make));
            #[allow(clippy::eq_op, reason = "only a NaN differs from itself")]
            let has_no_nan = |value: &T| value == value;

            for (previous, next) in [(&a, &b), (&x, &y), (&a, &y)] {
                if has_no_nan(previous) && has_no_nan(next) {
                    let first = previous.interpolate(next, 0.0);
                    prop_assert!(
                        start != Start::Previous || first == *previous,
                        "law 1 at 0: {first:?}"
                    );
                    prop_assert!(start != Start::Next || first == *next, "law 1 at 0: {first:?}");
                    prop_assert_eq!(&previous.interpolate(next, 1.0), next, "law 1 at 1");
                    prop_assert_eq!(&next.interpolate(next, alpha), next, "law 2");
                    prop_assert_eq!(&next.interpolate(next, wild), next, "law 2 at {}", wild);
                    prop_assert_eq!(&next.snapshot(), next, "a snapshot");
                }
            }

            let blend = a.interpolate(&b, alpha);
            prop_assert!(has_no_nan(&blend), "law 3: {blend:?}");
            for (previous, next) in [(&x, &y), (&make(nan), &a), (&x, &make(nan))] {
                previous.interpolate_into(next, wild, &mut out);
                prop_assert_eq!(
                    format!("{out:?}").matches("NaN").count(),
                    format!("{:?}", previous.interpolate(next, wild)).matches("NaN").count(),
                    "law 5 with NaN"
                );
            }

            for alpha in [alpha, 0.0, 1.0] {
                a.interpolate_into(&b, alpha, &mut out);
                prop_assert_eq!(&out, &a.interpolate(&b, alpha), "law 5");
                a.snapshot_into(&mut out);
                prop_assert_eq!(&out, &a, "law 5 for a snapshot");
            }
            Ok(())
        });
    if let Err(failure) = outcome {
        panic!("{}: {failure}", std::any::type_name::<T>());
    }
}

/// Law 4, for values that `make` puts along a path at a steady pace.
#[track_caller]
pub fn extrapolates<T: Interpolate + Debug>(make: impl Fn(f64) -> T) {
    let numbers = |value: T| -> Vec<f64> {
        let text = format!("{value:?}");
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-.".contains(c));
        words.filter_map(|word| word.trim_end_matches('s').parse().ok()).collect()
    };
    for alpha in [0.5, 1.5, 2.0, 3.0] {
        let found = numbers(make(2.0).interpolate(&make(4.0), alpha));
        let expected = numbers(make(2.0 + 2.0 * f64::from(alpha)));
        let is_near = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 1e-4);
        assert!(!found.is_empty() && is_near, "at {alpha}: {found:?}, not {expected:?}");
    }
}
