//! `flatten`: a field's `key`, `cut` and `teleport` act on what holds it.

use super::laws::*;
use fixed_loop::{Interpolate, TickRate, blend::Step};

#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct Body {
    #[interpolate(key)]
    id: usize,
    #[interpolate(cut)]
    life: usize,
    #[interpolate(teleport = 10.0)]
    x: f64,
}

#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct Ship(#[interpolate(flatten)] Body, f64);

#[derive(Interpolate, Clone, Copy, Debug, PartialEq)]
struct Player(#[interpolate(flatten)] Ship, f64);

#[derive(Interpolate, Debug, PartialEq)]
enum Actor {
    Crewed(#[interpolate(flatten)] Box<Ship>, f64),
    Wreck(#[interpolate(flatten)] Body, f64),
}

impl Body {
    fn governs(&self, holder: Tree) -> Tree {
        holder.keyed(self.id).cut_by(self.life).teleports(self.x, 10.0, None)
    }
}

describe!(Ship => |Ship(body, fuel)| body.governs(fields![body.x, fuel]));
describe!(Player => |Player(ship, score)| ship.0.governs(fields![ship, score]));
describe!(Actor => |actor| match actor {
    Actor::Crewed(ship, air) => ship.0.governs(fields![ship, air]).keyed("crewed").cut_by("crewed"),
    Actor::Wreck(body, rust) => body.governs(fields![body.x, rust]).keyed("wreck").cut_by("wreck"),
});

fn player(id: usize, life: usize, x: f64, sibling: f64) -> Player {
    Player(Ship(Body { id, life, x }, sibling), sibling)
}

#[test]
fn it_keeps_the_laws() {
    let make = |[id, life, x, y]: [f64; 4]| player(pick(id, 2), usize::from(life < 0.0), x, y);
    hold_nested(|v| make(v).0);
    hold_nested(make);
    hold_nested(|v| match make(v) {
        Player(ship, y) if pick(y, 3) > 0 => Actor::Crewed(ship.into(), y),
        Player(ship, y) => Actor::Wreck(ship.0, y),
    });
}

#[test]
fn a_new_key_a_cut_or_a_teleport_takes_every_holder() {
    let previous = player(1, 1, 0.0, 1.0);
    assert_eq!(previous.interpolate(&player(1, 1, 8.0, 501.0), 0.25), player(1, 1, 2.0, 126.0));
    for next in [player(2, 1, 8.0, 501.0), player(1, 2, 8.0, 501.0), player(1, 1, 500.0, 501.0)] {
        assert_eq!(previous.0.interpolate(&next.0, 0.25), next.0);
        assert_eq!(previous.interpolate(&next, 0.25), next);
        assert_eq!(previous.interpolate_step(&next, Step::new(0.25).holding()), previous);
    }
    let slowly = Step::new(0.25).over(TickRate::from_hz(60), 50);
    assert_eq!(
        previous.interpolate_step(&player(1, 1, 500.0, 501.0), slowly),
        player(1, 1, 125.0, 126.0)
    );
}

#[test]
fn without_it_the_holder_still_blends() {
    #[derive(Interpolate)]
    struct Holder(Body, f64);

    let holder = |x| Holder(Body { id: 1, life: 1, x }, x + 1.0);
    let drawn = holder(0.0).interpolate(&holder(500.0), 0.25);
    assert_eq!((drawn.0.x, drawn.1), (500.0, 126.0));
}

#[test]
fn sequences_pair_by_a_key_two_deep() {
    let previous = vec![player(1, 1, 0.0, 0.0), player(2, 1, 100.0, 10.0)];
    let drawn = previous.interpolate(&vec![player(2, 1, 104.0, 12.0), player(1, 1, 4.0, 2.0)], 0.5);
    assert_eq!(drawn, [player(2, 1, 102.0, 11.0), player(1, 1, 2.0, 1.0)]);
}

#[test]
fn a_changed_variant_cuts_the_holder_only_if_the_enum_has_keys() {
    #[derive(Interpolate)]
    struct Holder<T>(#[interpolate(flatten)] T, f32);

    #[derive(Interpolate)]
    enum Gait {
        Stand,
        Walk,
    }
    assert_eq!(Holder(Gait::Stand, 0.0).interpolate(&Holder(Gait::Walk, 4.0), 0.5).1, 2.0);

    let ship = player(1, 1, 0.0, 0.0).0;
    let (crewed, wreck) = (Actor::Crewed(ship.into(), 0.0), Actor::Wreck(ship.0, 0.0));
    assert_eq!(Holder(crewed, 0.0).interpolate(&Holder(wreck, 4.0), 0.5).1, 4.0);
}
