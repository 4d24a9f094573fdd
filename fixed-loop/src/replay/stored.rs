//! A recording's stored form: its `version`, its `steps`, and how many `ticks` those are.
//!
//! A step is a tick's start, if it has one, and its input. So each takes at least a byte, even with no
//! input, and a file can't claim to be longer than it is.

use super::recording::{Recording, Start};
use crate::game_loop::Stretch;
use crate::time::TickRate;
use alloc::{boxed::Box, vec::Vec};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Recording")]
struct Stored<T> {
    /// It comes first, so that it is checked before anything that a later version may have changed.
    #[serde(deserialize_with = "known_version")]
    version: u32,
    steps: T,
    ticks: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Start")]
struct StoredStart<S> {
    tick_index: u64,
    rate: TickRate,
    state: S,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(Error::custom(format_args!(
            "the recording has version {other}, and this fixed-loop reads version {VERSION}"
        ))),
    }
}

struct Steps<'a, S, I>(&'a Recording<S, I>);

impl<S: Serialize, I: Serialize> Serialize for Steps<'_, S, I> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.0.steps().map(|(facts, input, state)| {
            (
                state.map(|state| StoredStart { tick_index: facts.index, rate: facts.rate, state }),
                input,
            )
        }))
    }
}

impl<S: Serialize, I: Serialize> Serialize for Recording<S, I> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        Stored { version: VERSION, steps: Steps(self), ticks: self.inputs.len() as u64 }
            .serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de>, I: Deserialize<'de>> Deserialize<'de> for Recording<S, I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored::<Vec<(Option<Box<StoredStart<S>>>, I)>> { steps, ticks, .. } =
            Stored::deserialize(deserializer)?;
        match steps.first() {
            _ if steps.len() as u64 != ticks => {
                let found = steps.len();
                Err(Error::custom(format_args!(
                    "the recording counts {ticks} ticks, but holds {found}"
                )))
            }
            None => Err(Error::custom("the recording holds no tick")),
            Some((None, _)) => Err(Error::custom("the recording lacks its first state")),
            Some(_) => {
                let mut starts = Vec::new();
                let inputs = steps.into_iter().enumerate().map(|(place, (start, input))| {
                    if let Some(StoredStart { tick_index, rate, state }) = start.map(|boxed| *boxed)
                    {
                        starts.push(Start {
                            place,
                            tick_index,
                            rate,
                            state,
                            stretch: Stretch::new(),
                        });
                    }
                    input
                });
                Ok(Self { inputs: inputs.collect(), starts })
            }
        }
    }
}
