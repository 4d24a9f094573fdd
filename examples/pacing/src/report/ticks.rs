//! The tables of schedules.

use crate::Result;
use fixed_loop::{FixedLoop, Game, Schedule, Scheduler, Tick, TickRate, Ticker, View};
use pacing::{display::Display, schedules::judder};
use std::sync::mpsc;
use std::time::{Duration, Instant};

pub fn print_schedules() -> Result {
    println!("Judder in ms, with a clock error of ±0.5 ms and a ticker up to 1 ms late.\n");
    println!("| ticks | display | Frame | Split | Joined | Joined, interpolated | Auto |");
    println!("|---|---|---|---|---|---|---|");
    let settings = [
        (Schedule::Frame, None),
        (Schedule::Split, None),
        (Schedule::Joined, None),
        (Schedule::Joined, Some(true)),
        (Schedule::Auto, None),
    ];
    for (tick_hz, displays) in [(120, &[59.94, 60.0, 75.0, 90.0, 120.0][..]), (60, &[60.0, 144.0])]
    {
        for &hz in displays {
            let cells = settings.map(|(schedule, interpolation)| {
                format!("{:.3}", judder(Display::new(hz, 0.5), tick_hz, schedule, interpolation))
            });
            println!("| {tick_hz} Hz | {hz} Hz | {} |", cells.join(" | "));
        }
    }
    Ok(())
}

struct TickTimes(Vec<Instant>);

impl Game for TickTimes {
    type State = ();
    type Input = ();

    fn tick(&mut self, (): &mut (), _: &Tick<()>) {
        self.0.push(Instant::now());
    }

    fn draw(&mut self, (): &(), _: &View<()>) {}
}

pub fn print_spread() -> Result {
    println!("Time between ticks in ms: 120 Hz for 10 s, with a thread as a 60 Hz display.\n");
    println!("| schedule | ticks | 5% | median | 95% | standard deviation |");
    println!("|---|---|---|---|---|---|");
    for schedule in [Schedule::Frame, Schedule::Joined] {
        let times = tick_times(schedule)?;
        let mut gaps: Vec<_> =
            times.windows(2).map(|t| (t[1] - t[0]).as_secs_f64() * 1e3).collect();
        gaps.sort_by(f64::total_cmp);
        let [low, median, high] = [5, 50, 95].map(|percent| gaps[gaps.len() * percent / 100]);
        let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
        let variance = gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / gaps.len() as f64;
        let (ticks, deviation) = (times.len(), variance.sqrt());
        println!(
            "| {schedule:?} | {ticks} | {low:.2} | {median:.2} | {high:.2} | {deviation:.2} |"
        );
    }
    Ok(())
}

fn tick_times(schedule: Schedule) -> Result<Vec<Instant>> {
    let (rate, (sender, wakes)) = (TickRate::from_hz(120), mpsc::channel());
    let mut scheduler = Scheduler::new(FixedLoop::new(rate, ()), TickTimes(Vec::new()));
    scheduler.set_schedule(schedule);
    let spawn = |rate, is_frame| {
        let sender = sender.clone();
        Ticker::spawn(rate, move || _ = sender.send(is_frame))
    };
    let (_display, ticker) = (spawn(TickRate::from_hz(60), true)?, spawn(rate, false)?);
    let start = Instant::now();
    // The settling frames take the extra 100 ms.
    for is_frame in wakes.iter().take_while(|_| start.elapsed() < Duration::from_millis(10_100)) {
        if is_frame {
            scheduler.on_frame(start.elapsed());
        } else {
            scheduler.on_ticker(start.elapsed());
            ticker.wake_in(scheduler.until_next_tick(start.elapsed()));
        }
    }
    Ok(std::mem::take(&mut scheduler.game_mut().0))
}
