//! Measures the display over the first frames.

use crate::time::FrameClock;
use core::time::Duration;

const FRAMES: usize = 6;
/// Intervals this near the median always count, so that a clock in whole milliseconds averages out.
const NEAR: f64 = 1.1e-3;

#[derive(Clone, Debug, Default)]
pub(super) struct Settle {
    clock: FrameClock,
    laps: [f64; FRAMES],
    count: usize,
}

impl Settle {
    /// The display's interval in seconds, once this is the last frame needed.
    pub(super) fn add_frame(&mut self, now: Duration) -> Option<f64> {
        self.laps[self.count] = self.clock.lap_at(now).as_secs_f64();
        self.count += 1;
        let [_, intervals @ ..] = self.laps;
        (self.count == FRAMES).then(|| mean_without_outliers(intervals))
    }
}

fn mean_without_outliers<const N: usize>(values: [f64; N]) -> f64 {
    let middle = median(values);
    let reach = NEAR.max(4.0 * median(values.map(|value| (value - middle).abs())));
    let near = || values.iter().filter(|&value| (value - middle).abs() <= reach);
    near().sum::<f64>() / near().count() as f64
}

fn median<const N: usize>(mut values: [f64; N]) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[N / 2]
}
