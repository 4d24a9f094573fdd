use super::*;
use ::mint::*;

macro_rules! arrays {
    ($($vector:ident $size:literal)*) => {$(
        describe!(for[T: Describe + Copy] $vector<T> => |&v| Into::<[T; $size]>::into(v));
    )*};
}

arrays!(Vector2 2 Vector3 3 Vector4 4 Point2 2 Point3 3);

/// Each matrix is made from columns, by `$columns`, and checked by `$check`.
macro_rules! matrices {
    ($($by_column:ident $by_row:ident $size:literal: $check:ident $columns:expr;)*) => {
        $(
            describe!($by_column<F> => |&m| curve(Into::<[F; $size]>::into(m)));
            describe!($by_row<F> => |&m| $by_column::from(m));
        )*

        #[test]
        fn matrices() {$(
            $check(|x, a| $by_column::from($columns(x, a).map(cast)));
            $check(|x, a| $by_row::from($by_column::from($columns(x, a).map(cast))));
        )*}
    };
}

fn keeps_the_laws<M: Interpolate + Describe>(make: impl Fn(f64, f64) -> M) {
    hold(|[x, y]| make(x, y));
}

in_both_floats! {
    describe!(Quaternion<F> => |q| curve((q.v, q.s)));
    describe!(EulerAngles<F, IntraXYZ> => |e| [e.a, e.b, e.c]);

    fn cast<const N: usize>(v: [f64; N]) -> [F; N] {
        v.map(|x| x as F)
    }

    #[test]
    fn vectors() {
        is_a_vector::<_, F, 2>(|v| Vector2::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Vector3::from(cast(v)));
        is_a_vector::<_, F, 4>(|v| Vector4::from(cast(v)));
        is_a_vector::<_, F, 2>(|v| Point2::from(cast(v)));
        is_a_vector::<_, F, 3>(|v| Point3::from(cast(v)));
        hold(|v| EulerAngles::<F, IntraXYZ>::from(cast(v)));
        is_a_rotation(|a| Quaternion::from(cast(about_z(a))), |speed| Vector3::from(cast([0.0, 0.0, speed])));
    }

    matrices! {
        ColumnMatrix2 RowMatrix2 4: keeps_the_laws |x, y| [[x, y], [1.0, x]];
        ColumnMatrix2x3 RowMatrix2x3 6: is_a_pose |x, a| plane(x, a).map(|[x, y, _]| [x, y]);
        ColumnMatrix2x4 RowMatrix2x4 8: keeps_the_laws |x, y| [[x, y]; 4];
        ColumnMatrix3x2 RowMatrix3x2 6: keeps_the_laws |x, y| [[x, y, 1.0]; 2];
        ColumnMatrix3 RowMatrix3 9: is_a_pose plane;
        ColumnMatrix3x4 RowMatrix3x4 12: is_a_pose |x, a| space(x, a).map(|[x, y, z, _]| [x, y, z]);
        ColumnMatrix4x2 RowMatrix4x2 8: keeps_the_laws |x, y| [[x, y, 1.0, 2.0]; 2];
        ColumnMatrix4x3 RowMatrix4x3 12: keeps_the_laws |x, y| [[x, y, 1.0, 2.0]; 3];
        ColumnMatrix4 RowMatrix4 16: is_a_pose space;
    }
}

#[test]
fn integer_vectors() {
    is_an_integer_vector(|n| Point2::from([n; 2]));
}
