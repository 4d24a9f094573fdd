mod accumulator;
mod stepping;
