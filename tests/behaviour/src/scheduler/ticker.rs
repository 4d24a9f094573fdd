//! Real threads, so these sleep and count loosely.

use crate::ms;
use fixed_loop::{TickRate, Ticker};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{thread::sleep, time::Instant};

fn spawn(rate: TickRate) -> (Ticker, Receiver<()>) {
    let (wake, woken) = mpsc::channel();
    (Ticker::spawn(rate, move || _ = wake.send(())).unwrap(), woken)
}

#[test]
fn slow_calls_do_not_add_up() {
    let (wake, woken) = mpsc::channel();
    let start = Instant::now();
    let ticker = Ticker::spawn(TickRate::from_hz(120), move || {
        _ = wake.send(());
        sleep(ms(4));
    });
    sleep(ms(1500));
    let (calls, due) = (woken.try_iter().count() as f64, start.elapsed().as_secs_f64() * 120.0);
    // Sleeping one period after each call would give two thirds.
    assert!(ticker.is_ok() && calls > 0.8 * due && calls <= due, "{calls} of {due}");
}

#[test]
fn drop_stops_it_without_waiting_for_the_deadline() {
    let (ticker, woken) = spawn(TickRate::from_ratio(1, 3600));
    sleep(ms(20));
    drop(ticker);
    assert_eq!(woken.try_recv(), Err(TryRecvError::Disconnected));
}

#[test]
fn a_sleeping_ticker_takes_a_new_rate_or_deadline() {
    let changes: [fn(&Ticker); 2] = [|t| t.set_rate(TickRate::from_hz(100)), |t| t.wake_in(ms(5))];
    for change in changes {
        let (ticker, woken) = spawn(TickRate::from_ratio(1, 3600));
        sleep(ms(20));
        change(&ticker);
        assert_eq!(woken.recv_timeout(ms(30_000)), Ok(()));
    }
}

#[test]
fn a_new_rate_does_not_apply_to_the_time_before_it() {
    let (ticker, woken) = spawn(TickRate::from_ratio(1, 3600));
    sleep(ms(300));
    let start = Instant::now();
    ticker.set_rate(TickRate::from_hz(120));
    sleep(ms(30));
    let calls = woken.try_iter().count() as f64;
    assert!(calls <= start.elapsed().as_secs_f64() * 120.0 + 1.0, "{calls} calls");
}
