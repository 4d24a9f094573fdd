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

/// `sleep` waits for the given time, and returns how much really passed.
fn serve(
    game: &mut FixedLoop<Match>,
    mut sleep: impl FnMut(Duration) -> Duration,
) -> Result<std::convert::Infallible, EveryoneLeft> {
    loop {
        let due = game.add_time(sleep(game.until_next_tick()));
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
    let (start, mut clock) = (Instant::now(), FrameClock::new());
    let Err(EveryoneLeft { tick }) = serve(&mut game, |wait| {
        std::thread::sleep(wait);
        clock.lap()
    });
    println!("stopped at tick {tick}, after {:.2?}: everyone left", start.elapsed());
}

#[test]
fn an_error_stops_the_loop_and_leaves_later_ticks_unrun() {
    let mut game = FixedLoop::new(RATE, Match { players: 1, seconds: 0.0 });
    let oversleep = |wait| wait + RATE.period() * 2;
    assert_eq!(serve(&mut game, oversleep), Err(EveryoneLeft { tick: 31 }));
    assert_eq!((game.tick_index(), game.ticks_owed()), (32, 1));
}
