//! Where two states differ.

use super::tree::{Label, Tree};
use super::walk::Shape;
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};
use core::fmt;
use serde::Serialize;

/// A value is printed up to so many characters.
const LONGEST: usize = 100;

/// One place where two states differ, from [`differences`]. It prints its path and both values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    path: String,
    what: String,
}

impl Difference {
    /// Where it is, as in `carts[3].speed` or `scores["red"]`. It is empty for the whole state.
    #[must_use]
    pub fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn failure(what: String) -> Self {
        Self { path: String::new(), what }
    }

    /// Whether it is only that CBOR stores two things alike.
    pub(super) fn is_made_by_the_save(&self) -> bool {
        ["() and []", "Some(None) and None"].contains(&self.what.as_str())
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}: {}",
            if self.path.is_empty() { "the state" } else { &self.path },
            self.what
        )
    }
}

/// Every place where two states differ, in the order of their fields.
///
/// If one can't be serialized, or nests more than 256 deep, that is the only difference.
///
/// ```
/// let found = fixed_loop::check::differences(&vec![(1, 0.5_f32)], &vec![(1, 0.500_000_1)]);
/// assert_eq!(found[0].path(), "[0][1]");
/// assert_eq!(found[0].to_string(), "[0][1]: 0.5 and 0.5000001, 2 units in the last place apart");
/// ```
#[must_use]
pub fn differences<S: Serialize + ?Sized>(a: &S, b: &S) -> Vec<Difference> {
    match Tree::of(a).and_then(|a| Ok([a, Tree::of(b)?])) {
        Ok([a, b]) => {
            let mut found = Vec::new();
            compare("", &a, &b, &mut found);
            found
        }
        Err((path, why)) => {
            vec![Difference { path, what: format!("it can't be serialized: {why}") }]
        }
    }
}

fn compare(path: &str, a: &Tree, b: &Tree, found: &mut Vec<Difference>) {
    let mut report = |path: &str, what| found.push(Difference { path: path.into(), what });
    match (a, b) {
        (Tree::Group(shape, first), Tree::Group(other, second)) if shape == other => {
            let (mut first, mut second) = (&first[..], &second[..]);
            if *shape == Shape::List && first.len() != second.len() {
                report(path, format!("{} elements and {}", first.len(), second.len()));
                let shared = first.len().min(second.len());
                (first, second) = (&first[..shared], &second[..shared]);
            }
            let is_wrapper =
                *shape == Shape::Some || matches!(shape, Shape::Variant(..)) && is_newtype(first);
            loop {
                let (label, values) = match (first.first(), second.first()) {
                    (None, None) => return,
                    (Some(a), Some(b)) if a.0 == b.0 => (&a.0, [Some(&a.1), Some(&b.1)]),
                    (Some(a), b) if b.is_none_or(|b| a.0 < b.0) => (&a.0, [Some(&a.1), None]),
                    (_, b) => (&second[0].0, [None, b.map(|b| &b.1)]),
                };
                let path = if is_wrapper { path.into() } else { label.after(path) };
                match values {
                    [Some(a), Some(b)] => compare(&path, a, b, found),
                    [a, b] => found.push(Difference { path, what: both(a, b) }),
                }
                (first, second) =
                    (&first[values[0].iter().len()..], &second[values[1].iter().len()..]);
            }
        }
        _ => match (place_among_floats(a), place_among_floats(b)) {
            (Some(x), Some(y)) if x != y => {
                let units = if x.abs_diff(y) == 1 { "unit" } else { "units" };
                report(
                    path,
                    format!("{a} and {b}, {} {units} in the last place apart", x.abs_diff(y)),
                );
            }
            (Some(_), Some(_)) => {}
            _ if a.to_string() != b.to_string() => report(path, both(Some(a), Some(b))),
            _ => {}
        },
    }
}

fn is_newtype(parts: &[(Label, Tree)]) -> bool {
    matches!(parts, [(Label::Index(_), _)])
}

/// Counts up through all floats but NaN, with one step from −0 to 0.
fn place_among_floats(value: &Tree) -> Option<i64> {
    let (is_negative, size) = match *value {
        Tree::Single(x) if !x.is_nan() => (x.is_sign_negative(), x.abs().to_bits().into()),
        Tree::Double(x) if !x.is_nan() => (x.is_sign_negative(), x.abs().to_bits() as i64),
        _ => return None,
    };
    Some(if is_negative { -1 - size } else { size })
}

/// Long values are printed from a little before where they differ.
fn both(a: Option<&Tree>, b: Option<&Tree>) -> String {
    let texts = [a, b].map(|value| value.map_or("nothing".into(), Tree::to_string));
    let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let start = if shared < LONGEST / 2 { 0 } else { shared - LONGEST / 4 };
    let [a, b] = texts.map(|text| {
        let [before, after] = [start > 0, text.chars().count() > start + LONGEST]
            .map(|is_cut| if is_cut { "…" } else { "" });
        format!("{before}{}{after}", text.chars().skip(start).take(LONGEST).collect::<String>())
    });
    format!("{a} and {b}")
}
