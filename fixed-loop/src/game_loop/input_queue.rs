//! The way from written input to frames and to ticks, each of which sees it once.

use crate::input::TickInput;

/// How the deltas that are waiting are shared among ticks. Presses go to the first tick either way.
///
/// ```
/// use fixed_loop::{DeltaSplit, FixedLoop, TickInput, TickRate};
/// use std::time::Duration;
///
/// #[derive(TickInput, Default)]
/// struct Mouse(#[tick_input(delta)] i32);
///
/// let seen = |split| {
///     let mut game = FixedLoop::<(), Mouse>::new(TickRate::from_hz(100), ()).with_delta_split(split);
///     let mut seen = Vec::new();
///     for _ in 0..6 {
///         game.input_mut().0 += 10;
///         game.advance(Duration::from_nanos(6_666_667), |(), tick| seen.push(tick.input().0));
///     }
///     seen
/// };
/// assert_eq!(seen(DeltaSplit::Even), [20, 10, 20, 10]);
/// assert_eq!(seen(DeltaSplit::ByTime), [15, 15, 15, 15]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeltaSplit {
    /// Equally among the frame's ticks. Nothing waits once a tick has run.
    #[default]
    Even,
    /// Over the time that the frame covers, so that a steady hand gives equal ticks at any frame
    /// rate. The part after the frame's last tick waits for the next.
    ByTime,
}

/// A game that never has frames, such as one that only calls `take_input`, must not keep events for one.
const MOST_UNFRAMED: u32 = 4096;

#[derive(Clone, Debug)]
pub(super) struct InputQueue<I> {
    /// What the user writes to.
    incoming: I,
    written: bool,
    /// What the last frame brought.
    frame: I,
    /// What was collected between frames, for the next one, and how many times.
    unframed: (I, u32),
    /// All that no tick has had.
    pending: I,
    split: DeltaSplit,
    timeline: Timeline<I>,
}

/// `pending` again, divided by when it happened. Only `ByTime` keeps it up.
#[derive(Clone, Debug)]
struct Timeline<I> {
    /// From before the last frame, and so all for the next tick.
    early: I,
    /// From the last frame.
    late: I,
    /// When `late` began, as a fraction of the tick that comes next.
    start: f32,
}

impl<I: TickInput> InputQueue<I> {
    /// Nothing has happened in `incoming`.
    pub(super) fn new(mut incoming: I) -> Self {
        let mut blank = || incoming.split(1);
        Self {
            written: false,
            frame: blank(),
            unframed: (blank(), 0),
            pending: blank(),
            split: DeltaSplit::Even,
            timeline: Timeline { early: blank(), late: blank(), start: 0.0 },
            incoming,
        }
    }

    pub(super) fn set_split(&mut self, split: DeltaSplit) {
        if core::mem::replace(&mut self.split, split) != split && split == DeltaSplit::ByTime {
            let (early, late) = (self.pending.split(1), self.pending.split(1));
            self.pending.accumulate(&early);
            self.timeline = Timeline { early, late, start: 0.0 };
        }
    }

    /// Starts a frame, which began `start` of the way through a tick, or `None` with ticks still owed.
    #[inline]
    pub(super) fn begin_frame(&mut self, start: impl FnOnce() -> Option<f32>, paused: bool) {
        self.frame.clear();
        if self.unframed.1 > 0 {
            self.frame.accumulate(&self.unframed.0);
            self.unframed.1 = 0;
        }
        if self.split == DeltaSplit::ByTime && !paused {
            let (timeline, start) = (&mut self.timeline, start());
            timeline.start = start.unwrap_or(0.0);
            if start.is_some() {
                timeline.early.accumulate(&timeline.late);
                timeline.late.clear();
            }
        }
        self.collect_in_frame(paused);
    }

    /// Takes in what was written, as part of the frame that is under way.
    #[inline]
    pub(super) fn collect_in_frame(&mut self, paused: bool) {
        if self.unframed.1 > 0 {
            // The frames must see input in order, and some is already waiting for the next.
            self.collect_for_next_frame(paused);
        } else if self.written {
            self.frame.accumulate(&self.incoming);
            self.finish_collecting(paused);
        }
    }

    /// Takes in what was written, and keeps it for the next frame too.
    pub(super) fn collect_for_next_frame(&mut self, paused: bool) {
        if self.written {
            let (unframed, count) = &mut self.unframed;
            if *count == 0 {
                // It must start from what is held now, or a press could pass for an old hold.
                unframed.accumulate(&self.frame);
            }
            if *count % MOST_UNFRAMED == 0 {
                unframed.clear();
            }
            unframed.accumulate(&self.incoming);
            *count = *count % MOST_UNFRAMED + 1;
            self.finish_collecting(paused);
        }
    }

    #[inline]
    fn finish_collecting(&mut self, paused: bool) {
        if !paused {
            self.pass_to_ticks();
        }
        self.incoming.clear();
        self.written = false;
    }

    /// Makes ready for a tick outside a frame. Of a pause, it passes on only what is held.
    pub(super) fn collect_for_ticks(&mut self, paused: bool) {
        self.collect_for_next_frame(paused);
        if paused {
            self.pass_to_ticks();
        }
    }

    #[inline]
    fn pass_to_ticks(&mut self) {
        self.pending.accumulate(&self.incoming);
        if self.split == DeltaSplit::ByTime {
            self.timeline.late.accumulate(&self.incoming);
        }
    }

    /// The share of the next of `owed` ticks, after the last of which time stands at `alpha`.
    #[inline]
    pub(super) fn take_share(&mut self, owed: u32, alpha: impl FnOnce() -> f32) -> I {
        if self.split == DeltaSplit::Even {
            return self.pending.split(owed);
        }
        let start = f64::from(core::mem::take(&mut self.timeline.start));
        self.take_fraction(((1.0 - start) / (f64::from(owed) + f64::from(alpha()) - start)) as f32)
    }

    pub(super) fn take_all(&mut self) -> I {
        if self.split == DeltaSplit::Even { self.pending.split(1) } else { self.take_fraction(1.0) }
    }

    fn take_fraction(&mut self, fraction: f32) -> I {
        let Timeline { early, late, .. } = &mut self.timeline;
        early.accumulate(&late.split_fraction(fraction));
        self.pending.clear();
        self.pending.accumulate(late);
        early.split(1)
    }
}

impl<I> InputQueue<I> {
    #[inline]
    pub(super) fn incoming_mut(&mut self) -> &mut I {
        self.written = true;
        &mut self.incoming
    }

    pub(super) fn frame(&self) -> &I {
        &self.frame
    }

    pub(super) fn pending(&self) -> &I {
        &self.pending
    }

    pub(super) fn split(&self) -> DeltaSplit {
        self.split
    }
}
