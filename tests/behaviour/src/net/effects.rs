use fixed_loop::net::{Effect::*, Effects};
use std::ops::Range;

/// Runs the ticks, with a bang in each of `bangs`, and returns the plays and the cancels.
fn run(sounds: &mut Effects<&str>, ticks: Range<u64>, bangs: &[u64]) -> [usize; 2] {
    for tick in ticks {
        sounds.begin_tick(tick);
        bangs.iter().filter(|&&at| at == tick).for_each(|_| sounds.emit("bang"));
    }
    let news: Vec<_> = sounds.drain().collect();
    [Play("bang"), Cancel("bang")].map(|kind| news.iter().filter(|&&effect| effect == kind).count())
}

#[test]
fn a_tick_that_runs_again_or_an_effect_that_moves_plays_nothing_new() {
    let sounds = &mut Effects::new();
    assert_eq!(run(sounds, 0..20, &[3, 3, 10, 18]), [4, 0]);
    assert_eq!(run(sounds, 2..20, &[3, 3, 10, 18]), [0, 0]);
    assert_eq!(run(sounds, 2..40, &[2, 4, 15, 23]), [0, 0]);
}

#[test]
fn what_never_happened_is_cancelled_after_the_tolerance() {
    let sounds = &mut Effects::new().with_tolerance(3);
    assert_eq!(run(sounds, 0..12, &[10]), [1, 0]);
    assert_eq!(run(sounds, 5..13, &[]), [0, 0]);
    assert_eq!(run(sounds, 13..14, &[]), [0, 1]);
    assert_eq!(run(sounds, 14..15, &[14]), [1, 0]);
    assert_eq!(run(sounds, 14..30, &[18]), [1, 1]);
}

#[test]
fn an_effect_that_moves_past_the_confirmed_tick_is_heard_once() {
    let sounds = &mut Effects::new();
    assert_eq!(run(sounds, 0..20, &[10]), [1, 0]);
    assert_eq!(run(sounds, 12..20, &[13]), [0, 0]);
    assert_eq!(run(sounds, 20..40, &[]), [0, 0]);
}

#[test]
fn steady_fire_is_all_heard_through_steady_rollbacks() {
    for interval in 1..12 {
        let (sounds, shots) = (&mut Effects::new(), Vec::from_iter((0..200).step_by(interval)));
        let frame = |now: u64| {
            run(sounds, if now % 3 == 0 { now.saturating_sub(5) } else { now }..now + 1, &shots)
        };
        let heard =
            (0..200).map(frame).fold([0, 0], |all, news| [all[0] + news[0], all[1] + news[1]]);
        assert_eq!(heard, [shots.len(), 0]);
    }
}

#[test]
fn a_crowd_of_effects_takes_linear_time() {
    #[derive(Clone)]
    struct Spark<'a>(u64, &'a std::cell::Cell<u64>);

    impl PartialEq for Spark<'_> {
        fn eq(&self, other: &Self) -> bool {
            self.1.set(self.1.get() + 1);
            self.0 == other.0
        }
    }

    let (comparisons, mut sparks) = (std::cell::Cell::new(0), Effects::new());
    let mut play = |first: u64| {
        for tick in 0..8 {
            sparks.begin_tick(tick);
            (0..2000).for_each(|id| sparks.emit(Spark(first + 2000 * tick + id, &comparisons)));
        }
        sparks.drain().filter(|effect| matches!(effect, Play(_))).count()
    };
    assert_eq!([0, 0, 100_000].map(&mut play), [16_000, 0, 16_000]);
    assert!(comparisons.get() < 2 * 16_000 * 128, "{}", comparisons.get());
}
