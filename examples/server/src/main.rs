//! A headless 64 Hz loop that sleeps until each tick, and stops cleanly when one returns an error.

use fixed_loop::{FixedLoop, FrameClock, Interpolate, Tick, TickRate};
use std::time::{Duration, Instant};

const RATE: TickRate = TickRate::from_hz(64);

#[derive(Interpolate)]
struct Match {
    players: u32,
    seconds: f32,
}

#[derive(Debug, PartialEq)]
struct EveryoneLeft {
    tick: u64,
}

fn simulate(state: &mut Match, tick: &Tick<Match>) -> Result<(), EveryoneLeft> {
    state.seconds += tick.dt();
    if tick.index() % 32 == 31 {
        state.players -= 1;
        println!("{:.2} s: a player left, and {} remain", state.seconds, state.players);
    }
    if state.players == 0 { Err(EveryoneLeft { tick: tick.index() }) } else { Ok(()) }
}

/// `sleep` waits for the given time, and returns what the clock then says.
fn serve(
    game: &mut FixedLoop<Match>,
    mut sleep: impl FnMut(Duration) -> Duration,
) -> Result<std::convert::Infallible, EveryoneLeft> {
    // A clock starts at its first lap. If that came after the first sleep, every tick would be late.
    let mut clock = FrameClock::new();
    clock.lap_at(sleep(Duration::ZERO));
    loop {
        let due = game.add_time(clock.lap_at(sleep(game.until_next_tick())));
        if !due.dropped().is_zero() {
            eprintln!("overloaded: skipped {:?}", due.dropped());
        }
        while let Some((state, tick)) = game.next_tick() {
            simulate(state, &tick)?;
        }
    }
}

fn main() {
    let mut game = FixedLoop::new(RATE, Match { players: 4, seconds: 0.0 });
    let start = Instant::now();
    let Err(EveryoneLeft { tick }) = serve(&mut game, |wait| {
        std::thread::sleep(wait);
        start.elapsed()
    });
    println!("stopped at tick {tick}, after {:.2?}: everyone left", start.elapsed());
}

#[test]
fn an_error_stops_the_loop_and_leaves_later_ticks_unrun() {
    let mut game = FixedLoop::new(RATE, Match { players: 1, seconds: 0.0 });
    let mut now = Duration::ZERO;
    let oversleep = |wait| {
        now += wait + RATE.period() * 2;
        now
    };
    assert_eq!(serve(&mut game, oversleep), Err(EveryoneLeft { tick: 31 }));
    assert_eq!((game.tick_index(), game.ticks_owed()), (32, 1));
}

#[test]
fn every_tick_is_on_time() {
    let (mut game, mut now) =
        (FixedLoop::new(RATE, Match { players: 1, seconds: 0.0 }), Duration::ZERO);
    _ = serve(&mut game, |wait| {
        now += wait;
        now
    });
    assert_eq!((game.tick_index(), now), (32, RATE.period() * 32));
}
