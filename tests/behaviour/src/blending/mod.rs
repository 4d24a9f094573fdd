mod attributes;
mod keys;
mod laws;
mod rotation;
mod types;
