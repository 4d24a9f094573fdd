//! Every supported type, through the laws.

use super::laws::{Start::*, *};
use fixed_loop::Interpolate;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::{borrow::Cow, marker::PhantomData, num, rc::Rc, sync::Arc, time::Duration};

/// A small number that depends on every bit of `x`.
pub fn pick(x: f64, count: usize) -> usize {
    (x.to_bits() % 251) as usize % count
}

/// Up to `N - 1` of the values.
pub fn some<const N: usize>(values: [f64; N]) -> impl Iterator<Item = f64> {
    values.into_iter().skip(1).take(pick(values[0], N))
}

#[test]
fn floats_and_durations() {
    hold(Previous, |[x]| x);
    hold(Previous, |[x]| x as f32);
    hold(Previous, |[x]| Duration::try_from_secs_f64(x.abs()).unwrap_or(Duration::MAX));
    extrapolates(|x| (x, x as f32, Duration::from_secs_f64(x)));
}

#[test]
fn discrete_types() {
    hold(Next, |[x]| (x as u8, x as u16, x as u32, x as u64, x as u128, x as usize));
    hold(Next, |[x]| (x as i8, x as i16, x as i32, x as i64, x as i128, x as isize));
    hold(Next, |[x]| (x > 0.0, char::from(x as u8), (), PhantomData::<f32>));
    hold(Next, |[x]| (num::NonZero::new(x as u8), num::Wrapping(x as i32)));
    hold(Next, |[x]| (x.to_string(), ["a", "b"][pick(x, 2)], Box::<str>::from(x.to_string())));
    hold(Next, |[x]| (Rc::new(x), Arc::new(x), Cow::<str>::from(x.to_string())));
    hold(Next, |[x]| (BTreeSet::from([x as i32]), HashSet::from([x as i32])));
}

#[test]
fn containers_of_a_fixed_shape() {
    hold(Previous, |[x, y, z]| (Box::new(x), [y, z], Some(x as f32)));
    hold(Mixed, |[x, y]| (x > 0.0).then(|| Box::new(y)));
    extrapolates(|x| (Box::new(x), [x, -x], Some(x)));
}

#[test]
fn sequences() {
    hold(Previous, |values: [f64; 40]| values.map(|x| x as f32).to_vec());
    hold(Mixed, |values: [f64; 6]| some(values).collect::<Vec<_>>());
    hold(Mixed, |values: [f64; 6]| some(values).collect::<Box<[_]>>());
    hold(Mixed, |values: [f64; 6]| some(values).map(|x| vec![x; pick(x, 3)]).collect::<Vec<_>>());
    hold(Mixed, |values: [f64; 6]| {
        let mut ring = VecDeque::with_capacity(8);
        some(values).for_each(|x| if x > 0.0 { ring.push_back(x) } else { ring.push_front(x) });
        ring
    });
    extrapolates(|x| (vec![x], VecDeque::from([x]), Box::<[_]>::from([x])));
}

#[test]
fn maps() {
    hold(Mixed, |values: [f64; 6]| {
        some(values).map(|x| (pick(x, 5), x)).collect::<HashMap<_, _>>()
    });
    hold(Mixed, |values: [f64; 6]| {
        some(values).map(|x| (pick(x, 5), x)).collect::<BTreeMap<_, _>>()
    });
    extrapolates(|x| (HashMap::from([(1, x)]), BTreeMap::from([(1, x)])));
}

describe!(slotmap::DefaultKey => |key| slotmap::Key::data(key).as_ffi());
describe!(for[V: Describe] slotmap::SlotMap<slotmap::DefaultKey, V> => |all| map(all));
describe!(slotmap::DenseSlotMap<slotmap::DefaultKey, f64> => |all| map(all));
describe!(slotmap::SecondaryMap<slotmap::DefaultKey, f64> => |all| map(all));
describe!(slotmap::SparseSecondaryMap<slotmap::DefaultKey, f64> => |all| map(all));
#[allow(deprecated, reason = "`HopSlotMap` is still supported")]
const _: () = {
    describe!(slotmap::HopSlotMap<slotmap::DefaultKey, f64> => |all| map(all));
};

#[test]
#[allow(deprecated, reason = "`HopSlotMap` is still supported")]
fn slot_maps() {
    use slotmap::{DenseSlotMap, HopSlotMap, SecondaryMap, SlotMap, SparseSecondaryMap};
    macro_rules! filled {
        ($map:ident, $values:expr) => {{
            let mut map = $map::new();
            for x in some($values) {
                let key = map.insert(x);
                if pick(x, 3) == 0 {
                    map.remove(key);
                }
            }
            map
        }};
    }
    hold(Mixed, |values: [f64; 6]| filled!(SlotMap, values));
    hold(Mixed, |values: [f64; 6]| filled!(DenseSlotMap, values));
    hold(Mixed, |values: [f64; 6]| filled!(HopSlotMap, values));
    hold(Mixed, |values: [f64; 6]| SecondaryMap::from_iter(filled!(SlotMap, values)));
    hold(Mixed, |values: [f64; 6]| SparseSecondaryMap::<_, _>::from_iter(filled!(SlotMap, values)));

    let mut previous = SlotMap::new();
    let (dies, lives) = (previous.insert(0.0), previous.insert(10.0));
    let mut next = previous.clone();
    next.remove(dies);
    let in_the_same_slot = next.insert(500.0);
    next[lives] = 20.0;
    let drawn = previous.interpolate(&next, 0.5);
    assert_eq!((drawn.len(), drawn[lives], drawn[in_the_same_slot]), (2, 15.0, 500.0));
}

#[derive(Interpolate, Debug, PartialEq)]
enum Pose {
    Idle,
    Walk(f64),
    Jump { height: f32, trail: Vec<f64> },
}

describe!(Pose => |pose| match pose {
    Pose::Idle => fields![].cut_by("idle"),
    Pose::Walk(x) => fields![x].cut_by("walk"),
    Pose::Jump { height, trail } => fields![height, trail].cut_by("jump"),
});

#[test]
fn enums() {
    hold(Mixed, |[variant, x, y]| match pick(variant, 3) {
        0 => Pose::Idle,
        1 => Pose::Walk(x),
        _ => Pose::Jump { height: x as f32, trail: vec![y; pick(y, 3)] },
    });
    extrapolates(Pose::Walk);
    assert_eq!(Pose::Idle.interpolate(&Pose::Walk(4.0), 0.25), Pose::Walk(4.0));
}

macro_rules! integer_vectors {
    ($($vector:ident)*) => {
        hold(Next, |[x]| ($($vector::splat(x as _),)*))
    };
}

macro_rules! glam_versions {
    ($($glam:ident)*) => {$(
        mod $glam {
            use super::*;
            use ::$glam::*;

            describe!(Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3, DVec4 => |vector| vector.to_array());
            describe!(I16Vec2, I16Vec3, I16Vec4, U16Vec2, U16Vec3, U16Vec4 => |vector| vector.to_array());
            describe!(IVec2, IVec3, IVec4, UVec2, UVec3, UVec4 => |vector| vector.to_array());
            describe!(I64Vec2, I64Vec3, I64Vec4, U64Vec2, U64Vec3, U64Vec4 => |vector| vector.to_array());
            describe!(BVec2, BVec3, BVec3A, BVec4 => |mask| mask.bitmask());
            describe!(Quat, DQuat => |turn| curve(turn.to_array()));
            describe!(Mat2, Mat3, Mat3A, Mat4, DMat2, DMat3, DMat4 => |matrix| curve(matrix.to_cols_array()));
            describe!(Affine2, Affine3A, DAffine2, DAffine3 => |affine| curve(affine.to_cols_array()));

            fn single<const N: usize>(values: [f64; N]) -> [f32; N] {
                values.map(|x| x as f32)
            }

            fn turn(x: f64, y: f64, z: f64) -> DQuat {
                DQuat::from_euler(EulerRot::XYZ, x % 7.0, y % 7.0, z % 7.0)
            }

            fn transform([a, b, c, x, y, z]: [f64; 6]) -> DMat4 {
                DMat4::from_scale_rotation_translation(dvec3(a, b, c), turn(x, y, z), dvec3(x, y, z))
            }

            #[test]
            fn vectors() {
                hold(Previous, |v| Vec2::from_array(single(v)));
                hold(Previous, |v| (Vec3::from_array(single(v)), Vec3A::from_array(single(v))));
                hold(Previous, |v| (Vec4::from_array(single(v)), DVec4::from_array(v)));
                hold(Previous, |[x, y, z]| (dvec2(x, y), dvec3(x, y, z)));
                hold(Next, |[x]| (IVec2::splat(x as _), UVec3::splat(x as _), I64Vec4::splat(x as _), BVec2::splat(x > 0.0)));
                hold(Next, |[x]| (BVec3::splat(x > 0.0), BVec3A::splat(x > 0.0), BVec4::splat(x > 0.0)));
                integer_vectors!(I16Vec2 I16Vec3 I16Vec4 U16Vec2 U16Vec3 U16Vec4 IVec3 IVec4 UVec2 UVec4);
                integer_vectors!(I64Vec2 I64Vec3 U64Vec2 U64Vec3 U64Vec4);
                extrapolates(|x| (Vec2::splat(x as f32), Vec3::splat(x as f32), Vec3A::splat(x as f32), Vec4::splat(x as f32), DVec3::splat(x)));
            }

            #[test]
            fn quaternions() {
                hold(Previous, |v| (Quat::from_array(single(v)), DQuat::from_array(v)));
                hold(Previous, |[x, y, z]| (turn(x, y, z), vec![turn(x, y, z).as_quat(); 5]));
                for pace in [0.01, 0.3] {
                    extrapolates(|x| (turn(x * pace, 0.0, 0.0), turn(0.0, x * pace, 0.0).as_quat()));
                }
            }

            #[test]
            fn matrices_and_affines() {
                hold(Previous, |v| (Mat2::from_cols_array(&single(v)), DMat2::from_cols_array(&v)));
                hold(Previous, |v| (Mat3::from_cols_array(&single(v)), Mat3A::from_cols_array(&single(v)), DMat3::from_cols_array(&v)));
                hold(Previous, |v| (Mat4::from_cols_array(&single(v)), DMat4::from_cols_array(&v)));
                hold(Previous, |v| (Affine2::from_cols_array(&single(v)), DAffine2::from_cols_array(&v)));
                hold(Previous, |v| (Affine3A::from_cols_array(&single(v)), DAffine3::from_cols_array(&v)));
                hold(Previous, |v| (transform(v), transform(v).as_mat4()));
                extrapolates(|x| transform([x, 1.0, 2.0 * x, 0.0, 0.0, x / 4.0]));
                extrapolates(|x| DAffine2::from_scale_angle_translation(dvec2(x, 1.0), x / 4.0, dvec2(x, -x)));
            }

            #[test]
            fn input() {
                use fixed_loop::TickInput;
                #[derive(TickInput)]
                struct Look(#[tick_input(delta)] Vec2, #[tick_input(delta)] IVec2);
                let share = Look(vec2(2.0, 4.0), ivec2(6, -8)).split(2);
                assert_eq!((share.0, share.1), (vec2(1.0, 2.0), ivec2(3, -4)));
            }
        }
    )*};
}

glam_versions!(glam_027 glam_032 glam_033 glam);

macro_rules! describe_newer_types {
    ($($glam:ident)*) => {$(
        const _: () = {
            use ::$glam::*;
            describe!(I8Vec2, I8Vec3, I8Vec4, U8Vec2, U8Vec3, U8Vec4 => |vector| vector.to_array());
            describe!(ISizeVec2, ISizeVec3, ISizeVec4 => |vector| vector.to_array());
            describe!(USizeVec2, USizeVec3, USizeVec4 => |vector| vector.to_array());
            describe!(Affine3 => |affine| curve(affine.to_cols_array()));
        };
    )*};
}

describe_newer_types!(glam_032 glam_033 glam);

#[test]
fn types_that_glam_027_lacks() {
    macro_rules! check {
        ($($glam:ident)*) => {$({
            use ::$glam::*;
            integer_vectors!(I8Vec2 I8Vec3 I8Vec4 U8Vec2 U8Vec3 U8Vec4);
            integer_vectors!(ISizeVec2 ISizeVec3 ISizeVec4 USizeVec2 USizeVec3 USizeVec4);
            hold(Previous, |v| Affine3::from_cols_array(&v.map(|x| x as f32)));
        })*};
    }
    check!(glam_032 glam_033 glam);
}

#[test]
fn a_type_marked_skip_is_discrete() {
    #[derive(Clone, Debug, PartialEq)]
    struct Texture(u8);

    #[derive(Interpolate, Clone, Debug, PartialEq)]
    #[interpolate(skip)]
    enum Handle<T> {
        Image(T),
        Volume(f64),
    }
    describe!(Handle<Texture> => |handle| match handle {
        Handle::Image(texture) => discrete(texture.0),
        Handle::Volume(volume) => discrete(volume),
    });
    hold_nested(
        Next,
        |[x]| if x < 0.0 { Handle::Image(Texture(-x as u8)) } else { Handle::Volume(x) },
    );

    #[derive(Interpolate, Clone)]
    #[interpolate(skip)]
    struct Settings {
        gamma: f64,
    }
    describe!(Settings => |settings| discrete(settings.gamma));
    hold(Next, |[gamma]| Settings { gamma });
}

#[test]
fn a_generic_slot_map_asks_nothing_of_its_keys() {
    #[derive(Interpolate)]
    struct Pool<K: slotmap::Key, V>(slotmap::SlotMap<K, V>);

    fn halfway<K: slotmap::Key>(previous: &Pool<K, f32>, next: &Pool<K, f32>) -> Pool<K, f32> {
        previous.interpolate(next, 0.5)
    }
    let mut previous = Pool(slotmap::SlotMap::new());
    let key = previous.0.insert(0.0);
    let mut next = previous.snapshot();
    next.0[key] = 4.0;
    assert_eq!(halfway(&previous, &next).0[key], 2.0);
}

#[test]
fn floats_are_exact_at_rest_and_at_the_ends() {
    assert!((0..=1000).all(|step| 0.1_f32.interpolate(&0.1, step as f32 / 1000.0) == 0.1));
    assert_eq!(1e8_f32.interpolate(&1.0, 1.0), 1.0);
    assert_eq!(f32::INFINITY.interpolate(&f32::INFINITY, 0.5), f32::INFINITY);
    assert!((-0.0_f32).interpolate(&-0.0, 0.5).is_sign_negative());
}

#[test]
fn a_move_with_no_line_waits_for_the_tick() {
    for (previous, next) in
        [(f32::MIN, f32::MAX), (f32::NEG_INFINITY, 1.0), (1.0, f32::INFINITY), (1.0, f32::NAN)]
    {
        assert_eq!(previous.interpolate(&next, 0.5), previous);
    }
}

#[test]
fn a_move_with_no_line_has_arrived_past_the_tick() {
    for previous in [f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
        for alpha in [1.0, 1.5, 2.0, 9.0] {
            assert_eq!(previous.interpolate(&5.0, alpha), 5.0);
            assert_eq!(f64::from(previous).interpolate(&5.0, alpha), 5.0);
            assert_eq!(vec![previous; 41].interpolate(&vec![5.0; 41], alpha), [5.0; 41]);
            let points = |x| vec![::glam::Vec3::splat(x); 41];
            assert_eq!(points(previous).interpolate(&points(5.0), alpha), points(5.0));
        }
    }
    assert_eq!(f32::MIN.interpolate(&f32::MAX, 1.5), f32::MAX);
    assert_eq!(5.0.interpolate(&f32::INFINITY, 1.5), f32::INFINITY);
}

#[test]
fn a_duration_extrapolates_no_lower_than_zero() {
    assert_eq!(Duration::from_secs(3).interpolate(&Duration::from_secs(1), 2.0), Duration::ZERO);
}

#[test]
fn an_impl_by_hand_needs_one_method() {
    #[derive(Debug, PartialEq)]
    struct ByHand(f64);

    impl Interpolate for ByHand {
        fn interpolate(&self, next: &Self, alpha: f32) -> Self {
            Self(self.0.interpolate(&next.0, alpha))
        }
    }
    describe!(ByHand => |by_hand| by_hand.0);
    hold(Previous, |[x, y]| vec![ByHand(x), ByHand(y)]);
    hold_nested(Previous, |[x]| ByHand(x));
}
