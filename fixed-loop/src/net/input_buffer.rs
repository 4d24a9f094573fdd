//! One client's input, on the server.

use super::{NEVER, window};
use crate::input::{TickInput, devices::at_rest};
use crate::time::TickRate;
use alloc::vec::Vec;
use core::time::Duration;

/// Holds one client's input until its tick, and guesses when it is missing.
///
/// Input that comes too late is added to the next tick, once and in order, so no press is lost.
/// Ticks over two seconds (and four ticks) from the server's are refused, so memory is fixed. Values are the client's
/// claims: check them before [`insert`](Self::insert). It serves one connection.
///
/// ```
/// use fixed_loop::{Button, TickRate, net::InputBuffer};
///
/// let (mut inputs, mut jump) = (InputBuffer::new(TickRate::from_hz(60)), Button::new());
/// jump.press();
///
/// assert_eq!(inputs.take(5), Button::new());
/// assert!(inputs.insert(5, jump)); // Too late for tick 5.
/// assert!(!inputs.insert(5, jump));
/// assert_eq!([6, 7].map(|tick| inputs.take(tick).presses()), [1, 0]);
/// ```
#[derive(Clone, Debug)]
pub struct InputBuffer<I> {
    rate: TickRate,
    window: u64,
    /// A ring, by tick. A slot keeps its tick after its input is taken, to tell a duplicate.
    slots: Vec<(u64, Option<I>)>,
    /// The tick to be taken next.
    next: Option<u64>,
    /// The newest tick received, and how many have been taken since.
    newest: Option<u64>,
    idle: u32,
    /// The first that hasn't been received, and the first that may be waiting.
    needed: u64,
    waiting: u64,
    /// The held keys and stick positions of the newest input that was taken, and its tick.
    held: (I, u64),
    /// How many ticks in a row had no input.
    guesses: u32,
    lets_go: bool,
}

/// What the server has of a client's input, from [`InputBuffer::receipt`] for
/// [`Prediction::acknowledge`](super::Prediction::acknowledge).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Receipt {
    /// Every tick before this one is received, or of no more use.
    pub(super) needed: u64,
    /// The tick that the server runs next.
    pub(super) tick: u64,
    /// How far past that the input reaches, if any has come.
    pub(super) spare: Option<i32>,
}

impl<I: TickInput + Default + Clone> InputBuffer<I> {
    /// One in which nothing is held.
    #[must_use]
    pub fn new(rate: TickRate) -> Self {
        let window = window(rate);
        let slots = (0..2 * window + 2).map(|_| (NEVER, None)).collect();
        let held = (at_rest(), 0);
        Self {
            rate,
            window,
            slots,
            next: None,
            newest: None,
            idle: 0,
            needed: 0,
            waiting: NEVER,
            held,
            guesses: 0,
            lets_go: false,
        }
    }

    /// Adds a tick's input. Returns `false` if it is a duplicate, or refused.
    pub fn insert(&mut self, tick: u64, input: I) -> bool {
        let now = self.next.or(self.newest.map(|_| self.needed)).unwrap_or(tick);
        if tick >= NEVER || tick.abs_diff(now) > self.window || self.contains(tick) {
            return false;
        }
        let slot = self.slot(tick);
        self.slots[slot] = (tick, Some(input));
        if self.newest.is_none_or(|newest| tick > newest + self.window) {
            // The client has joined, or has leapt to the server's tick.
            self.needed = tick;
        }
        if self.newest.is_none_or(|newest| tick > newest) {
            (self.newest, self.idle) = (Some(tick), 0);
        }
        self.waiting = self.waiting.min(tick);
        if self.next.is_some() {
            self.acknowledge();
        }
        true
    }

    /// The input for a tick, with any that came too late for its own. If it is missing, keys that were down
    /// stay down, with no new press. After a second with no input, they are released.
    pub fn take(&mut self, tick: u64) -> I {
        let tick = tick.min(NEVER - 1);
        if self.next.is_none_or(|next| next.abs_diff(tick) > self.window) {
            self.start_at(tick);
        }
        let taken = self.take_up_to(tick);
        (self.next, self.idle) = (Some(tick + 1), self.idle.saturating_add(1));
        self.acknowledge();
        self.with_what_is_held(taken)
    }

    /// Whether that tick's input has come, so that [`take`](Self::take) needn't guess.
    #[must_use]
    pub fn contains(&self, tick: u64) -> bool {
        tick < NEVER && self.slots[self.slot(tick)].0 == tick
    }

    /// Releases every key at once, as when the client disconnects. New input undoes it.
    pub fn silence(&mut self) {
        self.lets_go = true;
    }

    /// How much game time has been taken since new input last came.
    #[must_use]
    pub fn silent_for(&self) -> Duration {
        self.rate.period().saturating_mul(self.idle)
    }

    /// What to send the client with each snapshot.
    #[must_use]
    pub fn receipt(&self) -> Receipt {
        let spare = self
            .next
            .zip(self.newest)
            .map(|(next, newest)| super::between(next, newest + 1) as i32);
        Receipt { needed: self.needed, tick: self.next.unwrap_or(0), spare }
    }

    /// Joins the inputs that wait, and gives the last one's tick.
    ///
    /// Merging a press into an input in which that key is still down would hide the press. So an input is
    /// merged only if the keys that were down just before it are known. After a gap they may not be, and
    /// the rest waits for the next tick.
    fn take_up_to(&mut self, tick: u64) -> Option<(I, u64)> {
        let mut taken: Option<(I, u64)> = None;
        let first = self.waiting.max(tick.saturating_sub(self.window + 1));
        self.waiting = tick + 1;
        for due in first..=tick {
            let slot = self.slot(due);
            let (owner, waiting) = &mut self.slots[slot];
            let Some(input) = waiting.take_if(|_| *owner == due) else { continue };
            let Some((sum, last)) = &mut taken else {
                taken = Some((input, due));
                continue;
            };
            if *last + 1 < due && self.held.1 + 1 != due {
                (*waiting, self.waiting) = (Some(input), due);
                break;
            } else if *last + 1 < due {
                sum.accumulate(&self.held.0);
            }
            sum.accumulate(&input);
            *last = due;
        }
        taken
    }

    fn slot(&self, tick: u64) -> usize {
        (tick % self.slots.len() as u64) as usize
    }

    fn start_at(&mut self, tick: u64) {
        let is_restart = self.next > Some(tick);
        let stale =
            self.slots.iter_mut().filter(|slot| is_restart || slot.0.abs_diff(tick) > self.window);
        stale.for_each(|slot| *slot = (NEVER, None));
        let near = || self.slots.iter().map(|slot| slot.0).filter(|&tick| tick != NEVER);
        (self.newest, self.needed) = (near().max(), near().min().unwrap_or(0));
        (self.waiting, self.held.1) = (0, 0);
    }

    fn acknowledge(&mut self) {
        self.needed = self.needed.max(self.next.unwrap_or(0).saturating_sub(self.window));
        while self.contains(self.needed) {
            self.needed += 1;
        }
    }

    fn with_what_is_held(&mut self, taken: Option<(I, u64)>) -> I {
        self.guesses = if taken.is_some() { 0 } else { self.guesses.saturating_add(1) };
        let has_vanished = f64::from(self.guesses) > self.rate.hz().max(2.0);
        let lets_go = core::mem::take(&mut self.lets_go) || has_vanished;
        match taken {
            Some((input, tick)) if tick >= self.held.1 => {
                self.held.0.clone_from(&input);
                self.held.0.clear();
                self.held.1 = tick;
                input
            }
            Some((mut overtaken, _)) => {
                overtaken.accumulate(&self.held.0);
                overtaken
            }
            None => {
                if lets_go {
                    self.held.0.accumulate(&at_rest());
                }
                let guess = self.held.0.clone();
                self.held.0.clear();
                guess
            }
        }
    }
}
