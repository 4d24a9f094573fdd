//! Turning one vector into another, in any number of dimensions, while its length blends.

use super::arc::{self, Terms};
use super::{
    Float, dot, fixed_by_law, is_between, length, line, lines, mix, narrow, scaled, widen,
};
use core::array::from_fn;

#[inline(always)]
pub(crate) fn turn<F: Float, const N: usize>(from: [F; N], to: [F; N], alpha: f32) -> [F; N] {
    let (from_length, to_length) = (length(from), length(to));
    // Outside this, a square has lost its low bits or is about to overflow.
    let is_ordinary = |length: F| length > F::of(1e-15) && length < F::of(1e15);
    if from != to && is_ordinary(from_length) && is_ordinary(to_length) {
        let [p, q] = [F::ONE / from_length, F::ONE / to_length];
        let chord = mix(from, to, [p, -q]);
        if let Some([a, b]) = arc::weights(dot(chord, chord) * F::of(0.25), alpha, F::TERMS) {
            let radius = line(from_length, to_length, alpha);
            return mix(from, to, [a * (p * radius), b * (q * radius)]);
        }
    }
    turn_far(from, to, alpha)
}

#[inline(never)]
fn turn_far<F: Float, const N: usize>(from: [F; N], to: [F; N], alpha: f32) -> [F; N] {
    fixed_by_law(from, to, alpha).unwrap_or_else(|| {
        let (from, to) = (widen(from), widen(to));
        let turned = in_halves(from, to, alpha, F::TERMS);
        narrow(turned.unwrap_or_else(|| by_trigonometry(from, to, alpha)))
    })
}

/// Either half of an arc is within the series' reach.
#[inline(always)]
fn in_halves<const N: usize>(
    from: [f64; N],
    to: [f64; N],
    alpha: f32,
    terms: Terms,
) -> Option<[f64; N]> {
    let (from_length, to_length) = (length(from), length(to));
    let sum = mix(from, to, [1.0 / from_length, 1.0 / to_length]);
    let twice_cosine = length(sum);
    let (end, end_length, part) =
        if alpha < 0.5 { (from, from_length, alpha) } else { (to, to_length, 1.0 - alpha) };
    // Between opposites, only rounding says where the middle is.
    if !(twice_cosine > 1e-2 && from_length + to_length < f64::MAX && is_between(alpha)) {
        return None;
    }
    let [p, q] = match 2.0 * part {
        1.0 => [0.0, 1.0],
        part => arc::weights(0.5 - twice_cosine / 4.0, part, terms)?,
    };
    let radius = line(from_length, to_length, alpha);
    Some(mix(end, sum, [p * radius / end_length, q * radius / twice_cosine]))
}

/// Any arc at any alpha, slowly. Where there is no arc, it is the straight line.
#[cold]
pub(super) fn by_trigonometry<const N: usize>(
    from: [f64; N],
    to: [f64; N],
    alpha: f32,
) -> [f64; N] {
    /// A sine below this is rounding noise, and says nothing about which way to turn.
    const PARALLEL: f64 = 1e-9;

    let (from_length, to_length) = (length(from), length(to));
    let (start, end) = (from.map(|x| x / from_length), to.map(|x| x / to_length));
    let cosine = dot(start, end);
    let mut sideways = without(end, start);
    let sine = length(sideways);
    if sine < PARALLEL {
        let least = (0..N).min_by(|&a, &b| start[a].abs().total_cmp(&start[b].abs()));
        if cosine > 0.0 {
            return lines(from, to, alpha);
        }
        sideways = without(from_fn(|i| f64::from(Some(i) == least)), start);
    }
    let (sin, cos) = libm::sincos(libm::atan2(sine, cosine) * f64::from(alpha));
    let unit = mix(start, sideways, [cos, sin / length(sideways)]);
    let turned = scaled(unit, line(from_length, to_length, alpha));
    if turned.iter().all(|x| x.is_finite()) { turned } else { lines(from, to, alpha) }
}

/// The part of `vector` that is perpendicular to `unit`.
fn without<const N: usize>(vector: [f64; N], unit: [f64; N]) -> [f64; N] {
    mix(vector, unit, [1.0, -dot(vector, unit)])
}
