//! A Web Worker that answers at a given time.
//!
//! A page's own timers are clamped, and all but stop in a hidden tab. A worker's don't. Each
//! deadline is set from the scheduler's time, so lateness doesn't add up, and only one is ever
//! set, so answers can't queue behind a busy page.

use super::Fallback;
use core::time::Duration;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Blob, BlobPropertyBag, Url, Worker, js_sys::Array};

const SCRIPT: &str = "let timer;
onmessage = ({ data: delay }) => {
  clearTimeout(timer);
  timer = setTimeout(() => postMessage(0), delay);
};";

/// Silence means death only once it has lasted for both of these, since a busy page has few frames.
const FATAL_SILENCE: (Duration, u32) = (Duration::from_secs(2), 30);

pub(super) struct Alarm {
    worker: Worker,
    url: std::string::String,
    deadline: Option<Duration>,
    frames_overdue: u32,
    has_rung: bool,
    _listeners: [Closure<dyn FnMut()>; 2],
}

impl Alarm {
    pub(super) fn start(
        on_ring: Closure<dyn FnMut()>,
        on_error: Closure<dyn FnMut()>,
    ) -> Result<Self, JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type("text/javascript");
        let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&SCRIPT.into()), &options)?;
        let url = Url::create_object_url_with_blob(&blob)?;
        let worker = Worker::new(&url).inspect_err(|_| _ = Url::revoke_object_url(&url))?;
        worker.set_onmessage(Some(on_ring.as_ref().unchecked_ref()));
        worker.set_onerror(Some(on_error.as_ref().unchecked_ref()));
        let _listeners = [on_ring, on_error];
        Ok(Self { worker, url, deadline: None, frames_overdue: 0, has_rung: false, _listeners })
    }

    /// Makes sure that it rings no later than `delay` after `now`.
    pub(super) fn ring_within(&mut self, now: Duration, delay: Duration) {
        // Timers count whole milliseconds, so a finer change isn't worth a message.
        let millisecond = Duration::from_millis(1);
        let delay = delay.min(Duration::from_secs(1));
        if self.deadline.is_none_or(|deadline| now + delay + millisecond < deadline) {
            self.deadline = Some(now + delay);
            // A failure shows as silence.
            _ = self.worker.post_message(&(delay.as_secs_f64() * 1e3).ceil().into());
        }
    }

    pub(super) fn rang(&mut self) {
        (self.deadline, self.frames_overdue, self.has_rung) = (None, 0, true);
    }

    /// Call once a frame. Returns how late the alarm is, or why it will never ring.
    pub(super) fn watch(&mut self, now: Duration) -> Result<Duration, Fallback> {
        let late = now.saturating_sub(self.deadline.unwrap_or(now));
        self.frames_overdue += u32::from(!late.is_zero());
        let is_dead = late > FATAL_SILENCE.0 && self.frames_overdue > FATAL_SILENCE.1;
        if is_dead { Err(Fallback::WorkerDied) } else { Ok(late) }
    }

    /// What an error event means.
    pub(super) fn cause_of_error(&self) -> Fallback {
        if self.has_rung { Fallback::WorkerDied } else { Fallback::WorkerForbidden }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
        _ = Url::revoke_object_url(&self.url);
    }
}
