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
    /// Used only by `ByTime`. Input needn't be `Clone`, so this can't start as a copy of `pending`.
    /// It starts when `pending` is empty, and from then on each push goes to both.
    timed: Option<TimedInput<I>>,
}

/// The same input as `pending`, in two parts by when it happened.
#[derive(Clone, Debug)]
struct TimedInput<I> {
    /// What came before the last frame. The next tick gets all of it.
    early: I,
    /// From the last frame.
    late: I,
    /// The alpha at which the last frame began.
    start: f32,
}

impl<I: TickInput> InputQueue<I> {
    /// An empty queue that shares deltas evenly. It takes the keys that are down and the stick
    /// positions from `held`, and ignores its presses and deltas.
    #[must_use]
    pub fn new(mut held: I) -> Self {
        held.clear();
        Self { pending: held, is_empty: true, split: DeltaSplit::Even, timed: None }
    }

    /// Sets how deltas are shared. What is already waiting is shared evenly.
    pub fn set_delta_split(&mut self, split: DeltaSplit) {
        self.split = split;
        self.match_delta_split();
    }

    /// Starts a frame, which begins `alpha` of the way through a tick. Only
    /// [`DeltaSplit::ByTime`] needs it. While ticks are still owed, leave it out.
    #[inline]
    pub fn begin_frame(&mut self, alpha: f32) {
        if let Some(TimedInput { early, late, start }) = &mut self.timed {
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
        if let Some(timed) = &mut self.timed {
            timed.late.accumulate(input);
        }
    }

    /// Takes the next tick's share of the input. `ticks_owed` counts that tick and those still to
    /// run in this frame, and `alpha` is where the frame ends.
    #[inline]
    #[must_use = "this share of the input is lost unless a tick gets it"]
    pub fn take_share(&mut self, ticks_owed: u32, alpha: f32) -> I {
        let Some(TimedInput { early, late, start }) = &mut self.timed else {
            let share = self.pending.split(ticks_owed);
            self.is_empty |= ticks_owed <= 1;
            self.match_delta_split();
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
        let start = self.timed.as_ref().map(|timed| timed.start);
        let all = self.take_share(1, 0.0);
        if let (Some(timed), Some(start)) = (&mut self.timed, start) {
            timed.start = start;
        }
        all
    }

    #[inline]
    fn match_delta_split(&mut self) {
        if self.split == DeltaSplit::Even {
            self.timed = None;
        } else if self.timed.is_none() && self.is_empty {
            let (early, late) = (self.pending.split(1), self.pending.split(1));
            self.timed = Some(TimedInput { early, late, start: 0.0 });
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
