//! What touches the platform: threads and the browser.

#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub(crate) mod threaded;
#[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
pub(crate) mod ticker;
#[cfg(feature = "web")]
pub mod web;
