//! nalgebra's types of a fixed size, for each supported version.

use super::adapt::adapt;
use super::shapes::{self, Direction, Pose};

macro_rules! matrices {
    ($($kind:ident $rows:literal by $columns:literal;)*) => {$(
        adapt!($kind [T: Scalar + Copy] SMatrix<T, $rows, $columns> as shapes::Matrix<T, $rows, $columns>,
            |m| shapes::Matrix(m.data.0), |m| Self::from_data(ArrayStorage(m.0)));
    )*};
}

/// What can't be built without one of nalgebra's number traits.
macro_rules! real {
    ($($float:ident)*) => {$(
        adapt!(placed [R: AbstractRotation<$float, N> + Copy, const N: usize]
            Similarity<$float, R, N> as Pose<[$float; N], (R, $float)>,
            |s| Pose(s.isometry.translation.vector.into(), (s.isometry.rotation, s.scaling())),
            // nalgebra panics at a scale of zero, which lies between 1 and -1.
            |Pose(at, (rotation, scale))| Self::from_parts(at.into(), rotation, if scale == 0.0 { $float::MIN_POSITIVE } else { scale }));
        adapt!({Rebuilt Distance} [] UnitDualQuaternion<$float> as Isometry3<$float>,
            |q| q.to_isometry(), |pose| Self::from_isometry(&pose));
        real!(@matrix placed [C: TCategory] Transform<$float, C, 2>, Matrix3<$float>, matrix);
        real!(@matrix placed [C: TCategory] Transform<$float, C, 3>, Matrix4<$float>, matrix);
        real!(@matrix plain [] Perspective3<$float>, Matrix4<$float>, as_matrix);
        real!(@matrix plain [] Orthographic3<$float>, Matrix4<$float>, as_matrix);
    )*};
    (@matrix $kind:ident $generics:tt $type:ty, $matrix:ty, $get:ident) => {
        adapt!($kind $generics $type as $matrix, |t| *t.$get(), |m| Self::from_matrix_unchecked(m));
    };
}

macro_rules! version {
    ($feature:literal, $nalgebra:ident) => {
        #[cfg(feature = $feature)]
        const _: () = {
            use $nalgebra::*;

            adapt!(vector [T: Scalar + Copy, const N: usize] SVector<T, N> as [T; N],
                |v| v.data.0[0], |a| Self::from_data(ArrayStorage([a])));
            adapt!(vector [T: Scalar + Copy, const N: usize] Point<T, N> as [T; N],
                |p| p.coords.into(), |a| a.into());
            adapt!(vector [T: Scalar + Copy, const N: usize] Translation<T, N> as [T; N],
                |t| t.vector.into(), |a| Self { vector: a.into() });
            adapt!(vector [T: Scalar + Copy, const N: usize] Scale<T, N> as [T; N],
                |s| s.vector.into(), |a| Self { vector: a.into() });
            adapt!(direction [T: Scalar + Copy, const N: usize] Unit<SVector<T, N>> as Direction<T, N>,
                |u| Direction(u.into_inner().into()), |d| Self::new_unchecked(d.0.into()));

            adapt!(rotation [T: Scalar + Copy] Quaternion<T> as shapes::Quaternion<T>,
                |q| shapes::Quaternion(q.coords.into()), |q| Self { coords: q.0.into() });
            adapt!(rotation [T: Scalar + Copy] UnitQuaternion<T> as shapes::Quaternion<T>,
                |q| Adapted::shape(q.as_ref()), |q| Self::new_unchecked(Adapted::from_shape(q)));
            adapt!(rotation [T: Scalar + Copy] UnitComplex<T> as Direction<T, 2>,
                |c| Direction([c.re, c.im]), |Direction([re, im])| Self::new_unchecked(Complex { re, im }));
            adapt!(rotation [T: Scalar + Copy, const N: usize] Rotation<T, N> as shapes::Matrix<T, N, N>,
                |r| shapes::Matrix(r.matrix().data.0),
                |m| Self::from_matrix_unchecked(SMatrix::from_data(ArrayStorage(m.0))));

            adapt!(placed [T: Scalar + Copy, R: Copy, const N: usize] Isometry<T, R, N> as Pose<[T; N], R>,
                |i| Pose(i.translation.vector.into(), i.rotation),
                |Pose(at, rotation)| Self { rotation, translation: Adapted::from_shape(at) });
            matrices!(plain 2 by 2; placed 3 by 3; placed 4 by 4; placed 2 by 3; placed 3 by 4;);
            real!(f32 f64);
        };
    };
}

version!("nalgebra-034", nalgebra_034);
version!("nalgebra-035", nalgebra_035);
