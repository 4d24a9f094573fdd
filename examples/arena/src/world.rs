//! The state. The attributes are all that it takes to draw it right between two ticks.

use fixed_loop::Interpolate;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// Whatever leaves by one edge comes back by the other.
pub const SIZE: Vec2 = vec2(800.0, 500.0);

#[derive(Interpolate, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub ship: Ship,
    pub enemies: Vec<Enemy>,
    pub shots: Vec<Shot>,
    pub bursts: Vec<Burst>,
    /// Only for show, so they aren't saved or sent.
    #[serde(skip)]
    pub sparks: Vec<Spark>,
    /// Counts up on screen, where a plain integer would jump.
    #[interpolate(round)]
    pub score: u32,
    /// Seconds of game time.
    pub time: f64,
    #[interpolate(skip)]
    pub next_spawn: f64,
    pub next_id: u32,
}

#[derive(Interpolate, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub body: Body,
    #[interpolate(radians)]
    pub heading: f32,
    /// Points that trail behind, each of which may be about to cross an edge.
    #[interpolate(each(wrap = Vec2::ZERO..SIZE))]
    pub wake: [Vec2; 4],
    /// When this changes, the ship appears in the middle and doesn't fly there.
    #[interpolate(cut)]
    pub respawns: u32,
    #[interpolate(snap)]
    pub thrusting: bool,
    /// Seconds of safety left.
    pub shield: f32,
    /// Seconds until the gun repeats.
    #[interpolate(skip)]
    pub reload: f32,
    /// Grows with the mouse wheel.
    pub spread: i32,
}

#[derive(Interpolate, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Crosses an edge the short way, not back across the screen.
    #[interpolate(wrap = Vec2::ZERO..SIZE)]
    pub position: Vec2,
    pub velocity: Vec2,
}

#[derive(Interpolate, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    /// Pairs each enemy with itself when one is removed from the middle of the list.
    #[interpolate(key)]
    pub id: u32,
    pub body: Body,
    pub kind: Kind,
}

#[derive(Interpolate, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Rock {
        radius: f32,
        #[interpolate(degrees)]
        angle: f32,
    },
    Hunter,
}

#[derive(Interpolate, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    #[interpolate(key)]
    pub id: u32,
    pub body: Body,
    /// Seconds left.
    pub life: f32,
}

#[derive(Interpolate, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    #[interpolate(key)]
    pub id: u32,
    pub position: Vec2,
    /// From 0 to 1.
    pub age: f32,
}

/// It has no id. When sparks come and go, which continues which is told from their numbers.
#[derive(Interpolate, Clone, Debug, PartialEq)]
pub struct Spark {
    /// With its velocity, a new spark is drawn flying from the burst.
    #[interpolate(velocity = velocity)]
    pub position: Vec2,
    pub velocity: Vec2,
    /// Seconds left.
    pub life: f32,
}

impl Default for Ship {
    fn default() -> Self {
        Self {
            body: Body { position: SIZE / 2.0, velocity: Vec2::ZERO },
            heading: 0.0,
            wake: [SIZE / 2.0; 4],
            respawns: 0,
            thrusting: false,
            shield: 2.0,
            reload: 0.0,
            spread: 0,
        }
    }
}

impl Kind {
    pub fn radius(self) -> f32 {
        match self {
            Self::Rock { radius, .. } => radius,
            Self::Hunter => 11.0,
        }
    }
}

impl World {
    /// A hash of the bits of everything that moves, to tell whether a replay came out the same.
    pub fn checksum(&self) -> u64 {
        let enemies = self.enemies.iter().map(|enemy| enemy.body);
        let bodies = enemies.chain(self.shots.iter().map(|shot| shot.body)).chain([self.ship.body]);
        let floats =
            bodies.flat_map(|body| [body.position, body.velocity]).flat_map(|v| [v.x, v.y]);
        let counts = [self.score, self.next_id, self.ship.respawns, self.ship.heading.to_bits()];
        // FNV-1a, a word at a time. The standard hasher may change, and replays are kept.
        (floats.map(f32::to_bits).chain(counts)).fold(0xCBF2_9CE4_8422_2325, |hash, word| {
            (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01B3)
        })
    }
}

/// The shortest way from one point to another, over an edge if need be.
pub fn offset(from: Vec2, to: Vec2) -> Vec2 {
    (to - from) - ((to - from) / SIZE).round() * SIZE
}
