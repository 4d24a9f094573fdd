//! The server's state with no attribute, and with just those that the audit prints for arena's.

#[path = "../../arena/tests/copies/mod.rs"]
mod copies;

use arena::input::{Event, Key};
use arena::world::World;
use online::protocol::{Command, RATE};
use online::server::{Match, Server};

#[test]
fn typing_what_the_audit_prints_leaves_no_streak() {
    let (mut server, mut trial, mut command) =
        (Server::default(), copies::Trial::default(), Command::default());
    let with_first_ship =
        |state: &Match| World { ship: state.ships[0].clone(), ..state.world.clone() };
    [Event::Down(Key::Right), Event::Down(Key::Up)]
        .into_iter()
        .for_each(|event| command.controls.write(event));
    for tick in 0..3600 {
        server.receive(0, vec![(tick, command.clone())]);
        server.advance(RATE.period(), |_, _| {});
        trial.watch(
            &with_first_ship(server.game.previous()),
            &with_first_ship(server.game.current()),
        );
    }
    trial.finish(&[
        "enemies[].body.position: wrap = [0.0, 0.0]..[800.0, 500.0]",
        "enemies[].kind.angle: degrees",
        "ship.body.position: wrap = [0.0, 0.0]..[800.0, 500.0]",
        "ship.wake[]: each(wrap = [0.0, 0.0]..[800.0, 500.0])",
    ]);
}
