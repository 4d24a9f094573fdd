//! Runs contenders through criterion, and collects their times.

use criterion::Criterion;
use std::{fs, path::PathBuf, time::Duration};

/// Contenders take turns and each keeps its best, since a shared machine slows for seconds at a time.
const ROUNDS: usize = 10;

pub struct Race {
    pub work: String,
    /// Nanoseconds for each element. Ours is first.
    pub times: Vec<(&'static str, f64)>,
}

pub struct Races {
    criterion: Criterion,
    finished: Vec<Race>,
}

pub fn output_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("speed")
}

impl Races {
    pub fn new() -> Self {
        // An earlier run's figures must not pass for this one's.
        _ = fs::remove_dir_all(output_folder());
        let criterion = Criterion::default()
            .output_directory(&output_folder())
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(250))
            .sample_size(10)
            .nresamples(2_000);
        Self { criterion: criterion.configure_from_args(), finished: Vec::new() }
    }

    /// All contenders work on the same `data`, so that none is luckier in where its memory lies.
    pub fn run<T>(
        &mut self,
        work: &str,
        elements: usize,
        data: &mut T,
        contenders: &[Contender<T>],
    ) {
        let mut times: Vec<_> = contenders.iter().map(|&(name, _)| (name, f64::INFINITY)).collect();
        for round in 0..ROUNDS {
            for (index, (_, contender)) in contenders.iter().enumerate() {
                let id =
                    format!("{work} {index} {round}").replace(|c: char| !c.is_alphanumeric(), "_");
                self.criterion.bench_function(&id, |bencher| {
                    bencher.iter(|| contender(std::hint::black_box(data)))
                });
                let nanos = median(&id).unwrap_or(f64::INFINITY);
                times[index].1 = times[index].1.min(nanos / elements as f64);
            }
            if times.iter().any(|(_, nanos)| nanos.is_infinite()) {
                return;
            }
        }
        self.finished.push(Race { work: work.into(), times });
    }

    pub fn finish(self) -> Vec<Race> {
        self.finished
    }
}

pub type Contender<T> = (&'static str, fn(&mut T));

/// `None` if it was filtered out, or only run once as a test.
fn median(id: &str) -> Option<f64> {
    let estimates = fs::read(output_folder().join(id).join("new/estimates.json")).ok()?;
    serde_json::from_slice::<serde_json::Value>(&estimates).ok()?["median"]["point_estimate"]
        .as_f64()
}

pub const SIZES: [(usize, &str); 3] =
    [(1_000, "1,000"), (100_000, "100,000"), (1_000_000, "1,000,000")];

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
        fn each<T>(previous: &[T], next: &[T], out: &mut [T], blend: impl Fn(&T, &T) -> T) {
            for ((a, b), out) in previous.iter().zip(next).zip(out) {
                *out = blend(a, b);
            }
        }
        let alpha = self.alpha;
        each(&self.previous, &self.next, &mut self.out, |a, b| blend(a, b, alpha));
    }
}
