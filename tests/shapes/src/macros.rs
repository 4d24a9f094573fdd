//! Types made by `macro_rules!`, whose tokens carry other spans and invisible groups.

use fixed_loop::{Interpolate, TickInput};

macro_rules! declare {
    ($derive:ident $name:ident { $($(#[$attribute:meta])* $field:ident: $ty:ty,)* }) => {
        #[derive($derive, Debug, PartialEq)]
        struct $name { $($(#[$attribute])* $field: $ty,)* }
    };
}

macro_rules! with_values {
    ($word:meta, $end:expr, $range:expr, $function:path) => {
        #[derive(Interpolate, Debug, PartialEq)]
        struct Valued(
            #[interpolate($word)] f32,
            #[interpolate(wrap = 0.0..$end)] f32,
            #[interpolate(wrap = $range)] f32,
            #[interpolate(with = $function)] f32,
        );
    };
}

#[test]
fn fields_and_attributes_from_the_caller() {
    declare!(Interpolate Plain { x: f32, });
    declare!(Interpolate Marked { body: Plain, #[interpolate(skip)] fuse: f32, });
    declare!(TickInput Input { #[tick_input(delta)] look: i32, });

    let at = |x| Marked { body: Plain { x }, fuse: x };
    assert_eq!(at(0.0).interpolate(&at(2.0), 0.5), Marked { body: Plain { x: 1.0 }, fuse: 2.0 });
    assert_eq!(Input { look: 4 }.split(2), Input { look: 2 });
}

#[test]
fn values_from_the_caller() {
    fn first<A: Copy, B>(previous: &A, _: &A, _: B) -> A {
        *previous
    }
    with_values!(snap = 0.9, 5.0 + 5.0, 0.0..10.0, first::<f32, f32>);

    let at = |x| Valued(x, x, x, x);
    assert_eq!(at(9.0).interpolate(&at(3.0), 0.5), Valued(9.0, 1.0, 1.0, 9.0));
}

#[test]
fn a_generic_field_from_the_caller() {
    macro_rules! generic {
        ($parameter:ident, $ty:ty) => {
            #[derive(Interpolate)]
            struct Generic<$parameter>($ty);
        };
    }
    generic!(T, Vec<T>);
    assert_eq!(Generic(vec![0.0]).interpolate(&Generic(vec![2.0]), 0.5).0, [1.0]);
}
