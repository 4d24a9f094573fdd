//! Plays at several frame rates with no window, and checks what the ticks saw.

use crate::Result;
use arena::game::Arena;
use arena::replay::{Tape, Viewer};
use arena::{input::Input, script::Script};
use fixed_loop::check::Audit;
use std::mem::take;
use std::time::Duration;

const FRAME_RATES: [u32; 4] = [30, 60, 144, 240];
const LENGTH: Duration = Duration::from_secs(60);

/// A recording, or an audit, takes the first frame rate's session.
pub fn play(mut tape: Tape, mut audit: Option<Audit>) -> Result {
    let script = Script::new(LENGTH);
    let (sent, mut notes, mut all_arrived) = (script.sent(), Vec::new(), true);
    let mut audited = None;
    println!("A minute of scripted play at 60 ticks a second, as sent / as the ticks saw it.");
    println!("Ticks begin after six frames, so a slower display has slightly fewer.\n");
    println!(" fps   ticks      presses     releases        wheel");
    for fps in FRAME_RATES {
        let mut scheduler = Arena::start((), take(&mut tape));
        scheduler.game_mut().audit = audit.take();
        // A little longer, for the last events to reach a tick.
        script.play(&mut scheduler, fps, |_, now| now < LENGTH + Duration::from_millis(200));
        let (seen, ticks) = (scheduler.game().seen, scheduler.fixed_loop().tick_index());
        let [presses, releases, wheel] = [
            format!("{} / {}", sent.presses, seen.presses),
            format!("{} / {}", sent.releases, seen.releases),
            format!("{} / {}", sent.wheel, seen.wheel),
        ];
        println!("{fps:4} {ticks:7} {presses:>12} {releases:>12} {wheel:>12}");
        all_arrived &= seen == sent;
        audited = audited.or(scheduler.game_mut().audit.take());
        notes
            .extend(take(&mut scheduler.game_mut().tape).finish(scheduler.fixed_loop().current())?);
    }
    if !all_arrived {
        return Err("input was lost or doubled".into());
    }
    println!("\nNothing was lost or doubled.");
    notes.iter().for_each(|note| println!("Arena {note}."));
    audited.inspect(|audit| println!("\n{audit}"));
    Ok(())
}

pub fn replay(viewer: &Viewer) -> Result {
    for fps in FRAME_RATES {
        let mut viewer = viewer.clone();
        // However slow its ticks are, this many frames end. The check then runs what is left.
        for _ in viewer.replay.ticks().flat_map(|_| 0..fps / 10) {
            viewer.update(&Input::default(), Duration::from_secs(1) / fps);
        }
        println!("{fps:3} fps: {}", viewer.check()?);
    }
    Ok(())
}
