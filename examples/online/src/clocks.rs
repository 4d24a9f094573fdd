//! `Playout` beside the snapshot clock of the Mirror library, at its defaults, on simulated links.

use crate::link::{Conditions, Link};
use crate::protocol::RATE;
use fixed_loop::net::Playout;
use std::{collections::VecDeque, time::Duration};

const SECONDS: f64 = 120.0;
/// Frames before this many seconds don't count.
const WARM_UP: f64 = 3.0;

pub fn links() -> [(&'static str, Conditions); 6] {
    let link = |delay, jitter| Conditions { delay, jitter, ..Conditions::default() };
    [
        ("LAN", link(1.0, 0.5)),
        ("fibre", link(15.0, 2.0)),
        ("5% loss", Conditions { loss: 0.05, ..link(40.0, 5.0) }),
        (
            "Wi-Fi that pauses",
            Conditions { loss: 0.01, pause: Some((100.0, 2000.0)), ..link(20.0, 5.0) },
        ),
        ("mobile, with a long tail", Conditions { loss: 0.02, tail: 20.0, ..link(40.0, 0.0) }),
        ("a route that changes", Conditions { detour: Some((60.0, 30_000.0)), ..link(30.0, 4.0) }),
    ]
}

/// Times are the server's, in seconds.
trait Clock {
    fn receive(&mut self, tick: u64, now: f64);
    fn frame(&mut self, elapsed: f64) -> Option<f64>;
}

impl Clock for Playout {
    fn receive(&mut self, tick: u64, _: f64) {
        self.observe(tick);
    }

    fn frame(&mut self, elapsed: f64) -> Option<f64> {
        let moment = self.advance(Duration::from_secs_f64(elapsed))?;
        Some((moment.tick() as f64 + f64::from(moment.fraction())) / RATE.hz())
    }
}

/// A running mean, and its variance.
#[derive(Default)]
struct Running(Option<f64>, f64);

impl Running {
    fn add(&mut self, value: f64, samples: f64) -> f64 {
        let (mean, weight) = (self.0.unwrap_or(value), 2.0 / (samples + 1.0));
        self.1 = (1.0 - weight) * (self.1 + weight * (value - mean).powi(2));
        *self.0.insert(mean + weight * (value - mean))
    }
}

#[derive(Default)]
struct Mirror {
    interval: f64,
    /// Each snapshot's time and its arrival's.
    held: VecDeque<(f64, f64)>,
    time: f64,
    speed: f64,
    drift: Running,
    delivery: Running,
}

impl Clock for Mirror {
    fn receive(&mut self, tick: u64, now: f64) {
        let (sent, buffer) =
            (tick as f64 / RATE.hz(), 2.0 * self.interval + self.delivery.1.sqrt());
        if self.held.is_empty() {
            self.time = sent - buffer;
        }
        let Err(place) = self.held.binary_search_by(|held| held.0.total_cmp(&sent)) else { return };
        if self.held.len() == 32 {
            return;
        }
        self.held.insert(place, (sent, now));
        if let [.., before, newest] = *self.held.make_contiguous() {
            self.delivery.add(newest.1 - before.1, 2.0 / self.interval);
        }
        self.time = self.time.clamp(sent - 2.0 * buffer, sent);
        self.speed = match (self.drift.add(sent - self.time, 1.0 / self.interval) - buffer)
            / self.interval
        {
            ..-1.0 => 0.96,
            1.0.. => 1.02,
            _ => 1.0,
        };
    }

    fn frame(&mut self, elapsed: f64) -> Option<f64> {
        self.time += elapsed * self.speed;
        while self.held.get(1).is_some_and(|second| second.0 <= self.time) {
            self.held.pop_front();
        }
        Some(self.time.clamp(self.held.front()?.0, self.held.back()?.0))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub frames: u32,
    /// Frames that moved drawn time by under half, or over 1.5 times, their length.
    pub bad: u32,
    pub backwards: u32,
    lateness: f64,
}

impl Score {
    /// How far drawn time was behind the server's, on average, in milliseconds.
    pub fn delay(&self) -> f64 {
        self.lateness / f64::from(self.frames) * 1e3
    }
}

/// Ours and Mirror's, over every mix of snapshot rate and frame rate, with a clock that drifts.
pub fn compare(conditions: Conditions, seed: u64) -> [Score; 2] {
    let mut scores = [Score::default(); 2];
    let mixes =
        [1, 2, 3].into_iter().flat_map(|every| [60.0, 144.0, 165.0].map(|fps| (every, fps)));
    for (run, (every, fps)) in (0..).zip(mixes) {
        let mirror = Mirror { interval: every as f64 / RATE.hz(), ..Mirror::default() };
        let mut clocks: [(Box<dyn Clock>, f64); 2] =
            [(Box::new(Playout::new(RATE)), 0.0), (Box::new(mirror), 0.0)];
        let (mut link, mut tick) = (Link::new(conditions, seed * 100 + run), 0);
        let drift = if run % 2 == 0 { 1.0002 } else { 0.9998 };
        for now in (1..(SECONDS * fps) as u32).map(|frame| f64::from(frame) / fps * drift) {
            while tick as f64 / RATE.hz() <= now {
                link.send(tick as f64 / RATE.hz() * 1e3, tick);
                tick += every;
            }
            while let Some(tick) = link.receive(now * 1e3) {
                clocks.iter_mut().for_each(|(clock, _)| clock.receive(tick, now));
            }
            for ((clock, last), score) in clocks.iter_mut().zip(&mut scores) {
                let Some(drawn) = clock.frame(1.0 / fps) else { continue };
                let moved = (drawn - std::mem::replace(last, drawn)) * fps;
                if now > WARM_UP {
                    score.frames += 1;
                    score.bad += u32::from(!(0.5..=1.5).contains(&moved));
                    score.backwards += u32::from(moved < 0.0);
                    score.lateness += now - drawn;
                }
            }
        }
    }
    scores
}

/// How many times fewer bad frames we have in all, and the geometric mean of our share of the delay.
pub fn summary(scores: &[[Score; 2]]) -> (f64, f64) {
    let bad = |side: usize| f64::from(scores.iter().map(|pair| pair[side].bad).sum::<u32>());
    let logarithms = scores.iter().map(|[ours, theirs]| (ours.delay() / theirs.delay()).ln());
    (bad(1) / bad(0), (logarithms.sum::<f64>() / scores.len() as f64).exp())
}
