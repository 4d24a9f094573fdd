//! One player's view.

use crate::protocol::{Command, Commands, MOST_INPUTS, Match, RATE, Snapshot, predict};
use arena::input::Event;
use arena::world::Ship;
use fixed_loop::FixedLoop;
use fixed_loop::net::{Prediction, Snapshots};
use std::time::Duration;

/// Each can be turned off, to see what it is for.
#[derive(Clone, Copy)]
pub struct Remedies {
    pub blending: bool,
    pub prediction: bool,
    pub fading: bool,
    pub rewinding: bool,
}

impl Remedies {
    pub const fn all(on: bool) -> Self {
        Self { blending: on, prediction: on, fading: on, rewinding: on }
    }
}

pub struct Client {
    pub player: usize,
    pub remedies: Remedies,
    pub me: Prediction<Ship, Command>,
    others: Snapshots<Match>,
    newest: (u64, Match),
    pub drawn: Match,
}

impl Client {
    pub fn new(player: usize, remedies: Remedies) -> Self {
        let (me, others) =
            (Prediction::new(FixedLoop::new(RATE, Ship::default())), Snapshots::new(RATE));
        Self { player, remedies, me, others, newest: Default::default(), drawn: Match::default() }
    }

    pub fn write(&mut self, event: Event) {
        self.me.input_mut().controls.write(event);
    }

    pub fn receive(&mut self, Snapshot { tick, state, receipt }: Snapshot) {
        self.me.confirm(tick, &state.ships[self.player], predict);
        self.me.acknowledge(receipt);
        if tick > self.newest.0 {
            self.newest = (tick, state.clone());
        }
        self.others.insert(tick, state);
    }

    /// Runs a frame, and returns what to send.
    pub fn advance(&mut self, elapsed: Duration) -> Commands {
        // The player aimed at the last frame.
        self.me.input_mut().seen = self.others.moment().filter(|_| self.remedies.rewinding);
        self.me.advance(elapsed, predict);
        self.others.advance(elapsed);

        if self.remedies.blending {
            self.others.interpolate_into(&mut self.drawn);
        } else {
            self.drawn.clone_from(&self.newest.1);
        }
        let ship = &mut self.drawn.ships[self.player];
        match self.remedies {
            Remedies { prediction: false, .. } => {}
            Remedies { fading: false, .. } => self.me.game().interpolate_into(ship),
            _ => self.me.interpolate_into(ship),
        }
        self.me
            .unacknowledged()
            .take(MOST_INPUTS)
            .map(|(tick, command)| (tick, command.clone()))
            .collect()
    }
}
