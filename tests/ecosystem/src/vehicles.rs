//! A state shaped like a real game's, whose only attributes say what a field means.

use fixed_loop::{FixedLoop, Interpolate, TickRate};
use smallvec::SmallVec;
use std::time::Duration;
use thunderdome::{Arena, Index};
use vek::{Rgb, Vec2};

#[derive(Interpolate, Default)]
struct Battle {
    vehicles: Arena<Vehicle>,
    missiles: Arena<Missile>,
}

#[derive(Interpolate, Default)]
struct Vehicle {
    position: Vec2<f64>,
    #[interpolate(radians)]
    heading: f64,
    name: String,
    paint: Rgb<u8>,
    target: Option<Index>,
    escorts: SmallVec<[Index; 4]>,
}

#[derive(Interpolate)]
struct Missile {
    position: Vec2<f64>,
    owner: Index,
}

fn tick(Battle { vehicles, missiles }: &mut Battle) {
    missiles.retain(|_, missile| {
        missile.position.y += 1.0;
        missile.position.y < 20.0
    });
    for (owner, vehicle) in vehicles {
        vehicle.position.x += 1.0;
        missiles.insert(Missile { position: vehicle.position, owner });
    }
}

#[test]
fn it_blends_and_allocates_nothing_while_missiles_come_and_go() {
    let mut battle = Battle::default();
    let leader = battle.vehicles.insert(Vehicle::default());
    for _ in 0..9 {
        let escort = battle.vehicles.insert(Vehicle {
            name: "tank".into(),
            target: Some(leader),
            ..Vehicle::default()
        });
        battle.vehicles[leader].escorts.push(escort);
    }
    let (mut game, mut drawn) =
        (FixedLoop::<_>::new(TickRate::from_hz(50), battle), Battle::default());
    let mut play = |frames| {
        for _ in 0..frames {
            game.advance(Duration::from_millis(10), |battle, _| tick(battle));
            game.interpolate_into(&mut drawn);
        }
    };
    play(101);
    assert_eq!(allocation_counter::measure(|| play(200)).count_total, 0);

    assert_eq!(drawn.vehicles[leader].position.x, 149.5);
    assert_eq!(drawn.missiles.len(), 200);
    for (index, missile) in &drawn.missiles {
        let flown = game.current().missiles[index].position.y;
        assert_eq!(missile.position.y, (flown - 0.5).max(0.0));
        assert!(drawn.vehicles.contains(missile.owner));
    }
}
