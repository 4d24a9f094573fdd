//! How the standard library's types ought to blend.

use super::tree::*;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::{borrow::Cow, marker::PhantomData, num, rc::Rc, sync::Arc, time::Duration};

fn leaf(motion: Motion, atom: Atom) -> Tree {
    Tree::new(Body::Leaf(motion, vec![atom]))
}

describe!(f32, f64 => |&x| leaf(Motion::Line, Atom::Float(x as _)));
describe!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, bool, char
    => |&x| leaf(Motion::Discrete, Atom::Integer(x as _)));
describe!(str, String, Cow<'_, str> => |text| leaf(Motion::Discrete, Atom::Text(text.to_string())));
describe!((), PhantomData<f32> => |_| fields![]);
describe!(Duration => |time| curve(time.as_nanos()));
describe!(num::NonZero<u8> => |x| x.get());
describe!(num::Wrapping<i32>, num::Saturating<i32> => |x| x.0);

describe!(for[T: Describe + ?Sized] &T => |value| T::tree(value));
describe!(for[T: Describe + ?Sized] Box<T> => |value| T::tree(value));
describe!(for[T: Describe] Rc<T> => |value| discrete(&**value));
describe!(for[T: Describe] Arc<T> => |value| discrete(&**value));
describe!(for[T: Describe] Option<T> => |value| optional(value.as_ref()));
describe!(for[T: Describe, const N: usize] [T; N]
    => |all| Tree::new(Body::Fields(all.iter().map(T::tree).collect())));

describe!(for[T: Describe] [T] => |all| in_order(all));
describe!(for[T: Describe] Vec<T> => |all| sequence(all));
describe!(for[T: Describe] VecDeque<T> => |all| sequence(all));
describe!(for[K: Describe, V: Describe] BTreeMap<K, V> => |all| entries(all));
describe!(for[K: Describe + Ord, V: Describe] HashMap<K, V> => |all| map(all));
describe!(for[T: Describe] BTreeSet<T> => |all| discrete(sequence(all)));
describe!(for[T: Describe + Ord] HashSet<T> => |all| BTreeSet::from_iter(all));

macro_rules! tuples {
    ([$($index:tt $type:ident)*] $next_index:tt $next:ident $($rest:tt)*) => {
        tuples!([$($index $type)*]);
        tuples!([$($index $type)* $next_index $next] $($rest)*);
    };
    ([$($index:tt $type:ident)*]) => {
        describe!(for[$($type: Describe),*] ($($type,)*) => |tuple| fields![$(&tuple.$index),*]);
    };
}

tuples!([0 A] 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L);
