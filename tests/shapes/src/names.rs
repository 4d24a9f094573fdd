//! The user's names can't capture or shadow the generated code's.

#[allow(dead_code, non_camel_case_types, non_upper_case_globals)]
mod shadowed {
    #![no_implicit_prelude]

    pub struct Option;
    pub struct Default;
    pub struct Clone;
    pub struct Hash;
    pub struct Interpolate;
    pub struct f32;
    pub struct u32;
    pub struct bool;
    pub mod core {}
    pub mod fixed_loop {}
    const alpha: () = ();
    const next: () = ();
    const out: () = ();
    const newer: () = ();
    const ticks_left: () = ();
    const step: () = ();
    const pass: () = ();
    const hasher: () = ();

    #[derive(::fixed_loop::Interpolate)]
    pub struct Plain {
        pub next: f64,
        pub out: f64,
        pub alpha: f64,
    }

    #[derive(::fixed_loop::Interpolate)]
    pub enum Marked {
        None,
        Some {
            #[interpolate(key)]
            next: u8,
            #[interpolate(snap)]
            out: u8,
            #[interpolate(radians)]
            alpha: f64,
            #[interpolate(wrap = 0.0..1.0, teleport = 0.5)]
            wrapped: f64,
            #[interpolate(omit)]
            omitted: u8,
            #[interpolate(each(key = |pair| pair.0.to_bits(), via = [f64; 2]))]
            each: [(f64, f64); 0],
            #[interpolate(velocity = alpha)]
            step: f64,
            #[interpolate(flatten)]
            pass: Plain,
        },
    }

    #[derive(::fixed_loop::TickInput)]
    pub struct Input {
        #[tick_input(delta)]
        pub newer: i32,
        #[tick_input(skip)]
        pub ticks_left: u8,
    }
}

use fixed_loop::{Interpolate, TickInput};

#[test]
fn fields_may_share_names_with_parameters() {
    let at = |x| shadowed::Plain { next: x, out: 2.0 * x, alpha: 3.0 * x };
    let shadowed::Plain { next, out, alpha } = at(0.0).interpolate(&at(2.0), 0.5);
    assert_eq!((next, out, alpha), (1.0, 2.0, 3.0));
    assert_eq!(shadowed::Input { newer: 6, ticks_left: 9 }.split(3).newer, 2);
}

#[test]
fn inherent_methods_are_not_called() {
    #[derive(Interpolate, TickInput, Clone)]
    struct Decoy(#[tick_input(delta)] f32);

    #[allow(dead_code)]
    impl Decoy {
        fn interpolate(&self) {}
        fn snapshot(&self) {}
        fn accumulate(&self) {}
        fn split(&self) {}
        fn clear(&self) {}
    }

    #[derive(Interpolate, TickInput)]
    struct Outer(Decoy);

    let mut outer = Outer(Decoy(0.0)).interpolate(&Outer(Decoy(2.0)), 0.5);
    assert_eq!(outer.0.0, 1.0);
    outer.clear();
    assert_eq!(outer.0.0, 0.0);
}

#[test]
fn raw_identifiers() {
    #[derive(Interpolate, TickInput)]
    struct Raw {
        #[tick_input(delta)]
        r#type: f32,
    }

    #[derive(Interpolate)]
    #[allow(non_camel_case_types)]
    enum r#enum {
        r#loop { r#move: f32 },
    }

    assert_eq!(Raw { r#type: 0.0 }.interpolate(&Raw { r#type: 4.0 }, 0.5).split(2).r#type, 1.0);
    let at = |r#move| r#enum::r#loop { r#move };
    let r#enum::r#loop { r#move } = at(0.0).interpolate(&at(4.0), 0.5);
    assert_eq!(r#move, 2.0);
}

#[test]
fn a_type_is_known_by_what_it_is_not_how_it_is_spelt() {
    type Metres = f32;
    #[allow(non_camel_case_types)]
    type f64 = u32;

    #[derive(Interpolate)]
    struct Aliased(Metres, f64);

    let Aliased(blended, discrete) = Aliased(0.0, 0).interpolate(&Aliased(2.0, 2), 0.5);
    assert_eq!((blended, discrete), (1.0, 2));
}
