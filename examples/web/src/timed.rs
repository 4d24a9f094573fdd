//! Wraps a game, to time its ticks.

use fixed_loop::{Frame, FrameClock, Game, Tick, View};
use std::collections::VecDeque;

const GAPS_KEPT: usize = 600;

pub struct Timed<G> {
    pub game: G,
    /// The milliseconds between the latest ticks.
    pub gaps: VecDeque<f64>,
    clock: Option<FrameClock>,
}

impl<G> Timed<G> {
    pub fn new(game: G) -> Self {
        Self { game, gaps: VecDeque::new(), clock: None }
    }

    pub fn restart(&mut self) {
        self.gaps.clear();
        self.clock = None;
    }
}

impl<G: Game> Game for Timed<G> {
    type State = G::State;
    type Input = G::Input;

    fn tick(&mut self, state: &mut G::State, tick: &Tick<G::State, G::Input>) {
        let is_first = self.clock.is_none();
        let gap = self.clock.get_or_insert_default().lap();
        if self.gaps.len() == GAPS_KEPT {
            self.gaps.pop_front();
        }
        self.gaps.extend((!is_first).then_some(gap.as_secs_f64() * 1e3));
        self.game.tick(state, tick);
    }

    fn update(&mut self, state: &mut G::State, frame: &mut Frame<G::Input>) {
        self.game.update(state, frame);
    }

    fn draw(&mut self, blended: &G::State, view: &View<G::State, G::Input>) {
        self.game.draw(blended, view);
    }
}
