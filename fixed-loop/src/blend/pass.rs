//! How neighbours in a slice share vector instructions, whatever holds them.
//!
//! The costly part of a blend is finding a rotation's weights. So a slice is gone through twice,
//! by the same code: a [`Survey`] writes nothing and notes each turn, the turns are solved
//! together, and a [`Finish`] writes the blend, taking their weights in the same order. A batch
//! with anything odd in it, such as a cut, is left to a [`Single`] pass instead.

use crate::math::arc::{LANES, Lanes};
use crate::math::matrix::Turner;
use crate::math::rigid::{self, AxesLanes};
use crate::math::{Float, quaternion};

pub trait Pass: Turner {
    /// Whether `out` is to be written. Nothing else may differ between passes.
    const WRITES: bool = true;

    /// The weights of the next turn, or `None` to leave it to `quaternion::slerp`.
    fn weights<F: Float>(&mut self, from: [F; 4], to: [F; 4], alpha: f32) -> Option<[F; 2]>;

    /// Whether to stop blending, which `judge` would say.
    fn is_cut(&mut self, judge: impl FnOnce() -> bool) -> bool;
}

/// The only pass over a value that has no neighbours.
#[derive(Debug)]
pub struct Single;

impl Pass for Single {
    #[inline(always)]
    fn weights<F: Float>(&mut self, from: [F; 4], to: [F; 4], alpha: f32) -> Option<[F; 2]> {
        quaternion::small_turn(from, to, alpha)
    }

    #[inline(always)]
    fn is_cut(&mut self, judge: impl FnOnce() -> bool) -> bool {
        judge()
    }
}

impl Turner for Single {
    #[inline(always)]
    fn axes<F: Float, const D: usize>(
        &mut self,
        from: [[F; D]; D],
        to: [[F; D]; D],
        alpha: f32,
    ) -> Option<[[F; D]; D]> {
        rigid::turn(from, to, alpha)
    }
}

/// Room for each kind of turn. They are separate variables, so that the compiler drops the unused.
pub(crate) struct Room<'a> {
    pub(crate) singles: &'a mut Lanes<f32>,
    pub(crate) doubles: &'a mut Lanes<f64>,
    pub(crate) planes: &'a mut AxesLanes<2>,
    pub(crate) spaces: &'a mut AxesLanes<3>,
}

/// How many there are of each kind, in the order of a `Room`'s fields.
type Counts = [usize; 4];

/// The turns of one batch of elements.
pub(crate) struct Turns<'a> {
    room: Room<'a>,
    noted: Counts,
    taken: Counts,
    has_cut: bool,
}

impl<'a> Turns<'a> {
    #[inline(always)]
    pub(crate) fn new(room: Room<'a>) -> Self {
        Self { room, noted: [0; 4], taken: [0; 4], has_cut: false }
    }

    /// Forgets the turns that were noted, and returns how many there were.
    #[inline(always)]
    pub(crate) fn restart(&mut self) -> Counts {
        (self.taken, self.has_cut) = ([0; 4], false);
        core::mem::take(&mut self.noted)
    }

    /// Readies the noted turns for a `Finish`. It is `None` if there are none, and `false` if one
    /// is odd or didn't fit, or at a cut.
    #[inline(always)]
    pub(crate) fn solve(&mut self, alpha: f32) -> Option<bool> {
        let (has_cut, [singles, doubles, planes, spaces]) = (self.has_cut, self.restart());
        if singles + doubles + planes + spaces == 0 {
            return None;
        }
        Some(
            !has_cut
                && (singles == 0 || self.room.singles.solve(singles, alpha))
                && (doubles == 0 || self.room.doubles.solve(doubles, alpha))
                && (planes == 0 || self.room.planes.solve(planes, alpha))
                && (spaces == 0 || self.room.spaces.solve(spaces, alpha)),
        )
    }
}

pub(crate) struct Survey<'a, 'b>(pub(crate) &'a mut Turns<'b>);

impl Pass for Survey<'_, '_> {
    const WRITES: bool = false;

    #[inline(always)]
    fn weights<F: Float>(&mut self, from: [F; 4], to: [F; 4], _: f32) -> Option<[F; 2]> {
        let Turns { room, noted, .. } = self.0;
        F::lanes(room.singles, room.doubles).set(
            next_lane(&mut noted[usize::from(F::IS_DOUBLE)]),
            from,
            to,
        );
        None
    }

    #[inline(always)]
    fn is_cut(&mut self, judge: impl FnOnce() -> bool) -> bool {
        self.0.has_cut |= judge();
        false
    }
}

impl Turner for Survey<'_, '_> {
    #[inline(always)]
    fn axes<F: Float, const D: usize>(
        &mut self,
        from: [[F; D]; D],
        to: [[F; D]; D],
        _: f32,
    ) -> Option<[[F; D]; D]> {
        let Turns { room, noted, .. } = self.0;
        match D {
            _ if F::IS_DOUBLE => {}
            2 => room.planes.set(next_lane(&mut noted[2]), from, to),
            _ => room.spaces.set(next_lane(&mut noted[3]), from, to),
        }
        None
    }
}

/// It has no branch, so the compiler can merge the floats on either side of a rotation.
pub(crate) struct Finish<'a, 'b>(pub(crate) &'a mut Turns<'b>);

impl Pass for Finish<'_, '_> {
    #[inline(always)]
    fn weights<F: Float>(&mut self, _: [F; 4], _: [F; 4], _: f32) -> Option<[F; 2]> {
        let Turns { room, taken, .. } = self.0;
        Some(
            F::lanes(room.singles, room.doubles)
                .weights(next_lane(&mut taken[usize::from(F::IS_DOUBLE)])),
        )
    }

    #[inline(always)]
    fn is_cut(&mut self, _: impl FnOnce() -> bool) -> bool {
        false
    }
}

impl Turner for Finish<'_, '_> {
    #[inline(always)]
    fn axes<F: Float, const D: usize>(
        &mut self,
        from: [[F; D]; D],
        to: [[F; D]; D],
        alpha: f32,
    ) -> Option<[[F; D]; D]> {
        let Turns { room, taken, .. } = self.0;
        match D {
            _ if F::IS_DOUBLE => rigid::turn(from, to, alpha),
            2 => Some(room.planes.get(next_lane(&mut taken[2]))),
            _ => Some(room.spaces.get(next_lane(&mut taken[3]))),
        }
    }
}

#[inline(always)]
fn next_lane(count: &mut usize) -> usize {
    core::mem::replace(count, *count + 1) % LANES
}
