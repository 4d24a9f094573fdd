//! The last few frame times.

use core::time::Duration;

pub(super) const CAPACITY: usize = 96;

/// Frame times in nanoseconds, oldest first.
#[derive(Clone, Debug)]
pub(super) struct FrameTimes {
    frames: [u32; CAPACITY],
    len: usize,
}

impl FrameTimes {
    pub(super) const fn new() -> Self {
        Self { frames: [0; CAPACITY], len: 0 }
    }

    pub(super) fn push(&mut self, nanos: u32) {
        self.frames.copy_within(1.., 0);
        self.frames[CAPACITY - 1] = nanos;
        self.len = CAPACITY.min(self.len + 1);
    }

    pub(super) fn keep_latest(&mut self, count: usize) {
        self.len = self.len.min(count);
    }

    /// `None` until there are that many.
    pub(super) fn latest(&self, count: usize) -> Option<&[u32]> {
        (1..=self.len).contains(&count).then(|| &self.frames[CAPACITY - count..])
    }

    pub(super) fn mean(&self, count: usize) -> Option<u64> {
        let frames = self.latest(count.min(CAPACITY))?;
        Some(frames.iter().copied().map(u64::from).sum::<u64>() / frames.len() as u64)
    }

    /// About how long frames have been taking.
    pub(super) fn usual(&self) -> Option<Duration> {
        self.mean(self.len.min(4)).map(Duration::from_nanos)
    }
}
