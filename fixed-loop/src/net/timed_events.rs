//! What happened on the server, at the time that it is drawn.

use super::Moment;
use alloc::collections::VecDeque;

/// It remembers so many ticks that had events, and holds so many events.
const MOST_TICKS: usize = 4096;
const MOST_EVENTS: usize = 1 << 16;

/// Holds the server's events until their time is drawn, and gives each once.
///
/// So the server can repeat its last few ticks' events in every packet, against loss. It holds 65,536
/// events and remembers 4,096 ticks that had any; past that, those furthest from now are dropped.
///
/// ```
/// use fixed_loop::net::{Moment, TimedEvents};
///
/// let mut events = TimedEvents::new();
/// events.insert(100, ["boom"]);
/// assert_eq!(events.due(Moment::new(99, 0.5)).count(), 0);
/// assert!(events.due(Moment::new(100, 0.1)).eq(["boom"]));
///
/// events.insert(100, ["boom"]); // The next packet has it too.
/// assert_eq!(events.due(Moment::new(101, 0.0)).count(), 0);
/// ```
#[derive(Clone, Debug)]
pub struct TimedEvents<E> {
    /// By tick.
    waiting: VecDeque<(u64, E)>,
    /// The ticks whose events have come, in order. Those before `remembered_from` count as such.
    known: VecDeque<u64>,
    remembered_from: u64,
    drawn: u64,
}

impl<E> TimedEvents<E> {
    /// One with no event.
    #[must_use]
    pub const fn new() -> Self {
        Self { waiting: VecDeque::new(), known: VecDeque::new(), remembered_from: 0, drawn: 0 }
    }

    /// Adds all the events of one tick. Again, late or out of order is fine.
    pub fn insert(&mut self, tick: u64, events: impl IntoIterator<Item = E>) {
        let (Err(place), true) = (self.known.binary_search(&tick), tick >= self.remembered_from)
        else {
            return;
        };
        let (start, end) = (self.waiting.partition_point(|(at, _)| *at < tick), self.waiting.len());
        self.waiting.extend(events.into_iter().take(MOST_EVENTS).map(|event| (tick, event)));
        if self.waiting.len() == end {
            return;
        } else if start < end {
            self.waiting.make_contiguous()[start..].rotate_left(end - start);
        }
        self.waiting.truncate(MOST_EVENTS);

        self.known.insert(place, tick);
        if self.known.len() > MOST_TICKS && self.known[MOST_TICKS / 2] <= self.drawn {
            self.remembered_from = self.known.pop_front().map_or(0, |oldest| oldest + 1);
        } else if self.known.len() > MOST_TICKS {
            let furthest = self.known.pop_back();
            self.waiting.truncate(self.waiting.partition_point(|(at, _)| Some(*at) < furthest));
        }
    }

    /// The events whose time has come by `moment`, in order. One that came too late is given at once.
    ///
    /// Give it the moments of one clock, such as [`Snapshots::moment`](super::Snapshots::moment).
    /// When that goes back, the server has restarted, and all is forgotten.
    pub fn due(&mut self, moment: impl Into<Option<Moment>>) -> impl Iterator<Item = E> {
        let tick = moment.into().map(Moment::tick);
        if tick.is_some_and(|tick| tick < self.drawn) {
            *self = Self::new();
        }
        self.drawn = tick.unwrap_or(self.drawn);
        core::iter::from_fn(move || {
            self.waiting.front().filter(|(at, _)| Some(*at) <= tick)?;
            self.waiting.pop_front().map(|(_, event)| event)
        })
    }
}

impl<E> Default for TimedEvents<E> {
    fn default() -> Self {
        Self::new()
    }
}
