//! glamx's rotations and poses, which are rapier's. Its other types are glam's.

use super::adapt::adapt;
use super::shapes::{Direction, Pose};
use glamx_03::*;

macro_rules! rotations {
    ($($rotation:ident $float:ty;)*) => {$(
        adapt!(rotation [] $rotation as Direction<$float, 2>,
            |r| Direction([r.re, r.im]), |Direction([re, im])| Self { re, im });
    )*};
}

macro_rules! poses {
    ($($pose:ident $vector:ident $rotation:ident $($padding:ident)?;)*) => {$(
        adapt!(placed [] $pose as Pose<$vector, $rotation>,
            |p| Pose(p.translation, p.rotation),
            |Pose(translation, rotation)| Self { translation, rotation, $($padding: 0)? });
    )*};
}

rotations!(Rot2 f32; DRot2 f64;);
poses!(Pose2 Vec2 Rot2; DPose2 DVec2 DRot2; Pose3 Vec3 Quat padding; Pose3A Vec3A Quat; DPose3 DVec3 DQuat;);
