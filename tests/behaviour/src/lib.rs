//! The laws as property tests, and the cases that other loops get wrong.

#![cfg(test)]

mod allocation;
mod blending;
mod check;
mod input;
mod net;
mod replay;
mod scheduler;
mod stored;
mod threaded;
mod time;

use proptest::test_runner::{Config, RngSeed};
use std::time::Duration;

/// The same cases on every run. `PROPTEST_CASES` asks for more.
fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The lengths of frames at `fps`, rounded to nanoseconds in a way that doesn't add up.
fn frames_at(fps: f64) -> impl Iterator<Item = Duration> {
    let start = move |frame: u32| Duration::from_secs_f64(f64::from(frame) / fps);
    (0..).map(move |frame| start(frame + 1) - start(frame))
}
