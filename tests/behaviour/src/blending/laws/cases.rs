//! The numbers that values are made from, and the steps between them.

use fastrand::Rng;
use fixed_loop::{TickRate, blend::Step};

/// What a `Step` is built from, so that the model needn't ask one.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub alpha: f32,
    pub ticks: Option<u32>,
    pub holding: bool,
}

impl Timing {
    pub fn plain(alpha: f32) -> Self {
        Self { alpha, ticks: None, holding: false }
    }

    /// With `over`, `holding` or both.
    pub fn random(alpha: f32, random: &mut Rng) -> Self {
        let ticks = Some([0, 1, 1, 3, 6, 1000][random.usize(..6)]);
        let (ticks, holding) = [(ticks, false), (None, true), (ticks, true)][random.usize(..3)];
        // NaN is neither below 1 nor above it, so nothing says what is held.
        Self { alpha, ticks, holding: holding && !alpha.is_nan() }
    }

    pub fn step(self) -> Step {
        let step = Step::new(self.alpha);
        let step = self.ticks.map_or(step, |ticks| step.over(TickRate::from_hz(20), ticks));
        if self.holding { step.holding() } else { step }
    }

    pub fn shows_previous(self) -> bool {
        self.holding && self.alpha < 1.0
    }

    /// The end whose shape the blend has, and then the other. Doing it twice undoes it.
    pub fn shown_first<T>(self, previous: T, next: T) -> (T, T) {
        if self.shows_previous() { (previous, next) } else { (next, previous) }
    }
}

/// The numbers for two ends, and for what `out` holds beforehand.
pub struct Case {
    pub previous: Vec<f64>,
    pub next: Vec<f64>,
    pub stale: Vec<f64>,
    /// Whether law 3 forbids a NaN.
    pub is_ordinary: bool,
}

pub fn between(low: f64, high: f64, random: &mut Rng) -> f64 {
    low + (high - low) * random.f64()
}

fn ordinary(random: &mut Rng) -> f64 {
    let size = between(-1.0, 1.0, random);
    [size, size * 30.0, size * 1e8, size * 1e-6, 0.0, 0.1][random.usize(..6)]
}

/// Everything but NaN.
fn extreme(random: &mut Rng) -> f64 {
    let edges = [f64::INFINITY, f64::MAX, f32::MAX.into(), f64::MIN_POSITIVE, 1e-44, 0.0];
    let edge = edges[random.usize(..edges.len())].copysign(between(-1.0, 1.0, random));
    if random.bool() { edge } else { ordinary(random) }
}

fn any(random: &mut Rng) -> f64 {
    if random.u8(..5) == 0 { f64::NAN } else { extreme(random) }
}

pub fn wild_alpha(random: &mut Rng) -> f32 {
    (if random.bool() { between(-3.0, 3.0, random) } else { any(random) }) as f32
}

impl Case {
    /// Takes turns at each kind of case, as `index` counts up.
    pub fn new(index: u32, length: usize, random: &mut Rng) -> Self {
        type Start = fn(&mut Rng) -> f64;
        type Change = fn(f64, &mut Rng) -> f64;
        const KINDS: [(bool, Start, Change); 10] = [
            (true, ordinary, |x, random| x + between(-0.05, 0.05, random)),
            (true, ordinary, |_, random| ordinary(random)),
            (true, ordinary, |x, random| if random.u8(..3) == 0 { ordinary(random) } else { x }),
            (true, ordinary, |x, _| x),
            (false, extreme, |x, _| x),
            (false, extreme, |_, random| extreme(random)),
            (false, extreme, |x, random| if random.u8(..3) == 0 { extreme(random) } else { x }),
            (false, ordinary, |_, random| extreme(random)),
            (false, any, |_, random| ordinary(random)),
            (false, extreme, |_, random| any(random)),
        ];
        let (is_ordinary, start, change) = KINDS[index as usize % KINDS.len()];
        let previous: Vec<_> = (0..length).map(|_| start(random)).collect();
        let next = previous.iter().map(|&x| change(x, random)).collect();
        let stale = (0..length).map(|_| any(random)).collect();
        Self { previous, next, stale, is_ordinary }
    }

    /// A third value. It has about half of `previous`'s numbers, so that some keys still match.
    pub fn partly_previous(&self, random: &mut Rng) -> Vec<f64> {
        let other = if self.is_ordinary { ordinary } else { any };
        self.previous.iter().map(|&x| if random.bool() { x } else { other(random) }).collect()
    }
}
