//! smallvec's `Vec`.

crate::containers::sequence::like_vec!([A: smallvec::Array] smallvec::SmallVec<A>, A::Item);
