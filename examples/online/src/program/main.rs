//! Plays in a window, or with no display a script.

mod bot;
mod headless;
mod measurements;
mod window;

use arena::draw::{self, Canvas, Color};
use lexopt::Arg::{Long, Short};
use online::client::{Client, Picture};
use online::{link::Conditions, protocol::PLATFORM_SIZE};
use std::{fs, path::PathBuf, process::ExitCode};

const USAGE: &str = "\
Usage: online [OPTION]

  --headless   play a script with the remedies off and on, as it does when there is no display
  --clocks     compare the snapshot clock with Mirror's, on simulated links
  --cost       time what the server does for each client, and a client for each entity

Pictures go to the folder `target`.";

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("online: {error}");
    ExitCode::FAILURE
}

fn run() -> Result {
    match lexopt::Parser::from_env().next()? {
        None => match winit::event_loop::EventLoop::new() {
            Ok(event_loop) => return window::play(event_loop),
            Err(error) => println!("No window would open ({error}), so it runs headless.\n"),
        },
        Some(Long("headless")) => {}
        Some(Long("clocks")) => return measurements::clocks(),
        Some(Long("cost")) => return measurements::cost(),
        Some(Long("help") | Short('h')) => {
            println!("{USAGE}");
            return Ok(());
        }
        Some(other) => return Err(format!("{}\n\n{USAGE}", other.unexpected()).into()),
    }
    headless::play()
}

/// From 0, which is perfect. Each step adds 20 ms each way, and more jitter and loss.
fn link(badness: u8) -> Conditions {
    let by = f64::from(badness);
    Conditions { delay: 20.0 * by, jitter: 7.0 * by, loss: 0.025 * by, ..Conditions::default() }
}

fn draw(canvas: &mut impl Canvas, client: &Client, opacity: f32) {
    let Picture { world, rival, platform, .. } = &client.drawn;
    let deck = Color([70, 90, 170, 255]).faded(0.4 * opacity * opacity);
    draw::rectangle(canvas, platform - PLATFORM_SIZE / 2.0, PLATFORM_SIZE, deck);
    draw::ship(canvas, rival, Color([255, 100, 130, 255]), opacity);
    draw::world(canvas, world, opacity);
}

fn output(name: &str) -> Result<PathBuf> {
    fs::create_dir_all("target")?;
    Ok(PathBuf::from("target").join(name))
}
