//! The whole example, over loopback, with its time fed by hand.

use arena::input::{Event, Key};
use online::{client::Remedies, link::Conditions, session::Session};
use std::time::Duration;

/// With no rocks to shove the ships, if so asked.
fn start(has_rocks: bool) -> Session {
    let link = Conditions { delay: 60.0, jitter: 15.0, loss: 0.05, ..Conditions::default() };
    let mut session = Session::new(link, Remedies::all(true)).unwrap();
    session.server.game.current_mut().world.enemies.retain(|_| has_rocks);
    play(&mut session, 300, |_| {});
    session
}

fn play(session: &mut Session, frames: u32, mut each: impl FnMut(&mut Session)) {
    for _ in 0..frames {
        session.frame(Duration::from_millis(10));
        each(session);
    }
}

fn shoot(session: &mut Session) {
    let client = &mut session.clients[0];
    let aim = Event::Cursor(client.drawn.world.enemies[0].body.position);
    [aim, Event::Down(Key::Mouse), Event::Up(Key::Mouse)]
        .into_iter()
        .for_each(|event| client.write(event));
    play(session, 40, |_| {});
}

#[test]
fn your_ship_neither_slides_on_the_platform_nor_rolls_back_for_rounding() {
    let mut session = start(false);
    let place = |session: &Session| {
        session.clients[0].drawn.world.ship.body.position - session.clients[0].drawn.platform
    };
    let (first, rollbacks, mut heights) =
        (place(&session), session.clients[0].rollbacks, Vec::new());
    play(&mut session, 700, |session| {
        assert!(place(session).distance(first) < 0.1);
        heights.push(session.clients[0].drawn.platform.y);
    });
    assert!(heights.iter().any(|&y| y < 110.0) && heights.iter().any(|&y| y > 390.0));
    assert_eq!(session.clients[0].rollbacks, rollbacks);
}

#[test]
fn each_shot_hits_and_explodes_once_before_a_restart_and_after() {
    let mut session = start(true);
    for _life in 0..2 {
        let bursts = session.clients[0].drawn.world.next_id;
        (0..20).for_each(|_| shoot(&mut session));
        let drawn = &session.clients[0].drawn;
        assert_eq!([drawn.score.shots, drawn.score.hits, drawn.world.next_id - bursts], [20; 3]);
        session.restart_server();
        play(&mut session, 300, |_| {});
    }
}
