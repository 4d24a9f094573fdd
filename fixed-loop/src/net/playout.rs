//! The clock by which snapshots are drawn.

use super::{Moment, NEVER, between, lateness::Lateness};
use crate::time::TickRate;
use core::time::Duration;

// All in seconds.
/// A tick further than this from the expected one is wild.
const WILD: f64 = 1.0;
/// Wild ticks that follow on from each other for this long, with no others, are a restart.
const RESTART: f64 = 0.25;
/// Drawn time that is this far behind jumps, and doesn't creep.
const JUMP: f64 = 0.5;
/// It aims to close a gap in this long, within the speeds below.
const SETTLING: f64 = 0.25;
const SLOWEST: f64 = 0.9;
const FASTEST: f64 = 1.04;
/// When a snapshot is overdue, the last frames of data are drawn this much slower, to last longer.
const STRETCH: (f64, f64) = (3.0, 0.6);

/// Turns the ticks of snapshots, as they arrive, into a [`Moment`] to draw that moves evenly.
///
/// It stays behind by the least delay at which almost no frame is out of data, and never runs
/// backwards but for a restart. [`Snapshots`](super::Snapshots) is one of these and a
/// [`History`](super::History); an ECS has one of these and many histories.
///
/// ```
/// use fixed_loop::{TickRate, net::{Moment, Playout}};
/// use std::time::Duration;
///
/// let mut playout = Playout::new(TickRate::from_hz(10)).with_delay(Duration::from_millis(150));
/// playout.observe(100);
/// assert_eq!(playout.advance(Duration::ZERO), Some(Moment::new(98, 0.5)));
/// ```
#[derive(Clone, Debug)]
pub struct Playout {
    hz: f64,
    delay: Option<f64>,
    extrapolation: f64,
    timeline: Option<Timeline>,
    suspect: Option<Suspect>,
}

/// What became of a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Observed {
    /// It belongs to the timeline.
    Kept,
    /// It is over a second from the expected tick, or its snapshot is already held.
    Ignored,
    /// It is the first of a new timeline, as after the server restarted. Forget the older states.
    Restarted,
}

/// Server time is in seconds since the first tick, and local time since the first frame after it.
#[derive(Clone, Debug)]
struct Timeline {
    first: u64,
    newest: u64,
    now: f64,
    /// The newest tick at the last frame.
    seen: u64,
    lateness: Lateness,
    drawn: Option<f64>,
    is_starved: bool,
}

/// The latest of a run of wild ticks, and for how long that run has gone on.
#[derive(Clone, Copy, Debug)]
struct Suspect {
    tick: u64,
    age: f64,
}

impl Playout {
    /// One that has seen no tick.
    #[must_use]
    pub fn new(rate: TickRate) -> Self {
        Self { hz: rate.hz(), delay: None, extrapolation: 0.0, timeline: None, suspect: None }
    }

    /// Stays this far behind the quickest snapshots of the last two seconds or so, and finds no
    /// delay of its own.
    #[must_use]
    pub fn with_delay(self, fixed: Duration) -> Self {
        Self { delay: Some(fixed.as_secs_f64()), ..self }
    }

    /// Goes on for up to so long past the newest tick. By default it waits there.
    #[must_use]
    pub fn with_extrapolation(self, at_most: Duration) -> Self {
        Self { extrapolation: at_most.as_secs_f64(), ..self }
    }

    /// Notes that the snapshot of a tick has arrived. Late, twice or never is fine.
    pub fn observe(&mut self, tick: u64) -> Observed {
        if tick >= NEVER {
            return Observed::Ignored;
        }
        let timeline = self.timeline.get_or_insert_with(|| Timeline::new(tick));
        let reach = (WILD * self.hz).max(2.0);
        let expected = (timeline.now - timeline.lateness.lowest) * self.hz;
        let is_expected = (between(timeline.first, tick) - expected).abs() <= reach;
        if between(timeline.newest, tick).abs() <= reach || (is_expected && tick > timeline.newest)
        {
            if tick > timeline.newest {
                (timeline.newest, self.suspect) = (tick, None);
            }
            return Observed::Kept;
        }
        let follows =
            |suspect: &Suspect| between(suspect.tick, tick).abs() <= reach + suspect.age * self.hz;
        match self.suspect.filter(follows) {
            Some(suspect) if suspect.age >= RESTART && tick > suspect.tick => {
                (self.timeline, self.suspect) = (Some(Timeline::new(tick)), None);
                Observed::Restarted
            }
            suspect => {
                self.suspect =
                    Some(Suspect { tick, age: suspect.map_or(0.0, |suspect| suspect.age) });
                Observed::Ignored
            }
        }
    }

    /// Moves on by a frame, and gives the [`moment`](Self::moment) to draw. Observe that frame's
    /// ticks first.
    pub fn advance(&mut self, elapsed: Duration) -> Option<Moment> {
        // A longer frame is no different, and would cost the sums their precision.
        let elapsed = elapsed.as_secs_f64().min(1e6);
        if let Some(suspect) = &mut self.suspect {
            suspect.age += elapsed;
        }
        let timeline = self.timeline.as_mut()?;
        let [seen, newest] =
            [timeline.seen, timeline.newest].map(|tick| between(timeline.first, tick) / self.hz);
        let before = timeline.now;
        if timeline.drawn.is_none() {
            timeline.lateness = Lateness::new(-newest);
        } else {
            timeline.now += elapsed;
            if newest > seen {
                timeline.lateness.add(timeline.now, before - seen, timeline.now - newest);
            }
        }
        timeline.seen = timeline.newest;

        let lateness = &timeline.lateness;
        let aim =
            timeline.now - self.delay.map_or(lateness.safe(), |delay| lateness.quickest() + delay);
        let end = newest + self.extrapolation;
        let wanted = match timeline.drawn {
            Some(drawn) if aim.min(end) - (drawn + elapsed) < JUMP => {
                let mut speed = (1.0 + (aim - (drawn + elapsed)) / SETTLING.max(elapsed))
                    .clamp(SLOWEST, FASTEST);
                let is_overdue = self.delay.is_none() && timeline.now - newest > lateness.safe();
                if is_overdue && end - drawn < STRETCH.0 * elapsed {
                    speed = STRETCH.1;
                }
                drawn + elapsed * speed
            }
            _ => aim,
        };
        (timeline.drawn, timeline.is_starved) = (Some(wanted.min(end)), wanted > end + 1e-9);
        self.moment()
    }

    /// The time on screen, once there has been a tick and then a frame.
    #[must_use]
    pub fn moment(&self) -> Option<Moment> {
        let timeline = self.timeline.as_ref()?;
        // Rounding must not leave it a hair short of a tick, where it would hold the one before.
        let ticks = libm::round(timeline.drawn? * self.hz * 65_536.0) / 65_536.0;
        Some(Moment::after(timeline.first, ticks))
    }

    /// Whether the last frame wanted a moment past all that may be drawn.
    pub(super) fn is_starved(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.is_starved)
    }
}

impl Timeline {
    fn new(first: u64) -> Self {
        let lateness = Lateness::new(0.0);
        Self {
            first,
            newest: first,
            now: 0.0,
            seen: first,
            lateness,
            drawn: None,
            is_starved: false,
        }
    }
}
