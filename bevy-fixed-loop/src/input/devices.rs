//! Writes Bevy's input messages to frames' input. Polling would miss a tap within one frame.

use super::{FrameInput, TickInputPlugin, bevy_buttons, bevy_mouse};
use crate::schedules::FixedLoopSystems;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent};
use bevy_input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy_input::mouse::{
    MouseButtonInput, MouseMotion, MouseScrollPixelsPerLine, MouseScrollUnit, MouseWheel,
};
use bevy_input::{InputSystems, prelude::*};
use bevy_math::{Vec2, vec2};
use fixed_loop::{Buttons, TickInput};

/// Carries the keyboard, the mouse and gamepads to the ticks.
///
/// In a tick, `just_pressed` and `just_released` of Bevy's `ButtonInput`s and `Gamepad`s, and
/// `AccumulatedMouseMotion` and `AccumulatedMouseScroll`, are that tick's share. Frames see them as
/// Bevy has them. These also count presses, and can be stored for a replay:
///
/// | in a tick, read | for |
/// |---|---|
/// | `FixedInput<Buttons<KeyCode>>` | the keyboard |
/// | `FixedInput<Buttons<MouseButton>>` | the mouse's buttons |
/// | `FixedInput<`[`MouseMovement`]`>` | its motion and its wheel |
/// | `FixedInput<Buttons<(Entity, GamepadButton)>>` | each gamepad's buttons |
/// | Bevy's own `Gamepad` | its sticks, which hold a value and so have nothing to lose |
///
/// Losing focus lets go of every key and mouse button, and unplugging a gamepad of all its buttons.
#[derive(Clone, Copy, Debug, Default)]
pub struct DeviceInputPlugin;

/// How far the mouse moved. The ticks share it, and their shares add up.
#[derive(TickInput, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MouseMovement {
    /// In the mouse's own units, as in Bevy's `MouseMotion`.
    #[tick_input(delta)]
    pub motion: Vec2,
    /// In lines. Pixels are converted by Bevy's `MouseScrollPixelsPerLine`.
    #[tick_input(delta)]
    pub wheel: Vec2,
}

type PadButtons = Buttons<(Entity, GamepadButton)>;

impl Plugin for DeviceInputPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            TickInputPlugin::<Buttons<KeyCode>>::default(),
            TickInputPlugin::<Buttons<MouseButton>>::default(),
            TickInputPlugin::<MouseMovement>::default(),
            TickInputPlugin::<PadButtons>::default(),
        ))
        // A server has no `InputPlugin`.
        .add_message::<KeyboardInput>()
        .add_message::<KeyboardFocusLost>()
        .add_message::<MouseButtonInput>()
        .add_message::<MouseMotion>()
        .add_message::<MouseWheel>()
        .add_message::<GamepadButtonStateChangedEvent>()
        .add_message::<GamepadConnectionEvent>()
        .init_resource::<MouseScrollPixelsPerLine>()
        .configure_sets(PreUpdate, FixedLoopSystems::ReadDevices.after(InputSystems))
        .add_systems(
            PreUpdate,
            (buttons, movement, gamepads).in_set(FixedLoopSystems::ReadDevices),
        );
        bevy_buttons::add_to(app);
        bevy_mouse::add_to(app);
    }
}

fn buttons(
    mut keys: ResMut<FrameInput<Buttons<KeyCode>>>,
    mut mouse: ResMut<FrameInput<Buttons<MouseButton>>>,
    mut key_events: MessageReader<KeyboardInput>,
    mut mouse_events: MessageReader<MouseButtonInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
) {
    for event in key_events.read() {
        if event.state.is_pressed() {
            keys.press(event.key_code);
        } else {
            keys.release(event.key_code);
        }
    }
    mouse_events.read().for_each(|event| mouse.set(event.button, event.state.is_pressed()));
    if focus_lost.read().count() > 0 {
        keys.release_all();
        mouse.release_all();
    }
}

fn movement(
    mut mouse: ResMut<FrameInput<MouseMovement>>,
    mut motions: MessageReader<MouseMotion>,
    mut scrolls: MessageReader<MouseWheel>,
    line: Res<MouseScrollPixelsPerLine>,
) {
    motions.read().for_each(|motion| mouse.motion += motion.delta);
    for scroll in scrolls.read() {
        let by = vec2(scroll.x, scroll.y);
        mouse.wheel += if scroll.unit == MouseScrollUnit::Pixel { by / *line } else { by };
    }
}

fn gamepads(
    mut buttons: ResMut<FrameInput<PadButtons>>,
    mut changes: MessageReader<GamepadButtonStateChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
) {
    changes
        .read()
        .for_each(|event| buttons.set((event.entity, event.button), event.state.is_pressed()));
    for gone in connections.read().filter(|event| event.disconnected()) {
        let held: Vec<_> = buttons.keys_down().filter(|(pad, _)| *pad == gone.gamepad).collect();
        held.into_iter().for_each(|button| buttons.release(button));
    }
}
