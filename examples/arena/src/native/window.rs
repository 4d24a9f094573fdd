//! The desktop host: winit for the window, and a `Ticker` to wake it for ticks.

use crate::{Result, pixels::Pixels};
use arena::game::{self, Arena};
use arena::input::{Event, Key};
use arena::{replay::Tape, world::SIZE};
use fixed_loop::{Scheduler, TickRate, Ticker};
use glam::{UVec2, uvec2, vec2};
use softbuffer::{Context, Surface};
use std::{num::NonZero, rc::Rc, time::Instant};
use winit::application::ApplicationHandler;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};
use winit::{dpi::LogicalSize, keyboard::PhysicalKey};

#[derive(Clone, Copy)]
pub enum Wake {
    Tick,
    Frame,
}

struct Host {
    scheduler: Scheduler<Arena<Pixels>>,
    start: Instant,
    ticks: Ticker,
    /// softbuffer doesn't wait for vsync, so a second ticker stands in for the display.
    frames: Ticker,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    outcome: Result,
}

/// `None` where there is no display.
pub fn connect() -> Option<EventLoop<Wake>> {
    EventLoop::with_user_event().build().ok()
}

pub fn play(event_loop: EventLoop<Wake>, tape: Tape) -> Result {
    let scheduler = Arena::start(Pixels::new(SIZE.as_uvec2()), tape);
    let mut host = Host {
        ticks: ticker(scheduler.fixed_loop().rate(), event_loop.create_proxy(), Wake::Tick)?,
        frames: ticker(TickRate::from_hz(60), event_loop.create_proxy(), Wake::Frame)?,
        scheduler,
        start: Instant::now(),
        surface: None,
        outcome: Ok(()),
    };
    let ran = event_loop.run_app(&mut host);
    let tape = std::mem::take(&mut host.scheduler.game_mut().tape);
    if let Some(note) = tape.finish(host.scheduler.fixed_loop().current())? {
        println!("Arena {note}.");
    }
    host.outcome.and(Ok(ran?))
}

fn ticker(rate: TickRate, proxy: EventLoopProxy<Wake>, wake: Wake) -> std::io::Result<Ticker> {
    Ticker::spawn(rate, move || _ = proxy.send_event(wake))
}

impl ApplicationHandler<Wake> for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = self.open(event_loop);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::Tick => {
                self.scheduler.on_ticker(self.start.elapsed());
                self.ticks.set_rate(self.scheduler.fixed_loop().rate());
                self.ticks.wake_in(self.scheduler.until_next_tick(self.start.elapsed()));
            }
            Wake::Frame => {
                self.surface.iter().for_each(|surface| surface.window().request_redraw())
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.draw(),
            WindowEvent::Moved(_) => self.follow_monitor(),
            WindowEvent::Resized(size) => {
                self.scheduler.game_mut().canvas = Pixels::new(uvec2(size.width, size.height));
            }
            other => {
                if let Some(event) = translate(other, self.size()) {
                    game::send(&mut self.scheduler, event);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.scheduler.has_exited() || self.outcome.is_err() {
            event_loop.exit();
        }
    }
}

impl Host {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let size = LogicalSize::new(SIZE.x, SIZE.y);
        let attributes = Window::default_attributes().with_title("Arena").with_inner_size(size);
        let window = Rc::new(event_loop.create_window(attributes)?);
        let size = window.inner_size();
        self.scheduler.game_mut().canvas = Pixels::new(uvec2(size.width, size.height));
        self.surface = Some(Surface::new(&Context::new(Rc::clone(&window))?, window)?);
        self.follow_monitor();
        Ok(())
    }

    fn follow_monitor(&mut self) {
        let monitor = self.surface.as_ref().and_then(|surface| surface.window().current_monitor());
        let millihertz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        let rate = TickRate::try_from_ratio(millihertz.unwrap_or(0), 1000).ok();
        if let Some(rate) = rate.filter(|&rate| rate != self.frames.rate()) {
            self.frames.set_rate(rate);
            self.scheduler.resettle();
        }
    }

    fn draw(&mut self) -> Result {
        self.scheduler.game_mut().hud.status = game::status(&self.scheduler);
        self.scheduler.on_frame(self.start.elapsed());

        let [width, height] = self.size().to_array().map(NonZero::new);
        if let (Some(surface), Some(width), Some(height)) = (&mut self.surface, width, height) {
            surface.resize(width, height)?;
            let mut buffer = surface.buffer_mut()?;
            for (out, pixel) in buffer.iter_mut().zip(self.scheduler.game().canvas.pixmap.pixels())
            {
                *out = u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]);
            }
            buffer.present()?;
        }
        Ok(())
    }

    fn size(&self) -> UVec2 {
        let pixmap = &self.scheduler.game().canvas.pixmap;
        uvec2(pixmap.width(), pixmap.height())
    }
}

fn translate(event: WindowEvent, size: UVec2) -> Option<Event> {
    let change = |key, state: ElementState| {
        if state.is_pressed() { Event::Down(key) } else { Event::Up(key) }
    };
    Some(match event {
        WindowEvent::KeyboardInput { event, .. } => {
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
