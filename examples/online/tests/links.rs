//! What `fixed_loop::net` promises, on seeded simulated links.

use fixed_loop::net::{InputBuffer, Prediction};
use fixed_loop::{Button, FixedLoop, Tick, TickInput};
use online::clocks::{compare, links, summary};
use online::link::{Conditions, Link};
use online::protocol::RATE;
use std::time::Duration;

#[test]
fn far_fewer_bad_frames_than_mirror_at_no_more_delay() {
    let scores = links().map(|(_, conditions)| compare(conditions, 2));
    let (fewer, delay) = summary(&scores);
    assert!(fewer >= 15.0 && delay <= 1.0, "{fewer} times fewer, at {delay} times the delay");
    assert!(scores.iter().all(|[ours, _]| ours.backwards == 0));
}

#[derive(TickInput, Clone, Default)]
struct Input(Button, #[tick_input(delta)] i64);

/// The presses and the movement so far.
type Tally = (u32, i64);

fn count(tally: &mut Tally, tick: &Tick<Tally, Input>) {
    *tally = (tally.0 + tick.input().0.presses(), tally.1 + tick.input().1);
}

#[test]
fn every_press_reaches_the_server_once_and_nearly_all_in_time() {
    let (loss, duplicates, outage) = (0.1, 0.05, Some((300.0, 10_000.0)));
    let conditions =
        Conditions { delay: 60.0, jitter: 25.0, loss, duplicates, outage, ..Conditions::default() };
    for seed in 0..24 {
        let (fps, start) =
            ([30, 60, 144][seed as usize % 3], [100_000, 0, 70, 100_000][seed as usize % 4]);
        let (mut up, mut down) =
            (Link::new(conditions, 2 * seed), Link::new(conditions, 2 * seed + 1));
        let (mut me, mut inputs) =
            (Prediction::new(FixedLoop::new(RATE, (0, 0))), InputBuffer::new(RATE));
        let (mut truth, mut sent, mut random) =
            (FixedLoop::<Tally>::new(RATE, (0, 0)), (0, 0), fastrand::Rng::with_seed(seed));
        truth.set_tick_index(start);
        let (mut frames, mut guesses, mut leads, mut claimed) = (0, 0, Vec::new(), 0.0);

        for millis in 0..64_000 {
            let now = f64::from(millis);
            while let Some::<Vec<(u64, Input)>>(packet) = up.receive(now) {
                packet.into_iter().for_each(|(tick, input)| _ = inputs.insert(tick, input));
            }
            truth.add_time(Duration::from_millis(1));
            while truth.skip_tick() {
                guesses += u32::from(millis > 5_000 && !inputs.contains(truth.tick_index()));
                truth.tick_with(&inputs.take(truth.tick_index()), count);
                if truth.tick_index().is_multiple_of(3) {
                    down.send(now, (truth.tick_index(), *truth.current(), inputs.receipt()));
                }
            }
            if millis * fps / 1000 < frames {
                continue;
            }
            frames += 1;
            while let Some((tick, state, receipt)) = down.receive(now) {
                me.acknowledge(receipt);
                me.confirm(tick, &state, count);
            }
            if millis < 62_000 {
                let (Input(button, movement), down, by) =
                    (me.input_mut(), random.bool(), random.i64(-9..20));
                sent = (sent.0 + u32::from(down && !button.is_down()), sent.1 + by);
                button.set(down);
                *movement += by;
            }
            me.advance(Duration::from_secs(1) / fps, count);
            up.send(now, me.unacknowledged().map(|(tick, input)| (tick, input.clone())).collect());
            if millis > 5_000 {
                leads.push(me.game().tick_index() as f64 - truth.tick_index() as f64);
                claimed += me.lead();
            }
        }
        let [lead, claimed] =
            [leads.iter().sum(), claimed].map(|sum: f64| sum / leads.len() as f64);
        println!(
            "seed {seed}, {fps} fps: {guesses} guesses, a lead of {lead:.1}, said to be {claimed:.1}"
        );
        assert_eq!((*truth.current(), *me.game().current()), (sent, sent), "seed {seed}");
        // Six outages cover 108 ticks.
        assert!(guesses < 135 && lead < 10.0 && (lead - claimed).abs() < 2.0, "seed {seed}");
    }
}
