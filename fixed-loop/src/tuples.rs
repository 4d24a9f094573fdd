//! The tuple sizes that the crate's traits cover.

/// Calls `$implement!(0 A)`, `$implement!(0 A 1 B)` and so on, up to twelve elements.
macro_rules! for_each_tuple {
    ($implement:ident) => {
        $crate::tuples::for_each_tuple!($implement [] 0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 I 8 J 9 K 10 L 11 M);
    };
    ($implement:ident [$($done:tt)*]) => {};
    ($implement:ident [$($done:tt)*] $index:tt $type:ident $($rest:tt)*) => {
        $implement!($($done)* $index $type);
        $crate::tuples::for_each_tuple!($implement [$($done)* $index $type] $($rest)*);
    };
}

pub(crate) use for_each_tuple;
