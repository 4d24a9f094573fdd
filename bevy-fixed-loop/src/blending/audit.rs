//! Logs what an `Audit` finds in the components that are blended.

use super::movers::{Blendable, Movers};
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use fixed_loop::check::{Audit, Finding};
use std::any::{TypeId, type_name};
use std::collections::{HashMap, HashSet};

/// The findings are read once in so many frames.
const FRAMES: u32 = 200;
/// What the paths have for an element of a `Column`.
const ELEMENT: &str = "0[].0";

/// Logs a warning for each field of a blended component that is drawn wrongly, with what to type.
///
/// It is for development, as it costs many times what blending does.
///
/// ```
/// # use {bevy_app::prelude::*, bevy_fixed_loop::prelude::*};
/// App::new().add_plugins((FixedLoopPlugins, AuditPlugin));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct AuditPlugin;

impl Plugin for AuditPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Audits>();
    }
}

#[derive(Resource, Default)]
struct Audits(HashMap<TypeId, Watched>);

#[derive(Default)]
struct Watched {
    audit: Audit,
    frames: u32,
    /// Each path and attribute that has been logged.
    logged: HashSet<[String; 2]>,
}

pub(super) fn watch<C: Blendable>(world: &mut World, movers: &Movers<C>) {
    let Some(mut audits) = world.get_resource_mut::<Audits>() else { return };
    let Watched { audit, frames, logged } = audits.0.entry(TypeId::of::<C>()).or_default();
    audit.watch(&movers.previous, &movers.current);
    *frames = (*frames + 1) % FRAMES;
    if *frames == 0 {
        for (attribute, finding) in audit.findings().iter().filter_map(worded::<C>) {
            if logged.insert(attribute) {
                log::warn!("{finding}");
            }
        }
    }
}

fn worded<C: Blendable>(finding: &Finding) -> Option<([String; 2], String)> {
    finding.path().strip_prefix(ELEMENT)?;
    let text = finding.to_string().replace(ELEMENT, type_name::<C>());
    if TypeId::of::<C>() != TypeId::of::<Transform>() {
        return Some(([finding.path(), finding.attribute()].map(String::from), text));
    }
    let seen = text.lines().next()?;
    Some((
        Default::default(),
        format!("{seen}\n  help: where you put it somewhere else, also call `cut()` on its entity"),
    ))
}
