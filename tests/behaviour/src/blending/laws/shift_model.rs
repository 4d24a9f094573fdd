//! What a shift, `value + weight × (to − from)`, must give, worked out with no help from the library.

use super::cases::Timing;
use super::model::{is_cut, is_guessed, partner};
use super::tree::{Atom, Body, Motion, Tree};

/// The law that is broken, if `found` can't be `value` shifted by the difference from `from` to `to`.
pub fn judge([value, from, to]: [&Tree; 3], weight: f32, found: &Tree) -> Result<(), &'static str> {
    let is_kept = |law| require(found == value, law);
    if weight == 0.0 || !weight.is_finite() {
        return is_kept("a weight that is zero or not finite changes nothing");
    }
    if !value.can_shift || matches!(value.body, Body::Leaf(Motion::Discrete, _)) {
        return is_kept("what can't be shifted is left alone");
    }
    // Only `from` and `to` can be a teleport apart: the value may have travelled any distance since.
    let is_parted = from.key != to.key || is_cut(from, to, Timing::plain(weight));
    if is_parted || value.key != from.key || value.era != from.era {
        return is_kept("nothing is carried across a key, a cut, a variant or a teleport");
    }
    let is_guessed = is_guessed(from, value) || is_guessed(from, to);
    require(found.key == value.key && found.era == value.era, KEEPS_SHAPE)?;
    match [&value.body, &from.body, &to.body, &found.body] {
        [
            Body::Leaf(motion, value),
            Body::Leaf(_, from),
            Body::Leaf(_, to),
            Body::Leaf(_, found),
        ] => judge_numbers(*motion, [value, from, to], weight, found),
        [Body::Fields(value), Body::Fields(from), Body::Fields(to), Body::Fields(found)] => {
            require(found.len() == value.len(), KEEPS_SHAPE)?;
            (0..value.len())
                .try_for_each(|i| judge([&value[i], &from[i], &to[i]], weight, &found[i]))
        }
        [
            Body::Elements(value),
            Body::Elements(from),
            Body::Elements(to),
            Body::Elements(found),
        ] => {
            require(found.len() == value.len(), KEEPS_SHAPE)?;
            (0..value.len()).try_for_each(|i| {
                let mut all_ends = from.iter().flat_map(|from| to.iter().map(move |to| (from, to)));
                let fits = |(from, to)| judge([&value[i], from, to], weight, &found[i]).is_ok();
                if is_guessed && (found[i] == value[i] || all_ends.any(fits)) {
                    return Ok(());
                }
                match partner(value, i, from).and_then(|j| Some((j, partner(from, j, to)?))) {
                    Some((j, k)) => judge([&value[i], &from[j], &to[k]], weight, &found[i]),
                    None => {
                        require(found[i] == value[i], "an element with no partner is left alone")
                    }
                }
            })
        }
        _ => Err(KEEPS_SHAPE),
    }
}

const KEEPS_SHAPE: &str = "the value keeps its shape";

fn require(is_true: bool, law: &'static str) -> Result<(), &'static str> {
    if is_true { Ok(()) } else { Err(law) }
}

fn judge_numbers(
    motion: Motion,
    [value, from, to]: [&[Atom]; 3],
    weight: f32,
    found: &[Atom],
) -> Result<(), &'static str> {
    if are_equal(from, to) {
        require(found == value, "where `from` equals `to`, the value keeps its bits")
    } else if weight == 1.0 && are_equal(value, from) && !from.iter().any(Atom::is_nan) {
        require(are_equal(found, to), "where the value equals `from`, weight 1 gives `to`")
    } else {
        require(variant(found) == variant(value), KEEPS_SHAPE)?;
        let is_right = |i: usize| is_on_line([&value[i], &from[i], &to[i]], weight, &found[i]);
        let is_right = motion != Motion::Line || (0..value.len()).all(is_right);
        require(is_right, "a number moves by `weight × (to − from)`")
    }
}

/// The variant's name, for an enum that blends across its variants, as Bevy's `Color` does.
fn variant(atoms: &[Atom]) -> Option<&Atom> {
    atoms.iter().find(|atom| matches!(atom, Atom::Text(_)))
}

/// Bit for bit, except that the sign of a zero doesn't matter.
fn are_equal(a: &[Atom], b: &[Atom]) -> bool {
    let is_zero = |atom: &Atom| atom.number() == Some(0.0);
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b || is_zero(a) && is_zero(b))
}

/// To the precision of an `f32`. Anything passes where one might overflow.
fn is_on_line(inputs: [&Atom; 3], weight: f32, found: &Atom) -> bool {
    let ([value, from, to], weight) =
        (inputs.map(|atom| atom.number().unwrap()), f64::from(weight));
    let ends = from.abs() + to.abs();
    let size = value.abs() + ends * weight.abs();
    let error = (value + weight * (to - from) - found.number().unwrap()).abs();
    size.is_nan() || size.max(ends) > 1e37 || error <= size * 1e-6 + 1e-40
}
