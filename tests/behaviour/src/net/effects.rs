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
