//! Containers whose length changes: `Vec`, `VecDeque` and `Box<[T]>`.

use super::slices::{blend_slices, copy_slice};
use super::{Interpolate, blend_or_copy_into, pairing};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};

/// `out` must be as long as `next`.
fn blend_into<T: Interpolate>(previous: &[T], next: &[T], alpha: f32, out: &mut [T]) {
    if T::KEYED {
        pairing::blend_by_key(previous, next, alpha, out);
    } else {
        let paired = previous.len().min(next.len());
        blend_slices(previous, next, alpha, out);
        copy_slice(&next[paired..], &mut out[paired..]);
    }
}

/// The methods that return a new sequence. Blending over a copy lets keys pair in any order.
macro_rules! returning_methods {
    () => {
        fn interpolate(&self, next: &Self, alpha: f32) -> Self {
            let mut out = next.snapshot();
            self.interpolate_into(next, alpha, &mut out);
            out
        }

        fn snapshot(&self) -> Self {
            self.iter().map(T::snapshot).collect()
        }
    };
}

impl<T: Interpolate> Interpolate for Vec<T> {
    returning_methods!();

    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        out.truncate(next.len());
        out.extend(next[out.len()..].iter().map(T::snapshot));
        blend_into(self, next, alpha, out);
    }

    fn snapshot_into(&self, out: &mut Self) {
        out.truncate(self.len());
        copy_slice(self, out);
        out.extend(self[out.len()..].iter().map(T::snapshot));
    }
}

impl<T: Interpolate> Interpolate for Box<[T]> {
    returning_methods!();

    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        if out.len() != next.len() {
            *out = next.snapshot();
        }
        blend_into(self, next, alpha, out);
    }

    fn snapshot_into(&self, out: &mut Self) {
        if out.len() == self.len() {
            copy_slice(self, out);
        } else {
            *out = self.snapshot();
        }
    }
}

impl<T: Interpolate> Interpolate for VecDeque<T> {
    returning_methods!();

    fn interpolate_into(&self, next: &Self, alpha: f32, out: &mut Self) {
        out.truncate(next.len());
        out.extend(next.range(out.len()..).map(T::snapshot));
        if T::KEYED {
            pairing::blend_by_key(self, next, alpha, out.make_contiguous());
        } else {
            for (index, (next, out)) in next.iter().zip(out).enumerate() {
                blend_or_copy_into(self.get(index), next, alpha, out);
            }
        }
    }

    fn snapshot_into(&self, out: &mut Self) {
        out.truncate(self.len());
        self.iter().zip(&mut *out).for_each(|(value, out)| value.snapshot_into(out));
        out.extend(self.range(out.len()..).map(T::snapshot));
    }
}
