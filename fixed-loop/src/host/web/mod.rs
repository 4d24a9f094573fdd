//! Runs a [`Scheduler`] in a browser, from a Web Worker and `requestAnimationFrame`.
//!
//! The worker only keeps time: the game runs on the main thread, and there is no file to serve.
//! A content security policy must allow `worker-src blob:`, or the game runs under
//! [`Schedule::Frame`](crate::Schedule::Frame).
//!
//! ```no_run
//! use fixed_loop::{Button, Game, Scheduler, web};
//!
//! fn start(scheduler: Scheduler<impl Game<Input = Button> + 'static>) -> Result<(), web::Error> {
//!     let handle = web::run(scheduler)?;
//!     // In a `keydown` listener:
//!     handle.with(|scheduler| scheduler.input_mut().press());
//!     Ok(())
//! }
//! ```

mod alarm;
mod page;

use crate::scheduler::{Game, Scheduler};
use core::fmt;
use page::Page;
use std::rc::Rc;

/// Starts the game and returns at once. It runs until [`Handle::stop`] or
/// [`Frame::exit`](crate::Frame::exit), even if the handle is dropped.
///
/// It draws six frames before the scheduler settles, since a loading page's are ragged.
/// A hidden tab stops time and owes nothing on return, unless [`Handle::set_tick_when_hidden`]. A
/// page that has had no frame for half a second, such as an iframe scrolled away, counts as hidden.
///
/// # Errors
///
/// If this isn't the main thread of a web page.
pub fn run<G: Game + 'static>(scheduler: Scheduler<G>) -> Result<Handle<G>, Error> {
    Page::start(scheduler).map(Handle).ok_or(Error(()))
}

/// The way to a game that is running in a page. Clones lead to the same game.
pub struct Handle<G: Game>(Rc<Page<G>>);

impl<G: Game> Handle<G> {
    /// Lends the scheduler, to write input or change a setting. It works after a stop too.
    ///
    /// Returns `None` if the scheduler is in use: inside `with`, or one of the game's callbacks.
    pub fn with<R>(&self, job: impl FnOnce(&mut Scheduler<G>) -> R) -> Option<R> {
        self.0.scheduler.try_borrow_mut().ok().map(|mut scheduler| job(&mut scheduler))
    }

    /// Ends the worker, the animation frames and the listeners.
    pub fn stop(&self) {
        self.0.stop();
    }

    /// Whether the game has neither been stopped nor exited.
    #[must_use]
    pub fn is_running(&self) -> bool {
        self.0.is_running()
    }

    /// Why the game is held to [`Schedule::Frame`](crate::Schedule::Frame), if it is.
    #[must_use]
    pub fn fallback(&self) -> Option<Fallback> {
        self.0.fallback.get()
    }

    /// Keeps ticks running while the tab is hidden, as an online game needs. It takes the worker.
    ///
    /// A phone may freeze a hidden page, worker and all. That gap is then a stall: only the
    /// catch-up limit of it is run.
    pub fn set_tick_when_hidden(&self, on: bool) {
        self.0.tick_when_hidden.set(on);
        self.0.ring_now();
    }

    /// Whether ticks run while the tab is hidden.
    #[must_use]
    pub fn tick_when_hidden(&self) -> bool {
        self.0.tick_when_hidden.get()
    }
}

impl<G: Game> Clone for Handle<G> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<G: Game> fmt::Debug for Handle<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle")
            .field("is_running", &self.is_running())
            .field("fallback", &self.fallback())
            .finish_non_exhaustive()
    }
}

/// Why a game runs without its worker. It prints as a sentence to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fallback {
    /// The browser refused to start it, most likely for the page's content security policy.
    WorkerForbidden,
    /// It failed or stopped answering.
    WorkerDied,
    /// The page requires Trusted Types, and has no default policy that allows the worker's URL.
    UntrustedUrl,
}

impl fmt::Display for Fallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WorkerForbidden => {
                "the browser refused the worker: allow `worker-src blob:` in the page's content security policy"
            }
            Self::WorkerDied => "the worker stopped answering",
            Self::UntrustedUrl => {
                "the page requires Trusted Types: give it a default policy whose `createScriptURL` allows `blob:` URLs"
            }
        })
    }
}

/// [`run`] was called somewhere other than the main thread of a web page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(());

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "`web::run` needs the main thread of a web page: build for wasm32 and load it there",
        )
    }
}

impl core::error::Error for Error {}

/// For `?` in a `#[wasm_bindgen]` function.
impl From<Error> for wasm_bindgen::JsValue {
    fn from(error: Error) -> Self {
        wasm_bindgen::JsError::from(error).into()
    }
}
