use super::*;

describe!(for[T: Describe] ::nalgebra_035::Complex<T> => |c| (&c.re, &c.im));

macro_rules! version {
    ($nalgebra:ident) => {
        mod $nalgebra {
            use super::*;
            use ::$nalgebra::*;

            describe!(for[T: Describe + Scalar, const R: usize, const C: usize] SMatrix<T, R, C>
                => |m| if C == 1 { m.data.0[0].tree() } else { curve(&m.data.0) });
            describe!(for[T: Describe + Scalar, const N: usize] Point<T, N> => |p| &p.coords);
            describe!(for[T: Describe + Scalar, const N: usize] Translation<T, N> => |t| &t.vector);
            describe!(for[T: Describe + Scalar, const N: usize] Scale<T, N> => |s| &s.vector);
            describe!(for[T: Describe + Scalar, const N: usize] Rotation<T, N> => |r| r.matrix());
            describe!(for[T: Describe + Scalar] Quaternion<T> => |q| curve(&q.coords));
            describe!(for[T: Describe] Unit<T> => |unit| curve(unit.as_ref()));
            describe!(for[T: Describe + Scalar, R: Describe, const N: usize] Isometry<T, R, N>
                => |pose| fields![&pose.translation, &pose.rotation]);

            in_both_floats! {
                describe!(Similarity2<F>, Similarity3<F> => |s| fields![s.isometry, curve(s.scaling())]);
                describe!(DualQuaternion<F> => |q| (q.real, q.dual));
                describe!(Affine2<F>, Affine3<F>, Projective3<F> => |t| t.matrix());
                describe!(Perspective3<F>, Orthographic3<F> => |t| t.as_matrix());

                fn vector<const N: usize>(v: [f64; N]) -> SVector<F, N> {
                    v.map(|x| x as F).into()
                }

                fn matrix<const R: usize, const C: usize>(columns: [[f64; R]; C]) -> SMatrix<F, R, C> {
                    SMatrix::from_fn(|r, c| columns[c][r] as F)
                }

                fn quaternion(q: [f64; 4]) -> UnitQuaternion<F> {
                    Unit::new_unchecked(Quaternion::from(vector(q)))
                }

                fn pose(x: f64, angle: f64) -> Isometry3<F> {
                    Isometry3::from_parts(vector([x, 0.0, 0.0]).into(), quaternion(about_z(angle)))
                }

                #[test]
                fn vectors() {
                    is_a_vector::<_, F, 2>(vector);
                    is_a_vector::<_, F, 6>(vector);
                    is_a_vector::<_, F, 3>(|v| Point::from(vector(v)));
                    is_a_vector::<_, F, 3>(|v| Translation::from(vector(v)));
                    is_a_vector::<_, F, 2>(|v| Scale::from(vector(v)));
                    let at = |t: f64| Driven(Point::from(vector([t * t, 0.0])), vector([2.0 * t, 0.0]));
                    assert_eq!(at(0.0).interpolate_step(&at(1.0), one_second(0.5)).0.x, 0.25);
                }

                #[test]
                fn rotations() {
                    let axis = |speed| vector([0.0, 0.0, speed]);
                    turns(|a| Unit::new_unchecked(vector([a.cos(), 0.0, a.sin()])));
                    is_a_rotation(|a| quaternion(about_z(a)), axis);
                    is_a_rotation(|a| quaternion(about_z(a)).into_inner(), axis);
                    is_a_rotation(|a| quaternion(about_z(a)).to_rotation_matrix(), axis);
                    is_a_rotation(|a| UnitComplex::new(a as F), |speed| speed as F);
                    is_a_rotation(|a| Rotation2::new(a as F), |speed| speed as F);
                    hold(|v| (quaternion(turn(v)), quaternion(turn(v)).to_rotation_matrix()));
                }

                #[test]
                fn poses() {
                    is_a_pose(pose);
                    is_a_pose(|x, a| Isometry2::new(vector([x, 0.0]), a as F));
                    is_a_pose(|x, a| IsometryMatrix2::new(vector([x, 0.0]), a as F));
                    is_a_pose(|x, a| Similarity3::from_isometry(pose(x, a), 8.0 + a as F));
                    is_a_pose(|x, a| Similarity2::new(vector([x, 0.0]), a as F, 2.0));
                    is_a_pose(|x, a| UnitDualQuaternion::from_isometry(&pose(x, a)));
                }

                #[test]
                fn a_scale_may_pass_through_zero() {
                    let halfway = Similarity2::<F>::from_scaling(1.0).interpolate(&Similarity2::from_scaling(-1.0), 0.5);
                    assert!(halfway.scaling().abs() < 1e-30);
                }

                #[test]
                fn matrices() {
                    hold(|[a, b, c, d]| matrix([[a, b], [c, d]]));
                    is_a_pose(|x, a| matrix(plane(x, a)));
                    is_a_pose(|x, a| matrix(space(x, a)));
                    is_a_pose(|x, a| matrix(plane(x, a).map(|[x, y, _]| [x, y])));
                    is_a_pose(|x, a| matrix(space(x, a).map(|[x, y, z, _]| [x, y, z])));
                    is_a_pose(|x, a| Affine2::from_matrix_unchecked(matrix(plane(x, a))));
                    is_a_pose(|x, a| Affine3::from_matrix_unchecked(matrix(space(x, a))));
                    is_a_pose(|x, a| Projective3::from_matrix_unchecked(matrix(space(x, a))));
                    hold(|[x]| Perspective3::<F>::new(1.0 + pick(x, 9) as F, 1.0, 0.1, 99.0));
                    hold(|[x]| Orthographic3::<F>::new(0.0, 1.0 + pick(x, 9) as F, 0.0, 1.0, 0.1, 99.0));
                }
            }

            #[test]
            fn integer_vectors() {
                is_an_integer_vector(Vector3::repeat);
                is_an_integer_vector(|n| Point2::new(n, n));
            }
        }
    };
}

version!(nalgebra_034);
version!(nalgebra_035);
