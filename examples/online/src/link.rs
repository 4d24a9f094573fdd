//! One direction of a seeded bad link. Times are in milliseconds.

use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    pub delay: f64,
    /// A packet takes up to this much more or less, uniformly.
    pub jitter: f64,
    /// The median of a further delay with a long tail.
    pub tail: f64,
    pub loss: f64,
    pub duplicates: f64,
    /// For so long in each period, packets wait.
    pub pause: Option<(f64, f64)>,
    /// For so long in each period, they are lost.
    pub outage: Option<(f64, f64)>,
    /// In every other period, the route is so much longer.
    pub detour: Option<(f64, f64)>,
}

pub struct Link<T> {
    pub conditions: Conditions,
    random: fastrand::Rng,
    /// By the microsecond of arrival, and then in order.
    in_flight: BTreeMap<(u64, u64), T>,
    sent: u64,
}

impl<T: Clone> Link<T> {
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self {
            conditions,
            random: fastrand::Rng::with_seed(seed),
            in_flight: BTreeMap::new(),
            sent: 0,
        }
    }

    pub fn send(&mut self, now: f64, packet: T) {
        let Conditions { delay, jitter, tail, loss, duplicates, pause, outage, detour } =
            self.conditions;
        // How much of the spell at the end of each period is left.
        let left = |spell: Option<(f64, f64)>| {
            spell.and_then(|(length, period)| {
                Some(period - now % period).filter(|&left| left < length)
            })
        };
        if self.random.f64() < loss || left(outage).is_some() {
            return;
        }
        let longer = detour.map_or(0.0, |(more, period)| more * (now / period % 2.0).floor());
        for _ in 0..1 + u8::from(self.random.f64() < duplicates) {
            // Twelve uniform numbers add up to a nearly normal one.
            let normal = (0..12).map(|_| self.random.f64()).sum::<f64>() - 6.0;
            let spread = jitter * (2.0 * self.random.f64() - 1.0) + tail * (0.8 * normal).exp();
            let arrival = now + left(pause).unwrap_or(0.0) + (delay + longer + spread).max(0.0);
            self.sent += 1;
            self.in_flight.insert(((arrival * 1e3) as u64, self.sent), packet.clone());
        }
    }

    pub fn receive(&mut self, now: f64) -> Option<T> {
        let first = self.in_flight.first_entry()?;
        (first.key().0 as f64 <= now * 1e3).then(|| first.remove())
    }
}
