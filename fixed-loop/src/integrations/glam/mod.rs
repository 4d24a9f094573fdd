//! glam's types, for each supported version of glam.

mod matrix;
mod quaternion;
mod vector;

macro_rules! version {
    ($feature:literal, $glam:ident $(, newer: [$($integers:ident)*] [$($affine:ident)*])?) => {
        #[cfg(feature = $feature)]
        const _: () = {
            use crate::field::{Angle, Delta, Distance, Round, Slerp, Wrap};
            use crate::interpolate::{Interpolate, fixed_by_law, is_moving};
            use core::ops::Range;
            use $glam::*;

            vector::floats!(f32: Vec2 Vec3 Vec3A Vec4);
            vector::floats!(f64: DVec2 DVec3 DVec4);
            vector::integers!(
                I16Vec2 I16Vec3 I16Vec4 U16Vec2 U16Vec3 U16Vec4
                IVec2 IVec3 IVec4 UVec2 UVec3 UVec4
                I64Vec2 I64Vec3 I64Vec4 U64Vec2 U64Vec3 U64Vec4
                $($($integers)*)?
            );
            // Not `BVec4A`, which glam's `scalar-math` feature can remove.
            vector::discrete!(BVec2 BVec3 BVec3A BVec4);
            quaternion::quaternions!();
            matrix::matrices!(2 rows: Mat2 DMat2 Affine2 DAffine2);
            matrix::matrices!(3 rows: Mat3 Mat3A DMat3 Affine3A DAffine3 $($($affine)*)?);
            matrix::matrices!(4 rows: Mat4 DMat4);
        };
    };
}

macro_rules! recent_versions {
    ($($feature:literal, $glam:ident;)*) => {$(
        version!($feature, $glam, newer: [
            I8Vec2 I8Vec3 I8Vec4 U8Vec2 U8Vec3 U8Vec4
            ISizeVec2 ISizeVec3 ISizeVec4 USizeVec2 USizeVec3 USizeVec4
        ] [Affine3]);
    )*};
}

version!("glam-027", glam_027);
recent_versions!("glam-032", glam_032; "glam-033", glam_033; "glam-034", glam_034;);
