use crate::*;
use bevy_input::gamepad::*;
use bevy_input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy_input::mouse::{MouseButtonInput, MouseMotion, MouseScrollUnit, MouseWheel};
use bevy_input::{ButtonState, prelude::*, touch::TouchPhase};

const WINDOW: Entity = Entity::PLACEHOLDER;

#[derive(TickInput, Default)]
struct Orders(#[tick_input(events)] Vec<u32>);

#[derive(Resource, Default)]
struct Seen {
    /// Of the keyboard, the mouse and gamepads.
    presses: [usize; 3],
    down: usize,
    motion: f32,
    wheel: f32,
    orders: Vec<u32>,
}

fn watching() -> App {
    fn watch(
        mut seen: ResMut<Seen>,
        keys: Res<FixedInput<Buttons<KeyCode>>>,
        mouse: Res<FixedInput<Buttons<MouseButton>>>,
        pads: Res<FixedInput<Buttons<(Entity, GamepadButton)>>>,
        movement: Res<FixedInput<MouseMovement>>,
        orders: Res<FixedInput<Orders>>,
    ) {
        let presses = [
            keys.keys_pressed().count(),
            mouse.keys_pressed().count(),
            pads.keys_pressed().count(),
        ];
        seen.presses = [0, 1, 2].map(|i| seen.presses[i] + presses[i]);
        seen.down = keys.keys_down().count() + mouse.keys_down().count() + pads.keys_down().count();
        seen.motion += movement.motion.x;
        seen.wheel += movement.wheel.y;
        seen.orders.extend(&orders.0);
    }
    let mut app = new_app();
    app.add_plugins(TickInputPlugin::<Orders>::default())
        .init_resource::<Seen>()
        .add_systems(FixedFirst, watch);
    app
}

pub(crate) fn set_all(app: &mut App, pad: Entity, state: ButtonState) {
    let world = app.world_mut();
    let (key_code, logical_key) = (KeyCode::Space, Key::Space);
    world.write_message(KeyboardInput {
        key_code,
        logical_key,
        state,
        text: None,
        repeat: false,
        window: WINDOW,
    });
    world.write_message(MouseButtonInput { button: MouseButton::Left, state, window: WINDOW });
    let value = f32::from(state.is_pressed());
    world.write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
        pad,
        GamepadButton::South,
        value,
    )));
}

fn seen(app: &App) -> &Seen {
    app.world().resource()
}

#[test]
fn the_ticks_see_everything_once() {
    let (mut app, mut random) = (watching(), fastrand::Rng::with_seed(1));
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    for order in 0..2565 {
        set_all(&mut app, pad, ButtonState::Pressed);
        set_all(&mut app, pad, ButtonState::Released);
        let (unit, y) = if random.bool() {
            (MouseScrollUnit::Line, 1.0)
        } else {
            (MouseScrollUnit::Pixel, 100.0)
        };
        app.world_mut().write_message(MouseWheel {
            unit,
            x: 0.0,
            y,
            window: WINDOW,
            phase: TouchPhase::Moved,
        });
        app.world_mut().write_message(MouseMotion { delta: Vec2::X });
        app.world_mut().resource_mut::<FrameInput<Orders>>().0.push(order);
        if random.bool() {
            frame(&mut app, random.u64(..60));
        }
    }
    frame(&mut app, 16);
    let seen = seen(&app);
    assert_eq!((seen.presses, seen.down), ([2565; 3], 0));
    assert!((seen.motion - 2565.0).abs() < 0.1 && (seen.wheel - 2565.0).abs() < 0.1);
    assert!(seen.orders.iter().copied().eq(0..2565));
}

#[test]
fn losing_focus_or_a_gamepad_lets_go() {
    let mut app = watching();
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    set_all(&mut app, pad, ButtonState::Pressed);
    frame(&mut app, 16);
    assert_eq!(seen(&app).down, 3);
    app.world_mut().write_message(KeyboardFocusLost);
    app.world_mut()
        .write_message(GamepadConnectionEvent::new(pad, GamepadConnection::Disconnected));
    frame(&mut app, 16);
    assert_eq!(seen(&app).down, 0);
}

#[test]
fn a_pause_passes_only_what_is_held_and_a_speed_of_zero_everything() {
    for (pauses, presses) in [(true, 0), (false, 1)] {
        let mut app = watching();
        let pad = app.world_mut().spawn(Gamepad::default()).id();
        // Written in the frame that stops the clock, and so before it stopped.
        app.world_mut().resource_mut::<FrameInput<Orders>>().0.push(7);
        if pauses {
            clock(&mut app).pause()
        } else {
            clock(&mut app).set_relative_speed(0.0)
        }
        set_all(&mut app, pad, ButtonState::Pressed);
        frame(&mut app, 50);
        clock(&mut app).unpause();
        clock(&mut app).set_relative_speed(1.0);
        frame(&mut app, 50);
        assert_eq!(
            (seen(&app).presses, seen(&app).down, &seen(&app).orders[..]),
            ([presses; 3], 3, &[7][..])
        );
    }
}

#[test]
fn a_key_that_repeats_after_focus_returns_is_down() {
    let mut app = watching();
    app.world_mut().write_message(KeyboardInput {
        key_code: KeyCode::Space,
        logical_key: Key::Space,
        state: ButtonState::Pressed,
        text: None,
        repeat: true,
        window: WINDOW,
    });
    frame(&mut app, 16);
    assert_eq!((seen(&app).down, seen(&app).presses[0]), (1, 1));
}

#[test]
fn a_tick_that_is_run_again_leaves_what_waits() {
    let mut app = watching();
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    set_all(&mut app, pad, ButtonState::Pressed);
    frame(&mut app, 7);
    app.add_systems(PreUpdate, |world: &mut World| world.run_schedule(bevy_app::FixedMain));
    frame(&mut app, 7);
    assert_eq!((seen(&app).presses, seen(&app).down), ([0; 3], 0));
    frame(&mut app, 7);
    frame(&mut app, 7);
    assert_eq!((seen(&app).presses, seen(&app).down), ([1; 3], 3));
    assert_eq!(app.world().resource::<FixedInput<Orders>>().next_tick_index(), 1);
}

#[test]
fn what_waits_can_be_read_and_dropped() {
    let mut app = watching();
    let pad = app.world_mut().spawn(Gamepad::default()).id();
    set_all(&mut app, pad, ButtonState::Pressed);
    app.world_mut().write_message(MouseMotion { delta: Vec2::X });
    frame(&mut app, 7);
    assert_eq!(app.world().resource::<FrameInput<MouseMovement>>().pending().motion, Vec2::X);
    app.world_mut().resource_mut::<FrameInput<Orders>>().0.push(1);
    app.world_mut().trigger(DropPendingInput);
    app.world_mut().resource_mut::<FrameInput<Orders>>().0.push(2);
    frame(&mut app, 16);
    let seen = seen(&app);
    assert_eq!(
        (seen.presses, seen.down, seen.motion, &seen.orders[..]),
        ([0; 3], 3, 0.0, &[2][..])
    );
}
