//! The input that the server may lack.
//!
//! The server tells a duplicate by its tick. So an input keeps the tick that it was first given, and
//! moves to another only when a receipt proves that it was refused.

use crate::input::TickInput;
use crate::net::{Receipt, between, window};
use crate::time::TickRate;
use alloc::collections::VecDeque;

/// A receipt that repeats the last one still measures the link, but only for this many seconds.
const FRESH: f64 = 0.1;

#[derive(Clone, Debug)]
struct Sent<I> {
    tick: u64,
    input: I,
    /// In local seconds, as are all times here.
    made_at: f64,
    /// Whether the server had other input for that tick already.
    is_duplicate: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Outbox<I> {
    hz: f64,
    window: u64,
    sent: VecDeque<Sent<I>>,
    /// What was held just before the oldest of those, and in the latest input.
    held: [I; 2],
    latest: Option<u64>,
    /// From this tick on, there is an input for every tick.
    unbroken_from: u64,
    /// The server already has other input for the ticks before this one, and would refuse ours as
    /// duplicates.
    free_from: u64,
    /// Input that has no tick yet, and is merged into the next tick's.
    carried: Option<I>,
    /// While it stands still: when input was last set aside.
    set_aside_at: Option<f64>,
    /// The newest input that the server had: its tick, when it was made, and the receipt that first showed it.
    arrived: Option<(u64, f64, u64)>,
}

impl<I: TickInput + Clone> Outbox<I> {
    pub(super) fn new(rate: TickRate, mut held: I) -> Self {
        held.clear();
        let (hz, window, sent) = (rate.hz(), window(rate), VecDeque::new());
        Self {
            hz,
            window,
            sent,
            held: [held.clone(), held],
            latest: None,
            unbroken_from: 0,
            free_from: 0,
            carried: None,
            set_aside_at: None,
            arrived: None,
        }
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = (u64, &I)> {
        self.sent.iter().map(|sent| (sent.tick, &sent.input))
    }

    pub(super) fn room(&self) -> u64 {
        self.window.saturating_sub(self.sent.len() as u64)
    }

    /// Adds a tick's input, and returns it with whatever was carried over.
    pub(super) fn push(&mut self, tick: u64, mut input: I, now: f64) -> I {
        if let Some(mut carried) = self.carried.take() {
            // Or a press in the new input could pass for a hold from the old.
            if self.set_aside_at.is_none() {
                carried.accumulate(&self.held[1]);
            }
            carried.accumulate(&input);
            input = carried;
        }
        self.set_aside_at = None;
        let is_duplicate = tick < self.free_from;
        if is_duplicate {
            self.carried = Some(input.clone());
            input.clear();
        }

        if self.latest.replace(tick).is_none_or(|latest| latest.wrapping_add(1) != tick) {
            self.unbroken_from = tick;
        }
        self.held[1].clone_from(&input);
        self.held[1].clear();
        self.sent.push_back(Sent { tick, input: input.clone(), made_at: now, is_duplicate });
        input
    }

    /// Sets aside what has piled up each second, in place of what was set aside before.
    pub(super) fn stand_still(&mut self, now: f64, take_input: impl FnOnce() -> I) {
        let since = *self.set_aside_at.get_or_insert(now);
        if (now - since) * self.hz >= self.window as f64 / 2.0 {
            (self.carried, self.set_aside_at) = (Some(take_input()), Some(now));
        }
    }

    /// Drops what the server has, or won't take. Returns when its newest input was made, if that is news.
    pub(super) fn acknowledge(
        &mut self,
        Receipt { needed, tick, spare }: Receipt,
        next_tick: u64,
        now: f64,
    ) -> Option<f64> {
        let newest = spare.and_then(|spare| tick.checked_add_signed(i64::from(spare) - 1));
        self.free_from =
            newest.filter(|&newest| newest <= tick + self.window).map_or(0, |newest| newest + 1);
        if needed > next_tick.max(self.free_from) {
            return None;
        }
        let place = newest
            .and_then(|newest| self.sent.binary_search_by_key(&newest, |sent| sent.tick).ok());
        let mut end = needed;
        if let Some(Sent { tick: newest, made_at, is_duplicate, .. }) =
            place.map(|place| &self.sent[place])
        {
            if !is_duplicate && self.arrived.is_none_or(|(known, ..)| known != *newest) {
                self.arrived = Some((*newest, *made_at, tick));
            }
            // The server is waiting for ticks that were left out. Packets begin with the oldest
            // input, so it has all the others.
            if needed < self.unbroken_from {
                end = end.max(newest + 1);
            }
        }

        // A server that has received nothing may have restarted. The old one may have played this input, so
        // it isn't resent.
        let is_same_server = spare.is_some() || self.arrived.is_none();
        let count = self.sent.partition_point(|sent| sent.tick < end);
        for sent in self.sent.drain(..count) {
            let was_refused = is_same_server
                && Some(sent.tick) > newest
                && between(sent.tick, tick) > self.window as f64;
            if was_refused && (now - sent.made_at) * self.hz <= self.window as f64 {
                let carried = self.carried.get_or_insert_with(|| self.held[1].clone());
                carried.accumulate(&self.held[0]);
                carried.accumulate(&sent.input);
            }
            self.held[0] = sent.input;
            self.held[0].clear();
        }

        let (known, made_at, first_shown) = self.arrived?;
        (Some(known) == newest && between(first_shown, tick) < FRESH * self.hz).then_some(made_at)
    }

    /// Stops sending what was made before then.
    pub(super) fn give_up_before(&mut self, time: f64) {
        let count = self.sent.partition_point(|sent| sent.made_at < time);
        if let Some(last) = self.sent.drain(..count).next_back() {
            self.unbroken_from = self.unbroken_from.max(last.tick.saturating_add(1));
        }
    }

    pub(super) fn clear(&mut self) {
        self.sent.clear();
        (self.carried, self.free_from) = (None, 0);
    }
}
