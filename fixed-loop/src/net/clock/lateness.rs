//! How far behind the local clock the newest snapshot has lately been, in seconds.
//!
//! That *lag* includes the unknown offset between the two clocks, which cancels: time that is drawn
//! with a greater lag is within the data. It is lowest when a snapshot comes, and peaks just before.

const SPANS: usize = 40;
const SPAN: f64 = 0.5;
/// The spans that a fixed delay goes by: few, as it has no margin for a lag that rises and stays.
const RECENT: usize = 5;
/// A peak this far above the third highest is an outage, which no one would wait out in every frame.
const OUTAGE: f64 = 0.35;
/// A fall in the lag by this much isn't the link's doing: the local clock has lost time.
const LOST_TIME: f64 = 0.25;
/// What is allowed for until the link has been seen for so many spans.
const FIRST_GUESS: (f64, u64) = (0.1, 4);

#[derive(Clone, Debug)]
pub(super) struct Lateness {
    /// The lowest lag and the highest peak of each span, in a ring.
    spans: [(f64, f64); SPANS],
    span: u64,
    pub(super) lowest: f64,
    peak: f64,
}

impl Lateness {
    pub(super) fn new(lag: f64) -> Self {
        Self { spans: [(lag, lag); SPANS], span: 0, lowest: lag, peak: lag }
    }

    /// A newer snapshot has brought the lag down from `peak`, at the local time `now`.
    pub(super) fn add(&mut self, now: f64, peak: f64, lag: f64) {
        let mut peak = peak.max(lag);
        if lag < self.lowest - LOST_TIME {
            let lost = self.lowest - lag;
            self.spans = self.spans.map(|(lowest, peak)| (lowest - lost, peak - lost));
            peak = lag;
        }
        let span = (now / SPAN) as u64;
        for later in (self.span..span).rev().take(SPANS) {
            self.spans[((later + 1) % SPANS as u64) as usize] = (lag, lag);
        }
        self.span = span;
        let latest = &mut self.spans[(span % SPANS as u64) as usize];
        *latest = (latest.0.min(lag), latest.1.max(peak));

        self.lowest = self.spans.iter().fold(lag, |lowest, span| lowest.min(span.0));
        let mut peaks = self.spans.map(|span| span.1);
        let (_, &mut third, highest) = peaks.select_nth_unstable_by(SPANS - 3, f64::total_cmp);
        self.peak =
            highest.iter().filter(|&&peak| peak < third + OUTAGE).fold(third, |a, &b| a.max(b));
    }

    /// The lowest lag of the last few spans.
    pub(super) fn quickest(&self) -> f64 {
        let latest = (self.span % SPANS as u64) as usize;
        (0..RECENT)
            .map(|back| self.spans[(latest + SPANS - back) % SPANS].0)
            .fold(f64::MAX, f64::min)
    }

    /// The least lag at which almost no frame is out of data.
    pub(super) fn safe(&self) -> f64 {
        if self.span < FIRST_GUESS.1 {
            self.peak.max(self.lowest + FIRST_GUESS.0)
        } else {
            self.peak
        }
    }
}
