//! Gamepads that come and go lose nothing.

use crate::ms;
use fixed_loop::{Button, DeltaSplit, FixedLoop, TickInput, TickRate};
use std::collections::{BTreeMap, HashMap};

#[derive(TickInput, Default, PartialEq, Debug)]
struct Pad {
    jump: Button,
    #[tick_input(held)]
    stick: f32,
    #[tick_input(delta)]
    dial: i32,
}

/// `plug` gives a pad, plugging it in if need be.
fn conserves<I: TickInput + Default>(
    plug: fn(&mut I, usize) -> &mut Pad,
    unplug: fn(&mut I, usize),
    pads: fn(&I) -> Vec<&Pad>,
) {
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let split = if seed % 2 == 0 { DeltaSplit::Even } else { DeltaSplit::ByTime };
        let mut game = FixedLoop::<(), I>::new(TickRate::from_hz(60), ()).with_delta_split(split);
        let (mut sent, mut seen, mut last) = ((0, 0), (0, 0, 0), 0);
        for frame in 0..200 {
            let (input, index) = (game.input_mut(), random.usize(..3));
            if frame >= 190 {
                (0..3).rev().for_each(|index| unplug(input, index));
            } else if random.u8(..4) == 0 {
                unplug(input, index);
            } else {
                let (pad, down) = (plug(input, index), random.bool());
                sent = (sent.0 + u32::from(down && !pad.jump.is_down()), sent.1 + 7);
                pad.jump.set(down);
                (pad.stick, pad.dial) = (1.0, 7);
            }
            let elapsed = ms(if frame < 190 { random.u64(..40) } else { 20 });
            game.advance(elapsed, |(), tick| {
                last = pads(tick.input()).len();
                for Pad { jump, dial, .. } in pads(tick.input()) {
                    seen = (seen.0 + jump.presses(), seen.1 + jump.releases(), seen.2 + dial);
                }
            });
        }
        assert_eq!((seen, last), ((sent.0, sent.0, sent.1), 0), "seed {seed}");
    }
}

#[test]
fn in_an_option() {
    conserves::<Option<Pad>>(
        |pad, _| pad.get_or_insert_default(),
        |pad, _| *pad = None,
        |pad| pad.iter().collect(),
    );
}

#[test]
fn in_a_vec() {
    fn plug(pads: &mut Vec<Pad>, index: usize) -> &mut Pad {
        pads.resize_with(pads.len().max(index + 1), Pad::default);
        &mut pads[index]
    }
    conserves(plug, Vec::truncate, |pads| pads.iter().collect());
}

#[test]
fn in_a_map() {
    macro_rules! check {
        ($($map:ident)*) => {$(
            conserves::<$map<usize, Pad>>(
                |pads, id| pads.entry(id).or_default(),
                |pads, id| _ = pads.remove(&id),
                |pads| pads.values().collect(),
            );
        )*};
    }
    check!(HashMap BTreeMap);
}
