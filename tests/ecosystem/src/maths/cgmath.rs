use super::*;
use ::cgmath::*;

describe!(for[T: Describe] Vector1<T> => |v| [&v.x]);
describe!(for[T: Describe] Point1<T> => |v| [&v.x]);
describe!(for[T: Describe] Vector2<T> => |v| [&v.x, &v.y]);
describe!(for[T: Describe] Point2<T> => |v| [&v.x, &v.y]);
describe!(for[T: Describe] Vector3<T> => |v| [&v.x, &v.y, &v.z]);
describe!(for[T: Describe] Point3<T> => |v| [&v.x, &v.y, &v.z]);
describe!(for[T: Describe] Euler<T> => |v| [&v.x, &v.y, &v.z]);
describe!(for[T: Describe] Vector4<T> => |v| [&v.x, &v.y, &v.z, &v.w]);

in_both_floats! {
    describe!(Rad<F>, Deg<F> => |angle| curve(angle.0));
    describe!(Quaternion<F> => |q| curve((q.v, q.s)));
    describe!(Matrix2<F> => |m| curve([m.x, m.y]));
    describe!(Matrix3<F> => |m| curve([m.x, m.y, m.z]));
    describe!(Matrix4<F> => |m| curve([m.x, m.y, m.z, m.w]));
    describe!(Basis2<F> => |&basis| Matrix2::from(basis));
    describe!(Basis3<F> => |&basis| Matrix3::from(basis));
    describe!(Decomposed<Vector3<F>, Quaternion<F>> => |d| fields![d.disp, d.rot, d.scale]);

    fn cast<const N: usize>(v: [f64; N]) -> [F; N] {
        v.map(|x| x as F)
    }

    #[test]
    fn vectors() {
        hold(|[x]| (Vector1::new(x as F), Point1::new(x as F)));
        is_a_vector::<_, F, 2>(|v| Vector2::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Vector3::from(cast(v)));
        is_a_vector::<_, F, 4>(|v| Vector4::from(cast(v)));
        is_a_vector::<_, F, 2>(|v| Point2::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Point3::from(cast(v)));
    }

    #[test]
    fn angles_turn_the_short_way_unasked() {
        hold(|[x, y]| (Rad(x as F), Deg(x as F), Euler::new(Deg(x as F), Deg(y as F), Deg(0.0))));
        let (from, to) = (Deg::<F>(350.0), Deg(10.0));
        assert_eq!(from.interpolate(&to, 0.25), Deg(355.0));
        assert_near(Rad::from(from).interpolate(&to.into(), 0.25), Rad::from(Deg::<F>(355.0)), 1e-5);
        assert_eq!(from.interpolate_wrapped(&Deg(30.0), 0.25, Deg(0.0)..Deg(360.0)), Deg(0.0));
        assert_eq!(Deg::<F>(8.0).take_share(2), Deg(4.0));

        let wheel = |angle| Driven(Deg::<F>(angle), Deg::<F>(270.0));
        assert_near(wheel(0.0).interpolate_step(&wheel(270.0), one_second(0.5)).0, Deg::<F>(135.0), 1e-3);
    }

    #[test]
    fn rotations_and_poses() {
        let (axis, quaternion) = (|speed| vec3(0.0, 0.0, speed as F), |a| Quaternion::from_angle_z(Rad(a as F)));
        is_a_rotation(quaternion, axis);
        is_a_rotation(|a| Basis3::from(quaternion(a)), axis);
        is_a_rotation(|a| Basis2::from_angle(Rad(a as F)), |speed| speed as F);
        is_a_pose(|x, a| Decomposed { disp: vec3(x as F, 0.0, 0.0), rot: quaternion(a), scale: a as F });
    }

    #[test]
    fn matrices() {
        hold(|[a, b, c, d]| Matrix2::from([[a, b], [c, d]].map(cast)));
        is_a_pose(|x, a| Matrix3::from(plane(x, a).map(cast)));
        is_a_pose(|x, a| Matrix4::from(space(x, a).map(cast)));
    }
}

#[test]
fn integer_vectors() {
    is_an_integer_vector(|n| vec2(n, n));
}
