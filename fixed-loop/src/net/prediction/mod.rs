//! Your own player, simulated a little in the future.

use super::{Correction, NEVER, Receipt, between, lead::Lead, ticks_in, window};
use crate::game_loop::{Checkpoint, FixedLoop, Tick};
use crate::input::TickInput;
use crate::interpolate::Interpolate;
use crate::offset::Offset;
use crate::time::Advance;
use alloc::{collections::VecDeque, vec::Vec};
use core::time::Duration;

/// A small error in the lead is closed by a speed this far from 1, at most.
const NUDGE: f64 = 0.04;
/// One of so many ticks is closed at once if behind, and at half speed if ahead by a few times that.
const FAR: f64 = 3.0;

/// Runs your own player at once, ahead of the server, and mends its guess when the truth comes.
///
/// `run` is called again for old ticks, so it must look up the rest of the world by
/// [`Tick::index`], or have it in the state. One of these and one [`InputBuffer`](super::InputBuffer)
/// serve one connection.
///
/// ```
/// use fixed_loop::{Button, FixedLoop, Tick, TickRate, net::Prediction};
/// use std::time::Duration;
///
/// let run = |x: &mut f32, _: &Tick<f32, Button>| *x += 1.0;
/// let mut me = Prediction::new(FixedLoop::new(TickRate::from_hz(10), 0.0));
/// me.advance(Duration::from_millis(350), run);
/// assert_eq!(me.unacknowledged().count(), 2); // The catch-up limit is 250 ms.
///
/// // The server had a shove in tick 0. The simulation jumps, and the picture doesn't.
/// assert!(me.confirm(1, &11.0, run));
/// let mut drawn = 0.0;
/// me.interpolate_into(&mut drawn);
/// assert_eq!((*me.game().current(), drawn), (12.0, 1.5));
/// ```
#[derive(Clone, Debug)]
pub struct Prediction<S, I> {
    game: FixedLoop<S, I>,
    /// One for each of the last ticks.
    records: VecDeque<Record<S, I>>,
    /// Old records' states, for their memory.
    spares: Vec<S>,
    /// The first tick whose input the server may lack.
    needed: u64,
    /// The server's tick in its latest receipt.
    receipted: u64,
    /// The latest tick that was confirmed, and when.
    confirmed: Option<(u64, f64)>,
    /// A confirmed tick so far ahead that it waits for another.
    doubted: Option<u64>,
    /// Input from before joining, which the server refused for its tick.
    carried: Option<I>,
    /// The local time, in ticks.
    now: f64,
    lead: Lead,
    fade: Correction<S>,
}

#[derive(Clone, Debug)]
struct Record<S, I> {
    before: S,
    input: I,
    made_at: f64,
}

impl<S: Interpolate + Clone + PartialEq, I: TickInput + Clone> Prediction<S, I> {
    /// Takes over a loop, at the server's rate. Corrections fade with a half-life of 150 ms.
    #[must_use]
    pub fn new(game: FixedLoop<S, I>) -> Self {
        Self {
            records: VecDeque::new(),
            spares: Vec::new(),
            needed: game.tick_index(),
            receipted: 0,
            confirmed: None,
            doubted: None,
            carried: None,
            now: 0.0,
            lead: Lead::new(),
            fade: Correction::new(Duration::from_millis(150)),
            game,
        }
    }

    /// Sets how fast corrections fade.
    #[must_use]
    pub fn with_half_life(self, half_life: Duration) -> Self {
        Self { fade: Correction::new(half_life), ..self }
    }

    /// Where to write each event, once.
    #[must_use]
    pub fn input_mut(&mut self) -> &mut I {
        self.game.input_mut()
    }

    /// The loop.
    #[must_use]
    pub fn game(&self) -> &FixedLoop<S, I> {
        &self.game
    }

    /// About how many ticks ahead of the server it runs, if the link is as slow both ways.
    #[must_use]
    pub fn lead(&self) -> f64 {
        self.lead.over_server(self.offset())
    }

    /// Runs one frame, as [`FixedLoop::advance`] does, with extra ticks or fewer to keep its lead.
    ///
    /// With two seconds of input unacknowledged it stands still, and as in a pause, only what is
    /// held is kept.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut run: impl FnMut(&mut S, &Tick<'_, S, I>),
    ) -> Advance {
        let (rate, elapsed) = (self.game.rate(), self.game.smooth(elapsed));
        let ticks = ticks_in(elapsed, rate).min(1e9);
        self.now += ticks;
        self.fade.decay(elapsed);
        let room = window(rate).saturating_sub(self.game.tick_index().saturating_sub(self.needed));
        if room == 0 {
            self.game.add_unsmoothed_time(Duration::ZERO);
            _ = self.game.take_input();
            return Advance::default();
        }

        let extra = match self.lead.shortfall(self.offset() + ticks) {
            short if short > FAR => libm::floor(short),
            short if short < -4.0 * FAR => -0.5 * ticks,
            short => (short * NUDGE).clamp(-NUDGE, NUDGE) * ticks,
        };
        // Not past the last tick that there is room for.
        let most = room as f64 + 0.5 - f64::from(self.game.alpha());
        let steered =
            Duration::try_from_secs_f64((ticks + extra).min(most) / rate.hz()).unwrap_or(elapsed);
        let due = self.game.add_unsmoothed_time(if extra == 0.0 && ticks < most {
            elapsed
        } else {
            steered
        });
        while let Some(input) = self.game.take_owed_input() {
            let input = self.with_carried(input);
            self.run_new(input, &mut run);
        }
        due
    }

    /// Each tick's input that the server may lack, oldest first. Send all of it in each packet, or
    /// the oldest that fit. If only the newest are sent, presses are lost.
    pub fn unacknowledged(&self) -> impl Iterator<Item = (u64, &I)> {
        let known = self.needed.saturating_sub(self.first_tick()) as usize;
        (self.first_tick()..)
            .zip(&self.records)
            .skip(known)
            .map(|(tick, record)| (tick, &record.input))
    }

    /// Takes a receipt from the server, which also steers the lead. A stale or wild one is ignored.
    pub fn acknowledge(&mut self, Receipt { needed, tick, spare }: Receipt) {
        let (index, rate) = (self.game.tick_index(), self.game.rate());
        if needed > index || tick <= self.receipted || tick.abs_diff(index) > 2 * window(rate) {
            return;
        }
        (self.needed, self.receipted) = (self.needed.max(needed), tick);
        let newest = spare.and_then(|spare| tick.checked_add_signed(i64::from(spare) - 1));
        if let Some(record) = newest.and_then(|newest| self.record(newest)) {
            self.lead.add(tick as f64, record.made_at, self.now, rate.hz());
        }
    }

    /// Takes the server's state at a tick. Returns whether the guess was wrong, in which case the
    /// ticks since were run again, and the picture fades to the truth.
    ///
    /// A tick ahead of the loop, as on joining, is adopted as a cut. A stale or wild one is ignored.
    pub fn confirm(
        &mut self,
        tick: u64,
        truth: &S,
        mut run: impl FnMut(&mut S, &Tick<'_, S, I>),
    ) -> bool {
        if !self.believes(tick) {
            return false;
        }
        let index = self.game.tick_index();
        if tick > index {
            self.adopt(tick, truth);
        }
        self.confirmed = Some((tick, self.now));
        let guess = self.record(tick).map_or(self.game.current(), |record| &record.before);
        if guess == truth {
            return tick > index;
        }

        let (before, mut previous) = (self.game.interpolated(), self.game.previous().clone());
        if tick == index {
            // No tick is run again, so the one before moves by as much.
            Offset::new().add(&mut previous, self.game.current(), truth, 1.0);
        }
        let start = (tick - self.first_tick()) as usize;
        self.game.restore(&Checkpoint::new(tick, previous, truth.clone()));
        for record in self.records.range_mut(start..) {
            record.before.clone_from(self.game.current());
            self.game.tick_with(&record.input, &mut run);
        }
        self.fade.record(&before, &self.game.interpolated());
        true
    }

    /// Writes the state to draw, with corrections faded, reusing the memory of `out`.
    pub fn interpolate_into(&mut self, out: &mut S) {
        self.game.interpolate_into(out);
        self.fade.apply(Duration::ZERO, out);
    }

    /// The time that it has reached, less the local time.
    fn offset(&self) -> f64 {
        // An input is made when its tick ends.
        self.game.tick_index() as f64 - 1.0 + f64::from(self.game.alpha()) - self.now
    }

    fn first_tick(&self) -> u64 {
        self.game.tick_index().saturating_sub(self.records.len() as u64)
    }

    fn record(&self, tick: u64) -> Option<&Record<S, I>> {
        self.records.get(usize::try_from(tick.checked_sub(self.first_tick())?).ok()?)
    }

    fn with_carried(&mut self, input: I) -> I {
        let Some(mut carried) = self.carried.take() else { return input };
        carried.accumulate(&input);
        carried
    }

    fn run_new(&mut self, input: I, run: impl FnOnce(&mut S, &Tick<'_, S, I>)) {
        // A receipt or a truth may be a window late, and as much again be unacknowledged.
        if self.records.len() as u64 >= 3 * window(self.game.rate()) {
            self.spares.extend(self.records.pop_front().map(|record| record.before));
        }
        let mut before = self.spares.pop().unwrap_or_else(|| self.game.current().clone());
        before.clone_from(self.game.current());
        // At each tick, so that a frame of several can't hide a teleport.
        self.fade.follow(self.game.current(), 1);
        self.game.tick_with(&input, run);
        self.records.push_back(Record { before, input, made_at: self.now });
    }

    fn believes(&mut self, tick: u64) -> bool {
        let window = window(self.game.rate());
        if tick >= NEVER || tick < self.first_tick() {
            return false;
        }
        let Some((last, then)) = self.confirmed else { return true };
        if between(last, tick) <= self.now - then + window as f64 || tick <= self.game.tick_index()
        {
            return tick > last;
        }
        // This clock may have lost time, as in a sleep.
        self.doubted.replace(tick).is_some_and(|doubted| tick > doubted && tick - doubted <= window)
    }

    fn adopt(&mut self, tick: u64, truth: &S) {
        let (gap, window) = (tick - self.game.tick_index(), window(self.game.rate()));
        if gap <= window {
            // The server counts on every tick coming, so those between get what was held.
            let mut held = self
                .records
                .back()
                .map_or_else(|| self.game.frame_input().clone(), |last| last.input.clone());
            held.clear();
            (0..gap).for_each(|_| self.run_new(held.clone(), |_, _| {}));
        } else {
            // They can't have arrived in time if the server was always this far ahead.
            if self.confirmed.is_none() && gap as f64 > self.now + window as f64 {
                let mut inputs = self.records.drain(..).map(|record| record.input);
                self.carried = inputs.next().map(|mut first| {
                    inputs.for_each(|input| first.accumulate(&input));
                    first
                });
            }
            self.records.clear();
            (self.needed, self.lead) = (tick, Lead::new());
        }
        self.game.restore(&Checkpoint::new(tick, truth.clone(), truth.clone()));
        self.fade.clear();
    }
}
