//! You against a bot, on a link that you can worsen.

use crate::{Result, bot, draw, link};
use arena::desktop::{Screen, present, translate};
use arena::draw::{Canvas, TEXT, backdrop};
use arena::input::{Event, Key};
use arena::{pixels::Pixels, world::SIZE};
use fixed_loop::{FrameClock, TickRate, Ticker};
use glam::{uvec2, vec2};
use online::{client::Remedies, session::Session};
use softbuffer::{Context, Surface};
use std::rc::Rc;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};
use winit::{application::ApplicationHandler, dpi::LogicalSize, event::WindowEvent};

struct Host {
    session: Session,
    badness: u8,
    clock: FrameClock,
    canvas: Pixels,
    screen: Option<Screen>,
    outcome: Result,
}

pub fn play(event_loop: EventLoop<()>) -> Result {
    let (badness, proxy) = (3, event_loop.create_proxy());
    // softbuffer doesn't wait for vsync.
    let _frames = Ticker::spawn(TickRate::from_hz(60), move || _ = proxy.send_event(()))?;
    let (session, canvas) =
        (Session::new(link(badness), Remedies::all(true))?, Pixels::new(SIZE.as_uvec2()));
    let mut host =
        Host { session, badness, clock: FrameClock::new(), canvas, screen: None, outcome: Ok(()) };
    event_loop.run_app(&mut host)?;
    println!("{}", host.status().join("\n"));
    host.outcome
}

impl ApplicationHandler for Host {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.outcome = self.open(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        match (&self.outcome, &self.screen) {
            (Ok(()), Some(screen)) => screen.window().request_redraw(),
            (Ok(()), None) => {}
            (Err(_), _) => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let size = uvec2(self.canvas.pixmap.width(), self.canvas.pixmap.height());
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested if self.outcome.is_ok() => self.outcome = self.frame(),
            WindowEvent::Resized(size) => self.canvas = Pixels::new(uvec2(size.width, size.height)),
            other => match translate(other, size) {
                Some(Event::Down(Key::Escape)) => event_loop.exit(),
                Some(Event::Down(Key::Character(digit @ '1'..='7'))) => self.change(digit),
                event => event.into_iter().for_each(|event| self.session.clients[0].write(event)),
            },
        }
    }
}

impl Host {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result {
        let attributes = Window::default_attributes().with_title("Online");
        let window = Rc::new(
            event_loop
                .create_window(attributes.with_inner_size(LogicalSize::new(SIZE.x, SIZE.y)))?,
        );
        self.canvas = Pixels::new(uvec2(window.inner_size().width, window.inner_size().height));
        self.screen = Some(Surface::new(&Context::new(Rc::clone(&window))?, window)?);
        Ok(())
    }

    fn change(&mut self, digit: char) {
        let remedies = &mut self.session.clients[0].remedies;
        match digit {
            '1' => remedies.blending ^= true,
            '2' => remedies.prediction ^= true,
            '3' => remedies.fading ^= true,
            '4' => remedies.rewinding ^= true,
            '5' => self.badness = self.badness.saturating_sub(1),
            '6' => self.badness = (self.badness + 1).min(10),
            _ => self.session.restart_server(),
        }
        self.session.set_conditions(link(self.badness));
    }

    fn frame(&mut self) -> Result {
        let before = self.session.now;
        self.session.frame(self.clock.lap());
        bot::play(&mut self.session.clients[1], before, self.session.now);

        backdrop(&mut self.canvas);
        draw(&mut self.canvas, &self.session.clients[0], 1.0);
        for (line, y) in self.status().iter().zip([12.0, 26.0, 40.0]) {
            self.canvas.text(vec2(12.0, y), 8.0, TEXT, line);
        }
        Ok(self.screen.as_mut().map_or(Ok(()), |screen| present(screen, &self.canvas))?)
    }

    fn status(&self) -> [String; 3] {
        let (client, link) = (&self.session.clients[0], link(self.badness));
        let Remedies { blending, prediction, fading, rewinding } = client.remedies;
        let [a, b, c, d] =
            [blending, prediction, fading, rewinding].map(|on| if on { "on" } else { "OFF" });
        [
            format!(
                "WASD fly   click a rock to shoot it   hits {} of {}",
                client.drawn.score.hits, client.drawn.score.shots
            ),
            format!("1 blending {a}   2 prediction {b}   3 fading {c}   4 rewinding {d}"),
            format!(
                "5 6 link: {:.0} ms each way, {:.0}% loss   lead {:.1} ticks   7 restart the server",
                link.delay,
                link.loss * 100.0,
                client.me.lead()
            ),
        ]
    }
}
