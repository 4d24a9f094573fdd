//! How neighbours in a slice share vector instructions, whatever holds them.
//!
//! The costly part of a blend is finding a rotation's weights. So a slice is gone through twice,
//! by the same code: a [`Survey`] writes nothing and notes each turn, the turns are solved
//! together, and a [`Finish`] writes the blend, taking their weights in the same order.

use crate::math::arc::{LANES, Lanes};
use crate::math::{Float, quaternion};

pub trait Pass {
    /// Whether `out` is to be written. Nothing else may differ between passes.
    const WRITES: bool = true;

    /// The weights of the next turn, or `None` to leave it to `quaternion::slerp`.
    fn weights<F: Float>(&mut self, from: [F; 4], to: [F; 4], alpha: f32) -> Option<[F; 2]>;
}

/// The only pass over a value that has no neighbours.
#[derive(Debug)]
pub struct Single;

impl Pass for Single {
    #[inline(always)]
    fn weights<F: Float>(&mut self, from: [F; 4], to: [F; 4], alpha: f32) -> Option<[F; 2]> {
        quaternion::small_turn(from, to, alpha)
    }
}

/// The turns of one batch of elements.
pub(crate) struct Turns<'a> {
    lanes: (&'a mut Lanes<f32>, &'a mut Lanes<f64>),
    /// Of `f32` turns and `f64` ones.
    noted: [usize; 2],
    taken: [usize; 2],
}

impl<'a> Turns<'a> {
    #[inline(always)]
    pub(crate) fn new(singles: &'a mut Lanes<f32>, doubles: &'a mut Lanes<f64>) -> Self {
        Self { lanes: (singles, doubles), noted: [0; 2], taken: [0; 2] }
    }

    /// Forgets the turns that were noted, and returns how many there were.
    #[inline(always)]
    pub(crate) fn restart(&mut self) -> [usize; 2] {
        self.taken = [0; 2];
        core::mem::take(&mut self.noted)
    }

    /// Readies the noted turns for a `Finish`. It is `None` if there are none, and `false` if one
    /// is odd or didn't fit.
    #[inline(always)]
    pub(crate) fn solve(&mut self, alpha: f32) -> Option<bool> {
        let [singles, doubles] = self.restart();
        (singles + doubles > 0).then(|| {
            (singles == 0 || self.lanes.0.solve(singles, alpha))
                && (doubles == 0 || self.lanes.1.solve(doubles, alpha))
        })
    }
}

pub(crate) struct Survey<'a, 'b>(pub(crate) &'a mut Turns<'b>);

impl Pass for Survey<'_, '_> {
    const WRITES: bool = false;

    #[inline(always)]
    fn weights<F: Float>(&mut self, from: [F; 4], to: [F; 4], _: f32) -> Option<[F; 2]> {
        let Turns { lanes, noted, .. } = self.0;
        F::lanes(lanes.0, lanes.1).set(next_lane::<F>(noted), from, to);
        None
    }
}

/// It has no branch, so the compiler can merge the floats on either side of a rotation.
pub(crate) struct Finish<'a, 'b>(pub(crate) &'a mut Turns<'b>);

impl Pass for Finish<'_, '_> {
    #[inline(always)]
    fn weights<F: Float>(&mut self, _: [F; 4], _: [F; 4], _: f32) -> Option<[F; 2]> {
        let Turns { lanes, taken, .. } = self.0;
        Some(F::lanes(lanes.0, lanes.1).weights(next_lane::<F>(taken)))
    }
}

#[inline(always)]
fn next_lane<F: Float>(counts: &mut [usize; 2]) -> usize {
    let count = &mut counts[usize::from(F::IS_DOUBLE)];
    core::mem::replace(count, *count + 1) % LANES
}
