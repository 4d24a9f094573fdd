//! What a field's name suggests, for where its numbers could mean either of two things.

use super::watcher::{Name, Paths};
use alloc::string::String;

/// Each is the start of a word, or for the shortest, a whole one.
const ANGLES: &str = "angle heading rot yaw facing bearing dir theta";
const VELOCITIES: &str = "vel speed accel force impulse momentum spin dir normal input drift step delta vx vy vz dx dy dz v";
const TIMERS: &str = "time cool reload life age ttl delay left remain fuse charge elapsed health hp shield fuel energy";
const SETTINGS: &str =
    "target goal dest waypoint aim spawn home origin start anchor checkpoint last prev size scale";
const PLACES: &str = "pos place offset scroll cam translation";
const SIGNS: &str = "facing flip sign side";
const AXES: &str = "x y z";

pub(super) struct Hint {
    pub(super) is_angle: bool,
    pub(super) is_velocity: bool,
    pub(super) is_timer: bool,
    /// Something that is set now and then, and is seldom drawn.
    pub(super) is_setting: bool,
    pub(super) is_place: bool,
    pub(super) is_sign: bool,
}

impl Hint {
    pub(super) fn of(paths: &Paths, index: usize) -> Self {
        let name = name_in_words(paths, index);
        let fits =
            |word: &str, known: &str| word == known || known.len() > 2 && word.starts_with(known);
        let has =
            |list: &str| name.split('_').any(|word| list.split(' ').any(|known| fits(word, known)));
        let is_velocity = has(VELOCITIES) && !has("pos");
        Self {
            is_angle: has(ANGLES),
            is_velocity,
            is_sign: has(SIGNS),
            is_timer: has(TIMERS),
            is_setting: has(SETTINGS),
            is_place: !is_velocity && (has(PLACES) || has(AXES)),
        }
    }
}

/// In snake case. An axis or a tuple struct's field says little, so what holds it counts too.
fn name_in_words(paths: &Paths, index: usize) -> String {
    let mut words = String::new();
    for path in paths.upwards(index) {
        let Name::Field(field, of_type) = paths.all[path].name else { continue };
        let is_numbered = field.starts_with(|first: char| first.is_ascii_digit());
        let name = if is_numbered { of_type.rsplit("::").next().unwrap_or(of_type) } else { field };
        for letter in name.chars().chain(['_']) {
            words.extend(
                letter.is_uppercase().then_some('_').into_iter().chain(letter.to_lowercase()),
            );
        }
        if !is_numbered && field.len() > 1 {
            break;
        }
    }
    words
}
