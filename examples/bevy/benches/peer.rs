//! What blending adds to a frame, beside bevy_transform_interpolation. Ticks take 16 ms, and frames 7.
//!
//! Each app's frame is timed, less that of one with no plugin. None propagates transforms.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_fixed_loop::prelude::*;
use bevy_transform_interpolation::prelude::*;
use std::time::{Duration, Instant};

#[derive(Component)]
struct Index(usize);

/// Contender 0 has no plugin, 1 has ours, and 2 the peer's.
fn new_app(contender: usize, count: usize, one_in: usize, writes: bool) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(16)))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(7)));
    let turn = Quat::from_rotation_y(0.07);
    app.add_systems(FixedUpdate, move |mut all: Query<(&Index, &mut Transform)>| {
        for (_, mut transform) in all.iter_mut().filter(|(index, _)| index.0 % one_in == 0) {
            transform.translation.x += 1.0;
            transform.rotation = (turn * transform.rotation).normalize();
        }
    });
    if writes {
        app.add_systems(Update, |mut all: Query<&mut Transform>| {
            all.iter_mut().for_each(|mut t| t.translation.z += 1.0)
        });
    }
    let entities = (0..count).map(|index| (Index(index), Transform::default()));
    match contender {
        0 => _ = app.world_mut().spawn_batch(entities),
        1 => {
            _ = app
                .add_plugins(FixedLoopPlugins)
                .world_mut()
                .spawn_batch(entities.map(|e| (e, TickInterpolated)))
        }
        _ => {
            let app = app.add_plugins(TransformInterpolationPlugin::default());
            _ = app.world_mut().spawn_batch(entities.map(|e| (e, TransformInterpolation)));
        }
    }
    app.finish();
    app
}

fn main() {
    // `cargo test` runs it too, without `--bench`.
    let is_measuring = std::env::args().any(|argument| argument == "--bench");
    let (counts, rounds) =
        if is_measuring { (&[10_000, 100_000][..], 21) } else { (&[100][..], 1) };
    println!(
        "| entities | what changes | ours, µs a frame | the peer's | our share |\n|---|---|---|---|---|"
    );
    for &count in counts {
        for (case, one_in, writes) in [
            ("all move", 1, false),
            ("one in ten moves", 10, false),
            ("all move, and `Update` writes to all", 1, true),
        ] {
            if std::env::args()
                .skip(1)
                .any(|word| !word.starts_with("--") && !case.ends_with(&word))
            {
                continue;
            }
            let mut apps =
                [0, 1, 2].map(|contender| (new_app(contender, count, one_in, writes), Vec::new()));
            for _ in 0..=rounds {
                for (app, times) in &mut apps {
                    // These hold exactly 14 ticks.
                    let start = Instant::now();
                    (0..32).for_each(|_| app.update());
                    times.push(start.elapsed() / 32);
                }
            }
            let [bare, ours, peer] = apps.map(|(_, mut times)| {
                times.sort();
                times[times.len() / 2].as_secs_f64() * 1e6
            });
            let (ours, peer) = (ours - bare, peer - bare);
            println!("| {count} | {case} | {ours:.0} | {peer:.0} | {:.2} |", ours / peer);
        }
    }
}
