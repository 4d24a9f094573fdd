//! How far ahead of the server a client must run for its input to come in time.
//!
//! A receipt says which input had arrived when the server reached a tick, and the client knows when
//! it made that input. So that tick's own input was due by then. This *deadline* is a fact about
//! the link, whatever the client has done since, so steering by it can't oscillate.

/// So many receipts are kept, of which the latest few in a hundred may be let down.
const SAMPLES: usize = 128;
const QUANTILE: f64 = 0.95;
/// In ticks, for the frames and ticks that receipts don't see.
const MARGIN: f64 = 1.5;
/// So many receipts in a row, all this many seconds from the rest, mean that a clock has jumped.
const JUMPED: (usize, f64) = (4, 0.15);

/// Times are in ticks, and an *offset* is a tick less the local time at which it is run.
#[derive(Clone, Debug)]
pub(super) struct Lead {
    offsets: [f64; SAMPLES],
    count: usize,
    strays: usize,
    /// Whether the last receipt said that input came far too early, as after the server froze.
    is_early: bool,
    wanted: Option<f64>,
    /// The offset at which the server runs, as a running mean.
    server: Option<f64>,
}

impl Lead {
    pub(super) fn new() -> Self {
        Self {
            offsets: [0.0; SAMPLES],
            count: 0,
            strays: 0,
            is_early: false,
            wanted: None,
            server: None,
        }
    }

    /// The input for `tick` was due at the local time `deadline`, and word of it came at `now`.
    pub(super) fn add(&mut self, tick: f64, deadline: f64, now: f64, hz: f64) {
        let offset = tick - deadline;
        let is_stray = self
            .wanted
            .is_some_and(|wanted| (offset + MARGIN - wanted).abs() > (JUMPED.1 * hz).max(3.0));
        self.strays = if is_stray { self.strays + 1 } else { 0 };
        self.is_early = is_stray && Some(offset) < self.wanted;
        if self.strays >= JUMPED.0 {
            *self = Self::new();
        } else if is_stray {
            return;
        }
        self.offsets[self.count % SAMPLES] = offset;
        self.count = self.count % SAMPLES + 1 + if self.count >= SAMPLES { SAMPLES } else { 0 };
        let mut offsets = self.offsets;
        let offsets = &mut offsets[..self.count.min(SAMPLES)];
        let rank = (offsets.len() as f64 * QUANTILE) as usize;
        self.wanted = Some(*offsets.select_nth_unstable_by(rank, f64::total_cmp).1 + MARGIN);

        let halfway = tick - (deadline + now) / 2.0;
        self.server =
            Some(self.server.map_or(halfway, |server| server + (halfway - server) / 16.0));
    }

    /// How many ticks a client at this offset should gain.
    pub(super) fn shortfall(&self, offset: f64) -> f64 {
        let shortfall = self.wanted.map_or(0.0, |wanted| wanted - offset);
        if self.is_early { shortfall.min(0.0) } else { shortfall }
    }

    pub(super) fn over_server(&self, offset: f64) -> f64 {
        self.server.map_or(0.0, |server| offset - server)
    }
}
