//! Arena in a page. `web::run` drives it, and `page/main.js` passes on events and settings.

mod canvas;
mod timed;

use arena::game::{self, Arena};
use arena::input::{Event, Key};
use arena::replay::Tape;
use canvas::Context;
use fixed_loop::{Schedule, Scheduler, TickRate, web};
use timed::Timed;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

type Hosted = Timed<Arena<Context>>;

/// The checksum of a game that is left alone for so many ticks, which is the same as on a desktop.
#[wasm_bindgen]
pub fn checksum_after(ticks: u32) -> String {
    let mut game = game::fixed_loop();
    (0..ticks).for_each(|_| game.tick_once(arena::rules::run));
    format!("{:016x}", fixed_loop::check::checksum(game.current()))
}

#[wasm_bindgen]
pub struct App(web::Handle<Hosted>);

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(constructor)]
    pub fn new(context: CanvasRenderingContext2d) -> Result<App, web::Error> {
        let game = Timed::new(Arena::new(Context(context), Tape::Live));
        web::run(Scheduler::new(game::fixed_loop(), game)).map(App)
    }

    /// Takes a `KeyboardEvent.code` or "Mouse", and returns whether the game knows it.
    pub fn key(&self, code: &str, down: bool) -> bool {
        let key = if code == "Mouse" { Some(Key::Mouse) } else { Key::from_code(code) };
        key.map(|key| self.send(if down { Event::Down(key) } else { Event::Up(key) })).is_some()
    }

    pub fn cursor(&self, x: f32, y: f32) {
        self.send(Event::Cursor([x, y].into()));
    }

    pub fn wheel(&self, by: i32) {
        self.send(Event::Wheel(by));
    }

    pub fn lose_focus(&self) {
        self.send(Event::FocusLost);
    }

    pub fn set_schedule(&self, name: &str) {
        let schedule = match name {
            "Frame" => Schedule::Frame,
            "Joined" => Schedule::Joined,
            "Split" => Schedule::Split,
            _ => Schedule::Auto,
        };
        self.change(|scheduler| scheduler.set_schedule(schedule));
    }

    pub fn set_interpolation(&self, on: Option<bool>) {
        self.change(|scheduler| scheduler.set_interpolation(on));
    }

    pub fn set_rate(&self, hz: u32) -> Result<(), JsError> {
        let rate = TickRate::try_from_hz(hz)?;
        self.change(|scheduler| scheduler.fixed_loop_mut().set_rate(rate));
        Ok(())
    }

    pub fn set_tick_when_hidden(&self, on: bool) {
        self.0.set_tick_when_hidden(on);
    }

    pub fn resettle(&self) {
        self.change(Scheduler::resettle);
    }

    pub fn stop(&self) {
        self.0.stop();
    }

    /// What the page shows, as JSON.
    pub fn report(&self) -> Option<String> {
        self.0.with(|scheduler| {
            scheduler.game_mut().game.hud.status = game::status(scheduler);
            let report = serde_json::json!({
                "displayHz": scheduler.display_hz(),
                "rate": scheduler.fixed_loop().rate().hz(),
                "requested": format!("{:?}", scheduler.requested_schedule()),
                "schedule": scheduler.schedule().map(|schedule| format!("{schedule:?}")),
                "interpolation": scheduler.interpolation(),
                "fallback": self.0.fallback().map(|reason| reason.to_string()),
                "ticks": scheduler.fixed_loop().tick_index(),
                "presses": scheduler.game().game.seen.presses,
                "releases": scheduler.game().game.seen.releases,
                "gaps": scheduler.game().gaps,
            });
            report.to_string()
        })
    }

    fn send(&self, event: Event) {
        self.0.with(|scheduler| game::send(scheduler, event));
    }

    fn change(&self, setting: impl FnOnce(&mut Scheduler<Hosted>)) {
        self.0.with(|scheduler| {
            setting(scheduler);
            scheduler.game_mut().restart();
        });
    }
}
