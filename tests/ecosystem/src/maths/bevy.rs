use super::*;
use bevy_color::*;
use bevy_ecs::entity::Entity;
use bevy_math::*;
use bevy_transform::components::{GlobalTransform, Transform};

describe!(Entity => |entity| entity.to_bits());
describe!(Dir2, Dir3, Dir3A, Dir4 => |direction| curve(direction.to_array()));
describe!(Rot2 => |turn| curve([turn.cos, turn.sin]));
describe!(Isometry2d, Isometry3d => |pose| (pose.translation, pose.rotation));
describe!(Transform => |t| (t.translation, t.rotation, t.scale));
describe!(GlobalTransform => |t| curve(t.affine().to_cols_array()));
describe!(Rect, IRect, URect => |rect| (rect.min.to_array(), rect.max.to_array()));
describe!(CompassQuadrant, CompassOctant => |point| point.to_index());

#[test]
fn directions_and_rotations() {
    let unit = |a: f64| vec2(a.cos() as f32, a.sin() as f32);
    turns(|a| Dir2::new(unit(a)).unwrap());
    turns(|a| Dir3::new(unit(a).extend(0.0)).unwrap());
    turns(|a| Dir3A::new(unit(a).extend(0.0).into()).unwrap());
    turns(|a| Dir4::new(unit(a).extend(0.0).extend(0.0)).unwrap());
    is_a_rotation(|a| Rot2::radians(a as f32), |speed| speed as f32);
    assert!(Dir3::X.interpolate(&Dir3::NEG_X, 0.5).x.abs() < 1e-6);
}

#[test]
fn poses() {
    let transform = |x: f64, a: f64| {
        Transform::from_xyz(x as f32, 0.0, 0.0).with_rotation(Quat::from_rotation_x(a as f32))
    };
    is_a_pose(|x, a| transform(x, a).with_scale(Vec3::splat(a as f32)));
    is_a_pose(|x, a| GlobalTransform::from(transform(x, a)));
    is_a_pose(|x, a| transform(x, a).to_isometry());
    is_a_pose(|x, a| Isometry2d::new(Vec2::X * x as f32, Rot2::radians(a as f32)));
    is_a_pose(|x, a| Rect { min: Vec2::X * x as f32, max: Vec2::splat(a as f32) });
}

#[test]
fn discrete_values() {
    hold(|[x]| Entity::from_raw_u32(pick(x, 9) as u32).unwrap());
    hold(|[x]| (IRect::new(0, 0, x as i32, 1), URect::new(0, 0, x as u32, 1)));
    hold(|[x]| (CompassQuadrant::from_index(pick(x, 4)), CompassOctant::from_index(pick(x, 8))));
}

macro_rules! spaces {
    ($($space:ident)*) => {
        describe!($($space),* => |colour| curve(colour.to_f32_array()));
        describe!(Color => |colour| match colour {
            $(Color::$space(colour) => curve((stringify!($space), colour)),)*
        });

        #[test]
        fn colours() {
            $(
                hold(|v: [f64; 4]| $space::from_f32_array(v.map(|x| x as f32)));
                extrapolates(|x| $space::from_f32_array([x as f32; 4]));
            )*
            let spaces = [$(|v| Color::$space($space::from_f32_array(v))),*];
            hold(|[space, a, b, c]| spaces[pick(space, spaces.len())]([a, b, c, 1.0].map(|x| x as f32)));
        }
    };
}

spaces!(Srgba LinearRgba Hsla Hsva Hwba Laba Lcha Oklaba Oklcha Xyza Okhsla Okhsva Okhwba);

#[test]
fn a_hue_goes_the_short_way_and_stays_in_its_turn() {
    assert_eq!(Hsla::hsl(350.0, 1.0, 0.5).interpolate(&Hsla::hsl(50.0, 1.0, 0.5), 0.25).hue, 5.0);
}

#[test]
fn colours_of_two_spaces_blend_in_the_later_one() {
    let halfway = Color::WHITE.interpolate(&Color::srgb(0.0, 0.0, 1.0), 0.5);
    assert_near(halfway, Color::srgb(0.5, 0.5, 1.0), 1e-5);
}
