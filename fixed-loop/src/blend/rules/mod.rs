//! The rule behind each attribute. Only generated code names them.

mod curve;
mod each;
mod leaves;
mod picks;
mod teleport;
mod via;

pub use curve::{Curve, Velocities};
pub use each::{Each, Keyed};
pub use leaves::{Custom, Rounded, Slerped, Turn, With, Wrapped};
pub use picks::{AsCut, AsKey, Blank, Copied, Cut, Key, Omit, Skip, Snap};
pub use teleport::Teleport;
pub use via::{Convert, Via};

/// Writes the named methods of a rule that leaves them to the rule in its field `rule`.
macro_rules! forward {
    ($value:ty: $($part:ident)*) => { $($crate::blend::rules::forward!(@$part $value);)* };
    (@copy $value:ty) => {
        #[inline(always)]
        fn copy(&self, value: &$value) -> $value {
            self.rule.copy(value)
        }

        #[inline(always)]
        fn copy_into(&self, value: &$value, out: &mut $value) {
            self.rule.copy_into(value, out);
        }
    };
    (@keys $value:ty) => {
        const KEYED: bool = R::KEYED;

        #[inline(always)]
        fn same_key(&self, previous: &$value, next: &$value) -> bool {
            self.rule.same_key(previous, next)
        }

        #[inline(always)]
        fn hash_key<H: core::hash::Hasher>(&self, value: &$value, hasher: &mut H) {
            self.rule.hash_key(value, hasher);
        }
    };
}

use forward;
