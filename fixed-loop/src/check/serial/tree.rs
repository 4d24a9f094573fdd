//! A state as a tree of plain values, to compare and to print.

use super::walk::{Atom, Shape, Sink, walk};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt;
use serde::Serialize;

pub(super) enum Tree {
    /// As it is printed, which is exact.
    Atom(String),
    Single(f32),
    Double(f64),
    Group(Shape, Vec<(Label, Tree)>),
}

/// Which part of its group a value is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Index(usize),
    Field(&'static str),
    /// A map's key or a set's element, as it is printed.
    Key(String),
}

impl Tree {
    /// The error has the path at which it failed, and why.
    pub(super) fn of(state: &(impl Serialize + ?Sized)) -> Result<Self, (String, String)> {
        let mut builder = Builder { open: Vec::new(), done: None };
        match walk(state, &mut builder) {
            Ok(()) => Ok(builder.done.unwrap_or(Self::Atom(String::new()))),
            Err(failure) => {
                let named = builder.open.iter().filter(|open| open.shape != Shape::Some).take(12);
                Err((named.fold(String::new(), |path, open| open.label.after(&path)), failure.0))
            }
        }
    }
}

impl Label {
    pub(super) fn after(&self, path: &str) -> String {
        match self {
            Self::Index(index) => format!("{path}[{index}]"),
            Self::Field(name) if path.is_empty() => (*name).into(),
            Self::Field(name) => format!("{path}.{name}"),
            Self::Key(key) => format!("{path}[{key}]"),
        }
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, parts) = match self {
            Self::Atom(text) => return out.write_str(text),
            Self::Single(number) => return write!(out, "{number:?}"),
            Self::Double(number) => return write!(out, "{number:?}"),
            Self::Group(shape, parts) => (shape, parts),
        };
        let (name, [start, end]) = match (shape, parts.first()) {
            (Shape::Variant(_, name), None) => return out.write_str(name),
            (Shape::Variant(_, name), _) => (*name, ['(', ')']),
            (Shape::Some, _) => ("Some", ['(', ')']),
            (Shape::Fixed, _) => ("", ['(', ')']),
            (Shape::List, _) => ("", ['[', ']']),
            (Shape::Set | Shape::Map, _) => ("", ['{', '}']),
        };
        write!(out, "{name}{start}")?;
        for (index, (label, value)) in parts.iter().enumerate() {
            out.write_str(if index == 0 { "" } else { ", " })?;
            match label {
                Label::Field(name) => write!(out, "{name}: {value}"),
                Label::Key(key) if *shape == Shape::Map => write!(out, "{key}: {value}"),
                _ => write!(out, "{value}"),
            }?;
        }
        write!(out, "{end}")
    }
}

struct Builder {
    open: Vec<Open>,
    done: Option<Tree>,
}

struct Open {
    shape: Shape,
    parts: Vec<(Label, Tree)>,
    /// That of the part that is being read.
    label: Label,
}

impl Builder {
    fn add(&mut self, value: Tree) {
        let Some(open) = self.open.last_mut() else { return self.done = Some(value) };
        match (open.shape, &open.label) {
            (Shape::Map, Label::Index(_)) => open.label = Label::Key(value.to_string()),
            (Shape::Set, _) => open.parts.push((Label::Key(value.to_string()), value)),
            _ => open.parts.push((open.label.clone(), value)),
        }
    }
}

impl Sink for Builder {
    type Group = ();

    fn atom(&mut self, atom: Atom) {
        self.add(match atom {
            Atom::Single(number) => Tree::Single(number),
            Atom::Double(number) => Tree::Double(number),
            Atom::Nothing(text) => Tree::Atom(text.into()),
            Atom::Bool(value) => Tree::Atom(value.to_string()),
            Atom::Signed(value) => Tree::Atom(value.to_string()),
            Atom::Unsigned(value) => Tree::Atom(value.to_string()),
            Atom::Char(value) => Tree::Atom(format!("{value:?}")),
            Atom::Text(text) => Tree::Atom(format!("{text:?}")),
            Atom::Bytes(bytes) => Tree::Atom(format!("{bytes:?}")),
        });
    }

    fn open(&mut self, shape: Shape) {
        self.open.push(Open { shape, parts: Vec::new(), label: Label::Index(0) });
    }

    fn part(&mut self, (): &mut (), name: Option<&'static str>) {
        if let Some(open) = self.open.last_mut() {
            open.label = name.map_or(Label::Index(open.parts.len()), Label::Field);
        }
    }

    fn close(&mut self, (): ()) {
        let Some(Open { shape, mut parts, .. }) = self.open.pop() else { return };
        if let Shape::Set | Shape::Map = shape {
            parts.sort_by(|a, b| a.0.cmp(&b.0));
        }
        self.add(Tree::Group(shape, parts));
    }
}
