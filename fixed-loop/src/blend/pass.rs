//! How neighbours in a slice share vector instructions, whatever holds them.
//!
//! The costly part of a blend is finding a rotation's weights. So a slice is gone through twice,
//! by the same code: a [`Survey`] writes nothing and notes each turn, the turns are solved
//! together, and a [`Finish`] writes the blend, taking their weights in the same order.

use crate::math::arc::{Chords, LANES, Lanes};
use crate::math::{Float, quaternion};

pub trait Pass {
    /// Whether `out` is to be written. Nothing else may differ between passes.
    const WRITES: bool = true;

    /// The weights of the next turn, or `None` to leave it to `quaternion::slerp`.
    fn weights<F: Float>(&mut self, chords: Chords<F>, alpha: f32) -> Option<[F; 2]>;
}

/// The only pass over a value that has no neighbours.
#[derive(Debug)]
pub struct Single;

impl Pass for Single {
    #[inline(always)]
    fn weights<F: Float>(&mut self, chords: Chords<F>, alpha: f32) -> Option<[F; 2]> {
        quaternion::small_turn(chords, alpha)
    }
}

pub(crate) type Turns = (Lanes<f32>, Lanes<f64>);

pub(crate) struct Survey<'a> {
    turns: &'a mut Turns,
    /// Of `f32` turns and `f64` ones.
    counts: [usize; 2],
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub(crate) fn new(turns: &'a mut Turns) -> Self {
        Self { turns, counts: [0; 2] }
    }

    /// How many turns it has met, even beyond those that it has room for.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    /// `None` if there is nothing to gain, or if a turn was odd or didn't fit.
    #[inline(always)]
    pub(crate) fn solve(self, alpha: f32) -> Option<Finish<'a>> {
        let is_solved = match self.counts {
            [0, 0] => false,
            [singles, doubles] => {
                (singles == 0 || self.turns.0.solve(singles, alpha))
                    && (doubles == 0 || self.turns.1.solve(doubles, alpha))
            }
        };
        is_solved.then_some(Finish { turns: self.turns, counts: [0; 2] })
    }
}

impl Pass for Survey<'_> {
    const WRITES: bool = false;

    #[inline(always)]
    fn weights<F: Float>(&mut self, chords: Chords<F>, _: f32) -> Option<[F; 2]> {
        F::lanes(self.turns).set(next_lane::<F>(&mut self.counts), chords);
        None
    }
}

/// It has no branch, so the compiler can merge the floats on either side of a rotation.
pub(crate) struct Finish<'a> {
    turns: &'a mut Turns,
    counts: [usize; 2],
}

impl Pass for Finish<'_> {
    #[inline(always)]
    fn weights<F: Float>(&mut self, _: Chords<F>, _: f32) -> Option<[F; 2]> {
        Some(F::lanes(self.turns).weights(next_lane::<F>(&mut self.counts)))
    }
}

#[inline(always)]
fn next_lane<F: Float>(counts: &mut [usize; 2]) -> usize {
    let count = &mut counts[usize::from(F::IS_DOUBLE)];
    core::mem::replace(count, *count + 1) % LANES
}
