//! Recording and replay. The rules depend only on each tick's input, so that is all there is to keep.
//!
//! A file is text: the line `arena replay 1`, which ends in the format's version; a line of JSON
//! for each tick; and a last line `end TICKS CHECKSUM`, by which a file cut short is known. A change
//! to the format or to the rules needs a new version, beside the old.

use crate::{input::Input, world::World};
use fixed_loop::TickRate;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

pub const HEADER: &str = "arena replay";
const VERSION: &str = "1";

/// All that one tick depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub dt: f32,
    pub input: Input,
}

/// Stands between the player and the ticks.
#[derive(Default)]
pub enum Tape {
    #[default]
    Live,
    Recording(Recorder),
    Playing(Replay),
}

impl Tape {
    /// The step to run, given the player's. `None` once a replay is over.
    pub fn pass(&mut self, live: Step) -> Option<Step> {
        match self {
            Self::Live => {}
            Self::Recording(recorder) => recorder.add(&live),
            Self::Playing(replay) => return replay.steps.pop_front(),
        }
        Some(live)
    }

    /// The rate at which a replay's next step was recorded.
    pub fn next_rate(&self) -> Option<TickRate> {
        let Self::Playing(replay) = self else { return None };
        TickRate::try_from_period(Duration::from_secs_f32(replay.steps.front()?.dt)).ok()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self, Self::Playing(replay) if replay.steps.is_empty())
    }

    /// Closes a recording or checks a replay against the last state, and says how it went.
    pub fn finish(self, world: &World) -> Result<Option<String>, String> {
        let checksum = world.checksum();
        Ok(Some(match self {
            Self::Live => return Ok(None),
            Self::Recording(recorder) => {
                let ticks = recorder.finish(checksum).map_err(|e| format!("can't record: {e}"))?;
                format!("recorded {ticks} ticks, checksum {checksum:016x}")
            }
            Self::Playing(replay) if !replay.steps.is_empty() => "left the replay early".into(),
            Self::Playing(replay) if replay.checksum == checksum => {
                format!("replayed to the same bits, checksum {checksum:016x}")
            }
            Self::Playing(Replay { checksum: recorded, .. }) => {
                return Err(format!(
                    "the replay ended on checksum {checksum:016x}, not {recorded:016x}"
                ));
            }
        }))
    }
}

pub struct Recorder {
    /// The first error waits here, since a full disk is no reason to end the game.
    file: io::Result<Box<dyn Write>>,
    ticks: usize,
}

impl Recorder {
    pub fn new(file: impl Write + 'static) -> Self {
        let mut recorder = Self { file: Ok(Box::new(file)), ticks: 0 };
        recorder.write(|file| writeln!(file, "{HEADER} {VERSION}"));
        recorder
    }

    fn add(&mut self, step: &Step) {
        self.ticks += 1;
        self.write(|file| writeln!(file, "{}", serde_json::to_string(step)?));
    }

    fn finish(self, checksum: u64) -> io::Result<usize> {
        let mut file = self.file?;
        writeln!(file, "end {} {checksum:016x}", self.ticks)?;
        file.flush().map(|()| self.ticks)
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| write(file)) {
            self.file = Err(error);
        }
    }
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub steps: VecDeque<Step>,
    pub checksum: u64,
}

impl Replay {
    /// Reads a whole file, so that a bad one is refused before the game starts.
    pub fn read(mut file: impl BufRead) -> Result<Self, String> {
        check_header(&mut file)?;
        let mut steps = VecDeque::new();
        let mut lines = (2..).zip(file.lines()).peekable();
        while let Some((number, line)) = lines.next() {
            let line = line.map_err(|error| format!("line {number}: {error}"))?;
            let damaged = |why: &str| format!("line {number} is damaged: {why}");
            if let Some((ticks, checksum)) = parse_end(&line) {
                if ticks != steps.len() {
                    return Err(damaged(&format!("it counts {ticks} ticks, not {}", steps.len())));
                }
                if lines.any(|(_, line)| !line.is_ok_and(|line| line.trim().is_empty())) {
                    return Err(damaged("there is more after the end"));
                }
                return Ok(Self { steps, checksum });
            }
            match serde_json::from_str::<Step>(&line) {
                Ok(step) if step.dt > 0.0 && step.dt <= 1.0 => steps.push_back(step),
                Ok(_) => return Err(damaged("a tick must last more than 0 and at most 1 second")),
                Err(_) if line.trim().is_empty() || lines.peek().is_none() => {}
                Err(error) => return Err(damaged(&error.to_string().replace("line 1 ", ""))),
            }
        }
        Err(format!("it is cut short: there is no end mark after tick {}", steps.len()))
    }
}

fn check_header(file: &mut impl BufRead) -> Result<(), String> {
    let mut line = Vec::new();
    file.take(64).read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
    let line = String::from_utf8_lossy(&line);
    match line.trim_start_matches('\u{feff}').strip_prefix(HEADER).map(str::trim) {
        Some(VERSION) => Ok(()),
        Some(other) if other.parse::<u32>().is_ok() => {
            Err(format!("it has format version {other}, and this arena reads version {VERSION}"))
        }
        _ if line.is_empty() => Err("it is empty".into()),
        _ => Err(format!("it isn't a replay: its first line should be `{HEADER} {VERSION}`")),
    }
}

fn parse_end(line: &str) -> Option<(usize, u64)> {
    let (ticks, checksum) = line.trim().strip_prefix("end ")?.split_once(' ')?;
    let checksum = u64::from_str_radix(checksum, 16).ok().filter(|_| checksum.len() == 16)?;
    Some((ticks.parse().ok()?, checksum))
}
