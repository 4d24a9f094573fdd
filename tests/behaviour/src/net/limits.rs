//! Nothing that comes from a network, in any order, does harm.

use super::RATE;
use crate::ms;
use fixed_loop::net::*;
use fixed_loop::{Button, FixedLoop, Tick, TickRate};
use std::time::Duration;

struct Everything {
    others: Snapshots<f32>,
    past: History<f32>,
    me: Prediction<f32, Button>,
    inputs: InputBuffer<Button>,
    sounds: Effects<u8>,
}

fn walk(x: &mut f32, _: &Tick<f32, Button>) {
    *x += 1.0;
}

impl Everything {
    fn new(rate: TickRate) -> Self {
        let (others, past) = (Snapshots::new(rate), History::new(rate, ms(500)));
        let me = Prediction::new(FixedLoop::new(rate, 0.0));
        Self { others, past, me, inputs: InputBuffer::new(rate), sounds: Effects::new() }
    }
}

#[test]
fn random_operations_never_panic_and_take_little_memory() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rate = [RATE, TickRate::from_ratio(1, 9), TickRate::from_hz(500)][seed as usize % 3];
        let counts = allocation_counter::measure(|| {
            let Everything { mut others, mut past, mut me, mut inputs, mut sounds } =
                Everything::new(rate);
            let mut last = None;
            for _ in 0..5_000 {
                let mut tick = || {
                    let near = [
                        me.game().tick_index(),
                        0,
                        u64::MAX,
                        1 << 62,
                        random.u64(..) >> random.u32(..64),
                    ];
                    near[random.usize(..12).saturating_sub(7)]
                        .wrapping_add_signed(random.i64(-150..50))
                };
                let (tick, other, mut out) = (tick(), tick(), 0.0);
                let elapsed =
                    [ms(0), ms(7), ms(16), ms(300), ms(9_000), Duration::MAX][random.usize(..6)];
                match random.u8(..14) {
                    0 if others.insert(tick, 1.0) == Observed::Restarted => last = None,
                    0 | 1 => others.advance(elapsed),
                    2 => _ = others.interpolate_into(&mut out),
                    3 => past.insert(tick, 1.0),
                    4 => {
                        _ = past.sample_into(
                            Moment::new(tick, f32::from_bits(random.u32(..))),
                            &mut out,
                        )
                    }
                    5 => _ = me.advance(elapsed, walk),
                    6 => _ = me.confirm(tick, &random.f32(), walk),
                    7 => me.acknowledge(inputs.receipt()),
                    8 => {
                        let forged = postcard::to_allocvec(&(
                            tick,
                            other,
                            Some(random.i32(..) >> random.u32(..32)),
                        ));
                        me.acknowledge(postcard::from_bytes(&forged.unwrap()).unwrap());
                    }
                    9 => _ = inputs.insert(tick, Button::new()),
                    10 => _ = inputs.take(tick),
                    11 => sounds.begin_tick(tick),
                    12 => sounds.emit(random.u8(..3)),
                    _ => _ = sounds.drain().count(),
                }
                me.interpolate_into(&mut out);
                assert!(
                    out.is_finite()
                        && me.lead().is_finite()
                        && me.unacknowledged().count() <= 3_000
                );
                assert!(
                    others.moment() >= std::mem::replace(&mut last, others.moment()),
                    "seed {seed}"
                );
            }
        });
        assert!(counts.bytes_max < 500_000, "{} bytes with seed {seed}", counts.bytes_max);
    }
}

#[test]
fn a_day_allocates_nothing_once_under_way() {
    const SLOW: TickRate = TickRate::from_hz(10);
    let Everything { mut others, mut past, mut me, mut inputs, mut sounds } = Everything::new(SLOW);
    let mut drawn = 0.0;
    let mut play = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            me.advance(SLOW.period(), walk);
            me.unacknowledged().for_each(|(tick, input)| _ = inputs.insert(tick, *input));
            _ = inputs.take(tick);
            past.insert(tick, tick as f32);
            others.insert(tick, tick as f32);
            others.advance(SLOW.period());
            others.interpolate_into(&mut drawn);
            me.acknowledge(inputs.receipt());
            // Every hundredth guess is wrong.
            me.confirm(tick, &((tick + tick / 100) as f32), walk);
            me.interpolate_into(&mut drawn);
            sounds.begin_tick(tick);
            (tick % 9 == 0).then(|| sounds.emit(0));
            sounds.drain().for_each(drop);
        }
    };
    play(0..1_200);
    assert_eq!(allocation_counter::measure(|| play(1_200..864_000)).count_total, 0);
    assert!((drawn - 872_640.0).abs() < 9.0, "{drawn}");
}
