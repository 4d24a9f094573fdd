//! Times contenders on the same data, by turns.

use crate::random::{Random, ticks};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Contenders take many short turns and each keeps its median, since a shared machine slows for
/// seconds at a time. Criterion would run each to its end before the next.
const ROUNDS: usize = 41;
const TURN: Duration = Duration::from_millis(4);
/// A race of slow turns stops here, after five rounds at least.
const LONGEST: Duration = Duration::from_secs(3);

pub const COMMON: &str = "Twelve common shapes";

pub type Size = usize;
pub const FEW: Size = 2_000;
pub const MANY: Size = 1_000_000;

pub type Contender<T> = (&'static str, fn(&mut T));

pub struct Race {
    pub heading: &'static str,
    pub work: String,
    pub size: Size,
    /// Nanoseconds for each element. Ours is first.
    pub times: [(&'static str, f64); 2],
}

pub struct Races {
    pub heading: &'static str,
    filters: Vec<String>,
    /// `--test` runs each contender once, on few elements.
    is_test: bool,
    finished: Vec<Race>,
}

impl Races {
    pub fn new() -> Self {
        let arguments = || std::env::args().skip(1);
        let filters = arguments().filter(|word| !word.starts_with("--"));
        Self {
            heading: "",
            filters: filters.map(|word| word.to_lowercase()).collect(),
            is_test: arguments().any(|word| word == "--test"),
            finished: Vec::new(),
        }
    }

    /// A `Vec` of what `make` gives, derived and `by_hand`.
    pub fn shape<T: Clone + fixed_loop::Interpolate>(
        &mut self,
        work: &str,
        size: Size,
        make: impl FnMut(&mut Random, usize) -> [T; 2],
        by_hand: impl Fn(&T, &T, f32) -> T + Copy,
    ) {
        let data = |count| (ticks(count, make), by_hand);
        self.run_on(
            work,
            size,
            data,
            &[("derived", |data| data.0.derived()), ("by hand", |data| data.0.by_hand(data.1))],
        );
    }

    /// All contenders work on the same data, so that none is luckier in where its memory lies.
    /// It runs only if the heading or the work holds one of the phrases on the command line.
    pub fn run_on<T>(
        &mut self,
        work: &str,
        size: Size,
        data: impl FnOnce(usize) -> T,
        contenders: &[Contender<T>; 2],
    ) {
        let name = format!("{}: {work}", self.heading).to_lowercase();
        if !self.filters.is_empty() && !self.filters.iter().any(|filter| name.contains(filter)) {
            return;
        }
        let data = &mut data(if self.is_test { size.min(FEW) } else { size });
        let mut time = |contender: fn(&mut T), calls: u32| {
            let start = Instant::now();
            (0..calls).for_each(|_| contender(black_box(data)));
            start.elapsed().as_secs_f64() / f64::from(calls)
        };
        let mut turns = Vec::new();
        for &(_, contender) in contenders {
            time(contender, 1);
            turns.push((
                (TURN.as_secs_f64() / time(contender, 1)).clamp(1.0, 1e5) as u32,
                Vec::new(),
            ));
        }
        if self.is_test {
            return;
        }
        let start = Instant::now();
        for _ in (0..ROUNDS).take_while(|&round| round < 5 || start.elapsed() < LONGEST) {
            for (&(_, contender), (calls, times)) in contenders.iter().zip(&mut turns) {
                times.push(time(contender, *calls));
            }
        }
        let median = |side: usize| {
            let times = &mut turns[side].1;
            times.sort_by(f64::total_cmp);
            (contenders[side].0, times[times.len() / 2] * 1e9 / size as f64)
        };
        self.finished.push(Race {
            heading: self.heading,
            work: work.into(),
            size,
            times: [0, 1].map(median),
        });
    }

    pub fn finish(self) -> Vec<Race> {
        self.finished
    }
}

/// Two ticks, and where to draw.
pub struct Ticks<T> {
    pub previous: Vec<T>,
    pub next: Vec<T>,
    pub out: Vec<T>,
    pub alpha: f32,
}

impl<T: Clone> Ticks<T> {
    pub fn new(previous: Vec<T>, next: Vec<T>) -> Self {
        Self { out: next.clone(), previous, next, alpha: 0.37 }
    }

    #[inline(never)]
    pub fn derived(&mut self)
    where
        T: fixed_loop::Interpolate,
    {
        fixed_loop::Interpolate::interpolate_into(
            &self.previous,
            &self.next,
            self.alpha,
            &mut self.out,
        );
    }

    /// The loop that a user would write by hand.
    pub fn by_hand(&mut self, blend: impl Fn(&T, &T, f32) -> T) {
        #[inline(never)]
        fn each<T>(previous: &[T], next: &[T], out: &mut [T], blend: impl Fn(&T, &T) -> T) {
            for ((a, b), out) in previous.iter().zip(next).zip(out) {
                *out = blend(a, b);
            }
        }
        let alpha = self.alpha;
        each(&self.previous, &self.next, &mut self.out, |a, b| blend(a, b, alpha));
    }
}
