//! Runs the cases, and holds the results against the model and against each other.

use super::cases::{Case, Timing, between, wild_alpha};
use super::tree::{Body, Tree};
use super::{model, shift_model, subject::Subject};
use fastrand::Rng;

#[track_caller]
pub fn check(name: &str, length: usize, subject: &dyn Subject) {
    let random = &mut Rng::with_seed(1);
    let cases = std::env::var("PROPTEST_CASES").map_or(256, |cases| cases.parse().unwrap());
    for index in 0..cases {
        let mut outcome = alone(subject, &Case::new(index, length, random), random);
        if index % 43 == 0 {
            // Neighbours that all move a little can take a fast path that mixed ones can't.
            let kinds = (0..41).map(|element| element * (index % 2));
            let cases: Vec<_> = kinds.map(|kind| Case::new(kind, length, random)).collect();
            let alpha = if index % 4 == 3 { wild_alpha(random) } else { 1.5 * random.f32() };
            let timing =
                if index % 3 == 0 { Timing::plain(alpha) } else { Timing::random(alpha, random) };
            outcome = outcome.and(together(subject, &cases, timing));
        }
        if let Err(failure) = outcome {
            panic!("{name}: {failure}");
        }
    }
    for index in 0..cases {
        if let Err(failure) = shifts(subject, &Case::new(index, length, random), random) {
            panic!("{name}: {failure}");
        }
    }
}

fn alone(subject: &dyn Subject, case: &Case, random: &mut Rng) -> Result<(), String> {
    let (previous, next) = (subject.value(&case.previous), subject.value(&case.next));
    if let Some(copy) = subject.snapshots(case).iter().find(|&copy| *copy != next) {
        return Err(format!("a snapshot of {next:?} is {copy:?}"));
    }
    let steps =
        |timing: Timing| subject.steps(&case.previous, &case.next, &case.stale, timing.step());
    let judge = |timing: Timing, [found, twin]: &[Tree; 2]| {
        let broken = if !model::allows(&previous, &next, timing, found) {
            "law 1, 2 or 4"
        } else if case.is_ordinary && (0.0..=2.0).contains(&timing.alpha) && found.has_nan() {
            "law 3"
        } else if twin != found {
            "law 5"
        } else {
            return Ok(());
        };
        Err(format!(
            "{broken}, {timing:?}\n from {previous:?}\n   to {next:?}\ngives {found:?}\n into {twin:?}"
        ))
    };
    for alpha in [0.0, 1.0, 2.0 * random.f32(), wild_alpha(random)] {
        let (plain, timing) = (Timing::plain(alpha), Timing::random(alpha, random));
        let blends = subject.blends(case, alpha);
        judge(plain, &blends)?;
        judge(timing, &steps(timing))?;
        if random.bool() && steps(plain) != blends {
            return Err(format!(
                "`Step::new({alpha})` differs from its alpha, {previous:?} to {next:?}"
            ));
        }
    }
    Ok(())
}

/// The elements of a slice get the same bits as they would alone.
fn together(subject: &dyn Subject, cases: &[Case], timing: Timing) -> Result<(), String> {
    let from: Vec<_> = cases.iter().map(|case| subject.value(&case.previous)).collect();
    let to: Vec<_> = cases.iter().map(|case| subject.value(&case.next)).collect();
    let [found, twin] = subject.steps_together(cases, timing.step()).map(|all| match all.body {
        Body::Elements(elements) if elements.len() == cases.len() => elements,
        _ => panic!("a slice of {} became {all:?}", cases.len()),
    });
    for (index, (found, twin)) in found.iter().zip(&twin).enumerate() {
        let is_right = match model::pair(&from, &to, timing, index) {
            Some((i, j)) => {
                let (previous, next) = (&cases[i].previous, &cases[j].next);
                *found == subject.steps(previous, next, next, timing.step())[0]
            }
            None => model::allows_alone(&timing.shown_first(&from, &to).0[index], timing, found),
        };
        if !is_right || twin != found {
            let (previous, next) = (&from[index], &to[index]);
            return Err(format!(
                "element {index} of a slice, {timing:?}\n from {previous:?}\n   to {next:?}\ngives {found:?}\n into {twin:?}"
            ));
        }
    }
    Ok(())
}

/// Shifts `previous` itself, and two other values, by the difference from `previous` to `next`.
fn shifts(subject: &dyn Subject, case: &Case, random: &mut Rng) -> Result<(), String> {
    let (from, to) = (subject.value(&case.previous), subject.value(&case.next));
    let partly = case.partly_previous(random);
    let values =
        [(&case.previous, case.is_ordinary), (&partly, case.is_ordinary), (&case.stale, false)];
    for (numbers, is_ordinary) in values {
        let value = subject.value(numbers);
        let is_ordinary = is_ordinary && ![&value, &from, &to].into_iter().any(Tree::has_nan);
        for weight in [0.0, 1.0, between(-1.0, 2.0, random) as f32, wild_alpha(random)] {
            let found = subject.shifted(numbers, &case.previous, &case.next, weight);
            let outcome = if is_ordinary && weight.abs() <= 3.0 && found.has_nan() {
                Err("ordinary numbers give no NaN")
            } else {
                shift_model::judge([&value, &from, &to], weight, &found)
            };
            outcome.map_err(|law| format!(
                "a shift by {weight:?} breaks the law that {law}\nvalue {value:?}\n from {from:?}\n   to {to:?}\ngives {found:?}"
            ))?;
        }
    }
    Ok(())
}
