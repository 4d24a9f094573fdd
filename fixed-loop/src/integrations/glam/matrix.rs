//! Matrices and affines, blended as scale, rotation and translation.

use super::quaternion::short_arc;
use crate::Interpolate;
use crate::interpolate::distance::{dot, length};
use core::array::from_fn;

/// How far from square, or from affine, rounding may have left a matrix.
const TOLERANCE: f64 = 1e-4;

type Columns = [[f64; 3]; 3];

macro_rules! matrices {
    ($rows:literal rows: $($matrix:ident)*) => {$(
        impl Interpolate for $matrix {
            fn interpolate(&self, next: &Self, alpha: f32) -> Self {
                fixed_by_law(*self, *next, alpha).unwrap_or_else(|| {
                    let [from, to] = [self, next].map(|end| end.to_cols_array().map(f64::from));
                    Self::from_cols_array(&matrix::blend(from, to, alpha, $rows).map(|x| x as _))
                })
            }

            #[inline]
            fn snapshot(&self) -> Self {
                *self
            }
        }
    )*};
}

pub(super) use matrices;

/// Blends column-major matrices element by element, then mends the part that rotates.
pub(super) fn blend<const N: usize>(
    from: [f64; N],
    to: [f64; N],
    alpha: f32,
    rows: usize,
) -> [f64; N] {
    let mut out = from.interpolate(&to, alpha);
    // A last row of 0, …, 0, 1 makes a `Mat3` a 2D transform, and a `Mat4` no projection.
    let homogeneous = |matrix: &[f64; N]| {
        let mut last_row = matrix.iter().skip(rows - 1).step_by(rows).enumerate();
        N == rows * rows
            && rows > 2
            && last_row.all(|(i, x)| (x - f64::from(i == rows - 1)).abs() < TOLERANCE / 100.0)
    };
    let size = if homogeneous(&from) && homogeneous(&to) { rows - 1 } else { rows };
    if size > 3 {
        return out;
    }
    // A 2D transform is a 3D one that leaves z alone.
    let linear = |matrix: [f64; N]| -> Columns {
        from_fn(|c| {
            from_fn(|r| if c < size && r < size { matrix[c * rows + r] } else { f64::from(c == r) })
        })
    };
    if let Some(blended) = blend_linear(linear(from), linear(to), alpha) {
        for (column, blended) in out.chunks_mut(rows).zip(blended).take(size) {
            column[..size].copy_from_slice(&blended[..size]);
        }
    }
    out
}

fn blend_linear(from: Columns, to: Columns, alpha: f32) -> Option<Columns> {
    if from == to {
        return None;
    }
    let ((from_scale, from_rotation), (to_scale, to_rotation)) = (split(from)?, split(to)?);
    // No rotation leads to a mirror image.
    if (from_scale[0] < 0.0) != (to_scale[0] < 0.0) {
        return None;
    }
    let scale = from_scale.interpolate(&to_scale, alpha);
    let axes = to_axes(short_arc(from_rotation, to_rotation, alpha));
    let blended: Columns = from_fn(|c| axes[c].map(|x| x * scale[c]));
    blended.as_flattened().iter().all(|x| x.is_finite()).then_some(blended)
}

/// The scale and the rotation, unless there is a shear or a zero scale.
fn split(columns: Columns) -> Option<([f64; 3], [f64; 4])> {
    let [x, y, z] = columns;
    let y_cross_z = from_fn(|i| y[(i + 1) % 3] * z[(i + 2) % 3] - y[(i + 2) % 3] * z[(i + 1) % 3]);
    let scale = [length(x).copysign(dot(x, y_cross_z)), length(y), length(z)];
    let axes: Columns = from_fn(|c| columns[c].map(|x| x / scale[c]));
    let square = (0..3).all(|c| dot(axes[c], axes[(c + 1) % 3]).abs() < TOLERANCE);
    square.then(|| (scale, to_quaternion(axes)))
}

fn to_quaternion([x, y, z]: Columns) -> [f64; 4] {
    // Each row is the quaternion times four of its own component. The largest loses least.
    let multiples = [
        [1.0 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]],
        [x[1] + y[0], 1.0 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
        [x[2] + z[0], y[2] + z[1], 1.0 - x[0] - y[1] + z[2], x[1] - y[0]],
        [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1.0 + x[0] + y[1] + z[2]],
    ];
    let largest =
        (1..4).fold(0, |best, i| if multiples[i][i] > multiples[best][best] { i } else { best });
    let norm = length(multiples[largest]);
    multiples[largest].map(|component| component / norm)
}

fn to_axes([x, y, z, w]: [f64; 4]) -> Columns {
    [
        [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + w * z), 2.0 * (x * z - w * y)],
        [2.0 * (x * y - w * z), 1.0 - 2.0 * (x * x + z * z), 2.0 * (y * z + w * x)],
        [2.0 * (x * z + w * y), 2.0 * (y * z - w * x), 1.0 - 2.0 * (x * x + y * y)],
    ]
}
