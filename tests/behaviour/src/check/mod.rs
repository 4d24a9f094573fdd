mod audit;
mod games;
mod serial;
