//! `blend::pairs` gives what a `Vec`'s blend does.

use fixed_loop::blend::{Own, Step, pairs};
use fixed_loop::{Interpolate, TickRate};
use proptest::{collection::vec, prelude::*};

#[derive(Interpolate, Clone, Debug, PartialEq)]
struct Shot(#[interpolate(key)] u8, #[interpolate(velocity = 2)] f32, f32);

fn shots() -> impl Strategy<Value = Vec<Shot>> {
    vec((0..12_u8, -9.0..9.0_f32).prop_map(|(id, x)| Shot(id, x, 1.0)), 0..20)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn each_pair_blends_to_its_element(
        previous in shots(), next in shots(), alpha in 0.0..1.5_f32, holds: bool, stride in 1..4_usize,
    ) {
        let step = Step::new(alpha).over(TickRate::from_hz(20), 2);
        let step = if holds { step.holding() } else { step };
        let whole = previous.interpolate_step(&next, step);
        let all = pairs(&Own, &previous, &next, step);
        prop_assert_eq!(all.len(), whole.len());
        for (pair, expected) in all.zip(&whole).step_by(stride) {
            let mut out = Shot(99, 0.0, 0.0);
            pair.blend_into(&mut out);
            prop_assert_eq!((&pair.blend(), &out), (expected, expected));
            prop_assert_eq!(pair.previous().is_some(), pair.previous().is_some_and(|shot| previous.contains(shot)));
            prop_assert_eq!(step.pick(pair.previous(), pair.next()), Some(pair.shown()));
            prop_assert!([pair.previous(), pair.next()].iter().flatten().all(|shot| shot.0 == expected.0));
        }
    }
}

#[test]
fn with_no_key_they_pair_by_index() {
    let ends = pairs(&Own, &[1.0], &[3.0, 5.0], Step::new(0.5))
        .map(|pair| (pair.previous(), pair.blend()));
    assert!(ends.eq([(Some(&1.0), 2.0), (None, 5.0)]));
}
