//! `cargo bench -p benches --bench speed [-- FILTER]`: each kind of work, ours beside the peers'.

mod checksum;
mod common;
mod frames;
mod others;
mod pairing;
mod plain;
mod race;
mod random;
mod report;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut races = race::Races::new();
    races.heading = race::COMMON;
    common::shapes(&mut races, race::FEW);
    races.heading = "Other shapes";
    others::shapes(&mut races, race::FEW);
    races.heading = "Rotations alone";
    others::rotations(&mut races);
    races.heading = "A million";
    common::shapes(&mut races, race::MANY);
    others::shapes(&mut races, race::MANY);
    races.heading = "Limits";
    plain::limits(&mut races);
    pairing::keyed(&mut races);
    pairing::unkeyed(&mut races);
    checksum::states(&mut races);
    frames::loops(&mut races);
    report::write(&races.finish())
}
