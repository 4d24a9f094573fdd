//! `ThreadedLoop` on a real thread. Its timing is tested beside its code, with a clock fed by hand.

use crate::ms;
use fixed_loop::{Button, Buttons, FixedLoop, ThreadedLoop, TickRate};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::{sync::mpsc, thread};

const RATE: TickRate = TickRate::from_hz(500);

#[test]
fn a_tick_that_is_stuck_holds_up_no_frame_and_loses_no_input() {
    let ((entered, has_entered), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let mut game =
        ThreadedLoop::spawn(FixedLoop::<u32, Button>::new(RATE, 0), move |presses, tick| {
            *presses += tick.input().presses();
            _ = (entered.send(()), released.recv());
        })
        .unwrap();
    has_entered.recv().unwrap();
    for _ in 0..100 {
        game.input_mut().press();
        game.input_mut().release();
        game.advance();
    }
    game.edit(|game| game.set_speed(0.0));
    game.input_mut().press();
    drop(release);
    let mut game = game.stop();
    assert_eq!((game.take_input().presses() + game.current(), game.speed()), (101, 0.0));
}

#[test]
fn a_panic_in_a_tick_reaches_the_frames() {
    type Game = ThreadedLoop<u32>;
    let calls: [fn(Game); 3] = [
        |mut game| {
            loop {
                game.advance();
                thread::yield_now();
            }
        },
        |game| _ = game.stop(),
        drop,
    ];
    for call in calls {
        let (entered, has_entered) = mpsc::channel();
        let game = ThreadedLoop::spawn(FixedLoop::new(RATE, 0), move |_, _| {
            _ = entered.send(());
            resume_unwind(Box::new("out of fuel"))
        });
        has_entered.recv().unwrap();
        let payload = catch_unwind(AssertUnwindSafe(|| call(game.unwrap()))).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"out of fuel"));
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let game = FixedLoop::<Vec<f32>, Buttons<u8>>::new(RATE, vec![0.0; 100]);
    let mut game =
        ThreadedLoop::spawn(game, |all, _| all.iter_mut().for_each(|x| *x += 1.0)).unwrap();
    let mut drawn = game.interpolated();
    let counts = allocation_counter::measure(|| {
        for frame in 0.. {
            game.input_mut().set(7, frame / 100 % 2 == 0);
            game.advance();
            game.interpolate_into(&mut drawn);
            thread::sleep(ms(1));
            if game.tick_index() > 50 {
                break;
            }
        }
    });
    assert!(counts.count_total == 0 && drawn[0] > 40.0, "{counts:?}");
}
