//! A thread that wakes at the tick rate.

use crate::time::{Accumulator, TickRate};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

/// The last stretch before a deadline is slept. A condition variable can be interrupted, but on
/// Windows its timeout is only good to 16 ms.
pub(super) const LAST_STRETCH: Duration = Duration::from_millis(20);

/// A thread that calls a function at the tick rate, until it is dropped.
///
/// Its deadlines are absolute, so lateness doesn't add up: after a slow call the missed ones follow
/// at once, up to 250 ms of them. Use it to wake an event loop, which then calls
/// [`Scheduler::on_ticker`](crate::Scheduler::on_ticker). A browser has no threads: use the `web`
/// feature there.
///
/// ```
/// use fixed_loop::{TickRate, Ticker};
///
/// let (wake, woken) = std::sync::mpsc::channel();
/// let ticker = Ticker::spawn(TickRate::from_hz(120), move || _ = wake.send(()))?;
/// assert_eq!(woken.iter().take(3).count(), 3);
/// drop(ticker);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "dropping a ticker stops it"]
pub struct Ticker {
    shared: Arc<Shared>,
    thread: Option<thread::JoinHandle<()>>,
}

#[derive(Debug)]
struct Shared {
    start: Instant,
    countdown: Mutex<Countdown>,
    changed: Condvar,
}

#[derive(Debug)]
struct Countdown {
    accumulator: Accumulator,
    /// The time since the start that the accumulator has had. `wake_in` puts it in the future.
    counted: Duration,
    /// Calls to make once the clock has reached `counted`.
    owed: u32,
    stopped: bool,
}

impl Ticker {
    /// Starts the thread. The first call comes one period from now.
    ///
    /// If `wake` panics, the calls end.
    ///
    /// # Errors
    ///
    /// If the system can't start a thread.
    pub fn spawn(rate: TickRate, mut wake: impl FnMut() + Send + 'static) -> io::Result<Self> {
        let accumulator = Accumulator::new(rate);
        let countdown = Countdown { accumulator, counted: Duration::ZERO, owed: 0, stopped: false };
        let shared = Arc::new(Shared {
            start: Instant::now(),
            countdown: countdown.into(),
            changed: Condvar::new(),
        });
        let theirs = Arc::clone(&shared);
        let thread = thread::Builder::new().name("ticker".into()).spawn(move || {
            while theirs.wait_for_deadline() {
                wake();
            }
        })?;
        Ok(Self { shared, thread: Some(thread) })
    }

    /// Changes the rate. The part of a period that has passed stays that part.
    pub fn set_rate(&self, rate: TickRate) {
        self.shared.change(|countdown| {
            if rate != countdown.accumulator.rate() {
                countdown.count_up_to(self.shared.start.elapsed());
                countdown.accumulator.set_rate(rate);
            }
        });
    }

    /// The rate.
    #[must_use]
    pub fn rate(&self) -> TickRate {
        self.shared.lock().accumulator.rate()
    }

    /// Moves the next call to `delay` from now. Later ones follow it at the rate.
    ///
    /// Pass [`Scheduler::until_next_tick`](crate::Scheduler::until_next_tick) after each wake-up, and
    /// each one finds exactly one tick due. A call that is under 20 ms away can't be brought forward.
    pub fn wake_in(&self, delay: Duration) {
        let counted = self.shared.start.elapsed().saturating_add(delay);
        self.shared.change(|countdown| {
            countdown.accumulator = Accumulator::new(countdown.accumulator.rate());
            (countdown.counted, countdown.owed) = (counted, 1);
        });
    }
}

/// Waits for a call that is under way, or for at most 20 ms. No call comes afterwards.
impl Drop for Ticker {
    fn drop(&mut self) {
        self.shared.change(|countdown| countdown.stopped = true);
        // `wake` itself may drop the ticker, and a thread can't wait for its own end.
        let current = thread::current().id();
        if let Some(thread) = self.thread.take().filter(|thread| thread.thread().id() != current) {
            _ = thread.join();
        }
    }
}

impl Shared {
    /// Returns false once the ticker is stopped.
    fn wait_for_deadline(&self) -> bool {
        let mut countdown = self.lock();
        while !countdown.stopped {
            let Some(wait) = countdown.take_call_or_wait(self.start.elapsed()) else { return true };
            countdown = if wait > LAST_STRETCH {
                let woken = self.changed.wait_timeout(countdown, wait - LAST_STRETCH);
                woken.unwrap_or_else(PoisonError::into_inner).0
            } else {
                drop(countdown);
                thread::sleep(wait);
                self.lock()
            };
        }
        false
    }

    fn change(&self, change: impl FnOnce(&mut Countdown)) {
        change(&mut self.lock());
        self.changed.notify_one();
    }

    fn lock(&self) -> MutexGuard<'_, Countdown> {
        self.countdown.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Countdown {
    fn count_up_to(&mut self, now: Duration) {
        let due = self.accumulator.advance(now.saturating_sub(self.counted)).ticks();
        (self.counted, self.owed) = (self.counted.max(now), self.owed.saturating_add(due));
    }

    fn take_call_or_wait(&mut self, now: Duration) -> Option<Duration> {
        if now < self.counted {
            return Some(self.counted - now);
        }
        if self.owed == 0 {
            self.count_up_to(now);
        }
        if self.owed == 0 {
            return Some(self.accumulator.until_next_tick());
        }
        self.owed -= 1;
        None
    }
}
