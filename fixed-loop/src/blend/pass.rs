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
    count: usize,
    has_singles: bool,
    has_doubles: bool,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    pub(crate) fn new(turns: &'a mut Turns) -> Self {
        Self { turns, count: 0, has_singles: false, has_doubles: false }
    }

    /// How many turns it has met, even beyond those that it has room for.
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(crate) fn solve(self, alpha: f32) -> Finish<'a> {
        if self.has_singles {
            self.turns.0.solve(self.count, alpha);
        }
        if self.has_doubles {
            self.turns.1.solve(self.count, alpha);
        }
        Finish { turns: self.turns, solved: self.count.min(LANES), taken: 0 }
    }
}

impl Pass for Survey<'_> {
    const WRITES: bool = false;

    #[inline(always)]
    fn weights<F: Float>(&mut self, chords: Chords<F>, _: f32) -> Option<[F; 2]> {
        if self.count < LANES {
            F::lanes(self.turns).set(self.count, chords);
        }
        self.count += 1;
        self.has_singles |= !F::IS_DOUBLE;
        self.has_doubles |= F::IS_DOUBLE;
        None
    }
}

pub(crate) struct Finish<'a> {
    turns: &'a mut Turns,
    solved: usize,
    taken: usize,
}

impl Pass for Finish<'_> {
    #[inline(always)]
    fn weights<F: Float>(&mut self, _: Chords<F>, _: f32) -> Option<[F; 2]> {
        let lane = self.taken;
        self.taken += 1;
        if lane < self.solved { F::lanes(self.turns).weights(lane) } else { None }
    }
}
