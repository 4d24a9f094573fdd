//! A player that flies in loops, and never misses what it sees.

use arena::input::{Event, Key};
use online::client::Client;

/// `before` and `now` are the times of the last frame and this one, in milliseconds.
pub fn play(client: &mut Client, before: f64, now: f64) {
    let passes = |period: f64| {
        ((now / period) as usize > (before / period) as usize).then_some((now / period) as usize)
    };
    if let Some(turn) = passes(700.0 + 200.0 * client.player as f64) {
        let keys = [Key::Right, Key::Down, Key::Left, Key::Up];
        client.write(Event::Up(keys[(turn + 3) % 4]));
        client.write(Event::Down(keys[turn % 4]));
    }
    let rocks = &client.drawn.world.enemies;
    if let Some(rock) = passes(500.0).and_then(|shot| rocks.get(shot % rocks.len().max(1))) {
        let aim = Event::Cursor(rock.body.position);
        [aim, Event::Down(Key::Mouse), Event::Up(Key::Mouse)]
            .into_iter()
            .for_each(|event| client.write(event));
    }
}
