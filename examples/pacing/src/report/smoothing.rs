//! The table of smoothings.

use crate::Result;
use fixed_loop::Smoothing;
use pacing::meter::{Meter, WARM_UP};
use pacing::{capture, display::Display};
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, fs::File};

pub const SMOOTHINGS: [Smoothing; 3] = [Smoothing::Off, Smoothing::Average(6), Smoothing::Adaptive];
const FRAMES: usize = 20_000;

pub struct Run {
    pub name: String,
    pub meters: [Meter; 3],
}

pub fn simulated() -> Vec<Run> {
    let usual = Display::new(59.94, 1.0);
    let displays = [
        ("60 Hz, ±0.5 ms", Display::new(60.0, 0.5)),
        ("59.94 Hz, ±2 ms", Display::new(59.94, 2.0)),
        ("75 Hz, ±2 ms", Display::new(75.0, 2.0)),
        ("144 Hz, ±1 ms", Display::new(144.0, 1.0)),
        ("240 Hz, ±1 ms", Display::new(240.0, 1.0)),
        ("59.94 Hz, clock in whole ms", Display { clock_step: 1.0, error: 0.0, ..usual }),
        ("2% of frames dropped", Display { dropped: 0.02, ..usual }),
        ("1% of readings 7 ms late", Display { late: 0.01, ..usual }),
        ("a stall in 1,000 frames", Display { stalls: 0.001, ..usual }),
        ("a move to a 144 Hz monitor", Display { change: Some((WARM_UP + 100, 144.0)), ..usual }),
        ("variable refresh, 90 Hz ±40%", Display { variable: 0.4, ..Display::new(90.0, 0.5) }),
        ("vsync off, 300 fps ±10%", Display { variable: 0.1, ..Display::new(300.0, 0.1) }),
        (
            "variable refresh, 90 Hz ±30% in a slow wave",
            Display { variable: 0.02, wave: 0.3, ..Display::new(90.0, 0.1) },
        ),
        (
            "variable refresh, limited to 117 fps",
            Display { variable: 0.3, limit: Some(117.0), ..Display::new(140.0, 0.25) },
        ),
    ];
    let run = |(name, display): (&str, Display)| {
        let meter = |smoothing| Meter::of(smoothing, display.frames(1).take(WARM_UP + FRAMES));
        Run { name: name.into(), meters: SMOOTHINGS.map(meter) }
    };
    displays.map(run).into()
}

/// A file that can't be used costs only its own rows, unless there are no others.
pub fn captured(files: &[PathBuf]) -> Result<Vec<Run>> {
    let (mut runs, mut failures) = (Vec::new(), Vec::new());
    for path in files {
        match capture(path) {
            Ok(more) => runs.extend(more),
            Err(cause) => failures.push(format!("can't use {}: {cause}", path.display())),
        }
    }
    if runs.is_empty() {
        return Err(failures.join("\n").into());
    }
    failures.iter().for_each(|failure| println!("pacing {failure}.\n"));
    Ok(runs)
}

fn capture(path: &Path) -> Result<Vec<Run>> {
    let (mut chains, mut totals) = (BTreeMap::new(), BTreeMap::<String, [f64; 2]>::new());
    let impossible = capture::read(File::open(path)?, |chain, frame| {
        let meters = chains.entry(chain.to_owned()).or_insert_with(|| SMOOTHINGS.map(Meter::new));
        meters.iter_mut().for_each(|meter| meter.add(frame));
        let [played, shown] = totals.entry(chain.to_owned()).or_default();
        *played += frame.elapsed.as_secs_f64();
        *shown += frame.shown.unwrap_or_default().as_secs_f64();
    })?;

    let all = chains.into_iter().map(|(name, meters)| Run { name, meters });
    let (long, short): (Vec<_>, Vec<_>) = all.partition(|run| run.meters[0].judder().is_finite());
    let too_short = format!("no frame is shown after the {WARM_UP} of the warm-up");
    if long.is_empty() {
        return Err(format!("it is too short: {too_short}").into());
    }
    let left_out = |count, what, why: &str| match count {
        0 => {}
        _ => println!(
            "Left out {count} {what}{} of {}: {why}.\n",
            if count > 1 { "s" } else { "" },
            path.display()
        ),
    };
    left_out(impossible, "frame", "a time is missing, negative or over an hour");
    left_out(short.len(), "swap chain", &too_short);
    for Run { name, .. } in &long {
        let [played, shown] = totals[name];
        if (played - shown).abs() > 0.05 * played {
            println!(
                "The times of {name} don't add up, so its row may mislead: {shown:.1} s on the display, in {played:.1} s of frames.\n"
            );
        }
    }
    Ok(long)
}

pub fn print(runs: &[Run]) {
    println!("Each cell is for Off / Average(6) / Adaptive. The gain is Adaptive's over Off.\n");
    println!("| display | frames | judder, ms | gain | drift, ms | uneven frames, % |");
    println!("|---|---|---|---|---|---|");
    for Run { name, meters } in runs {
        let cell = |value: fn(&Meter) -> f64, digits| {
            meters.each_ref().map(|meter| format!("{:.digits$}", value(meter))).join(" / ")
        };
        let (judder, drift) = (cell(Meter::judder, 3), cell(Meter::drift, 1));
        let uneven = cell(|meter| meter.uneven() * 100.0, 1);
        // Below a nanosecond there is only rounding to compare.
        let gain = meters[0].judder().max(1e-6) / meters[2].judder().max(1e-6);
        let (frames, digits) = (meters[0].frames(), if gain < 10.0 { 2 } else { 0 });
        println!("| {name} | {frames} | {judder} | {gain:.digits$}× | {drift} | {uneven} |");
    }
}
