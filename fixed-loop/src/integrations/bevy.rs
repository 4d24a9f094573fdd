//! Bevy's values. Its vectors, quaternions and matrices are glam's.

use super::adapt::{adapt, by_fields};
use super::shapes::{Direction, Pose};
use crate::blend::Step;
use crate::interpolate::{Interpolate, discrete};
use crate::math::{circle, fixed_by_law};
use bevy_color::*;
use bevy_math::*;
use bevy_transform::components::{GlobalTransform, Transform};

discrete!([] bevy_ecs::entity::Entity, [] IRect, [] URect, [] CompassQuadrant, [] CompassOctant);

adapt!(placed [] Transform as Pose<Vec3, (Quat, Vec3)>,
    |t| Pose(t.translation, (t.rotation, t.scale)),
    |Pose(translation, (rotation, scale))| Self { translation, rotation, scale });
adapt!(placed [] GlobalTransform as Affine3A, |t| t.affine(), |affine| affine.into());
adapt!(placed [] Isometry2d as Pose<Vec2, Rot2>,
    |i| Pose(i.translation, i.rotation), |Pose(translation, rotation)| Self { translation, rotation });
adapt!(placed [] Isometry3d as Pose<Vec3A, Quat>,
    |i| Pose(i.translation, i.rotation), |Pose(translation, rotation)| Self { translation, rotation });
adapt!(placed [] Rect as Pose<Vec2, Vec2>, |r| Pose(r.min, r.max), |Pose(min, max)| Self { min, max });
adapt!(rotation [] Rot2 as Direction<f32, 2>,
    |r| Direction([r.cos, r.sin]), |Direction([cos, sin])| Self { cos, sin });

macro_rules! directions {
    ($($direction:ident $vector:ident $size:literal;)*) => {$(
        adapt!(direction [] $direction as Direction<f32, $size>, |d| Direction(d.to_array()), |d| {
            // A debug build of Bevy complains of any other length, which a wild alpha can give.
            let vector = $vector::from_array(d.0);
            if vector.is_normalized() { Self::new_unchecked(vector) } else { Self::new(vector).unwrap_or(Self::X) }
        });
    )*};
}

directions!(Dir2 Vec2 2; Dir3 Vec3 3; Dir3A Vec3A 3; Dir4 Vec4 4;);

by_fields!(plain [] Srgba as [f32; 4]: red green blue alpha);
by_fields!(plain [] LinearRgba as [f32; 4]: red green blue alpha);
by_fields!(plain [] Laba as [f32; 4]: lightness a b alpha);
by_fields!(plain [] Oklaba as [f32; 4]: lightness a b alpha);
by_fields!(plain [] Xyza as [f32; 4]: x y z alpha);

/// It goes the short way, and stays within the turn that Bevy's conversions expect.
#[derive(Debug)]
pub struct Hue(f32);

impl Interpolate for Hue {
    #[inline]
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        Self(circle::wrapped(self.0, next.0, alpha, 0.0, 360.0))
    }
}

macro_rules! with_hue {
    ($($space:ident: $($field:ident)*;)*) => {$(
        adapt!(plain [] $space as (Hue, [f32; 3]),
            |c| (Hue(c.hue), [$(c.$field),*]), |(Hue(hue), [$($field),*])| Self { hue, $($field),* });
    )*};
}

with_hue! {
    Hsla: saturation lightness alpha;
    Hsva: saturation value alpha;
    Hwba: whiteness blackness alpha;
    Lcha: lightness chroma alpha;
    Okhsla: saturation lightness alpha;
    Okhsva: saturation value alpha;
    Okhwba: whiteness blackness alpha;
    Oklcha: lightness chroma alpha;
}

macro_rules! in_the_space_of_next {
    ($previous:ident, $next:ident, $alpha:ident: $($space:ident)*) => {
        match $next {
            $(Color::$space(next) => Color::$space($space::from(*$previous).interpolate(next, $alpha)),)*
        }
    };
}

/// Unlike other enums it blends across variants, as `Color::WHITE` and `Color::srgb` differ in one.
impl Interpolate for Color {
    fn interpolate(&self, next: &Self, alpha: f32) -> Self {
        self.interpolate_step(next, Step::new(alpha))
    }

    fn interpolate_step(&self, next: &Self, step: Step) -> Self {
        let alpha = step.alpha();
        fixed_by_law(*self, *next, alpha).unwrap_or_else(|| {
            let blend = in_the_space_of_next!(self, next, alpha:
                Srgba LinearRgba Hsla Hsva Hwba Laba Lcha Oklaba Oklcha Xyza Okhsla Okhsva Okhwba);
            #[allow(clippy::eq_op, reason = "a colour that its new space lacks can become NaN")]
            if blend == blend { blend } else { *step.pick(self, next) }
        })
    }

    fn interpolate_step_into(&self, next: &Self, step: Step, out: &mut Self) {
        *out = self.interpolate_step(next, step);
    }
}
