//! With no grid, a frame is shown when it is finished. So its time on screen is the clock's *next*
//! step, and the best that can be drawn is a forecast of that.

/// The weight of one frame in the mean.
const WEIGHT: f64 = 0.08;
/// The weight of one frame in judging how far a change lasts.
const JUDGING_WEIGHT: f64 = 1.0 / 64.0;
/// Two frames in a row this many standard deviations to one side of the mean start a new one.
const FAR: f64 = 3.0;

/// All times are in nanoseconds.
#[derive(Clone, Debug, Default)]
pub(super) struct Forecast {
    mean: f64,
    frames: f64,
    /// How far the last frame was from the mean.
    surprise: f64,
    /// Running means of each surprise times the next, and times itself.
    lasting: f64,
    variance: f64,
}

impl Forecast {
    /// After frames that it didn't see, the last of which took this long.
    pub(super) fn resume(&mut self, elapsed: f64) {
        if (elapsed - self.mean).abs() > self.mean / 8.0 {
            self.frames = 0.0;
        }
    }

    pub(super) fn after(&mut self, elapsed: f64) -> f64 {
        let is_far = |surprise: f64| surprise * surprise > FAR * FAR * self.variance;
        let surprise = elapsed - self.mean;
        if is_far(surprise) && is_far(self.surprise) && surprise * self.surprise > 0.0 {
            self.frames = 0.0;
        }
        self.frames += 1.0;
        if self.frames == 1.0 {
            self.mean = elapsed;
        }
        // One hitch says little of the frames to come.
        let surprise = (elapsed - self.mean).min(self.mean);
        self.lasting += (surprise * self.surprise - self.lasting) * JUDGING_WEIGHT;
        self.variance += (surprise * surprise - self.variance) * JUDGING_WEIGHT;
        self.surprise = surprise;
        self.mean += surprise * WEIGHT.max(1.0 / self.frames);

        // Where surprises last, as when the load swells, the mean would only lag.
        let correlation = self.lasting / (self.variance + 1.0);
        self.mean + (elapsed - self.mean) * (2.0 * correlation - 1.0).clamp(0.0, 1.0)
    }
}
