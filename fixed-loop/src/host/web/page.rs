//! Passes the page's events to the scheduler.

use super::{Fallback, alarm::Alarm};
use crate::scheduler::{Game, Schedule, Scheduler};
use core::cell::{Cell, RefCell};
use core::time::Duration;
use std::rc::Rc;
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{Document, Performance, Window};

/// When the worker is this late, frames run its ticks, so that none is lost while it starts or dies.
const STAND_IN_AFTER: Duration = Duration::from_millis(50);
/// A page that is loading drops most of its first frames, which would pass for a slow display.
const LOADING_FRAMES: u32 = 6;
const VISIBILITY: &str = "visibilitychange";

pub(super) struct Page<G: Game> {
    pub(super) scheduler: RefCell<Scheduler<G>>,
    pub(super) fallback: Cell<Option<Fallback>>,
    pub(super) tick_when_hidden: Cell<bool>,
    /// Whether the time since the last wake-up was spent hidden, and so isn't owed.
    was_away: Cell<bool>,
    loading_frames_left: Cell<u32>,
    window: Window,
    document: Document,
    performance: Performance,
    alarm: RefCell<Option<Alarm>>,
    /// These hold the page, and so keep it alive until it is stopped.
    listeners: RefCell<Option<Listeners>>,
}

struct Listeners {
    frame: Closure<dyn FnMut(f64)>,
    frame_request: Option<i32>,
    visibility: Closure<dyn FnMut()>,
}

impl<G: Game + 'static> Page<G> {
    pub(super) fn start(scheduler: Scheduler<G>) -> Option<Rc<Self>> {
        // Anywhere else, even asking for the window panics.
        let window = cfg!(target_family = "wasm").then(web_sys::window)??;
        let page = Rc::new(Self {
            scheduler: RefCell::new(scheduler),
            fallback: Cell::new(None),
            tick_when_hidden: Cell::new(false),
            was_away: Cell::new(false),
            loading_frames_left: Cell::new(LOADING_FRAMES),
            document: window.document()?,
            performance: window.performance()?,
            window,
            alarm: RefCell::new(None),
            listeners: RefCell::new(None),
        });

        let visibility = page.listener(|page| _ = page.is_away());
        let callback = visibility.as_ref().unchecked_ref();
        page.document.add_event_listener_with_callback(VISIBILITY, callback).ok()?;
        let held = Rc::clone(&page);
        // The clone outlives a `stop` from within the call.
        let frame = Closure::new(move |millis| Rc::clone(&held).on_frame(to_duration(millis)));
        page.listeners.replace(Some(Listeners { frame, frame_request: None, visibility }));
        page.request_frame();

        match Alarm::start(page.listener(Self::on_alarm), page.listener(Self::on_worker_error)) {
            Ok(alarm) => _ = page.alarm.replace(Some(alarm)),
            Err(_) => page.fall_back(Fallback::WorkerForbidden),
        }
        Some(page)
    }

    fn listener(self: &Rc<Self>, handle: fn(&Self)) -> Closure<dyn FnMut()> {
        let held = Rc::clone(self);
        Closure::new(move || handle(&Rc::clone(&held)))
    }
}

impl<G: Game> Page<G> {
    pub(super) fn is_running(&self) -> bool {
        self.listeners.borrow().is_some()
    }

    pub(super) fn stop(&self) {
        self.alarm.take();
        if let Some(Listeners { frame_request, visibility, .. }) = &self.listeners.take() {
            let callback = visibility.as_ref().unchecked_ref();
            _ = self.document.remove_event_listener_with_callback(VISIBILITY, callback);
            _ = frame_request.map(|request| self.window.cancel_animation_frame(request));
        }
    }

    fn on_frame(&self, now: Duration) {
        self.request_frame();
        let late = match self.with_alarm(|alarm| alarm.watch(now)).transpose() {
            Ok(late) => late.unwrap_or_default(),
            Err(reason) => {
                self.fall_back(reason);
                Duration::ZERO
            }
        };
        self.wake(now, |scheduler| {
            if late > STAND_IN_AFTER {
                scheduler.on_ticker(now);
            }
            scheduler.on_frame(now);
            if let Some(left) = self.loading_frames_left.get().checked_sub(1) {
                self.loading_frames_left.set(left);
                scheduler.resettle();
            }
        });
    }

    fn on_alarm(&self) {
        self.with_alarm(Alarm::rang);
        let (now, hidden) = (self.now(), self.document.hidden());
        self.wake(
            now,
            |scheduler| {
                if hidden { scheduler.tick_up_to(now) } else { scheduler.on_ticker(now) }
            },
        );
    }

    fn on_worker_error(&self) {
        if let Some(reason) = self.with_alarm(|alarm| alarm.cause_of_error()) {
            self.fall_back(reason);
        }
    }

    /// Runs one wake-up, and sets the alarm for the next.
    fn wake(&self, now: Duration, run: impl FnOnce(&mut Scheduler<G>)) {
        // It is still borrowed only if the game has panicked.
        let Ok(mut scheduler) = self.scheduler.try_borrow_mut() else { return self.stop() };
        let delay = if self.is_away() {
            Duration::MAX
        } else {
            if self.was_away.take() {
                scheduler.skip_to(now);
            }
            if self.fallback.get().is_some() {
                scheduler.set_schedule(Schedule::Frame);
            }
            run(&mut scheduler);
            scheduler.until_next_tick(self.now())
        };
        self.with_alarm(|alarm| alarm.ring_within(self.now(), delay));
        if scheduler.has_exited() {
            self.stop();
        }
    }

    /// Whether time is stopped for a hidden tab. It remembers, for the return.
    fn is_away(&self) -> bool {
        let is_away = self.document.hidden() && !self.tick_when_hidden.get();
        self.was_away.set(self.was_away.get() || is_away);
        is_away
    }

    fn fall_back(&self, reason: Fallback) {
        self.fallback.set(Some(reason));
        self.alarm.take();
    }

    fn request_frame(&self) {
        if let Some(Listeners { frame, frame_request, .. }) = &mut *self.listeners.borrow_mut() {
            *frame_request =
                self.window.request_animation_frame(frame.as_ref().unchecked_ref()).ok();
        }
    }

    fn with_alarm<R>(&self, job: impl FnOnce(&mut Alarm) -> R) -> Option<R> {
        self.alarm.borrow_mut().as_mut().map(job)
    }

    fn now(&self) -> Duration {
        to_duration(self.performance.now())
    }
}

fn to_duration(millis: f64) -> Duration {
    Duration::try_from_secs_f64(millis / 1e3).unwrap_or_default()
}
