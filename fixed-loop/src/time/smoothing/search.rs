//! Looks for a refresh grid in recent frame times.
//!
//! On a grid, a late reading makes one frame long and the next short, so the readings stay near a
//! straight line. Without one, a long frame delays all that follow, and the readings wander.

use super::history::{CAPACITY, History};
use crate::nanos::gcd;

/// Short windows lock soon after a change, and long ones see through more noise.
const WINDOWS: [usize; 6] = [16, 24, 32, 48, 64, CAPACITY];
/// How much likelier than wandering a grid must be, as a natural logarithm.
const EVIDENCE: f64 = 11.0;
/// A coarse clock errs in slow sweeps that look like wandering, so it is judged on this many frames.
const COARSE_WINDOW: usize = 64;

/// A line through the readings. All times are in nanoseconds.
pub(super) struct Grid {
    pub(super) period: f64,
    /// How far after its refresh the last reading was.
    pub(super) offset: f64,
    /// The variance of the readings about the line.
    pub(super) noise: f64,
    /// The variance that the clock's own step causes.
    pub(super) least_noise: f64,
    pub(super) frames: f64,
}

pub(super) fn find_grid(history: &History) -> Option<Grid> {
    WINDOWS.iter().rev().find_map(|&count| fit(history.latest(count)?))
}

fn fit(frames: &[u32]) -> Option<Grid> {
    let guess = median(frames);
    // Each reading as (refreshes, time less that many guesses), which keeps the sums small.
    let readings = || {
        let later = frames.iter().scan((0.0, 0.0), |(count, excess), &nanos| {
            let refreshes = f64::from(((f64::from(nanos) / guess + 0.5) as u32).max(1));
            (*count, *excess) =
                (*count + refreshes, *excess + f64::from(nanos) - refreshes * guess);
            Some((*count, *excess))
        });
        [(0.0, 0.0)].into_iter().chain(later)
    };
    let count = frames.len() as f64;
    let [x, y, xx, xy] = readings()
        .fold([0.0; 4], |sum, (x, y)| [sum[0] + x, sum[1] + y, sum[2] + x * x, sum[3] + x * y])
        .map(|sum| sum / (count + 1.0));
    let slope = (xy - x * y) / (xx - x * x);

    let (mut off_line, mut steps, mut last) = (0.0, 0.0, None);
    for error in readings().map(|reading| reading.1 - y - slope * (reading.0 - x)) {
        let step = error - last.replace(error).unwrap_or(error);
        off_line += error * error;
        steps += step * step;
    }
    let (noise, step) = (off_line / count, clock_step(frames));
    let least_noise = step * step / 12.0;
    let on_grid = count / 2.0 * libm::log(steps / off_line) > EVIDENCE
        || (frames.len() >= COARSE_WINDOW && noise < 1.3 * least_noise);
    let grid = Grid { period: guess + slope, offset: last?, noise, least_noise, frames: count };
    // With more error than this, refreshes can't be counted.
    (on_grid && 25.0 * noise < grid.period * grid.period).then_some(grid)
}

fn median(frames: &[u32]) -> f64 {
    let mut sorted = [0; CAPACITY];
    let sorted = &mut sorted[..frames.len()];
    sorted.copy_from_slice(frames);
    f64::from(*sorted.select_nth_unstable(frames.len() / 2).1)
}

/// The step in which the clock counts, from a microsecond to a millisecond.
fn clock_step(frames: &[u32]) -> f64 {
    let micros = frames.iter().map(|&nanos| (u64::from(nanos) + 500) / 1000);
    micros.fold(1000, gcd) as f64 * 1000.0
}
