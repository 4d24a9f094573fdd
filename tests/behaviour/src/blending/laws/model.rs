//! What a blend must look like, worked out from the two ends with no help from the library.

use super::tree::{Atom, Body, Motion, Tether, Tree};

/// Whether `found` can be the blend from `previous` to `next`.
pub fn allows(previous: &Tree, next: &Tree, alpha: f32, found: &Tree) -> bool {
    if is_cut(previous, next) || previous.key != next.key {
        return found == next;
    }
    if found.key != next.key || found.era != next.era {
        return false;
    }
    match (&previous.body, &next.body, &found.body) {
        (Body::Leaf(motion, from), Body::Leaf(_, to), Body::Leaf(_, found)) => {
            allows_leaf(*motion, from, to, alpha, found)
        }
        (Body::Fields(from), Body::Fields(to), Body::Fields(found)) => {
            found.len() == to.len()
                && (0..to.len()).all(|i| allows(&from[i], &to[i], alpha, &found[i]))
        }
        (Body::Elements(from), Body::Elements(to), Body::Elements(found)) => {
            let is_repeated = |all: &[Tree], one: &Tree| {
                !one.key.is_empty() && all.iter().filter(|other| other.key == one.key).count() > 1
            };
            let allows_element = |i: usize| match partner(to, i, from) {
                // Equal keys can pair in any order once the sequence has changed.
                _ if alpha != 1.0
                    && (is_repeated(from, &to[i]) || is_repeated(to, &to[i]))
                    && from != to =>
                {
                    found[i].key == to[i].key
                }
                Some(j) => allows(&from[j], &to[i], alpha, &found[i]),
                None => found[i] == to[i],
            };
            found.len() == to.len() && (0..to.len()).all(allows_element)
        }
        _ => false,
    }
}

/// The k-th element with a key pairs with the k-th on the other side. With no keys, that is by index.
pub fn partner(side: &[Tree], index: usize, other_side: &[Tree]) -> Option<usize> {
    let key = &side[index].key;
    let earlier = side[..index].iter().filter(|element| element.key == *key).count();
    (0..other_side.len()).filter(|&i| other_side[i].key == *key).nth(earlier)
}

fn is_cut(previous: &Tree, next: &Tree) -> bool {
    let tethers = previous.tether.as_ref().zip(next.tether.as_ref());
    previous.era != next.era || tethers.is_some_and(|(from, to)| distance(from, to) > from.limit)
}

fn distance(from: &Tether, to: &Tether) -> f64 {
    let along_axis = |(a, b): (&Atom, &Atom)| {
        let straight = (a.number().unwrap() - b.number().unwrap()).abs();
        from.period.map_or(straight, |period| (straight % period).min(period - straight % period))
    };
    from.position.iter().zip(&to.position).map(along_axis).map(|x| x * x).sum::<f64>().sqrt()
}

fn allows_leaf(motion: Motion, from: &[Atom], to: &[Atom], alpha: f32, found: &[Atom]) -> bool {
    if motion == Motion::Discrete || alpha == 1.0 {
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
