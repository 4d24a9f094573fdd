//! Puts each tick's share in Bevy's accumulated mouse motion and scroll.

use super::turn::{InputSteps, Turn};
use super::{FixedInput, FrameInput, MouseMovement, TickInputPlugin, collect};
use crate::schedules::Gap;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::mouse::{
    AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollPixelsPerLine, MouseScrollUnit,
};
use bevy_math::Vec2;
use fixed_loop::TickInput;

/// Taken from Bevy's resources and not from its messages, as a UI may have emptied them.
#[derive(TickInput, Default)]
struct Accumulated(MouseMovement);

/// What the frame has there, kept while a tick runs.
#[derive(Resource, Default)]
struct Frames {
    motion: AccumulatedMouseMotion,
    scroll: AccumulatedMouseScroll,
    /// That of the last scroll. Many games read the delta and ignore the unit.
    is_in_pixels: bool,
}

type Mouse<'w> = If<(ResMut<'w, AccumulatedMouseMotion>, ResMut<'w, AccumulatedMouseScroll>)>;

pub(super) fn add_to(app: &mut App) {
    app.add_plugins(TickInputPlugin::<Accumulated>::default())
        .init_resource::<Frames>()
        .add_systems(
            Gap::BetweenFrames,
            follow_split.before(collect::<Accumulated>).before(collect::<MouseMovement>),
        )
        .add_systems(RunFixedMainLoop, read.in_set(InputSteps::Read))
        .add_systems(Gap::BeforeTick, show_share.in_set(InputSteps::Show))
        .add_systems(Gap::AfterTick, show_frames);
}

fn follow_split(
    mut accumulated: ResMut<FrameInput<Accumulated>>,
    device: Res<FrameInput<MouseMovement>>,
) {
    accumulated.set_delta_split(device.queue.delta_split());
}

fn read(
    If((motion, scroll)): Mouse,
    mut accumulated: ResMut<FrameInput<Accumulated>>,
    mut frames: ResMut<Frames>,
    line: Res<MouseScrollPixelsPerLine>,
    turn: Res<Turn>,
) {
    if !turn.is_dropped {
        accumulated.0 = MouseMovement { motion: motion.delta, wheel: scroll.to_lines(&line).delta };
    }
    if scroll.delta != Vec2::ZERO {
        frames.is_in_pixels = scroll.unit == MouseScrollUnit::Pixel;
    }
}

fn show_share(
    If((mut motion, mut scroll)): Mouse,
    mut frames: ResMut<Frames>,
    accumulated: Res<FixedInput<Accumulated>>,
    device: Res<FixedInput<MouseMovement>>,
    line: Res<MouseScrollPixelsPerLine>,
) {
    (frames.motion, frames.scroll) = (*motion, *scroll);
    let share = device.planned().unwrap_or(&accumulated.0);
    let lines = AccumulatedMouseScroll { unit: MouseScrollUnit::Line, delta: share.wheel };
    let is_in_pixels = frames.is_in_pixels && !device.is_planned && share.wheel != Vec2::ZERO;
    motion.delta = share.motion;
    *scroll = if is_in_pixels { lines.to_pixels(&line) } else { lines };
}

fn show_frames(If((mut motion, mut scroll)): Mouse, frames: Res<Frames>) {
    (*motion, *scroll) = (frames.motion, frames.scroll);
}
