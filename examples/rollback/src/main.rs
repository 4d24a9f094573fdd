//! Two peers at different frame rates play over UDP on loopback. ggrs does all the networking.

mod game;
mod socket;

use game::{Input, Loop, Netplay, World};
use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use socket::Loopback;
use std::net::SocketAddr;
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The peers compare their states after this many ticks.
const TICKS: i32 = 240;

struct Peer {
    player: usize,
    session: P2PSession<Netplay>,
    game: Loop,
    /// The input given to ggrs, and for which of its frames.
    offered: (i32, Input),
    taps: u32,
    rollbacks: u32,
    last_state: Option<World>,
}

impl Peer {
    fn new(player: usize, socket: Loopback, peer: SocketAddr) -> Result<Self> {
        let session = SessionBuilder::new()
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(peer), 1 - player)?
            .start_p2p_session(socket)?;
        let (game, offered) = (game::new_loop(), (ggrs::NULL_FRAME, Input::default()));
        Ok(Self { player, session, game, offered, taps: 0, rollbacks: 0, last_state: None })
    }

    fn frame(&mut self, elapsed: Duration) -> Result {
        self.session.poll_remote_clients();
        if self.session.current_state() != SessionState::Running {
            return Ok(());
        }
        // The loop says when a tick is due, and ggrs says which ticks to run for it.
        self.game.add_time(elapsed);
        while self.game.skip_tick() {
            // A session that waits for its peer keeps the first input offered for that frame.
            if self.offered.0 != self.session.current_frame() {
                self.offered = (self.session.current_frame(), self.game.take_input());
            }
            self.session.add_local_input(self.player, self.offered.1)?;
            for request in self.session.advance_frame()? {
                self.rollbacks += u32::from(matches!(request, GgrsRequest::LoadGameState { .. }));
                game::fulfil(&mut self.game, request);
                if self.game.tick_index() == TICKS as u64 {
                    self.last_state = Some(self.game.current().clone());
                }
            }
        }
        Ok(())
    }

    fn tap(&mut self) {
        if (1..TICKS - 10).contains(&self.session.current_frame()) {
            self.taps += 1;
            let input = self.game.input_mut();
            input.jump.press();
            input.jump.release();
            input.stick = (self.taps % 5) as i8 - 1;
        }
    }

    /// ggrs runs only so far ahead of its peer, so by now that state holds no guess.
    fn is_done(&self) -> bool {
        self.session.current_frame() > TICKS + 2 * self.session.max_prediction() as i32
    }
}

fn main() -> Result {
    let (first, second) = (Loopback::bind()?, Loopback::bind()?);
    let addresses = [first.address()?, second.address()?];
    let mut peers = [Peer::new(0, first, addresses[1])?, Peer::new(1, second, addresses[0])?];

    // One peer has a frame every 7 ms. The other has one every 40 ms, and so reports late.
    for millisecond in 0..60_000 {
        for (peer, (frame, tap)) in peers.iter_mut().zip([(7, 130), (40, 170)]) {
            if millisecond % tap == 0 {
                peer.tap();
            }
            if millisecond % frame == 0 {
                peer.frame(Duration::from_millis(frame))?;
            }
        }
        if peers.iter().all(Peer::is_done) {
            return report(&peers);
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    Err("the peers never finished: is UDP blocked on loopback?".into())
}

fn report(peers: &[Peer; 2]) -> Result {
    let taps = peers.each_ref().map(|peer| peer.taps);
    for Peer { player, rollbacks, last_state, .. } in peers {
        let world = last_state.as_ref().ok_or("a peer skipped the last tick")?;
        let (jumps, checksum) =
            (world.each_ref().map(|runner| runner.jumps), game::checksum(world));
        println!(
            "peer {player}: {rollbacks} rollbacks, {jumps:?} jumps of {taps:?} taps, checksum {checksum:016x}"
        );
        if jumps != taps || *last_state != peers[0].last_state {
            return Err("the peers disagree".into());
        }
    }
    Ok(())
}
