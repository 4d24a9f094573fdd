//! Recording and replay.

mod file;
mod version_1;
mod viewer;

pub use file::{HEADER, Saved};
pub use viewer::Viewer;

use crate::{input::Input, world::World};
use fixed_loop::replay::Recording;
use std::io::Write;

/// What becomes of the ticks.
#[derive(Default)]
pub enum Tape {
    #[default]
    Live,
    /// The file is opened first, so that a bad path is refused before the game starts.
    Recording(Recording<World, Input>, Box<dyn Write>),
    Playing(Box<Viewer>),
}

impl Tape {
    /// Saves a recording or checks a replay, and says how it went.
    pub fn finish(self, world: &World) -> Result<Option<String>, String> {
        match self {
            Self::Live => Ok(None),
            Self::Recording(recording, file) => {
                let (ticks, checksum) = (recording.ticks().count(), world.checksum());
                Saved { recording, checksum }
                    .write(file)
                    .map_err(|error| format!("can't record: {error}"))?;
                Ok(Some(format!("recorded {ticks} ticks, checksum {checksum:016x}")))
            }
            Self::Playing(viewer) => viewer.check().map(Some),
        }
    }
}
