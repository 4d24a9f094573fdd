//! Whole frames: the ticks' copies and the blends together, at 144 frames and 60 ticks a second.
//!
//! The code by hand keeps and blends only the poses, and draws the rest from the current state.

use crate::common::Transform;
use crate::race::Races;
use crate::random::ticks;
use fixed_loop::{FixedLoop, Interpolate, TickRate};
use std::{hint::black_box, time::Duration};

const ACTORS: usize = 500;
const TILES: usize = 512 * 512;
/// Twelve of them are five ticks.
const FRAME: Duration = Duration::from_nanos(6_944_445);

/// A tick that costs almost nothing: it swaps each pose with its other end.
fn tick<'a>(poses: impl Iterator<Item = &'a mut Transform>, others: &mut [Transform]) {
    poses.zip(others).for_each(|(pose, other)| std::mem::swap(pose, other));
}

macro_rules! race {
    ($races:ident, $work:literal, [$(#[$map:meta])?], [$(#[$rest:meta])?]) => {{
        #[derive(Interpolate, Clone, Default)]
        struct World {
            actors: Vec<Actor>,
            $(#[$map])?
            tiles: Vec<u16>,
        }

        #[derive(Interpolate, Clone)]
        #[allow(dead_code, reason = "nothing is drawn")]
        struct Actor {
            #[interpolate(key)]
            id: u32,
            pose: Transform,
            $(#[$rest])?
            name: String,
            $(#[$rest])?
            bag: Vec<u32>,
        }

        struct Games {
            ours: (FixedLoop<World>, World, Vec<Transform>),
            by_hand: (World, [Vec<Transform>; 3], f32),
        }

        let start = |count| {
            let ends = ticks(count, |random, _| Transform::turning(random, 4.0));
            let actor = |(id, &pose)| Actor { id, pose, name: format!("actor {id}"), bag: vec![id; 8] };
            let world = World { actors: (0..).zip(&ends.previous).map(actor).collect(), tiles: vec![1; TILES] };
            let game = FixedLoop::new(TickRate::from_hz(60), world.clone());
            Games {
                ours: (game, World::default(), ends.next.clone()),
                by_hand: (world, [ends.previous, ends.out, ends.next], 0.0),
            }
        };
        $races.run_on::<Games>($work, ACTORS, start, &[
            ("derived", |Games { ours: (game, drawn, others), .. }| {
                game.advance(FRAME, |world, _| tick(world.actors.iter_mut().map(|actor| &mut actor.pose), others));
                game.interpolate_into(black_box(drawn));
            }),
            ("by hand", |Games { by_hand: (world, [previous, drawn, others], alpha), .. }| {
                *alpha += FRAME.as_secs_f32() * 60.0;
                if *alpha >= 1.0 {
                    *alpha -= 1.0;
                    previous.clear();
                    previous.extend(world.actors.iter().map(|actor| actor.pose));
                    tick(world.actors.iter_mut().map(|actor| &mut actor.pose), others);
                }
                drawn.clear();
                drawn.extend(previous.iter().zip(&world.actors).map(|(from, to)| from.by_hand(&to.pose, *alpha)));
                black_box(drawn);
            }),
        ]);
    }};
}

pub fn frames(races: &mut Races) {
    race!(races, "500 poses, names, bags and a map of 512 KB", [], []);
    race!(races, "the same, with the map `omit`", [#[interpolate(omit)]], []);
    race!(races, "with the names and bags `omit` too", [#[interpolate(omit)]], [#[interpolate(omit)]]);
}
