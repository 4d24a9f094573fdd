//! The library's methods on some type, behind a trait object.

use super::cases::Case;
use super::tree::{Describe, Tree};
use fixed_loop::{Interpolate, blend::Step, plugin::Offset};

pub type Make<'a, T> = &'a dyn Fn(&[f64]) -> T;

/// Each pair is a method's result and its `_into` twin's.
pub trait Subject {
    fn value(&self, numbers: &[f64]) -> Tree;
    fn snapshots(&self, case: &Case) -> [Tree; 2];
    fn blends(&self, case: &Case, alpha: f32) -> [Tree; 2];
    fn steps(&self, previous: &[f64], next: &[f64], stale: &[f64], step: Step) -> [Tree; 2];
    /// With an element for each case, in a boxed slice, which pairs by index.
    fn steps_together(&self, cases: &[Case], step: Step) -> [Tree; 2];
    fn shifted(&self, value: &[f64], from: &[f64], to: &[f64], weight: f32) -> Tree;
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

    fn steps(&self, previous: &[f64], next: &[f64], stale: &[f64], step: Step) -> [Tree; 2] {
        both_steps(self(previous), self(next), self(stale), step)
    }

    fn steps_together(&self, cases: &[Case], step: Step) -> [Tree; 2] {
        let (mut previous, mut next, mut out) = (Vec::new(), Vec::new(), Vec::new());
        for case in cases {
            previous.push(self(&case.previous));
            next.push(self(&case.next));
            out.push(self(&case.stale));
        }
        both_steps::<Box<[T]>>(previous.into(), next.into(), out.into(), step)
    }

    fn shifted(&self, value: &[f64], from: &[f64], to: &[f64], weight: f32) -> Tree {
        let mut value = self(value);
        Offset::new().add(&mut value, &self(from), &self(to), weight);
        value.tree()
    }
}

fn both_steps<T: Interpolate + Describe>(
    previous: T,
    next: T,
    mut out: T,
    step: Step,
) -> [Tree; 2] {
    previous.interpolate_step_into(&next, step, &mut out);
    [previous.interpolate_step(&next, step).tree(), out.tree()]
}
