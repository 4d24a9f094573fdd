//! Seeded values that move as a game's do.

use crate::race::Ticks;
use glam::{Quat, Vec2, Vec3};

pub struct Random(pub fastrand::Rng);

impl Random {
    /// From -1 to 1.
    pub fn number(&mut self) -> f32 {
        self.0.f32() * 2.0 - 1.0
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    pub fn positions(&mut self) -> [Vec3; 2] {
        let start = self.vector() * 100.0;
        [start, start + self.vector()]
    }

    pub fn flat_positions(&mut self) -> [Vec2; 2] {
        self.positions().map(Vec3::truncate)
    }

    /// Any two that are so many degrees apart.
    pub fn rotations(&mut self, degrees: f32) -> [Quat; 2] {
        let start = Quat::from_scaled_axis(self.vector() * 3.0);
        [start, start * Quat::from_axis_angle(self.vector().normalize(), degrees.to_radians())]
    }

    /// Within one turn, so a few cross its end.
    pub fn angles(&mut self) -> [f32; 2] {
        let start = self.number() * std::f32::consts::PI;
        [start, start + 0.1 * self.number()].map(|angle| angle.rem_euclid(std::f32::consts::TAU))
    }
}

/// `make` is given each index, and gives that element in both ticks.
pub fn ticks<T: Clone>(
    count: usize,
    mut make: impl FnMut(&mut Random, usize) -> [T; 2],
) -> Ticks<T> {
    let mut random = Random(fastrand::Rng::with_seed(1));
    let (previous, next) = (0..count).map(|index| <(T, T)>::from(make(&mut random, index))).unzip();
    Ticks::new(previous, next)
}
