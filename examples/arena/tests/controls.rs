//! The pause menu and the keys, through the scheduler that hosts use.

use arena::game::{self, Arena};
use arena::input::{Event, Key};
use arena::replay::Tape;
use fixed_loop::{Schedule, Scheduler, TickRate};
use glam::vec2;
use std::time::Duration;

struct Session {
    scheduler: Scheduler<Arena<()>>,
    now: Duration,
}

impl Session {
    fn new() -> Self {
        let mut session = Self { scheduler: Arena::start((), Tape::Live), now: Duration::ZERO };
        session.send(&[]);
        session
    }

    /// Sends the events, plays a second at 100 fps, and returns how many ticks ran.
    fn send(&mut self, events: &[Event]) -> u64 {
        events.iter().for_each(|&event| game::send(&mut self.scheduler, event));
        let before = self.scheduler.fixed_loop().tick_index();
        for _ in 0..100 {
            self.now += Duration::from_millis(10);
            self.scheduler.on_ticker(self.now);
            self.scheduler.on_frame(self.now);
        }
        self.scheduler.fixed_loop().tick_index() - before
    }

    fn tap(&mut self, key: Key) -> u64 {
        self.send(&[Event::Down(key), Event::Up(key)])
    }
}

#[test]
fn the_click_on_resume_fires_no_gun() {
    let mut session = Session::new();
    assert!(session.tap(Key::Escape) <= 1);
    assert_eq!(session.send(&[Event::Cursor(vec2(400.0, 187.0))]), 0);
    assert!(session.tap(Key::Mouse) >= 59);
    assert_eq!(session.scheduler.game().seen.presses, 0);
}

#[test]
fn a_pause_steps_one_tick_at_a_time_and_quits() {
    let mut session = Session::new();
    session.tap(Key::Escape);
    assert_eq!(session.tap(Key::Character('n')), 1);
    session.tap(Key::Up);
    session.tap(Key::Enter);
    assert!(session.scheduler.has_exited());
}

#[test]
fn keys_change_speed_rate_interpolation_and_schedule() {
    let mut session = Session::new();
    session.tap(Key::Character('m'));
    assert!(session.send(&[]).abs_diff(15) <= 1);
    session.tap(Key::Character('1'));
    assert_eq!(session.scheduler.fixed_loop().rate(), TickRate::from_hz(10));
    session.tap(Key::Character('i'));
    assert!(!session.scheduler.interpolation());
    session.tap(Key::Character('c'));
    assert_eq!(session.scheduler.schedule(), Some(Schedule::Frame));
}

#[test]
fn losing_focus_lets_go_of_every_key() {
    let mut session = Session::new();
    session.send(&[Event::Down(Key::Right), Event::Down(Key::Space)]);
    assert!(session.scheduler.fixed_loop().current().ship.thrusting);
    session.send(&[Event::FocusLost]);
    assert!(!session.scheduler.fixed_loop().current().ship.thrusting);
    assert_eq!(session.scheduler.game().seen.releases, 1);
}
