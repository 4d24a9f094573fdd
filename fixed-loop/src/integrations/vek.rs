//! vek's types.

use super::adapt::{adapt, by_fields};
use super::shapes::{self, Matrix, Pose};
use vek_017::mat::{column_major, row_major};
use vek_017::*;

by_fields!(vector [T: Copy] Vec2<T> as [T; 2]: x y);
by_fields!(vector [T: Copy] Vec3<T> as [T; 3]: x y z);
by_fields!(vector [T: Copy] Vec4<T> as [T; 4]: x y z w);
by_fields!(vector [T: Copy] Extent2<T> as [T; 2]: w h);
by_fields!(vector [T: Copy] Extent3<T> as [T; 3]: w h d);
by_fields!(vector [T: Copy] Rgb<T> as [T; 3]: r g b);
by_fields!(vector [T: Copy] Rgba<T> as [T; 4]: r g b a);

adapt!(rotation [T: Copy] Quaternion<T> as shapes::Quaternion<T>,
    |q| shapes::Quaternion([q.x, q.y, q.z, q.w]), |shapes::Quaternion([x, y, z, w])| Self { x, y, z, w });
adapt!(placed [P: Copy, O: Copy, S: Copy] Transform<P, O, S> as Pose<Vec3<P>, (Quaternion<O>, Vec3<S>)>,
    |t| Pose(t.position, (t.orientation, t.scale)),
    |Pose(position, (orientation, scale))| Self { position, orientation, scale });

macro_rules! matrices {
    ($($kind:ident $matrix:ident $size:literal;)*) => {$(
        adapt!($kind [T: Copy] column_major::$matrix<T> as Matrix<T, $size, $size>,
            |m| Matrix(m.into_col_arrays()), |m| Self::from_col_arrays(m.0));
        adapt!($kind [T: Copy] row_major::$matrix<T> as Matrix<T, $size, $size>,
            |m| Matrix(m.into_col_arrays()), |m| Self::from_col_arrays(m.0));
    )*};
}

matrices!(plain Mat2 2; placed Mat3 3; placed Mat4 4;);

adapt!(placed [P: Copy, E: Copy] Rect<P, E> as Pose<[P; 2], [E; 2]>,
    |r| Pose([r.x, r.y], [r.w, r.h]), |Pose([x, y], [w, h])| Self { x, y, w, h });
adapt!(placed [P: Copy, E: Copy] Rect3<P, E> as Pose<[P; 3], [E; 3]>,
    |r| Pose([r.x, r.y, r.z], [r.w, r.h, r.d]), |Pose([x, y, z], [w, h, d])| Self { x, y, z, w, h, d });
adapt!(placed [T: Copy] Aabr<T> as Pose<Vec2<T>, Vec2<T>>,
    |b| Pose(b.min, b.max), |Pose(min, max)| Self { min, max });
adapt!(placed [T: Copy] Aabb<T> as Pose<Vec3<T>, Vec3<T>>,
    |b| Pose(b.min, b.max), |Pose(min, max)| Self { min, max });
