//! Carries input from frames to ticks.

use crate::schedules::{BeforeTick, BetweenFrames};
use crate::setup;
use bevy_app::prelude::*;
use bevy_ecs::{message::message_update_system, prelude::*};
use bevy_time::{Fixed, Time, TimeSystems, Virtual};
use fixed_loop::{DeltaSplit, TickInput, plugin::InputQueue};
use std::ops::{Deref, DerefMut};
use std::{any::type_name, fmt, marker::PhantomData};

/// Gives the ticks, as [`FixedInput`], all that frames write to [`FrameInput`], exactly once.
///
/// While `Time<Virtual>` is paused, only what is held is passed on. At a relative speed of zero,
/// everything waits for the next tick.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*};
/// #[derive(TickInput, Default)]
/// struct Orders(#[tick_input(events)] Vec<&'static str>);
///
/// fn click(mut orders: ResMut<FrameInput<Orders>>) {
///     orders.0.push("attack");
/// }
///
/// fn obey(orders: Res<FixedInput<Orders>>) {
///     orders.0.iter().for_each(|order| println!("{order}"));
/// }
///
/// App::new()
///     .add_plugins(TickInputPlugin::<Orders>::default())
///     .add_systems(PreUpdate, click)
///     .add_systems(FixedUpdate, obey);
/// ```
pub struct TickInputPlugin<I> {
    split: DeltaSplit,
    input: PhantomData<fn() -> I>,
}

impl<I> TickInputPlugin<I> {
    /// Sets how deltas are shared among ticks.
    #[must_use]
    pub fn with_delta_split(self, split: DeltaSplit) -> Self {
        Self { split, ..self }
    }
}

impl<I: TickInput + Default + Send + Sync + 'static> Plugin for TickInputPlugin<I> {
    fn build(&self, app: &mut App) {
        setup::add_to(app);
        let mut queue = InputQueue::<I>::default();
        queue.set_delta_split(self.split);
        let before_ticks = (begin_frame::<I>, collect::<I>)
            .chain()
            .after(RunFixedMainLoopSystems::BeforeFixedMainLoop)
            .before(RunFixedMainLoopSystems::FixedMainLoop);
        app.init_resource::<FrameInput<I>>()
            .init_resource::<FixedInput<I>>()
            .insert_resource(Waiting { queue, is_paused: false })
            .add_systems(First, note_pause::<I>.after(TimeSystems).after(message_update_system))
            .add_systems(RunFixedMainLoop, before_ticks)
            .add_systems(BeforeTick, share::<I>)
            // What `Update` wrote is judged by its own frame's pause, not by the next one's.
            .add_systems(BetweenFrames, collect::<I>);
    }
}

impl<I> Default for TickInputPlugin<I> {
    fn default() -> Self {
        Self { split: DeltaSplit::default(), input: PhantomData }
    }
}

impl<I> fmt::Debug for TickInputPlugin<I> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct(type_name::<Self>()).field("split", &self.split).finish()
    }
}

/// Where frames write each event, once. It derefs to the input.
///
/// What is written before the frame's ticks, as in `PreUpdate`, reaches them. What `Update` writes
/// reaches the next frame's.
#[derive(Resource, Clone, Debug, Default)]
pub struct FrameInput<I> {
    input: I,
}

/// The running tick's share of the input. It derefs to the input.
#[derive(Resource, Clone, Debug, Default)]
pub struct FixedInput<I> {
    share: I,
}

impl<I> Deref for FrameInput<I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.input
    }
}

impl<I> DerefMut for FrameInput<I> {
    fn deref_mut(&mut self) -> &mut I {
        &mut self.input
    }
}

impl<I> Deref for FixedInput<I> {
    type Target = I;

    fn deref(&self) -> &I {
        &self.share
    }
}

#[derive(Resource)]
struct Waiting<I> {
    queue: InputQueue<I>,
    /// As Bevy's clock saw it when this frame began.
    is_paused: bool,
}

trait Input: TickInput + Send + Sync + 'static {}

impl<I: TickInput + Send + Sync + 'static> Input for I {}

fn note_pause<I: Input>(mut waiting: ResMut<Waiting<I>>, time: Res<Time<Virtual>>) {
    waiting.is_paused = time.is_paused();
}

fn begin_frame<I: Input>(mut waiting: ResMut<Waiting<I>>, time: Res<Time<Fixed>>) {
    waiting.queue.begin_frame(time.overstep_fraction().fract());
}

fn collect<I: Input>(mut waiting: ResMut<Waiting<I>>, mut written: ResMut<FrameInput<I>>) {
    let written = &mut written.bypass_change_detection().input;
    if waiting.is_paused {
        written.clear();
    }
    waiting.queue.push(written);
    written.clear();
}

fn share<I: Input>(
    mut waiting: ResMut<Waiting<I>>,
    mut tick: ResMut<FixedInput<I>>,
    time: Res<Time<Fixed>>,
) {
    let (left, step) = (time.overstep().as_nanos(), time.timestep().as_nanos());
    let owed = u32::try_from(left / step + 1).unwrap_or(u32::MAX);
    tick.share = waiting.queue.take_share(owed, (left % step) as f32 / step as f32);
}
