//! A scripted player, and a display made of arithmetic, for running with no window.

use crate::game::{self, Tally};
use crate::input::{Event, Input, Key};
use crate::{rules::direction, world::SIZE};
use fixed_loop::{Game, Scheduler};
use std::time::Duration;

/// Events and their times, in order. Some taps are shorter than any frame.
pub struct Script(Vec<(Duration, Event)>);

impl Script {
    pub fn new(length: Duration) -> Self {
        let end = length.as_millis() as u64;
        let mut random = fastrand::Rng::with_seed(7);
        let mut events = Vec::new();
        let mut tap = |key, hold: [u64; 2], rest: [u64; 2]| {
            let mut at = random.u64(200..600);
            while at + hold[1] < end {
                let up = at + random.u64(hold[0]..hold[1]);
                events.extend([(at, Event::Down(key)), (up, Event::Up(key))]);
                at = up + random.u64(rest[0]..rest[1]);
            }
        };
        tap(Key::Mouse, [1, 60], [2, 500]);
        tap(Key::Right, [900, 2500], [100, 600]);
        tap(Key::Up, [300, 900], [900, 1800]);
        tap(Key::Down, [300, 900], [900, 1800]);
        for at in (0..end).step_by(8) {
            let cursor = SIZE / 2.0 + direction(at as f32 / 700.0) * 220.0;
            events.extend([(at, Event::Cursor(cursor)), (at, Event::Wheel(random.i32(-6..=6)))]);
        }
        events.sort_by_key(|(at, _)| *at);
        Self(events.into_iter().map(|(at, event)| (Duration::from_millis(at), event)).collect())
    }

    /// What the ticks should see.
    pub fn sent(&self) -> Tally {
        let mut tally = Tally::default();
        for (_, event) in &self.0 {
            match *event {
                Event::Down(Key::Mouse) => tally.presses += 1,
                Event::Up(Key::Mouse) => tally.releases += 1,
                Event::Wheel(by) => tally.wheel += i64::from(by),
                _ => {}
            }
        }
        tally
    }

    /// Plays frames at `fps` until the game exits or `keep_going`, called after each, says no.
    pub fn play<G: Game<Input = Input>>(
        &self,
        scheduler: &mut Scheduler<G>,
        fps: u32,
        mut keep_going: impl FnMut(&mut Scheduler<G>, Duration) -> bool,
    ) {
        let mut events = self.0.iter().peekable();
        for now in (0..).map(|frame| Duration::from_secs(frame) / fps) {
            while let Some((_, event)) = events.next_if(|(at, _)| *at <= now) {
                game::send(scheduler, *event);
            }
            scheduler.on_ticker(now);
            scheduler.on_frame(now);
            if scheduler.has_exited() || !keep_going(scheduler, now) {
                return;
            }
        }
    }
}
