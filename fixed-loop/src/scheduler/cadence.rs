//! Whether drawing the latest tick is smooth, which takes the same number of ticks in every frame.
//!
//! Matching rates aren't enough. A ticker that fires about when the display does wins the race on
//! some frames and loses it on others, and two clocks drift into that sooner or later.

/// Ticks per frame further than this from a whole number need no watching.
const NEARLY_WHOLE: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Cadence {
    last_index: Option<u64>,
    has_slipped: bool,
}

impl Cadence {
    /// `tick_index` is `None` for a frame that doesn't count: a blended or a paused one.
    pub(super) fn add_frame(&mut self, tick_index: Option<u64>, usual_ticks: f64) {
        if let (Some(last), Some(index)) = (self.last_index, tick_index) {
            self.has_slipped |= index.wrapping_sub(last) as f64 != libm::round(usual_ticks);
        }
        self.last_index = tick_index;
    }

    pub(super) fn is_even(&self, ticks_per_frame: f64) -> bool {
        let whole = libm::round(ticks_per_frame).max(1.0);
        !self.has_slipped && (ticks_per_frame - whole).abs() <= NEARLY_WHOLE
    }
}
