//! A serializer that boils serde's many kinds of value down to atoms and groups.

use alloc::string::{String, ToString};
use core::{any::type_name, fmt};
use serde::ser::{self, Serialize, Serializer};

const MOST_DEPTH: usize = 256;

#[derive(Clone, Copy)]
pub(super) enum Atom<'a> {
    /// `()`, `None`, a unit struct or a field that is left out, as it would be printed.
    Nothing(&'static str),
    Bool(bool),
    Signed(i128),
    Unsigned(u128),
    Single(f32),
    Double(f64),
    Char(char),
    Text(&'a str),
    Bytes(&'a [u8]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// A struct or a tuple, whose type says how many parts it has.
    Fixed,
    List,
    Set,
    /// Each part is a key and then its value.
    Map,
    Some,
    Variant(u32, &'static str),
}

/// What the values are fed to.
pub(super) trait Sink {
    /// What it keeps about a group that is open.
    type Group;

    fn atom(&mut self, atom: Atom);
    fn open(&mut self, shape: Shape) -> Self::Group;
    /// A part begins, which has a name if it is a field.
    fn part(&mut self, group: &mut Self::Group, name: Option<&'static str>);
    fn close(&mut self, group: Self::Group);
}

#[derive(Debug)]
pub(super) struct Failure(pub(super) String);

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl ser::StdError for Failure {}

impl ser::Error for Failure {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

type Done = Result<(), Failure>;

pub(super) fn walk(value: &(impl Serialize + ?Sized), sink: &mut impl Sink) -> Done {
    value.serialize(Walk { sink, depth: 0 })
}

struct Walk<'a, K> {
    sink: &'a mut K,
    depth: usize,
}

struct Parts<'a, K: Sink> {
    walk: Walk<'a, K>,
    group: K::Group,
}

impl<'a, K: Sink> Walk<'a, K> {
    #[inline]
    fn atom(self, atom: Atom) -> Done {
        self.sink.atom(atom);
        Ok(())
    }

    #[inline]
    fn deeper(self) -> Result<Self, Failure> {
        if self.depth == MOST_DEPTH {
            return Err(ser::Error::custom(format_args!("it nests more than {MOST_DEPTH} deep")));
        }
        Ok(Self { sink: self.sink, depth: self.depth + 1 })
    }

    #[inline]
    fn open(self, shape: Shape) -> Result<Parts<'a, K>, Failure> {
        let walk = self.deeper()?;
        Ok(Parts { group: walk.sink.open(shape), walk })
    }

    #[inline]
    fn group<T: Serialize>(self, shape: Shape, values: impl IntoIterator<Item = T>) -> Done {
        let mut parts = self.open(shape)?;
        values.into_iter().try_for_each(|value| parts.part(None, &value))?;
        parts.close()
    }
}

impl<K: Sink> Parts<'_, K> {
    #[inline]
    fn part(&mut self, name: Option<&'static str>, value: &(impl Serialize + ?Sized)) -> Done {
        self.walk.sink.part(&mut self.group, name);
        self.more(value)
    }

    #[inline]
    fn more(&mut self, value: &(impl Serialize + ?Sized)) -> Done {
        value.serialize(Walk { sink: &mut *self.walk.sink, depth: self.walk.depth })
    }

    #[inline]
    fn close(self) -> Done {
        self.walk.sink.close(self.group);
        Ok(())
    }
}

macro_rules! atoms {
    ($($method:ident $type:ty => $atom:ident,)*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.atom(Atom::$atom(value.into()))
        }
    )*};
}

macro_rules! groups {
    ($($method:ident($($argument:pat_param => $type:ty),*) $shape:expr,)*) => {$(
        #[inline]
        fn $method(self, $($argument: $type),*) -> Result<Parts<'a, K>, Failure> {
            self.open($shape)
        }
    )*};
}

impl<'a, K: Sink> Serializer for Walk<'a, K> {
    type Ok = ();
    type Error = Failure;
    type SerializeSeq = Parts<'a, K>;
    type SerializeTuple = Parts<'a, K>;
    type SerializeTupleStruct = Parts<'a, K>;
    type SerializeTupleVariant = Parts<'a, K>;
    type SerializeMap = Parts<'a, K>;
    type SerializeStruct = Parts<'a, K>;
    type SerializeStructVariant = Parts<'a, K>;

    atoms! {
        serialize_bool bool => Bool, serialize_char char => Char,
        serialize_i8 i8 => Signed, serialize_i16 i16 => Signed, serialize_i32 i32 => Signed,
        serialize_i64 i64 => Signed, serialize_i128 i128 => Signed,
        serialize_u8 u8 => Unsigned, serialize_u16 u16 => Unsigned, serialize_u32 u32 => Unsigned,
        serialize_u64 u64 => Unsigned, serialize_u128 u128 => Unsigned,
        serialize_f32 f32 => Single, serialize_f64 f64 => Double,
        serialize_str &str => Text, serialize_bytes &[u8] => Bytes,
    }

    groups! {
        serialize_seq(_ => Option<usize>) Shape::List,
        serialize_map(_ => Option<usize>) Shape::Map,
        serialize_tuple(_ => usize) Shape::Fixed,
        serialize_tuple_struct(_ => &'static str, _ => usize) Shape::Fixed,
        serialize_struct(_ => &'static str, _ => usize) Shape::Fixed,
        serialize_tuple_variant(_ => &'static str, index => u32, name => &'static str, _ => usize) Shape::Variant(index, name),
        serialize_struct_variant(_ => &'static str, index => u32, name => &'static str, _ => usize) Shape::Variant(index, name),
    }

    fn serialize_none(self) -> Done {
        self.atom(Atom::Nothing("None"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.group(Shape::Some, [value])
    }

    fn serialize_unit(self) -> Done {
        self.atom(Atom::Nothing("()"))
    }

    fn serialize_unit_struct(self, name: &'static str) -> Done {
        self.atom(Atom::Nothing(name))
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, name: &'static str) -> Done {
        self.group(Shape::Variant(index, name), [(); 0])
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self.deeper()?)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        index: u32,
        name: &'static str,
        value: &T,
    ) -> Done {
        self.group(Shape::Variant(index, name), [value])
    }

    /// Only here does serde let on what kind of sequence it has, and only by its type's name.
    #[inline]
    fn collect_seq<C: IntoIterator<Item: Serialize>>(self, values: C) -> Done {
        let name = type_name::<C>();
        let outer = name.split_once('<').map_or(name, |(outer, _)| outer);
        let is_set = outer.ends_with("HashSet")
            || outer.ends_with("HashMap")
            || outer.starts_with("std::collections::hash::");
        self.group(if is_set { Shape::Set } else { Shape::List }, values)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! parts {
    ($($trait:ident { $($methods:tt)* })*) => {$(
        impl<K: Sink> ser::$trait for Parts<'_, K> {
            type Ok = ();
            type Error = Failure;

            parts!(@ $($methods)*);

            #[inline]
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
    (@ named) => {
        #[inline]
        fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Done {
            self.part(Some(name), value)
        }

        fn skip_field(&mut self, name: &'static str) -> Done {
            self.walk.sink.part(&mut self.group, Some(name));
            self.walk.sink.atom(Atom::Nothing("left out"));
            Ok(())
        }
    };
    (@ $first:ident $($second:ident)?) => {
        #[inline]
        fn $first<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
            self.part(None, value)
        }
        $(
            #[inline]
            fn $second<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                self.more(value)
            }
        )?
    };
}

parts! {
    SerializeSeq { serialize_element }
    SerializeTuple { serialize_element }
    SerializeTupleStruct { serialize_field }
    SerializeTupleVariant { serialize_field }
    SerializeMap { serialize_key serialize_value }
    SerializeStruct { named }
    SerializeStructVariant { named }
}
