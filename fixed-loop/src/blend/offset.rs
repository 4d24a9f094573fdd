//! Adding one state's difference from another to a third, with nothing but blends.

use super::Step;
use crate::interpolate::Interpolate;

/// Moves a state by the difference between two others. It holds only memory to reuse.
///
/// ```
/// use fixed_loop::plugin::Offset;
///
/// let mut drawn = (100.0_f32, "now");
/// Offset::new().add(&mut drawn, &(10.0, "is"), &(14.0, "was"), 0.5);
/// assert_eq!(drawn, (102.0, "now"));
/// ```
#[derive(Clone, Debug)]
pub struct Offset<S> {
    target: Option<S>,
    middle: Option<S>,
}

impl<S> Offset<S> {
    /// One that has no memory yet.
    #[must_use]
    pub const fn new() -> Self {
        Self { target: None, middle: None }
    }
}

impl<S: Interpolate> Offset<S> {
    /// Makes each blended field of `value` into `value + weight × (to − from)`, to within rounding.
    ///
    /// What doesn't blend stays as it is. So does whatever a key, a cut or a teleport parts between
    /// `from` and `to`, or a key or a cut between those and `value`. Rounding adds up if the result
    /// is fed back in, so start from a true value each time.
    #[inline(never)]
    pub fn add(&mut self, value: &mut S, from: &S, to: &S, weight: f32) {
        self.add_by(value, from, to, Step::new(weight));
    }

    #[inline(always)]
    pub(crate) fn add_by(&mut self, value: &mut S, from: &S, to: &S, step: Step) {
        // By holding, it has the shape of `from`, and is `from` wherever the two are parted.
        let target = blend(from, to, step.always_holding(), &mut self.target);
        // The diagonals of a parallelogram cross at their middles.
        let middle = blend(target, value, Step::in_offset(0.5), &mut self.middle);
        from.interpolate_step_into(middle, Step::in_offset(2.0), value);
    }
}

impl<S> Default for Offset<S> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
pub(crate) fn blend<'a, S: Interpolate>(
    previous: &S,
    next: &S,
    step: Step,
    out: &'a mut Option<S>,
) -> &'a S {
    match out {
        Some(out) => {
            previous.interpolate_step_into(next, step, out);
            out
        }
        None => out.insert(first_blend(previous, next, step)),
    }
}

#[cold]
fn first_blend<S: Interpolate>(previous: &S, next: &S, step: Step) -> S {
    previous.interpolate_step(next, step)
}
