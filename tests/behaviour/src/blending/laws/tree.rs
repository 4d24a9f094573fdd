//! A value of any type, flattened into what the laws speak of.

use std::fmt::{self, Debug};

/// Floats are equal only if their bits are, except that all NaNs are one.
#[derive(Clone)]
pub enum Atom {
    Float(f64),
    Integer(i128),
    Text(String),
}

impl Atom {
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Float(x) => Some(x),
            Self::Integer(x) => Some(x as f64),
            Self::Text(_) => None,
        }
    }

    pub fn is_nan(&self) -> bool {
        matches!(self, Self::Float(x) if x.is_nan())
    }
}

impl PartialEq for Atom {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => {
                a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
            }
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    /// There is nothing between two values.
    Discrete,
    /// Each number moves along a straight line.
    Line,
    /// The numbers move together, along a path that only the type knows.
    Curve,
    /// A curve with a `velocity`, so it can move with only one end.
    Driven,
}

#[derive(Clone, PartialEq)]
pub enum Body {
    Leaf(Motion, Vec<Atom>),
    /// Parts that pair by position.
    Fields(Vec<Tree>),
    /// Parts that pair by key, and may come and go.
    Elements(Vec<Tree>),
}

/// A position that can't move further than `limit` in a tick without a teleport.
#[derive(Clone, PartialEq)]
pub struct Tether {
    pub position: Vec<Atom>,
    pub limit: f64,
    /// The width of the world, if it wraps.
    pub period: Option<f64>,
}

#[derive(Clone)]
pub struct Tree {
    pub body: Body,
    /// Which entity this is.
    pub key: Vec<Atom>,
    /// The variant and the `cut` fields: nothing blends across a change in them.
    pub era: Vec<Atom>,
    pub tether: Option<Box<Tether>>,
    /// Whether a shift reaches inside it.
    pub can_shift: bool,
    /// Whether its elements' partners are guessed. The scenes of `unkeyed` judge how well.
    pub is_guessed: bool,
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.body == other.body && self.key == other.key && self.era == other.era
    }
}

impl Tree {
    pub fn new(body: Body) -> Self {
        Self {
            body,
            key: Vec::new(),
            era: Vec::new(),
            tether: None,
            can_shift: true,
            is_guessed: false,
        }
    }

    pub fn keyed(mut self, key: impl Describe) -> Self {
        key.tree().move_atoms(&mut self.key);
        self
    }

    pub fn cut_by(mut self, era: impl Describe) -> Self {
        era.tree().move_atoms(&mut self.era);
        self
    }

    pub fn teleports(mut self, position: impl Describe, limit: f64, period: Option<f64>) -> Self {
        let position = position.tree().into_atoms();
        self.tether = Some(Box::new(Tether { position, limit, period }));
        self
    }

    pub fn has_nan(&self) -> bool {
        match &self.body {
            Body::Leaf(_, atoms) => atoms.iter().any(Atom::is_nan),
            Body::Fields(parts) | Body::Elements(parts) => parts.iter().any(Self::has_nan),
        }
    }

    pub fn into_atoms(self) -> Vec<Atom> {
        let mut atoms = Vec::new();
        self.move_atoms(&mut atoms);
        atoms
    }

    fn move_atoms(mut self, out: &mut Vec<Atom>) {
        out.append(&mut self.key);
        out.append(&mut self.era);
        match self.body {
            Body::Leaf(_, mut atoms) => out.append(&mut atoms),
            Body::Fields(parts) | Body::Elements(parts) => {
                for part in parts {
                    part.move_atoms(out);
                }
            }
        }
    }
}

/// Says how a type ought to blend. [`describe!`] implements it in a line.
pub trait Describe {
    fn tree(&self) -> Tree;
}

/// `describe!(A, B => |value| what it is like)`. Generic parameters go first, as `for[T]`.
macro_rules! describe {
    (for[$($generics:tt)*] $type:ty => |$value:pat_param| $like:expr) => {
        impl<$($generics)*> $crate::blending::laws::Describe for $type {
            fn tree(&self) -> $crate::blending::laws::Tree {
                let $value = self;
                $crate::blending::laws::IntoTree::into_tree($like)
            }
        }
    };
    ($($type:ty),+ => |$value:pat_param| $like:expr) => {
        $($crate::blending::laws::describe!(for[] $type => |$value| $like);)+
    };
}

/// `fields![a, b]`: a struct of these parts.
macro_rules! fields {
    ($($part:expr),* $(,)?) => {{
        use $crate::blending::laws::{Body, Tree};
        Tree::new(Body::Fields(vec![$($crate::blending::laws::IntoTree::into_tree($part)),*]))
    }};
}

pub(crate) use {describe, fields};

/// A tree, or what can be described by one.
pub trait IntoTree {
    fn into_tree(self) -> Tree;
}

impl IntoTree for Tree {
    fn into_tree(self) -> Tree {
        self
    }
}

impl<T: Describe> IntoTree for T {
    fn into_tree(self) -> Tree {
        self.tree()
    }
}

/// A value that doesn't blend, whatever its type would do.
pub fn discrete(value: impl IntoTree) -> Tree {
    Tree::new(Body::Leaf(Motion::Discrete, value.into_tree().into_atoms()))
}

/// Numbers that blend, but not each along a straight line: a rotation, a pose, an angle.
pub fn curve(value: impl IntoTree) -> Tree {
    Tree::new(Body::Leaf(Motion::Curve, value.into_tree().into_atoms()))
}

/// A field with a `velocity`.
pub fn driven(value: impl IntoTree) -> Tree {
    Tree::new(Body::Leaf(Motion::Driven, value.into_tree().into_atoms()))
}

/// A value that blends, but that a shift leaves alone: `snap`, `with`, and whatever a user wrote.
pub fn unshiftable(value: impl IntoTree) -> Tree {
    Tree { can_shift: false, ..value.into_tree() }
}

/// Elements that pair by their own keys, or else by a guess.
pub fn sequence(elements: impl IntoIterator<Item: IntoTree>) -> Tree {
    let all: Vec<_> = elements.into_iter().map(IntoTree::into_tree).collect();
    Tree { is_guessed: all.iter().all(|element| element.key.is_empty()), ..in_order(all) }
}

/// Elements that pair by their own keys, or else by index.
pub fn in_order(elements: impl IntoIterator<Item: IntoTree>) -> Tree {
    Tree::new(Body::Elements(elements.into_iter().map(IntoTree::into_tree).collect()))
}

/// Values that pair by the keys beside them, in an order that matters.
pub fn entries(entries: impl IntoIterator<Item = (impl Describe, impl IntoTree)>) -> Tree {
    in_order(entries.into_iter().map(|(key, value)| fields![value].keyed(key)))
}

/// [`entries`] in no particular order.
pub fn map(unordered: impl IntoIterator<Item = (impl Describe + Ord, impl IntoTree)>) -> Tree {
    let mut sorted: Vec<_> = unordered.into_iter().collect();
    sorted.sort_by(|a, b| a.0.cmp(&b.0));
    entries(sorted)
}

/// An `Option`, which has the key of what it holds.
pub fn optional(value: Option<impl IntoTree>) -> Tree {
    let value = value.map(IntoTree::into_tree);
    let key = value.as_ref().map(|value| value.key.clone()).unwrap_or_default();
    Tree { key, ..in_order(value) }
}

impl Debug for Atom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Float(x) => x.fmt(f),
            Self::Integer(x) => x.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, atoms) in [("key", &self.key), ("era", &self.era)] {
            if !atoms.is_empty() {
                write!(f, "{name}{atoms:?} ")?;
            }
        }
        match &self.body {
            Body::Leaf(_, atoms) if atoms.len() == 1 => atoms[0].fmt(f),
            Body::Leaf(_, atoms) => atoms.fmt(f),
            Body::Fields(parts) | Body::Elements(parts) => parts.fmt(f),
        }
    }
}
