//! Lists with no key: what is promised, and how well the guess does on whole scenes.

mod marks;
mod promises;
mod scenes;
