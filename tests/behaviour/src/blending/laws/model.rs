//! What a blend must look like, worked out from the two ends with no help from the library.

use super::cases::Timing;
use super::tree::{Atom, Body, Motion, Tether, Tree};

/// Whether `found` can be the blend from `previous` to `next`.
pub fn allows(previous: &Tree, next: &Tree, timing: Timing, found: &Tree) -> bool {
    let (shown, _) = timing.shown_first(previous, next);
    if is_cut(previous, next, timing) {
        return found == shown;
    }
    if previous.key != next.key {
        return allows_alone(shown, timing, found);
    }
    if found.key != shown.key || found.era != shown.era {
        return false;
    }
    match (&previous.body, &next.body, &found.body) {
        (Body::Leaf(Motion::Discrete, _), ..) => found == shown,
        (Body::Leaf(motion, from), Body::Leaf(_, to), Body::Leaf(_, found)) => {
            allows_numbers(*motion, from, to, timing.alpha, found)
        }
        (Body::Fields(from), Body::Fields(to), Body::Fields(found)) => {
            found.len() == to.len()
                && (0..to.len()).all(|i| allows(&from[i], &to[i], timing, &found[i]))
        }
        (Body::Elements(from), Body::Elements(to), Body::Elements(found)) => {
            let (shown, _) = timing.shown_first(from, to);
            let allows_element = |i: usize| match pair(from, to, timing, i) {
                Some((j, k)) => allows(&from[j], &to[k], timing, &found[i]),
                None => allows_alone(&shown[i], timing, &found[i]),
            };
            let allows_guess = |i: usize| {
                let (shown, other) = timing.shown_first(from, to);
                allows_alone(&shown[i], timing, &found[i])
                    || other.iter().filter(|other| other.key == shown[i].key).any(|other| {
                        let (previous, next) = timing.shown_first(&shown[i], other);
                        allows(previous, next, timing, &found[i])
                    })
            };
            let is_guessed = is_guessed(previous, next);
            found.len() == shown.len()
                && (0..found.len()).all(|i| allows_element(i) || is_guessed && allows_guess(i))
        }
        _ => false,
    }
}

/// A list that is at rest pairs by index, and so does one that has nothing to choose between.
pub fn is_guessed(previous: &Tree, next: &Tree) -> bool {
    let has_several = |list: &Tree| matches!(&list.body, Body::Elements(all) if all.len() > 1);
    let is_at_rest = previous == next;
    previous.is_guessed
        && next.is_guessed
        && !is_at_rest
        && (has_several(previous) || has_several(next))
}

/// Where in `from` and in `to` the ends of a blend's element are, if it has two.
pub fn pair(from: &[Tree], to: &[Tree], timing: Timing, index: usize) -> Option<(usize, usize)> {
    let (shown, other) = timing.shown_first(from, to);
    Some(timing.shown_first(index, partner(shown, index, other)?))
}

/// Where in `other` the partner of `list[index]` is.
///
/// The k-th element with a key pairs with the k-th on the other side. With no keys, that is by index.
pub fn partner(list: &[Tree], index: usize, other: &[Tree]) -> Option<usize> {
    let key = &list[index].key;
    let earlier = list[..index].iter().filter(|element| element.key == *key).count();
    (0..other.len()).filter(|&i| other[i].key == *key).nth(earlier)
}

/// What has no partner is a copy, but for the fields that go on by their `velocity`.
pub fn allows_alone(end: &Tree, timing: Timing, found: &Tree) -> bool {
    let is_away_from_end =
        if timing.shows_previous() { timing.alpha != 0.0 } else { timing.alpha != 1.0 };
    match (&end.body, &found.body) {
        (Body::Leaf(Motion::Driven, _), _) if is_away_from_end && timing.ticks.is_some() => true,
        (Body::Fields(parts), Body::Fields(found_parts))
        | (Body::Elements(parts), Body::Elements(found_parts)) => {
            (&end.key, &end.era, parts.len()) == (&found.key, &found.era, found_parts.len())
                && parts
                    .iter()
                    .zip(found_parts)
                    .all(|(end, found)| allows_alone(end, timing, found))
        }
        _ => found == end,
    }
}

pub fn is_cut(previous: &Tree, next: &Tree, timing: Timing) -> bool {
    let ticks = f64::from(timing.ticks.unwrap_or(1).max(1));
    let tethers = previous.tether.as_ref().zip(next.tether.as_ref());
    previous.era != next.era
        || tethers.is_some_and(|(from, to)| distance(from, to) > from.limit * ticks)
}

fn distance(from: &Tether, to: &Tether) -> f64 {
    let along_axis = |(a, b): (&Atom, &Atom)| {
        let straight = (a.number().unwrap() - b.number().unwrap()).abs();
        from.period.map_or(straight, |period| (straight % period).min(period - straight % period))
    };
    from.position.iter().zip(&to.position).map(along_axis).map(|x| x * x).sum::<f64>().sqrt()
}

fn allows_numbers(motion: Motion, from: &[Atom], to: &[Atom], alpha: f32, found: &[Atom]) -> bool {
    if alpha == 1.0 {
        found == to
    } else if alpha == 0.0 || from == to && !from.iter().any(Atom::is_nan) {
        // A negative alpha can change the sign of a zero.
        found == from
            || alpha < 0.0 && found.iter().map(Atom::number).eq(from.iter().map(Atom::number))
    } else {
        motion != Motion::Line
            || (0..to.len()).all(|i| is_on_line(&from[i], &to[i], alpha, &found[i]))
    }
}

/// To the precision of an `f32`. Anything passes where one might overflow.
fn is_on_line(from: &Atom, to: &Atom, alpha: f32, found: &Atom) -> bool {
    let [from, to, found] = [from, to, found].map(|atom| atom.number().unwrap());
    let size = (from.abs() + to.abs()) * (1.0 + f64::from(alpha.abs()));
    let error = (from + (to - from) * f64::from(alpha) - found).abs();
    size.is_nan() || size > 1e37 || error <= size * 1e-6 + 1e-40
}
