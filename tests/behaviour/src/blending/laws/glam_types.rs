//! The types of one version of glam, through the laws.

macro_rules! integer_vectors {
    ($test:ident: $($vector:ident)*) => {
        describe!($($vector),* => |vector| vector.to_array());

        #[test]
        fn $test() {
            hold(|[x]| ($($vector::splat(x as _),)*));
        }
    };
}

/// What not every version has.
macro_rules! newer {
    (bits_16) => { integer_vectors!(bits_16: I16Vec2 I16Vec3 I16Vec4 U16Vec2 U16Vec3 U16Vec4); };
    (bits_8) => { integer_vectors!(bits_8: I8Vec2 I8Vec3 I8Vec4 U8Vec2 U8Vec3 U8Vec4); };
    (usize) => { integer_vectors!(unsigned_sizes: USizeVec2 USizeVec3 USizeVec4); };
    (isize) => { integer_vectors!(signed_sizes: ISizeVec2 ISizeVec3 ISizeVec4); };
    (affine) => {
        describe!(Affine3 => |affine| curve(affine.to_cols_array()));

        #[test]
        fn unaligned_affines() {
            hold(|v| Affine3::from_cols_array(&single(v)));
        }
    };
}

macro_rules! glam_version {
    ($glam:ident: $($newer:ident)*) => {
        mod $glam {
            use $crate::blending::laws::{glam_types::*, *};
            use ::$glam::*;

            describe!(Vec2, Vec3, Vec3A, Vec4, DVec2, DVec3, DVec4 => |vector| vector.to_array());
            describe!(BVec2, BVec3, BVec3A, BVec4 => |mask| mask.bitmask());
            describe!(Quat, DQuat => |turn| curve(turn.to_array()));
            describe!(Mat2, Mat3, Mat3A, Mat4, DMat2, DMat3, DMat4 => |matrix| curve(matrix.to_cols_array()));
            describe!(Affine2, Affine3A, DAffine2, DAffine3 => |affine| curve(affine.to_cols_array()));

            integer_vectors!(bits_32: IVec2 IVec3 IVec4 UVec2 UVec3 UVec4);
            integer_vectors!(bits_64: I64Vec2 I64Vec3 I64Vec4 U64Vec2 U64Vec3 U64Vec4);
            $(newer!($newer);)*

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
                hold(|v| Vec2::from_array(single(v)));
                hold(|v| (Vec3::from_array(single(v)), Vec3A::from_array(single(v))));
                hold(|v| (Vec4::from_array(single(v)), DVec4::from_array(v)));
                hold(|[x, y, z]| (dvec2(x, y), dvec3(x, y, z)));
                hold(|[x]| (BVec2::splat(x > 0.0), BVec3::splat(x > 0.0), BVec3A::splat(x > 0.0), BVec4::splat(x > 0.0)));
                extrapolates(|x| (Vec2::splat(x as f32), Vec3::splat(x as f32), Vec3A::splat(x as f32), Vec4::splat(x as f32), DVec3::splat(x)));
            }

            #[test]
            fn quaternions() {
                hold(|v| (Quat::from_array(single(v)), DQuat::from_array(v)));
                hold(|[x, y, z]| (turn(x, y, z), vec![Quat::from_array(single(turn(x, y, z).to_array())); 5]));
                for pace in [0.01, 0.3] {
                    extrapolates(|x| (turn(x * pace, 0.0, 0.0), Quat::from_rotation_y((x * pace) as f32)));
                }
            }

            #[test]
            fn matrices_and_affines() {
                hold(|v| (Mat2::from_cols_array(&single(v)), DMat2::from_cols_array(&v)));
                hold(|v| (Mat3::from_cols_array(&single(v)), Mat3A::from_cols_array(&single(v)), DMat3::from_cols_array(&v)));
                hold(|v| (Mat4::from_cols_array(&single(v)), DMat4::from_cols_array(&v)));
                hold(|v| (Affine2::from_cols_array(&single(v)), DAffine2::from_cols_array(&v)));
                hold(|v| (Affine3A::from_cols_array(&single(v)), DAffine3::from_cols_array(&v)));
                hold(|v| (transform(v), transform(v).as_mat4()));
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
    };
}

pub(crate) use {glam_version, integer_vectors, newer};
