//! A replay's file: the line `arena replay 2`, which ends in the format's version, and then JSON.
//! A change to the format or to the rules needs a new version, beside the old.

use super::version_1;
use crate::{input::Input, world::World};
use fixed_loop::replay::Recording;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Read, Write};

pub const HEADER: &str = "arena replay";
/// About a day of play.
const MOST_BYTES: u64 = 1 << 30;

#[derive(Clone, Serialize, Deserialize)]
pub struct Saved {
    pub recording: Recording<World, Input>,
    /// That of the last state.
    pub checksum: u64,
}

impl Saved {
    pub fn write(&self, mut file: impl Write) -> io::Result<()> {
        writeln!(file, "{HEADER} 2")?;
        serde_json::to_writer(&mut file, self)?;
        writeln!(file).and_then(|()| file.flush())
    }

    /// Reads a whole file of that length, so that a bad one is refused before the game starts.
    pub fn read(mut file: impl BufRead, length: u64) -> Result<Self, String> {
        let mut line = Vec::new();
        file.by_ref().take(64).read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
        let line = String::from_utf8_lossy(&line);
        match line
            .trim_start_matches('\u{feff}')
            .strip_prefix(HEADER)
            .map(|rest| rest.trim().parse::<u32>())
        {
            Some(Ok(1 | 2)) if length > MOST_BYTES => Err("it is over 1 GiB".into()),
            Some(Ok(1)) => version_1::read(file),
            // With the header's line put back, its messages count lines as an editor does.
            Some(Ok(2)) => serde_json::from_reader(b"\n".chain(file)).map_err(|error| {
                format!("it is {}: {error}", if error.is_eof() { "cut short" } else { "damaged" })
            }),
            Some(Ok(other)) => {
                Err(format!("it has format version {other}, and this arena reads 1 and 2"))
            }
            _ if line.is_empty() => Err("it is empty".into()),
            _ => Err(format!("it isn't a replay: its first line should be `{HEADER} 2`")),
        }
    }
}
