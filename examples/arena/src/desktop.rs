//! What any desktop host needs of winit and softbuffer.

use crate::input::{Event, Key};
use crate::{pixels::Pixels, world::SIZE};
use glam::{UVec2, vec2};
use softbuffer::{SoftBufferError, Surface};
use std::{num::NonZero, rc::Rc};
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::{keyboard::PhysicalKey, window::Window};

pub type Screen = Surface<Rc<Window>, Rc<Window>>;

pub fn present(screen: &mut Screen, Pixels { pixmap, .. }: &Pixels) -> Result<(), SoftBufferError> {
    let [Some(width), Some(height)] = [pixmap.width(), pixmap.height()].map(NonZero::new) else {
        return Ok(());
    };
    screen.resize(width, height)?;
    let mut buffer = screen.buffer_mut()?;
    for (out, pixel) in buffer.iter_mut().zip(pixmap.pixels()) {
        *out = u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]);
    }
    buffer.present()
}

pub fn translate(event: WindowEvent, size: UVec2) -> Option<Event> {
    let change = |key, state: ElementState| {
        if state.is_pressed() { Event::Down(key) } else { Event::Up(key) }
    };
    Some(match event {
        // winit makes up a press for each key that is down when the window gains focus.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let PhysicalKey::Code(code) = event.physical_key else { return None };
            change(Key::from_code(&format!("{code:?}"))?, event.state)
        }
        WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
            change(Key::Mouse, state)
        }
        WindowEvent::CursorMoved { position, .. } => {
            Event::Cursor(vec2(position.x as f32, position.y as f32) / size.as_vec2() * SIZE)
        }
        WindowEvent::MouseWheel { delta, .. } => Event::Wheel(match delta {
            MouseScrollDelta::LineDelta(_, notches) => (notches * 120.0) as i32,
            MouseScrollDelta::PixelDelta(by) => by.y as i32,
        }),
        WindowEvent::Focused(false) => Event::FocusLost,
        _ => return None,
    })
}
