use super::*;
use ::vek::{mat::row_major, *};

macro_rules! vectors {
    ($($vector:ident)*) => {$(
        describe!(for[T: Describe + Copy] $vector<T> => |v| v.into_array());
    )*};
}

vectors!(Vec2 Vec3 Vec4 Extent2 Extent3 Rgb Rgba);

in_both_floats! {
    describe!(Quaternion<F> => |q| curve(q.into_vec4()));
    describe!(Transform<F, F, F> => |t| fields![t.position, t.orientation, t.scale]);
    describe!(Mat2<F>, Mat3<F>, Mat4<F>, row_major::Mat2<F>, row_major::Mat3<F>, row_major::Mat4<F>
        => |m| curve(m.into_col_arrays()));
    describe!(Rect<F, F>, Rect3<F, F> => |r| (r.position(), r.extent()));
    describe!(Aabr<F>, Aabb<F> => |b| (b.min, b.max));

    fn cast<const N: usize>(v: [f64; N]) -> [F; N] {
        v.map(|x| x as F)
    }

    fn quaternion(angle: f64) -> Quaternion<F> {
        Quaternion::from_vec4(cast(about_z(angle)).into())
    }

    #[test]
    fn vectors_and_colours() {
        is_a_vector::<_, F, 2>(|v| Vec2::<F>::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Vec3::<F>::from(cast(v)));
        is_a_vector::<_, F, 4>(|v| Vec4::<F>::from(cast(v)));
        is_a_vector::<_, F, 2>(|v| Extent2::<F>::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Extent3::<F>::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Rgb::<F>::from(cast(v)));
        is_a_vector::<_, F, 4>(|v| Rgba::<F>::from(cast(v)));
    }

    #[test]
    fn rotations_and_poses() {
        is_a_rotation(quaternion, |speed| Vec3::new(0.0, 0.0, speed as F));
        is_a_pose(|x, a| Transform { position: Vec3::unit_x() * x as F, orientation: quaternion(a), scale: Vec3::broadcast(a as F) });
        is_a_pose(|x, a| Rect::new(x as F, 0.0, a as F, 1.0));
        is_a_pose(|x, a| Rect3::new(x as F, 0.0, 0.0, a as F, 1.0, 2.0));
        is_a_pose(|x, a| Rect::new(x as F, 0.0, a as F, 1.0).into_aabr());
        is_a_pose(|x, a| Rect3::new(x as F, 0.0, 0.0, a as F, 1.0, 2.0).into_aabb());
    }

    #[test]
    fn matrices() {
        hold(|v| (Mat2::from_col_array(cast(v)), row_major::Mat2::from_col_array(cast(v))));
        is_a_pose(|x, a| Mat3::from_col_arrays(plane(x, a).map(cast)));
        is_a_pose(|x, a| Mat4::from_col_arrays(space(x, a).map(cast)));
        is_a_pose(|x, a| row_major::Mat3::from_col_arrays(plane(x, a).map(cast)));
        is_a_pose(|x, a| row_major::Mat4::from_col_arrays(space(x, a).map(cast)));
    }
}

#[test]
fn integer_vectors() {
    is_an_integer_vector(Vec3::broadcast);
    hold(|[x]| Rgba::broadcast(x as u8));
}
