//! `via` and `remote`, on real crates that have no feature.

use crate::blending::laws::*;
use euclid::default::{Point2D, Vector3D};
use fixed::types::I16F16;
use fixed_loop::{Interpolate, TickInput};

#[test]
fn euclid_by_arrays_and_a_mirror() {
    #[derive(Interpolate)]
    #[interpolate(remote = euclid::Angle<f32>)]
    struct Angle {
        #[interpolate(radians)]
        radians: f32,
    }

    attributed! {
        Muzzle(Vector3D<f32>): [via = [f32; 3]] => |v| v.to_array();
        Path(Vec<Point2D<f64>>): [each(via = [f64; 2])] => |all| sequence(all.iter().map(|p| p.to_array()));
        Aim(euclid::Angle<f32>): [via = Angle] => |angle| curve(angle.radians);
    }
    hold(|[x, y]| (Muzzle([x as f32; 3].into()), Path(vec![[x, y].into()])));
    hold(|[x]| Aim(euclid::Angle::radians(x as f32)));
    let aim = |degrees| Aim(euclid::Angle::degrees(degrees));
    assert_near(aim(350.0).interpolate(&aim(10.0), 0.25), aim(355.0), 1e-5);

    #[derive(TickInput)]
    struct Look(#[tick_input(via = [f32; 3], delta)] Vector3D<f32>);
    assert_eq!(Look([4.0; 3].into()).split(2).0, [2.0; 3].into());
}

#[test]
fn ultraviolet_through_mint() {
    use ultraviolet::{Rotor3, Vec3};
    attributed! {
        Position(Vec3): [via = mint::Vector3<f32>] => |v| [v.x, v.y, v.z];
        Attitude(Rotor3): [via = mint::Quaternion<f32>] => |rotor| curve(rotor.into_quaternion_array());
    }
    let attitude = |angle: f64| Attitude(Rotor3::from_rotation_xz(angle as f32));
    hold(|[x, angle]| (Position(Vec3::broadcast(x as f32)), attitude(angle)));
    extrapolates(|x| attitude(x / 4.0));
}

#[test]
fn fixed_by_its_bits() {
    #[derive(Interpolate)]
    struct Bits(#[interpolate(round)] i32);

    impl From<I16F16> for Bits {
        fn from(number: I16F16) -> Self {
            Self(number.to_bits())
        }
    }

    impl From<Bits> for I16F16 {
        fn from(bits: Bits) -> Self {
            Self::from_bits(bits.0)
        }
    }

    attributed!(Metres(I16F16): [via = Bits] => |x| curve(x.to_num::<f64>()););
    hold(|[x]| Metres(I16F16::from_bits(x as i32)));
    extrapolates(|x| Metres(I16F16::from_num(x)));
}

#[test]
fn palette_by_arrays() {
    attributed!(Tint(palette::LinSrgba): [via = [f32; 4]] => |c| [c.red, c.green, c.blue, c.alpha];);
    hold(|v: [f64; 4]| Tint(v.map(|x| x as f32).into()));
}

#[test]
fn macroquad_by_an_array_and_a_mirror() {
    use macroquad::{color::Color, math};

    #[derive(Interpolate)]
    #[interpolate(remote = math::Rect)]
    struct Rect {
        x: f32,
        y: f32,
        w: f32,
        h: f32,
    }

    attributed! {
        Tint(Color): [via = [f32; 4]] => |c| [c.r, c.g, c.b, c.a];
        Frame(math::Rect): [via = Rect] => |r| [r.x, r.y, r.w, r.h];
    }
    hold(|v: [f64; 4]| {
        let [x, y, w, h] = v.map(|x| x as f32);
        (Tint(Color::new(x, y, w, h)), Frame(math::Rect { x, y, w, h }))
    });
}
