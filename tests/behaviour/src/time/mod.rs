mod accumulator;
mod controls;
mod stepping;
