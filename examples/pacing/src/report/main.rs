//! Prints how smooth a game would look, on a real capture or on simulated displays.

mod plot;
mod smoothing;
mod ticks;

use lexopt::Arg::{Long, Short, Value};
use std::{path::PathBuf, process::ExitCode};

const USAGE: &str = "\
Usage: pacing [FILE]... [--plot SVG]   judder for each smoothing, on captures by PresentMon, OCAT,
                                       CapFrameX or FrameView, or else on simulated displays
       pacing --schedules              judder for each schedule, on simulated displays
       pacing --tick-spread            time between ticks on this machine's threads

The plot goes to target/pacing.svg unless --plot says otherwise.";

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("pacing: {error}");
    ExitCode::FAILURE
}

fn run() -> Result {
    let (mut files, mut plot_path) = (Vec::new(), PathBuf::from("target/pacing.svg"));
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Value(file) => files.push(PathBuf::from(file)),
            Long("plot") => plot_path = arguments.value()?.into(),
            Long("schedules") => return ticks::print_schedules(),
            Long("tick-spread") => return ticks::print_spread(),
            Long("help") | Short('h') => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    let runs = if files.is_empty() { smoothing::simulated() } else { smoothing::captured(&files)? };
    smoothing::print(&runs);
    plot::save(&runs, &plot_path)
        .map_err(|error| format!("can't write {}: {error}", plot_path.display()))?;
    println!("\nThe error frame by frame: {}", plot_path.display());
    Ok(())
}
