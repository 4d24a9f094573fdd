//! `cargo bench -p benches --bench speed`: each kind of work, ours beside the peers'.

mod blending;
mod frames;
mod pairing;
mod race;
mod report;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut races = race::Races::new();
    blending::transforms(&mut races);
    blending::floats(&mut races);
    blending::pairs(&mut races);
    pairing::keyed(&mut races);
    blending::copies(&mut races);
    frames::loops(&mut races);
    report::write(&races.finish())
}
