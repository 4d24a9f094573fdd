//! The truth.

use crate::protocol::{Command, Commands, Match, RATE, Snapshot, TICKS_PER_SNAPSHOT};
use arena::rules::{self, SHIP_RADIUS, direction};
use arena::world::{Body, Enemy, Kind, SIZE, World, offset};
use fixed_loop::FixedLoop;
use fixed_loop::net::{History, InputBuffer};
use glam::{Vec2, vec2};
use std::time::Duration;

/// A client that claims to have seen further back than this is judged at this.
const LONGEST_REWIND: Duration = Duration::from_millis(600);
const SHOVE: f32 = 420.0;

pub struct Server {
    pub game: FixedLoop<Match>,
    inputs: [InputBuffer<Command>; 2],
    past: History<World>,
}

impl Default for Server {
    fn default() -> Self {
        let mut state = Match::default();
        state.ships[0].body.position = vec2(200.0, 250.0);
        state.world.enemies.extend((0..7).map(|id| {
            let position = SIZE * vec2(id as f32 / 7.0, (id as f32 * 0.618).fract());
            let body = Body { position, velocity: direction(id as f32 * 2.4) * 170.0 };
            Enemy { id, body, kind: Kind::Rock { radius: 18.0, angle: 0.0 } }
        }));
        let inputs = [(); 2].map(|()| InputBuffer::new(RATE));
        Self { game: FixedLoop::new(RATE, state), inputs, past: History::new(RATE, LONGEST_REWIND) }
    }
}

impl Server {
    pub fn receive(&mut self, player: usize, commands: Commands) {
        for (tick, command) in commands {
            // What a client sends is only its claim.
            if command.controls.cursor.is_finite() {
                self.inputs[player].insert(tick, command);
            }
        }
    }

    pub fn advance(&mut self, elapsed: Duration, mut send: impl FnMut(usize, &Snapshot)) {
        self.game.advance(elapsed, |state, tick| {
            for (player, inputs) in self.inputs.iter_mut().enumerate() {
                if inputs.silent_for() > Duration::from_millis(500) {
                    inputs.silence();
                }
                play(state, player, &inputs.take(tick.index()), &self.past, tick.dt());
            }
            rules::move_enemies(&mut state.world, tick.dt());
            state.world.bursts.iter_mut().for_each(|burst| burst.age += 2.5 * tick.dt());
            state.world.bursts.retain(|burst| burst.age < 1.0);

            let tick = tick.index() + 1;
            self.past.insert(tick, state.world.clone());
            for (player, inputs) in
                self.inputs.iter().enumerate().filter(|_| tick % TICKS_PER_SNAPSHOT == 0)
            {
                send(player, &Snapshot { tick, state: state.clone(), receipt: inputs.receipt() });
            }
        });
    }
}

fn play(state: &mut Match, player: usize, command: &Command, past: &History<World>, dt: f32) {
    let ship = &mut state.ships[player];
    rules::steer(ship, &command.controls, dt);
    for rock in &state.world.enemies {
        let away = offset(rock.body.position, ship.body.position);
        if away.length() < rock.kind.radius() + SHIP_RADIUS {
            ship.body.velocity = away.normalize_or(Vec2::X) * SHOVE;
        }
    }

    // A shot strikes where the cursor is, at once.
    if command.controls.fire().just_pressed() {
        let mut seen = state.world.clone();
        command.seen.map(|moment| past.sample_into(moment, &mut seen));
        let is_hit = |rock: &Enemy| {
            offset(command.controls.cursor, rock.body.position).length() < rock.kind.radius()
        };
        state.shots[player] += command.controls.fire().presses();
        if let Some(index) = seen.enemies.iter().position(is_hit) {
            state.hits[player] += 1;
            let position = state.world.enemies[index].body.position;
            rules::burst(&mut state.world, position);
        }
    }
}
