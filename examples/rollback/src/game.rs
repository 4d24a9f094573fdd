//! The game, and all the glue between it and ggrs.

use fixed_loop::{Button, Checkpoint, FixedLoop, Interpolate, TickInput, TickRate};
use fixed_loop::{check::checksum, net::Effects};
use ggrs::{Config, GgrsRequest, InputPredictor};
use serde::{Deserialize, Serialize};

#[derive(Interpolate, Clone, Debug, Default, PartialEq, Serialize)]
pub struct Runner {
    pub x: f32,
    pub height: f32,
    pub rise: f32,
    pub jumps: u32,
    /// Each jump fires a shot. They fly one at a time, and this is how far that one has come.
    #[interpolate(skip)]
    pub flight: f32,
    pub hits: u32,
}

/// The sound of a hit: whose it is, and which of theirs.
pub type Hit = (usize, u32);

pub type World = [Runner; 2];
pub type Loop = FixedLoop<World, Input>;

#[derive(TickInput, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub jump: Button,
    #[tick_input(held)]
    pub stick: i8,
}

pub struct Netplay;

impl Config for Netplay {
    type Input = Input;
    type InputPredictor = StillHolding;
    type State = Checkpoint<World>;
    type Address = std::net::SocketAddr;
}

/// ggrs's own guess, the last input again, would repeat its press on every tick until news came.
pub struct StillHolding;

impl InputPredictor<Input> for StillHolding {
    fn predict(mut last: Input) -> Input {
        last.clear();
        last
    }
}

pub fn new_loop() -> Loop {
    FixedLoop::new(TickRate::from_hz(60), World::default())
}

pub fn fulfil(game: &mut Loop, sounds: &mut Effects<Hit>, request: GgrsRequest<Netplay>) {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, Some(game.checkpoint()), Some(checksum(game.current()).into()));
        }
        GgrsRequest::LoadGameState { cell, .. } => {
            game.restore(&cell.data().expect("ggrs loads only what it had saved"));
        }
        GgrsRequest::AdvanceFrame { inputs } => game.tick_with(&inputs, |world, tick| {
            sounds.begin_tick(tick.index());
            for (player, runner) in world.iter_mut().enumerate() {
                run(runner, &tick.input()[player].0, tick.dt());
                if shoot(runner, &tick.input()[1 - player].0, tick.dt()) {
                    sounds.emit((player, runner.hits));
                }
            }
        }),
    }
}

fn run(runner: &mut Runner, input: &Input, dt: f32) {
    runner.jumps += input.jump.presses();
    runner.rise = if input.jump.just_pressed() { 5.0 } else { runner.rise - 9.8 * dt };
    runner.height = (runner.height + runner.rise * dt).max(0.0);
    runner.x += f32::from(input.stick) * (1.0 + runner.height) * dt;
}

/// A shot lands sooner on a target that runs towards it, so a wrong guess moves the hit.
fn shoot(runner: &mut Runner, target: &Input, dt: f32) -> bool {
    if runner.hits < runner.jumps {
        runner.flight += (13.0 + 3.0 * f32::from(target.stick)) * dt;
    }
    let has_hit = runner.flight >= 1.0;
    if has_hit {
        (runner.flight, runner.hits) = (0.0, runner.hits + 1);
    }
    has_hit
}

#[test]
fn the_sync_test_passes_with_seven_frames_of_rollback() -> Result<(), ggrs::GgrsError> {
    let builder = ggrs::SessionBuilder::<Netplay>::new().with_check_distance(7);
    let (mut session, mut game, mut loads) = (builder.start_synctest_session()?, new_loop(), 0);
    let mut sounds = Effects::new();
    for frame in 0..600 {
        game.input_mut().jump.set(frame % 20 < 5);
        game.input_mut().stick = (frame % 7 - 3) as i8;
        let input = game.take_input();
        session.add_local_input(0, input)?;
        session.add_local_input(1, Input { stick: -input.stick, ..input })?;
        for request in session.advance_frame()? {
            loads += u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
            fulfil(&mut game, &mut sounds, request);
        }
    }
    assert!(loads > 590);
    assert_eq!((game.tick_index(), game.current()[0].jumps), (600, 30));
    assert_eq!(sounds.drain().count(), 60);
    Ok(())
}

#[test]
fn a_prediction_repeats_the_hold_but_not_the_press() {
    let mut last = Input { stick: 1, ..Input::default() };
    last.jump.press();
    let guess = StillHolding::predict(last);
    assert!(guess.jump.is_down() && !guess.jump.just_pressed() && guess.stick == 1);
}
