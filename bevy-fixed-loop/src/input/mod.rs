//! Carries input from frames to ticks.

mod bevy_buttons;
mod bevy_mouse;
mod devices;
mod turn;

pub use devices::{DeviceInputPlugin, MouseMovement};

use crate::schedules::{Gap, add_once};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use fixed_loop::{DeltaSplit, TickInput, plugin::InputQueue};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::{any::type_name, fmt, marker::PhantomData};
use turn::{InputSteps, Turn, TurnPlugin};

/// Gives the ticks, as [`FixedInput`], all that frames write to [`FrameInput`], exactly once.
///
/// While `Time<Virtual>` is paused, only what is held is passed on. At a relative speed of zero,
/// everything waits for the next tick. A tick that netcode runs again, outside Bevy's own loop, gets
/// only what was held.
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
        add_once(app, TurnPlugin);
        let mut frames = FrameInput::<I>::default();
        frames.set_delta_split(self.split);
        app.insert_resource(frames)
            .init_resource::<FixedInput<I>>()
            .add_systems(
                RunFixedMainLoop,
                (begin_frame::<I>, collect::<I>).chain().in_set(InputSteps::Collect),
            )
            .add_systems(Gap::BeforeTick, share::<I>.in_set(InputSteps::Share))
            // What `Update` wrote is judged by its own frame's pause, not by the next one's.
            .add_systems(Gap::BetweenFrames, collect::<I>)
            .add_observer(drop_pending::<I>);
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
#[derive(Resource, Clone, Debug)]
pub struct FrameInput<I> {
    input: I,
    queue: InputQueue<I>,
    /// What [`Self::set_tick_input`] was given, by the tick's index.
    planned: BTreeMap<u64, I>,
}

impl<I: TickInput> FrameInput<I> {
    /// What no tick has had, of all that was written before this frame's ticks.
    ///
    /// For mouse look with no lag, turn the player in the ticks, leave its rotation out of the
    /// blend with [`TransformParts`](crate::TransformParts), and turn the camera by this much more:
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*, bevy_math::Quat, bevy_transform::prelude::*};
    /// # #[derive(Component)] struct Camera;
    /// fn look(mouse: Res<FrameInput<MouseMovement>>, mut eyes: Single<&mut Transform, With<Camera>>) {
    ///     eyes.rotation = Quat::from_rotation_y(-0.002 * mouse.pending().motion.x);
    /// }
    /// ```
    #[must_use]
    pub fn pending(&self) -> &I {
        self.queue.pending()
    }

    /// Sets how deltas are shared among ticks. That of [`MouseMovement`] holds for Bevy's
    /// accumulated motion and scroll too.
    pub fn set_delta_split(&mut self, split: DeltaSplit) {
        self.queue.set_delta_split(split);
    }

    /// Gives the tick with that [index](FixedInput::tick_index) this input, in place of its share.
    /// For a device, Bevy's own resource follows it in that tick.
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*, bevy_input::prelude::*};
    /// #[derive(Resource)]
    /// struct Tape(Vec<Buttons<KeyCode>>);
    ///
    /// fn record(keys: Res<FixedInput<Buttons<KeyCode>>>, mut tape: ResMut<Tape>) {
    ///     tape.0.push(Buttons::clone(&keys));
    /// }
    ///
    /// fn play(mut keys: ResMut<FrameInput<Buttons<KeyCode>>>, tape: Res<Tape>) {
    ///     (0..).zip(&tape.0).for_each(|(index, input)| keys.set_tick_input(index, input.clone()));
    /// }
    /// ```
    pub fn set_tick_input(&mut self, index: u64, input: I) {
        self.planned.insert(index, input);
    }
}

impl<I: TickInput + Default> Default for FrameInput<I> {
    fn default() -> Self {
        Self { input: I::default(), queue: InputQueue::default(), planned: BTreeMap::new() }
    }
}

/// The running tick's share of the input. It derefs to the input.
#[derive(Resource, Clone, Debug, Default)]
pub struct FixedInput<I> {
    share: I,
    /// How many ticks have begun.
    ticks: u64,
    /// Whether it came from [`FrameInput::set_tick_input`].
    is_planned: bool,
}

impl<I> FixedInput<I> {
    /// The index of the running tick, or else of the last. The app's first is 0, and a tick that
    /// netcode runs again doesn't count.
    #[must_use]
    pub fn tick_index(&self) -> u64 {
        self.ticks.saturating_sub(1)
    }

    /// The index that the next tick will have: where a replay that is loaded now begins.
    #[must_use]
    pub fn next_tick_index(&self) -> u64 {
        self.ticks
    }

    fn planned(&self) -> Option<&I> {
        self.is_planned.then_some(&self.share)
    }
}

/// Trigger it to drop every press, delta and event that no tick has had, as when a menu opens or
/// closes. What is held stays held.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_fixed_loop::prelude::*};
/// fn open_menu(mut commands: Commands) {
///     commands.trigger(DropPendingInput);
/// }
/// ```
#[derive(Event, Clone, Copy, Debug, Default)]
pub struct DropPendingInput;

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

trait Input: TickInput + Send + Sync + 'static {}

impl<I: TickInput + Send + Sync + 'static> Input for I {}

fn begin_frame<I: Input>(mut frames: ResMut<FrameInput<I>>, time: Res<Time<Fixed>>) {
    frames.bypass_change_detection().queue.begin_frame(time.overstep_fraction().fract());
}

fn collect<I: Input>(mut frames: ResMut<FrameInput<I>>, turn: Res<Turn>) {
    let FrameInput { input, queue, .. } = frames.bypass_change_detection();
    if turn.is_paused {
        input.clear();
    }
    queue.push(input);
    input.clear();
}

fn share<I: Input>(
    mut frames: ResMut<FrameInput<I>>,
    mut tick: ResMut<FixedInput<I>>,
    turn: Res<Turn>,
    time: Res<Time<Fixed>>,
) {
    if !turn.is_live {
        return tick.share.clear();
    }
    let FrameInput { queue, planned, .. } = frames.bypass_change_detection();
    let (left, step) = (time.overstep().as_nanos(), time.timestep().as_nanos());
    let owed = u32::try_from(left / step + 1).unwrap_or(u32::MAX);
    let share = queue.take_share(owed, (left % step) as f32 / step as f32);
    let planned = planned.remove(&tick.ticks);
    let (ticks, is_planned) = (tick.ticks + 1, planned.is_some());
    *tick = FixedInput { share: planned.unwrap_or(share), ticks, is_planned };
}

fn drop_pending<I: Input>(_: On<DropPendingInput>, mut frames: ResMut<FrameInput<I>>) {
    let FrameInput { input, queue, .. } = &mut *frames;
    queue.push(input);
    input.clear();
    _ = queue.take_all();
}
