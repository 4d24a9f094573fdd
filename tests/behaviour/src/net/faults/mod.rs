//! It recovers, whatever has happened to either end. `SEEDS=2000` asks for more runs.

mod sim;

use fastrand::Rng;
use sim::{Backlog, End::*, Fault, Fault::*, Record, Setup, play};
use std::ops::Range;

/// 60 Hz, with a ping of 80 ms.
fn usual(faults: &[(Range<f64>, Fault)]) -> Setup {
    let faults = faults.to_vec();
    Setup {
        hz: 60,
        every: 3,
        fps: 60.0,
        delay: 0.04,
        loss: 0.0,
        most_inputs: 32,
        first_tick: 1000,
        faults,
        seed: 1,
    }
}

fn random_setup(seed: u64) -> Setup {
    let random = &mut Rng::with_seed(seed);
    let hz: u32 = random.choice([1, 2, 5, 10, 20, 30, 60, 60, 128, 240]).unwrap();
    let every = random.u64(1..=u64::from(hz / 20).clamp(1, 3));
    let (fps, delay) =
        (random.choice([30.0, 60.0, 144.0]).unwrap(), 0.002 + 0.25 * random.f64().powi(2));
    let loss = if hz >= 20 { random.choice([0.0, 0.02, 0.1]).unwrap() } else { 0.0 };
    // Fewer than are made in a round trip could never keep up.
    let fewest = 2 + (1.5 * ((2.3 * delay + 2.0 / fps) * f64::from(hz) + every as f64)) as usize;
    let most_inputs = random.choice([fewest, 2 * fewest, usize::MAX]).unwrap();
    let first_tick = any_tick(random);
    let faults = (0..random.u8(1..4)).map(|_| random_fault(random)).collect();
    Setup { hz, every, fps, delay, loss, most_inputs, first_tick, faults, seed }
}

fn any_tick(random: &mut Rng) -> u64 {
    [0, random.u64(..300), random.u64(..100_000), random.u64(..1 << 36)][random.usize(..4)]
}

fn random_fault(random: &mut Rng) -> (Range<f64>, Fault) {
    let (start, length) = ((14.0 * random.f64() - 2.0).max(0.0), 0.1 * 300_f64.powf(random.f64()));
    let end = if random.bool() { Client } else { Server };
    let backlog = [Backlog::Delivered, Backlog::Dropped, Backlog::Trickles(random.usize(1..32))]
        [random.usize(..3)];
    let fault = match random.u8(..10) {
        0..4 => Stall { end, is_truthful: random.bool(), backlog },
        4 => Outage(end),
        5 | 6 => Restart(end, any_tick(random)),
        7 => Pause,
        8 => Slow(0.7 + 0.3 * random.f64()),
        _ => Junk,
    };
    (start..start + length, fault)
}

/// The longest delay of others, the longest lead and the slowest tap, from a time on.
fn worst(record: &Record, from: f64) -> [f64; 3] {
    let most = |values: &mut dyn Iterator<Item = f64>| values.fold(f64::MIN, f64::max);
    let frames = || record.frames.iter().filter(|frame| frame.time >= from);
    let taps = record.taps.iter().filter(|tap| tap.made_at >= from);
    [
        most(&mut frames().map(|frame| frame.delay.abs())),
        most(&mut frames().map(|frame| frame.lead.abs())),
        most(
            &mut taps.map(|tap| {
                tap.played.first().map_or(f64::INFINITY, |played| played.0 - tap.made_at)
            }),
        ),
    ]
}

fn check(setup: &Setup) -> Result<(), String> {
    let period = 1.0 / f64::from(setup.hz);
    let (soon, later, quiet) =
        (3_f64.max(5.0 * period), 5_f64.max(5.0 * period), 1.0 + 5.0 * period);
    let record = play(setup, later + 3.0 + quiet, quiet);
    let calm = play(&Setup { faults: Vec::new(), ..setup.clone() }, 14.0 + quiet, quiet);
    let least_lead = |record: &Record, from| {
        let frames = record.frames.iter().filter(|frame| frame.time >= from);
        frames.map(|frame| frame.lead).fold(f64::MAX, f64::min)
    };
    let shortfall = least_lead(&calm, 5.0) - least_lead(&record, record.well_at + soon);
    let calm = worst(&calm, 5.0);
    let [delay, _, tap] = worst(&record, record.well_at + soon);
    let [_, lead, later_tap] = worst(&record, record.well_at + later);

    let is_near = |found: f64, calm: f64| found < 1.25 * calm + 0.1_f64.max(period);
    let may_restart = setup.faults.iter().any(|fault| matches!(fault.1, Restart(Server, _) | Junk));
    let is_doubled = |tap: &sim::Tap| !tap.played.is_sorted_by(|a, b| a.1 < b.1);
    let laws = [
        ("no tap is doubled", !record.taps.iter().any(is_doubled)),
        ("no later tap is lost", tap.is_finite()),
        ("every tap is a press, and the prediction ends right", record.errors == [0, 0]),
        ("the lead is long enough", shortfall < 0.1_f64.max(1.5 * period)),
        ("the delay is near its usual", is_near(delay, calm[0])),
        ("the lead is near its usual", is_near(lead, calm[1]) && is_near(later_tap, calm[2])),
        (
            "time goes back only at a restart",
            record.steps_back[0] == 0 && (may_restart || record.steps_back[1] == 0),
        ),
    ];
    let Some((law, _)) = laws.into_iter().find(|law| !law.1) else { return Ok(()) };
    Err(format!(
        "{law}: {:.2?} beside {calm:.2?}, well at {:.1}, in {setup:.2?}",
        [delay, lead, later_tap],
        record.well_at
    ))
}

#[test]
fn every_run_recovers() {
    let seeds = std::env::var("SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let failures: Vec<_> = (0..seeds).filter_map(|seed| check(&random_setup(seed)).err()).collect();
    assert!(
        failures.is_empty(),
        "{} of {seeds} runs failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

const fn stall(is_truthful: bool, backlog: Backlog) -> Fault {
    Stall { end: Client, is_truthful, backlog }
}

#[test]
fn the_reported_cases_recover() {
    let setups = [
        Setup {
            loss: 0.1,
            most_inputs: usize::MAX,
            ..usual(&[(5.0..15.0, stall(false, Backlog::Delivered))])
        },
        usual(&[(0.2..3.2, stall(true, Backlog::Delivered))]),
        usual(&[(9.0..9.5, Restart(Server, 0))]),
        Setup { delay: 0.15, ..usual(&[(9.0..9.4, Pause)]) },
        Setup { delay: 0.3, most_inputs: 99, ..usual(&[(9.0..14.0, Slow(0.5))]) },
        usual(&[(5.0..10.0, stall(true, Backlog::Trickles(31)))]),
        Setup { first_tick: 0, ..usual(&[(0.0..0.5, Junk), (0.0..0.5, Outage(Client))]) },
    ];
    setups.iter().for_each(|setup| check(setup).unwrap());
}

#[test]
fn no_tap_is_lost_after_a_stall_of_the_client_or_on_joining_or_at_1_hz() {
    let backlogs = [Backlog::Delivered, Backlog::Dropped, Backlog::Trickles(31)];
    let stalls = backlogs.into_iter().flat_map(|backlog| {
        [true, false].map(|truthful| usual(&[(5.0..8.0, stall(truthful, backlog))]))
    });
    for setup in stalls.chain([Setup { hz: 1, every: 1, ..usual(&[]) }]) {
        for seed in 0..6 {
            let record =
                play(&Setup { seed, ..setup.clone() }, 40.0 / f64::from(setup.hz).sqrt(), 5.0);
            // What hadn't been sent when it stalled is too old by its end.
            let lost = record
                .taps
                .iter()
                .filter(|tap| tap.played.len() != 1 && !(4.9..5.0).contains(&tap.made_at));
            assert_eq!(lost.map(|tap| tap.made_at).collect::<Vec<_>>(), [0.0; 0], "{setup:?}");
        }
    }
}

#[test]
fn an_overloaded_server_costs_little() {
    let calm = worst(&play(&usual(&[]), 20.0, 1.0), 5.0);
    for pace in [0.98, 0.8] {
        let mut record = play(&usual(&[(0.0..40.0, Slow(pace))]), 1.0, 2.0);
        record.frames.retain(|frame| (3.0..40.0).contains(&frame.time));
        let bad =
            record.frames.iter().filter(|frame| !(0.5..1.5).contains(&frame.speeds[0])).count();
        let [delay, _, tap] = worst(&record, 5.0);
        println!(
            "at {pace}: {bad} bad of {}, a delay of {delay:.3} and taps in {tap:.3}, beside {calm:.3?}",
            record.frames.len()
        );
        assert!(bad * 50 < record.frames.len() && delay < calm[0] + 0.05 && tap < calm[2] + 0.06);
    }
}

#[test]
fn your_own_player_never_leaps_on_a_slow_link_with_spikes() {
    for spike in [0.1, 0.3] {
        let record = play(
            &Setup { delay: 0.2, most_inputs: 120, ..usual(&[(4.0..30.0, Spikes(spike))]) },
            1.0,
            1.0,
        );
        let speeds =
            record.frames.iter().filter(|frame| frame.time > 0.5).map(|frame| frame.speeds[1]);
        assert!(
            speeds.clone().all(|speed| (0.2..1.5).contains(&speed)),
            "{}",
            speeds.fold(0.0, f64::max)
        );
    }
}
