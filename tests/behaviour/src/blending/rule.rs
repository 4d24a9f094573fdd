//! `rule = …`: a `Blend` of the user's own.

use super::laws::*;
use fixed_loop::blend::{Blend, Own, Step};
use fixed_loop::{Interpolate, TickRate};

/// Eases by a power of alpha.
struct Ease(i32);

impl Blend<f64> for Ease {
    fn blend(&self, previous: &f64, next: &f64, step: Step) -> f64 {
        Own.blend(previous, next, step.with_alpha(step.alpha().powi(self.0)))
    }

    fn copy(&self, value: &f64) -> f64 {
        *value
    }
}

/// Another crate's container.
#[derive(Clone, Debug, PartialEq)]
struct Stereo<T>(T, T);

struct Channels<R>(R);

impl<T, R: Blend<T>> Blend<Stereo<T>> for Channels<R> {
    fn blend(&self, previous: &Stereo<T>, next: &Stereo<T>, step: Step) -> Stereo<T> {
        Stereo(self.0.blend(&previous.0, &next.0, step), self.0.blend(&previous.1, &next.1, step))
    }

    fn copy(&self, value: &Stereo<T>) -> Stereo<T> {
        Stereo(self.0.copy(&value.0), self.0.copy(&value.1))
    }
}

attributed! {
    Fade(f64): [rule = Ease(2)] => |x| unshiftable(curve(x));
    Fades(Vec<f64>): [each(rule = Ease(3))] => |all| unshiftable(sequence(all.iter().map(curve)));
    Volume(Stereo<f64>): [rule = Channels(Ease(2))] => |both| unshiftable(fields![curve(both.0), curve(both.1)]);
    Samples(Stereo<Vec<(u8, f64)>>): [rule = Channels(Own)] => |both| unshiftable(fields![&both.0, &both.1]);
}

#[test]
fn a_rule_of_two_methods_keeps_the_laws() {
    hold_nested(|[x, y]| (Fade(x), Volume(Stereo(x, y))));
    hold(|v: [f64; 4]| Fades(some(v).collect()));
    hold(|v: [f64; 4]| Samples(Stereo(some(v).map(|x| (x as u8, x)).collect(), vec![(1, v[0])])));
}

#[test]
fn rules_nest() {
    let all = |square, cube| (Fade(square), Fades(vec![cube; 9]), Volume(Stereo(square, square)));
    assert_eq!(all(0.0, 0.0).interpolate(&all(8.0, 8.0), 0.5), all(2.0, 1.0));
}

#[test]
fn a_rule_can_depend_on_the_previous_value() {
    #[derive(Interpolate)]
    struct Fade(i32, #[interpolate(rule = Ease(self.0))] f64);

    assert_eq!(Fade(3, 0.0).interpolate(&Fade(1, 8.0), 0.5).1, 1.0);
}

#[test]
fn a_rule_sees_the_whole_step_and_makes_the_copies() {
    /// Neither `Clone` nor `Interpolate`.
    #[derive(Debug, PartialEq)]
    enum Seen {
        Nothing,
        Copy,
        Step(f32, u32, Option<f32>, bool),
    }
    struct Spy;

    impl Blend<Seen> for Spy {
        fn blend(&self, _: &Seen, _: &Seen, step: Step) -> Seen {
            Seen::Step(step.alpha(), step.ticks(), step.seconds(), step.is_holding())
        }

        fn copy(&self, _: &Seen) -> Seen {
            Seen::Copy
        }
    }

    #[derive(Interpolate)]
    struct Watched(#[interpolate(each(rule = Spy))] Vec<Seen>);

    let (two, one) = (Watched(vec![Seen::Nothing, Seen::Nothing]), Watched(vec![Seen::Nothing]));
    let step = Step::new(0.25).over(TickRate::from_hz(8), 4).holding();
    assert_eq!(
        two.interpolate_step(&one, step).0,
        [Seen::Step(0.25, 4, Some(0.5), true), Seen::Copy]
    );
    assert_eq!(one.snapshot().0, [Seen::Copy]);
}

/// An id and a number, which jumps if it moves further than this.
struct Tagged(f32);

impl Blend<(u8, f32)> for Tagged {
    const KEYED: bool = true;

    fn blend(&self, previous: &(u8, f32), next: &(u8, f32), step: Step) -> (u8, f32) {
        Own.blend(previous, next, step)
    }

    fn copy(&self, value: &(u8, f32)) -> (u8, f32) {
        *value
    }

    fn same_key(&self, previous: &(u8, f32), next: &(u8, f32)) -> bool {
        previous.0 == next.0
    }

    fn hash_key<H: std::hash::Hasher>(&self, value: &(u8, f32), hasher: &mut H) {
        hasher.write_u8(value.0);
    }

    fn is_cut(&self, previous: &(u8, f32), next: &(u8, f32), _: Step) -> bool {
        (next.1 - previous.1).abs() > self.0
    }
}

#[test]
fn with_flatten_a_rules_key_and_cuts_act_on_the_holder() {
    #[derive(Interpolate, Debug, PartialEq)]
    struct Flat(#[interpolate(rule = Tagged(self.2), flatten)] (u8, f32), f32, f32);
    #[derive(Interpolate)]
    struct Unkeyed(#[interpolate(rule = Ease(2), flatten)] f64);

    let at = |id, x| Flat((id, x), x, 10.0);
    assert_eq!([Flat::KEYED, Unkeyed::KEYED], [true, false]);
    let drawn = vec![at(1, 0.0), at(2, 4.0)].interpolate(&vec![at(2, 6.0), at(1, 50.0)], 0.5);
    assert_eq!(drawn, [at(2, 5.0), at(1, 50.0)]);
    assert_eq!(at(1, 0.0).interpolate(&at(2, 2.0), 0.5), at(2, 2.0));
}
