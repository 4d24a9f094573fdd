//! Input that waits for a tick.

use super::TickInput;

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

/// Takes input from frames, and shares it among ticks with nothing lost or doubled.
///
/// ```
/// use fixed_loop::{Button, TickInput, plugin::InputQueue};
///
/// let (mut queue, mut written) = (InputQueue::new(Button::new()), Button::new());
/// written.press();
///
/// // Each frame. In a pause, only clear, and push once more when it ends.
/// queue.begin_frame(0.75);
/// queue.push(&written);
/// written.clear();
///
/// // This one brought two ticks, and left alpha at 0.25.
/// assert_eq!([2, 1].map(|owed| queue.take_share(owed, 0.25).presses()), [1, 0]);
/// ```
#[derive(Clone, Debug)]
pub struct InputQueue<I> {
    pending: I,
    /// Whether nothing has been pushed since `pending` was last emptied.
    is_empty: bool,
    split: DeltaSplit,
    /// Only `ByTime` has one. Input can't be copied, only gathered twice, so it starts when
    /// `pending` is empty.
    timeline: Option<Timeline<I>>,
}

/// `pending` again, divided by when it happened.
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
    /// An empty queue that shares deltas evenly. Only what `held` holds counts.
    #[must_use]
    pub fn new(mut held: I) -> Self {
        held.clear();
        Self { pending: held, is_empty: true, split: DeltaSplit::Even, timeline: None }
    }

    /// Sets how deltas are shared. What is already waiting is shared evenly.
    pub fn set_delta_split(&mut self, split: DeltaSplit) {
        self.split = split;
        self.fit_timeline();
    }

    /// Starts a frame, which begins `alpha` of the way through a tick. Only
    /// [`DeltaSplit::ByTime`] needs it. While ticks are still owed, leave it out.
    #[inline]
    pub fn begin_frame(&mut self, alpha: f32) {
        if let Some(Timeline { early, late, start }) = &mut self.timeline {
            early.accumulate(late);
            late.clear();
            *start = alpha;
        }
    }

    /// Adds what has happened since the last push.
    #[inline]
    pub fn push(&mut self, input: &I) {
        self.is_empty = false;
        self.pending.accumulate(input);
        if let Some(timeline) = &mut self.timeline {
            timeline.late.accumulate(input);
        }
    }

    /// The share of the next of `ticks_owed` ticks, after the last of which time stands at `alpha`.
    #[inline]
    #[must_use = "this share of the input is lost unless a tick gets it"]
    pub fn take_share(&mut self, ticks_owed: u32, alpha: f32) -> I {
        let Some(Timeline { early, late, start }) = &mut self.timeline else {
            let share = self.pending.split(ticks_owed);
            self.is_empty |= ticks_owed <= 1;
            self.fit_timeline();
            return share;
        };
        let start = f64::from(core::mem::take(start));
        let fraction = (1.0 - start) / (f64::from(ticks_owed.max(1)) + f64::from(alpha) - start);
        early.accumulate(&late.split_fraction(if fraction >= 0.0 { fraction as f32 } else { 1.0 }));
        self.pending.clear();
        self.pending.accumulate(late);
        early.split(1)
    }

    /// All that is waiting. What is held stays held.
    #[must_use = "this input is lost unless a tick gets it"]
    pub fn take_all(&mut self) -> I {
        let start = self.timeline.as_ref().map(|timeline| timeline.start);
        let all = self.take_share(1, 0.0);
        if let (Some(timeline), Some(start)) = (&mut self.timeline, start) {
            timeline.start = start;
        }
        all
    }

    #[inline]
    fn fit_timeline(&mut self) {
        if self.split == DeltaSplit::Even {
            self.timeline = None;
        } else if self.timeline.is_none() && self.is_empty {
            let (early, late) = (self.pending.split(1), self.pending.split(1));
            self.timeline = Some(Timeline { early, late, start: 0.0 });
        }
    }
}

impl<I> InputQueue<I> {
    /// All that no tick has had.
    #[must_use]
    pub fn pending(&self) -> &I {
        &self.pending
    }

    /// How deltas are shared.
    #[must_use]
    pub fn delta_split(&self) -> DeltaSplit {
        self.split
    }
}

impl<I: TickInput + Default> Default for InputQueue<I> {
    fn default() -> Self {
        Self::new(I::default())
    }
}
